"""Which Open-Meteo this installation talks to, and how long it waits."""

import os
from collections.abc import Callable
from concurrent.futures import wait
from datetime import datetime
from functools import partial
from typing import TypeVar

from companion.app import App
from companion.background import in_background
from companion.messages import Message
from companion.model.time_check import TimeCheck
from companion.sky.openmeteo.client import OpenMeteo
from companion.sky.openmeteo.errors import FetchError
from companion.store import time_check

T = TypeVar("T")

DOWNLOAD = 90.0  # seconds, for normals or a backlog


def visibly(app: App, task: Message, work: Callable[[], T]) -> T:
    """Shows progress, but only once the work proves slow."""
    outcome = in_background(work)
    if wait([outcome], app.brief_wait / 2).done:
        return outcome.result()
    with app.progress(task):
        return outcome.result()


def open_meteo(app: App) -> OpenMeteo:
    """Gives the client. A self-hosted server has no geocoder, so a setting moves no search."""
    everything = os.environ.get("COMPANION_OPEN_METEO_URL", "").strip()
    weather = everything or app.settings.open_meteo_url
    return OpenMeteo(
        app.http, app.settings.api_key, weather, everything, partial(_compare_clocks, app)
    )


def _compare_clocks(app: App, service_time: datetime) -> None:
    """Refuses weather that comes under a wrong clock, which would file it under wrong dates."""
    heard = TimeCheck(app.now(), service_time)
    with app.db.write() as db:
        time_check.save(db, heard)
    if not heard.agrees:
        raise FetchError(Message("Open-Meteo's date is not this machine's"), everywhere=True)
