"""Campaigns, their regions, and the segments of their clocks."""

from datetime import datetime, time
from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    Table,
    Text,
    bindparam,
    func,
    select,
)

from companion.rules.check import Match, Reroll, Rules
from companion.rules.slots import Slot
from companion.sky.place import Place
from companion.sky.reading import Tuning
from companion.store.columns import Instant, Json, metadata
from companion.text import fold


class Options(Struct, frozen=True):
    """A campaign's house rules. Stored in full, so that a new default changes no old campaign."""

    reroll: Reroll = Reroll.WEIRD
    match: Match = Match.NATURAL
    two_steps: bool = False
    reading_days: Annotated[int, Meta(ge=0, le=1_000_000)] = 7
    times: tuple[time, time, time] | None = None  # in place of the sun's
    tuning: Tuning = Tuning()

    @property
    def rules(self) -> Rules:
        return Rules(self.reroll, self.match, self.two_steps)


class Campaign(Struct, frozen=True):
    id: int
    name: str
    seed: str
    place: Place | None
    calendar: str
    epoch: int  # the calendar's number for game day 0
    options: Options
    current: bool = False
    due: datetime | None = None  # the next live check, kept so that an idle tick is one query
    anchor: tuple[int, str] | None = None  # the latest check's day, and its date at the time


class Hemisphere(StrEnum):
    AUTO = "auto"
    NORTH = "north"
    SOUTH = "south"


class Region(Struct, frozen=True):
    number: int
    name: str
    dice: str  # its first name: a renamed region keeps its dice
    tables: str
    hemisphere: Hemisphere = Hemisphere.AUTO
    place: Place | None = None  # instead of the campaign's


class Clock(StrEnum):
    LIVE = "live"
    PAUSED = "paused"
    TABLE = "table"


class Segment(Struct, frozen=True):
    """From this real instant and after this slot, time runs this way."""

    since: datetime
    after: Slot
    clock: Clock
    downtime: bool
    zone: str
    offset: int  # on the live clock, a game day plus this is its real date's ordinal


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("seed", Text, nullable=False),
    Column("place", Json(Place)),
    Column("calendar", Text, nullable=False),
    Column("epoch", Integer, nullable=False),
    Column("options", Json(Options), nullable=False),
    Column("current", Boolean, nullable=False),
    Column("due", Instant),
    Column("anchor", Json(tuple[int, str])),
    Column("folded_name", Text, nullable=False, unique=True),
    sqlite_autoincrement=True,
)


def owner() -> Column[int]:
    """The first column of every table whose rows belong to one campaign."""
    return Column("campaign", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def in_region() -> ForeignKeyConstraint:
    """For a table whose rows go when their region does."""
    return ForeignKeyConstraint(
        ["campaign", "region"], ["regions.campaign", "regions.number"], ondelete="CASCADE"
    )


regions = Table(
    "regions",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("dice", Text, nullable=False),
    Column("tables", Text, nullable=False),
    Column("hemisphere", Text, nullable=False),
    Column("place", Json(Place)),
)

segments = Table(
    "segments",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("segment", Json(Segment), nullable=False),
)

# Built once, because the daemon runs them for every campaign at every check.
_CAMPAIGNS = select(*campaigns.c[:-1])
_BY_ID = _CAMPAIGNS.where(campaigns.c.id == bindparam("id"))
_UPDATE = campaigns.update().where(campaigns.c.id == bindparam("which"))
_REGIONS = select(*regions.c[1:]).where(regions.c.campaign == bindparam("id")).order_by("number")
_SEGMENT = (
    select(segments.c.segment)
    .where(segments.c.campaign == bindparam("id"))
    .order_by(segments.c.number.desc())
    .limit(1)
)


def everyone(db: Connection) -> list[Campaign]:
    return [Campaign(*row) for row in db.execute(_CAMPAIGNS.order_by(campaigns.c.folded_name))]


def names(db: Connection) -> dict[int, str]:
    """Read by themselves, for when the rest of a campaign's row is what is at fault."""
    return {row.id: row.name for row in db.execute(select(campaigns.c.id, campaigns.c.name))}


def name_of(db: Connection, campaign: int) -> str | None:
    name: str | None = db.scalar(select(campaigns.c.name).where(campaigns.c.id == campaign))
    return name


def by_id(db: Connection, campaign: int) -> Campaign | None:
    row = db.execute(_BY_ID, {"id": campaign}).first()
    return Campaign(*row) if row else None


def named(db: Connection, name: str | None) -> Campaign | None:
    """The campaign of that name, or the current one."""
    which = campaigns.c.current if name is None else campaigns.c.folded_name == fold(name)
    row = db.execute(_CAMPAIGNS.where(which)).first()
    return Campaign(*row) if row else None


def add(db: Connection, campaign: Campaign) -> int:
    values = asdict(campaign) | {"id": None, "folded_name": fold(campaign.name)}
    return db.execute(campaigns.insert(), values).lastrowid


def update(db: Connection, campaign: int, **values: Any) -> None:
    if "name" in values:
        values["folded_name"] = fold(values["name"])
    db.execute(_UPDATE, values | {"which": campaign})


def make_current(db: Connection, campaign: int) -> None:
    chosen = campaigns.c.id == campaign
    db.execute(campaigns.update().where(campaigns.c.current | chosen).values(current=chosen))


def delete(db: Connection, campaign: int) -> None:
    db.execute(campaigns.delete().where(campaigns.c.id == campaign))


def due_by(db: Connection, now: datetime) -> list[int]:
    return list(db.scalars(select(campaigns.c.id).where(campaigns.c.due <= now)))


def places_in_use(db: Connection) -> list[Place]:
    found = db.scalars(select(campaigns.c.place).union(select(regions.c.place)))
    return list({place.key: place for place in found if place}.values())


def regions_of(db: Connection, campaign: int) -> list[Region]:
    return [
        Region(number, name, dice, tables, Hemisphere(hemisphere), place)
        for number, name, dice, tables, hemisphere, place in db.execute(_REGIONS, {"id": campaign})
    ]


def add_region(db: Connection, campaign: int, region: Region) -> None:
    db.execute(regions.insert(), asdict(region) | {"campaign": campaign})


def update_region(db: Connection, campaign: int, region: Region) -> None:
    which = regions.c.campaign == campaign, regions.c.number == region.number
    db.execute(regions.update().where(*which), asdict(region))


def delete_region(db: Connection, campaign: int, region: int) -> None:
    db.execute(regions.delete().where(regions.c.campaign == campaign, regions.c.number == region))


def segment_of(db: Connection, campaign: int) -> Segment:
    segment: Segment = db.execute(_SEGMENT, {"id": campaign}).scalar_one()
    return segment


def add_segment(db: Connection, campaign: int, segment: Segment) -> None:
    number = next_number(db, segments, campaign)
    db.execute(segments.insert(), {"campaign": campaign, "number": number, "segment": segment})


def next_number(db: Connection, table: Table, campaign: int) -> int:
    highest = db.scalar(select(func.max(table.c.number)).where(table.c.campaign == campaign))
    return int(highest or 0) + 1
