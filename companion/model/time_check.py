"""A second opinion on this machine's clock."""

from datetime import datetime, timedelta
from typing import NamedTuple

from companion.messages import Message

CLOCK_SLACK = timedelta(hours=15)  # a clock set to the wrong zone is out by no more
_HOLDS_FOR = timedelta(days=1)


class TimeCheck(NamedTuple):
    machine: datetime
    service: datetime  # Open-Meteo's Date header at that moment

    @property
    def agrees(self) -> bool:
        return abs(self.machine - self.service) <= CLOCK_SLACK

    def speaks_of(self, now: datetime) -> bool:
        """Says whether it still holds: it is recent, and the clock has not been set since."""
        set_right = not self.agrees and abs(now - self.service) <= CLOCK_SLACK
        return abs(now - self.machine) < _HOLDS_FOR and not set_right

    def disagreement(self) -> Message:
        return Message(
            "This machine's clock says {machine} UTC, but Open-Meteo's says {service}",
            machine=f"{self.machine:%Y-%m-%d %H:%M}",
            service=f"{self.service:%Y-%m-%d %H:%M}",
        )
