"""The tables of the game and the real sky, as the latest migration leaves them.

The rest are in `sharing_schema.py` and Rallyman's `storage.py`, which most commands never load.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    text,
)

from companion.messages import Message
from companion.model import Action, Options, Segment
from companion.model.anchor import DateAnchor
from companion.model.edits import NamedWeather, OwnWeather
from companion.model.party import Party
from companion.model.record import Reach
from companion.model.sky import CacheState
from companion.rules.check import Marker, Picks
from companion.rules.slots import Slot
from companion.sky.climate.reading import Reading
from companion.sky.place import Place
from companion.store.columns import Instant, Json, metadata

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
    Column("anchor", Json(DateAnchor)),
    Column("folded_name", Text, nullable=False, unique=True),
    Column("seen", Json(Slot), nullable=False, server_default="[0,0]"),
    Column("position", Text, nullable=False, server_default="0"),
    Column("parties", Json(tuple[Party, ...]), nullable=False, server_default="[]"),
    Column("calendar_version", Text, nullable=False, server_default=""),
    Column("on_hold", Boolean, nullable=False, server_default="0"),
    Column("publishing_tag", Text),
    Column("amendments", Integer, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)


def owner() -> Column[int]:
    """Makes the first column of every table whose rows belong to one campaign."""
    return Column("campaign", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def in_region() -> ForeignKeyConstraint:
    """Makes the key of a table whose rows go when their region does."""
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
    Column("secret", Boolean, nullable=False, server_default="0"),
    Column("follows", Integer),
    Column("lag", Integer, nullable=False, server_default="0"),
    Column("latitude", Float),
)
segments = Table(
    "segments",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("segment", Json(Segment), nullable=False),
)
BOOSTED = text("why = 'boost'")  # a literal, or SQLite would not use the partial index
OWN_DICE = tuple[Picks, tuple[int, ...]]  # and the totals, in place of the ladder's two dice


checks = Table(
    "checks",
    metadata,
    owner(),
    Column("day", Integer, primary_key=True),
    Column("period", Integer, primary_key=True),
    Column("region", Integer, primary_key=True),
    Column("real_date", Text, nullable=False),
    Column("visible_at", Integer, nullable=False),
    Column("ahead", Integer, nullable=False),
    Column("covered", Integer, nullable=False),
    Column("row", Integer, nullable=False),
    Column("weird", Integer, nullable=False),
    Column("why", Text, nullable=False),
    Column("die", Integer),
    Column("reroll", Integer),
    Column("attempt", Integer, nullable=False),
    Column("inputs", Integer, nullable=False),
    Column("weather", Integer, nullable=False),
    Column("temperature", Integer),
    Column("spell_start", Integer, nullable=False),
    Column("lingers_until", Integer),  # the last day of its aftermath
    Column("first_line", Integer),
    Column("second_line", Integer),
    Column("fahrenheit", Integer),
    Column("own_dice", Json(OWN_DICE)),
    Column("ground", Integer),  # its figures, packed into one number
    in_region(),
    Index("boosts", "campaign", "real_date", "why", sqlite_where=BOOSTED),
    sqlite_with_rowid=False,
)
snapshots = Table(
    "snapshots",
    metadata,
    owner(),
    Column("digest", Integer, primary_key=True),
    Column("json", Text, nullable=False),
)
frozen_readings = Table(
    "fixed_readings",
    metadata,
    owner(),
    Column("place", Text, primary_key=True),
    Column("date", Date, primary_key=True),
    Column("reading", Json(Reading), nullable=False),
)
overrides = Table(
    "overrides",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("first", Date, nullable=False),
    Column("last", Date, nullable=False),
    Column("modifier", Integer),
    Column("weird", Boolean),
    Column("note", Text, nullable=False),
    Column("region", Integer),
    Column("reach", Json(Reach)),
    Column("add", Integer),
    Column("slots", Json(tuple[Slot, Slot])),
    in_region(),
)
pins = Table(
    "pins",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("region", Integer, nullable=False),
    Column("first", Json(Slot), nullable=False),
    Column("last", Json(Slot), nullable=False),
    Column("marker", Json(Marker), nullable=False),
    Column("anchors", Json(tuple[DateAnchor | None, DateAnchor | None]), nullable=False),
    Column("own", Json(OwnWeather)),
    Column("weather", Json(NamedWeather)),
    Column("season", Text, nullable=False),
    Column("is_hold", Boolean, nullable=False, server_default="0"),
    in_region(),
)
actions = Table(
    "actions",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("action", Json(Action), nullable=False),
)
copies = Table(
    "copies",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("json", Text, nullable=False),
)
stations = Table(
    "sky_stations",
    metadata,
    Column("place", Text, primary_key=True),
    Column("station", Json(CacheState), nullable=False),
)
failures = Table(
    "sky_troubles",
    metadata,
    Column("place", Text, primary_key=True),
    Column("feed", Text, primary_key=True),
    Column("since", Instant, nullable=False),
    Column("latest", Instant, nullable=False),
    Column("retry", Instant, nullable=False),
    Column("cause", Json(Message), nullable=False),
    Column("everywhere", Boolean, nullable=False),
)
# One row: this machine's time and Open-Meteo's, at its latest reply.
time_check = Table(
    "witness",
    metadata,
    Column("machine", Instant, primary_key=True),
    Column("service", Instant, nullable=False),
)
# Bulk figures as compressed MessagePack: a year of days, or one pool, to a row.
sky_values = Table(
    "sky_parcels",
    metadata,
    Column("place", Text, primary_key=True),
    Column("shelf", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)
