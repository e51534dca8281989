"""Posts to a Discord webhook whose URL Apprise has read.

Apprise's own request will not do. It misspells `allowed_mentions`, without which a webhook pings
no role; it puts `wait` in the body and not the query; and it makes a thread's post an embed.
"""

import time
from typing import TYPE_CHECKING, Any

from companion.messages import Message
from companion.model.posts import ChatMessage
from companion.notify import failures
from companion.notify.failures import Failure
from companion.notify.pings import Pings

if TYPE_CHECKING:
    from apprise.plugins.discord import NotifyDiscord
    from requests import Response

SHORT_WAIT = 3.0  # seconds; a long post's own messages can use up a webhook's burst
_FORUM_NEEDS_THREAD, _UNKNOWN_THREAD = 220001, 10003  # Discord's own error codes


def send(hook: "NotifyDiscord", message: ChatMessage, pings: Pings) -> Failure | None:
    content = {"content": message.body}
    if hook.template:
        content = hook.gen_payload(message.body)  # type: ignore[no-untyped-call]
    if not content:
        return Failure(Message("the URL's template could not be used; check that file"))
    options = {
        "username": hook.user,
        "avatar_url": hook.avatar and hook.avatar_url,
        "tts": hook.tts,
        "flags": hook.flags,
    }
    chosen = {name: value for name, value in options.items() if value}
    payload = {"allowed_mentions": pings.allowed, **chosen, **content}
    failure = _post(hook, payload)
    if failure and 0 < failure.wait <= SHORT_WAIT:
        time.sleep(failure.wait)
        return _post(hook, payload)
    return failure


def _post(hook: "NotifyDiscord", payload: dict[str, Any]) -> Failure | None:
    import requests  # as Apprise does, so that one proxy setting serves every target

    try:
        answer = requests.post(
            f"{hook.notify_url}/{hook.webhook_id}/{hook.webhook_token}",
            # Without `wait`, Discord says yes even to a message that it then fails to save.
            params={"wait": "true", "thread_id": hook.thread_id},
            json=payload,
            headers={"User-Agent": hook.app_id},
            timeout=hook.request_timeout,
            verify=hook.verify_certificate,
        )
    except OSError as error:
        return failures.of_error(error)
    return None if answer.status_code in (200, 204) else _refusal(answer)


def _refusal(answer: "Response") -> Failure:
    if answer.status_code == 429:
        asked = answer.headers.get("Retry-After", "")
        return failures.BUSY._replace(wait=float(asked) if _is_number(asked) else 0)
    if _error_code(answer) in (_FORUM_NEEDS_THREAD, _UNKNOWN_THREAD):
        return Failure(
            Message("it needs a thread of the webhook's channel; end the URL in ?thread_id=ID")
        )
    return failures.of_status(answer.status_code)


def _is_number(text: str) -> bool:
    return text.replace(".", "", 1).isdecimal()


def _error_code(answer: "Response") -> object:
    try:
        return answer.json()["code"]
    except (ValueError, LookupError, TypeError):  # a proxy's page, say
        return None
