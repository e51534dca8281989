"""Where a campaign's posts go, and what each target has heard."""

from collections.abc import Sequence
from datetime import date, datetime, time
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from companion.messages import Message
from companion.rules import Slot


class Every(StrEnum):
    CHECK = "check"
    CHANGE = "change"
    DAY = "day"
    NEVER = "never"  # for a target that takes only the briefing


class ChatMessage(NamedTuple):
    """A message in a chat: as much of a post as its service takes at once."""

    title: str
    body: str


class PostedCheck(NamedTuple):
    """A check as it was posted."""

    slot: Slot
    weather: str  # empty if its post broke off, so that the target may not have heard it
    fingerprint: int  # of the weather, which alone decides on a correction
    lasting: int = 0  # the same of the rules and after-effects that were posted with it
    weird: bool = False


class RegionQueue(NamedTuple):
    """One region's way to one target."""

    region: int
    first: Slot | None  # from here on, the record may differ from what the target has heard
    revision: int
    posted: list[PostedCheck]  # the latest, oldest first
    amended: Sequence[PostedCheck] = ()  # earlier checks that the GM has corrected, as they were


class Unfinished(NamedTuple):
    """How far a long post has got. Its words are not stored, since they may cease to be true."""

    briefing: bool  # or else it is news
    sent: int = 0  # messages
    fingerprint: int = 0  # of those messages
    heard: Sequence[RegionQueue] = ()  # the queues as they stand if no more of it is sent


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
    error: Message | None = None
    unfinished: Unfinished | None = None
    gave_up_at: datetime | None = None  # when part of a post was last left out
    credited: int | None = None  # a fingerprint of its latest licence notice, and of that month

    @property
    def key(self) -> TargetKey:
        return TargetKey(self.campaign, self.number)


class BriefingTime(NamedTuple):
    """The time at which a target takes its briefing."""

    hour: time
    briefed_on: date | None
    zone: str
