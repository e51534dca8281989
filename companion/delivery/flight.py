"""A message on its way, on a thread that can be given up on."""

import threading
import time
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait

from companion.delivery.address import UNREACHABLE, Address, Failure
from companion.store.targets import Message

LONGEST_FLIGHT = 20.0  # seconds; a socket's timeout does not end an answer that trickles


class Flight:
    def __init__(self, address: Address, message: Message) -> None:
        self._deadline = time.monotonic() + LONGEST_FLIGHT
        self.answer = Future[Failure | None]()
        # Not a pool's thread, which would keep the program from exiting.
        threading.Thread(
            target=lambda: self.answer.set_result(address.send(message)), daemon=True
        ).start()

    def allow(self, seconds: float) -> None:
        self._deadline = min(self._deadline, time.monotonic() + seconds)

    @property
    def over(self) -> bool:
        return self.answer.done() or time.monotonic() >= self._deadline

    def failure(self) -> Failure | None:
        """Waits until it is over."""
        wait([self.answer], max(0, self._deadline - time.monotonic()))
        return self.answer.result() if self.answer.done() else UNREACHABLE


def landed(flights: Collection[Flight]) -> list[Flight]:
    """Those that are over, after waiting a moment for one."""
    wait([flight.answer for flight in flights], 0.1, FIRST_COMPLETED)
    return [flight for flight in flights if flight.over]
