"""An order's deadline, after which the page that sent it no longer waits for the answer.

The page reads the server's clock and names the deadline by it. So an order is refused wherever
it was held up, and a phone's own clock may be wrong.
"""

import time
from typing import Annotated

from fastapi import APIRouter, Header

Deadline = Annotated[
    float | None, Header(alias="Companion-Deadline", include_in_schema=False, allow_inf_nan=False)
]

router = APIRouter(include_in_schema=False)


@router.get("/time")
async def server_time() -> float:
    return time.time()
