"""Where a campaign's posts go, and what each target has heard."""

from datetime import date, datetime, time
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from companion.rules import Slot


class Every(StrEnum):
    CHECK = "check"
    CHANGE = "change"
    DAY = "day"
    NEVER = "never"  # for a target that takes only the briefing


class Message(NamedTuple):
    """As much of a post as its service takes at once."""

    title: str
    body: str


class Unfinished(NamedTuple):
    """The rest of a long post whose beginning has arrived."""

    since: datetime
    messages: list[Message]


class TargetKey(NamedTuple):
    campaign: int
    number: int


class Target(Struct, frozen=True):
    campaign: int
    number: int
    url: str  # a secret: show `masked`
    masked: str
    region: int | None  # or all of them
    gm: bool
    every: Every
    briefing: time | None
    briefed_on: date | None = None
    failures: int = 0  # in a row
    retry_at: datetime | None = None
    error: str | None = None
    unfinished: Unfinished | None = None
    gave_up_at: datetime | None = None  # when part of a post was last left out

    @property
    def key(self) -> TargetKey:
        return TargetKey(self.campaign, self.number)


class BriefingTime(NamedTuple):
    """When a target takes its briefing."""

    hour: time
    briefed_on: date | None
    zone: str


class PostedCheck(NamedTuple):
    """A check as it was posted."""

    slot: Slot
    weather: str
    fingerprint: int  # of the weather, which alone decides on a correction
    lasting: int = 0  # the same of the rules and after-effects that were posted with it


class RegionQueue(NamedTuple):
    """One region's way to one target."""

    region: int
    first: Slot | None  # from here on, the record may differ from what the target has heard
    revision: int
    posted: list[PostedCheck]  # the latest, oldest first
