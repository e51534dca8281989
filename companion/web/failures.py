"""How any failure reaches a visitor: as one sentence, in JSON or on a page."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from companion.errors import CompanionError, Overtaken
from companion.messages import Message
from companion.web.fields import FLAGS
from companion.web.replies import Refused, html, refusal
from companion.web.roles import NO_SUCH_BOARD, NO_SUCH_LINK, is_api

FAILURES = CompanionError, Refused, HTTPException, Exception


def refused(request: Request, error: Exception) -> Response:
    status, reason = _explained(error)
    if is_api(request):
        return refusal(status, reason)
    if request.url.path.endswith("/panel"):  # in a frame, where nobody follows a link or reloads
        transparent = FLAGS.get(request.query_params.get("transparent", "").lower(), False)
        page = html("panel.html", trouble=reason, transparent=transparent)
    else:
        back = "./" if request.url.query and status in (400, 422) else None
        heading = Message("This page cannot be shown")
        dead_link = reason in (NO_SUCH_LINK, NO_SUCH_BOARD)
        page = html("notice.html", heading=heading, text=reason, back=back, dead_link=dead_link)
    page.status_code = status
    return page


def _explained(error: Exception) -> tuple[int, Message]:
    match error:
        case Overtaken():
            return 409, error.message
        case CompanionError():
            return 400, error.message
        case Refused():
            return error.status, error.message
        case HTTPException(status_code=404):
            return 404, Message(
                "There is nothing at this address; a link's routes are listed at its api/."
            )
        case HTTPException(status_code=405):
            return 405, Message("This address does not take that method; see /docs.")
    return 500, Message(
        "Something went wrong in Weather Companion; the server's output has the details."
    )
