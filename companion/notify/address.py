"""Sends to a webhook's URL in the style that its service takes. The URL is never shown."""

import json
from typing import TYPE_CHECKING, cast

from companion.messages import Message
from companion.model.posts import ChatMessage
from companion.notify import apprise_service, discord_webhook
from companion.notify.failures import Failure
from companion.notify.pings import pings_in
from companion.notify.wording import Style, parts, size
from companion.page import Page

if TYPE_CHECKING:
    from apprise.plugins.discord import NotifyDiscord

LONGEST_MESSAGE = 4000
LONGEST_MAIL = 30_000
# ntfy makes an attachment of a message over 4,096 bytes, and Apprise of a request over 8,000.
LONGEST_NTFY = 3800


class Address:
    def __init__(self, url: str) -> None:
        self._service = apprise_service.service_for(url)
        self._pings = pings_in(url)
        self.scheme = str(self._service).partition("://")[0]

    @property
    def masked(self) -> str:
        """Gives only the scheme. Apprise's masking keeps hosts and topics, which can be secret."""
        return f"{self.scheme}://****"

    @property
    def style(self) -> Style:
        service = self._service
        most = LONGEST_MAIL if self.scheme.startswith("mailto") else LONGEST_MESSAGE
        style = Style(
            longest=min(service.body_maxlen, most) if service.body_maxlen > 0 else most,
            longest_title=0 if service.overflow_amalgamate_title else service.title_maxlen,
            newline=" | " if service.body_max_line_count else "\n",  # or Apprise drops lines
        )
        match self.scheme:
            case "discord":
                return style._replace(markdown=True, opening=self._pings.line)
            case "fluxer" | "fluxers":  # Apprise adds the pings to each message
                return style._replace(longest=style.longest - size(f"👉 {self._pings.line}"))
            case "ntfy" | "ntfys":
                return style._replace(longest=LONGEST_NTFY, size=_ntfy_size)
        return style

    def messages(self, page: Page) -> list[ChatMessage]:
        return [part.message for part in parts([page], self.style)]

    def send(self, message: ChatMessage) -> Failure | None:
        """Sends one message. It can take for ever, so call it through `SendAttempt`."""
        try:
            if self.scheme == "discord":
                hook = cast("NotifyDiscord", self._service)
                return discord_webhook.send(hook, message, self._pings)
            return apprise_service.send(self._service, message)
        except Exception as error:  # whose words may quote the URL
            return Failure(
                Message(
                    "sending failed with {kind}; check the URL's options", kind=type(error).__name__
                )
            )


def _ntfy_size(text: str) -> int:
    """Measures text against both of ntfy's limits. A Cyrillic letter triples in the request."""
    return max(size(text), len(json.dumps(text)) // 2)
