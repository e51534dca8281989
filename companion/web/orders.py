"""How an order from the GM screen or the set-up is carried out and answered."""

from collections.abc import Callable
from typing import TypeVar

from companion.app import App
from companion.messages import Text
from companion.web.replies import JsonResponse, with_notes
from companion.web.request_bodies import GmBody

Result = TypeVar("Result")


def done(
    app: App,
    body: GmBody,
    edit: Callable[[], Result],
    outcome: Callable[[Result], Text] | None = None,
    shaped: Callable[[Result], object] = lambda result: result,
) -> JsonResponse:
    """Makes the edit, and answers with its result, the words for its outcome and any notices."""
    app.expected = body.expected
    result = edit()
    return with_notes(shaped(result), [*app.notices, *([outcome(result)] if outcome else [])])
