"""The tables of all that lets weather out: posts, links, the bot and published folders."""

from datetime import time

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
    text,
)

from companion.messages import Message
from companion.model.posts import Every, PostedCheck, Unfinished
from companion.store.columns import Instant, Json, metadata
from companion.store.schema import in_region, owner

targets = Table(
    "targets",
    metadata,
    owner(),
    Column("number", Integer, primary_key=True),
    Column("url", Text, nullable=False),
    Column("masked", Text, nullable=False),
    Column("region", Integer),
    Column("gm", Boolean, nullable=False),
    Column("every", Json(Every), nullable=False),
    Column("briefing", Json(time)),
    Column("briefed_on", Date),
    Column("failures", Integer, nullable=False),
    Column("retry_at", Instant),
    Column("error", Json(Message)),
    Column("unfinished", Json(Unfinished)),
    Column("gave_up_at", Instant),
    Column("credited", Integer),
    in_region(),
)
outbox = Table(
    "outbox",
    metadata,
    owner(),
    Column("target", Integer, primary_key=True),
    Column("region", Integer, primary_key=True),
    Column("first", Integer),  # a slot as one number, so that SQL can take the lower of two
    Column("retracted", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("posted", Json(list[PostedCheck]), nullable=False),
    Column("amended", Json(list[PostedCheck]), nullable=False, server_default="[]"),
    in_region(),
    ForeignKeyConstraint(
        ["campaign", "target"], ["targets.campaign", "targets.number"], ondelete="CASCADE"
    ),
    Index("waiting", "campaign", "target", sqlite_where=text("first IS NOT NULL")),
)
links = Table(
    "links",
    metadata,
    owner(),
    Column("role", Text, primary_key=True),
    Column("key", Text, nullable=False),
)
race_link = Table("race_link", metadata, Column("key", Text, primary_key=True))
bindings = Table(
    "bindings",
    metadata,
    owner(),
    Column("server", Integer, primary_key=True),
    Column("channel", Integer, primary_key=True),
    Column("region", Integer),
    Column("gms", Json(tuple[int, ...]), nullable=False),
    Column("pinned", Boolean, nullable=False),
    Column("message", Integer),
    Column("shown", Text),
    in_region(),
)
publications = Table(
    "publications",
    metadata,
    owner(),
    Column("folder", Text, primary_key=True),
    Column("markdown", Boolean, nullable=False),
)
