"""The whole site as one ASGI application."""

from fastapi import FastAPI
from starlette.types import ASGIApp

from companion.app import App
from companion.web.guard import Guard


def site(app: App) -> ASGIApp:
    return Guard(FastAPI(openapi_url=None), app.settings.serve_lan)
