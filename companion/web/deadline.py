"""An order's deadline, after which the page that sent it no longer waits for the answer.

The page reads the server's clock and names the deadline by it. So an order is refused wherever
it was held up, and a phone's own clock may be wrong.
"""

import time

from starlette.requests import Request

from companion.web.fields import read_field
from companion.web.replies import JsonResponse

_HEADER = "Companion-Deadline"


def deadline_of(request: Request) -> float | None:
    deadline: float | None = read_field(_HEADER, request.headers.get(_HEADER), float | None)
    return deadline


async def server_time(request: Request) -> JsonResponse:
    return JsonResponse(time.time())
