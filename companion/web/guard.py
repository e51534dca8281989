"""What every request must pass before a route sees it, and the headers on every reply."""

import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 16_384  # bytes, for the head and for the body

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class Guard:
    def __init__(self, inner: ASGIApp, lan: bool) -> None:
        self.inner, self.lan = inner, lan
        machine = socket.gethostname().lower().partition(".")[0]
        self.names = {"localhost", *([machine, f"{machine}.local"] if lan else [])}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = self.inner
        if refusal := self._refusal(scope):
            status, sentence = refusal
            answer = JSONResponse({"error": sentence}, status)
        await answer(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        if not self._is_ours(headers.get("host", "")):
            return 421, "This server does not go by that name; use the link as it was printed."
        if _from_another_site(scope["method"], headers):
            return 403, "Other sites may not use this one; open the link itself."
        if "transfer-encoding" in headers:
            return 411, "The request does not say how long it is; send a Content-Length."
        length = int(headers.get("content-length", 0))  # the server has checked its form
        if max(length, len(scope["path"]) + len(scope["query_string"])) > LARGEST_REQUEST:
            return 413, f"A request can have {LARGEST_REQUEST:,} bytes; send less."
        if length and not headers.get("content-type", "").lower().startswith("application/json"):
            return 415, "The request is not JSON; send it with Content-Type: application/json."
        return None

    def _is_ours(self, host: str) -> bool:
        """A stranger can point a name of theirs at this machine, but not a bare address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        try:
            return ip_address(name).is_loopback or self.lan
        except ValueError:
            return name.lower() in self.names


def _from_another_site(method: str, headers: Headers) -> bool:
    """Following a link from chat is all that another site may bring about."""
    if site := headers.get("sec-fetch-site"):
        followed = method == "GET" and headers.get("sec-fetch-dest") == "document"
        return site not in ("same-origin", "none") and not followed
    # Browsers leave that header off plain HTTP beyond this machine, but still name the origin.
    return headers.get("origin") not in (None, f"http://{headers['host']}")
