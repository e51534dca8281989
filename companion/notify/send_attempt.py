"""Sends messages on a thread of their own, so that a silent service can be given up on."""

import time
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, wait

from companion.background import in_background
from companion.model.posts import ChatMessage
from companion.notify.address import Address
from companion.notify.failures import UNREACHABLE, Failure

LONGEST_ATTEMPT = 20.0  # seconds; a socket's timeout does not end an answer that trickles


class SendAttempt:
    """Sends messages in turn, and stops at the first that fails."""

    def __init__(self, address: Address, *messages: ChatMessage) -> None:
        self._deadline = time.monotonic() + LONGEST_ATTEMPT
        self.answer = in_background(lambda: next(filter(None, map(address.send, messages)), None))

    def end_within(self, seconds: float) -> None:
        self._deadline = min(self._deadline, time.monotonic() + seconds)

    @property
    def over(self) -> bool:
        return self.answer.done() or time.monotonic() >= self._deadline

    def failure(self) -> Failure | None:
        """Waits until the attempt is over, and says why it failed, if it did."""
        wait([self.answer], max(0, self._deadline - time.monotonic()))
        return self.answer.result() if self.answer.done() else UNREACHABLE


def finished(attempts: Collection[SendAttempt]) -> list[SendAttempt]:
    """Lists the attempts that are over, after waiting a moment for one."""
    wait([attempt.answer for attempt in attempts], 0.1, FIRST_COMPLETED)
    return [attempt for attempt in attempts if attempt.over]
