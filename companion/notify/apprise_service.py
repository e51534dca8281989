"""Calls Apprise, and keeps its log, which quotes URLs, from every handler.

Apprise answers only yes or no, so the reason for a no is overheard. Should that stop working in
another version, posts are still sent and retried, and only the reason is vaguer.
"""

import logging
import re
import sys
import threading
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs

from companion.errors import CompanionError
from companion.model.posts import ChatMessage
from companion.notify import failures
from companion.notify.failures import Failure

if TYPE_CHECKING:
    from apprise import NotifyBase

ANSWER_SECONDS = 10.0  # Apprise gives up after 4, and a slow yes would then be posted twice

# To find any service's plug-in, Apprise loads all 200, which takes 13 MB. Naming the usual ones
# saves the daemon over a tenth of its memory.
_USUAL_PLUG_INS = {
    "discord": "discord:NotifyDiscord",
    "tgram": "telegram:NotifyTelegram",
    **dict.fromkeys(("ntfy", "ntfys"), "ntfy:NotifyNtfy"),
    **dict.fromkeys(("mailto", "mailtos"), "email:NotifyEmail"),
    **dict.fromkeys(("json", "jsons"), "custom_json:NotifyJSON"),
}
_STATUS = re.compile(r"error=([1-5]\d\d)(?:\d\d)?\b")  # ntfy adds two digits, as in 42901
_overheard = threading.local()


def _parsed(url: str) -> "NotifyBase | None":
    import apprise

    _keep_logs_in()
    # `app_url` is left as it is, since an embed whose author has an empty URL is refused.
    asset = apprise.AppriseAsset(
        app_id="Weather Companion",
        app_desc="Weather Companion",
        image_url_mask="",  # or Apprise's own icon replaces the webhook's
        image_url_logo="",
        image_path_mask="",
    )
    try:
        if name := _USUAL_PLUG_INS.get(url.partition("://")[0]):
            plug_in: type[NotifyBase] = resolve_name(f"apprise.plugins.{name}")
            fields = plug_in.parse_url(url.replace("/#", "/%23"))  # as `instantiate` does
            return plug_in(**fields | {"asset": asset}) if fields else None
        return apprise.Apprise.instantiate(url, asset=asset)
    except Exception:  # from a plug-in's parser, whose words may quote the URL
        return None


def is_known(url: str) -> bool:
    return _parsed(url) is not None


def service_for(url: str) -> "NotifyBase":
    service = _parsed(url)
    if service is None:
        raise CompanionError(
            "That address is incomplete or of no known service. Paste a whole webhook address, "
            "which begins with https://, or write one such as tgram://BOT_TOKEN/CHAT_ID for "
            "Telegram or ntfy://TOPIC for ntfy."
        )
    # Matrix and a few others would sleep out a 429, and post after we had given up and retried.
    service.throttle = _never_sleep  # type: ignore[method-assign]
    if "rto" not in parse_qs(url.partition("?")[2]):
        service.socket_read_timeout = ANSWER_SECONDS
    return service


def send(service: "NotifyBase", message: ChatMessage) -> Failure | None:
    from apprise import NotifyFormat

    _overheard.failure = failures.UNEXPLAINED
    try:
        arrived = service.notify(
            body=message.body,
            title=message.title,
            body_format=NotifyFormat.TEXT,  # so it is escaped for Slack, Telegram and the like
            overflow="upstream",
        )
    except _SlowDown as asked:
        return failures.BUSY._replace(wait=asked.args[0])
    return None if arrived else _overheard.failure


class _SlowDown(Exception):
    pass


def _never_sleep(last_io: Any = None, wait: float | None = None) -> None:
    if wait:
        raise _SlowDown(wait)


def _overhear(record: logging.LogRecord) -> bool:
    """Notes why a message failed, and drops the record.

    A plug-in logs from within its `except`, so the error itself is there to be seen.
    """
    error = sys.exception()
    if isinstance(error, OSError):
        _overheard.failure = failures.of_error(error)
    elif record.levelno >= logging.WARNING and (status := _STATUS.search(record.getMessage())):
        _overheard.failure = failures.of_status(int(status[1]))
    return False


def _keep_logs_in() -> None:
    logging.getLogger("apprise").addFilter(_overhear)
    logging.getLogger("apprise").setLevel(logging.DEBUG)  # at which a refused mail is logged
    for name in ("urllib3", "requests_oauthlib", "oauthlib"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
