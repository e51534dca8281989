"""The replies that routes give: a page, or JSON with what the GM should hear besides."""

from collections.abc import Sequence
from urllib.parse import quote

import msgspec
from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from companion.markup.rendering import render
from companion.markup.sentences import as_html, as_words
from companion.messages import Message, Text
from companion.web.visitor import reach


class Refusal(Struct):
    """One sentence with the cause and the remedy. Nothing was changed."""

    error: str
    html: str  # the same, with a link to the remedy


class Refused(Exception):
    """A request is refused with an HTTP status of its own."""

    def __init__(self, status: int, message: Message) -> None:
        self.status, self.message = status, message


class JsonResponse(Response):
    media_type = "application/json"

    def render(self, content: object) -> bytes:
        return msgspec.json.encode(content, enc_hook=str)


def html(template: str, /, **values: object) -> HTMLResponse:
    return HTMLResponse(render(template, reach=reach, **values))


def refusal(status: int, reason: Text) -> JsonResponse:
    return JsonResponse(Refusal(as_words(reason), str(as_html(reason, reach))), status)


def with_notes(result: object, notes: Sequence[Text]) -> JsonResponse:
    headers = {
        "Companion-Note": quote(" ".join(map(as_words, notes))),
        "Companion-Note-Html": quote(" ".join(as_html(note, reach) for note in notes)),
    }
    return JsonResponse(result, headers=headers if notes else None)
