"""How an order from the GM screen or the set-up is carried out and answered."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from starlette.responses import Response

from companion.app import App
from companion.messages import Text
from companion.web.replies import JsonResponse, with_notes
from companion.web.request_bodies import GmBody
from companion.web.routes import Handler, Routes


class Orders(Routes):
    """Routes whose posts change nothing unless the game is at the body's `expected` position."""

    def post(self, path: str, reply: Any = None) -> Callable[[Handler], Handler]:
        add = super().post(path, reply)

        def add_order(handler: Handler) -> Handler:
            @wraps(handler)
            def order(app: App, body: GmBody) -> Response:
                app.expected = body.expected
                return handler(app, body)

            return add(order)

        return add_order


def done(app: App, result: object, *outcome: Text) -> JsonResponse:
    """Answers with an order's result, any notices, and the words for its outcome."""
    return with_notes(result, [*app.notices, *outcome])
