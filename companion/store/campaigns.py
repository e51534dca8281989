"""Campaigns, their regions, and the segments of their clocks."""

import os
from datetime import datetime
from typing import Any

import msgspec
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, Table, bindparam, func, select

from companion.model import Campaign, Hemisphere, Region, Segment
from companion.sky.place import Place
from companion.store.columns import columns_for
from companion.store.schema import campaigns, regions, segments
from companion.text import fold

# Built once, because the daemon runs them for every campaign at every check.
_CAMPAIGNS = select(*columns_for(campaigns, Campaign))
_BY_ID = _CAMPAIGNS.where(campaigns.c.id == bindparam("id"))
_UPDATE = campaigns.update().where(campaigns.c.id == bindparam("which"))
_REGIONS = (
    select(*columns_for(regions, Region))
    .where(regions.c.campaign == bindparam("id"))
    .order_by("number")
)


def all_campaigns(db: Connection) -> list[Campaign]:
    return [Campaign(*row) for row in db.execute(_CAMPAIGNS.order_by(campaigns.c.folded_name))]


def names(db: Connection) -> dict[int, str]:
    """Reads the names alone, for when the rest of a campaign's row is at fault."""
    return {row.id: row.name for row in db.execute(select(campaigns.c.id, campaigns.c.name))}


def by_id(db: Connection, campaign: int) -> Campaign | None:
    row = db.execute(_BY_ID, {"id": campaign}).first()
    return Campaign(*row) if row else None


def named(db: Connection, name: str | None) -> Campaign | None:
    """Finds the campaign of that name or, without one, the current one."""
    which = campaigns.c.current if name is None else campaigns.c.folded_name == fold(name)
    row = db.execute(_CAMPAIGNS.where(which)).first()
    return Campaign(*row) if row else None


def add(db: Connection, campaign: Campaign) -> int:
    values = asdict(campaign) | {"id": None, "folded_name": fold(campaign.name)}
    return db.execute(campaigns.insert(), values | {"publishing_tag": new_tag()}).lastrowid


def new_tag() -> str:
    """Makes the tag for a campaign's published files. A copy has the seed, but never the tag."""
    return os.urandom(6).hex()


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


def on_hold(db: Connection) -> set[int]:
    return set(db.scalars(select(campaigns.c.id).where(campaigns.c.on_hold)))


def latest_due(db: Connection) -> datetime | None:
    due: datetime | None = db.scalar(select(func.max(campaigns.c.due)))
    return due


def earliest_due(db: Connection) -> dict[str, datetime]:
    """Gives, by each place's key, when the next live check that reads its sky falls."""
    place = func.coalesce(regions.c.place, campaigns.c.place)
    query = select(place, func.min(campaigns.c.due)).join_from(regions, campaigns).group_by(place)
    found = sorted((due, where.key) for where, due in db.execute(query) if where and due)
    return {key: due for due, key in reversed(found)}


def places_in_use(db: Connection) -> list[Place]:
    found = db.scalars(select(campaigns.c.place).union(select(regions.c.place)))
    return list({place.key: place for place in found if place}.values())


def regions_of(db: Connection, campaign: int) -> list[Region]:
    rows = db.execute(_REGIONS, {"id": campaign})
    return [replace(Region(*row), hemisphere=Hemisphere(row.hemisphere)) for row in rows]


def add_region(db: Connection, campaign: int, region: Region) -> None:
    db.execute(regions.insert(), asdict(region) | {"campaign": campaign})


def update_region(db: Connection, campaign: int, region: Region) -> None:
    which = regions.c.campaign == campaign, regions.c.number == region.number
    db.execute(regions.update().where(*which), asdict(region))


def delete_region(db: Connection, campaign: int, region: int) -> None:
    db.execute(regions.delete().where(regions.c.campaign == campaign, regions.c.number == region))


def segment_of(db: Connection, campaign: int) -> Segment:
    latest = "SELECT segment FROM segments WHERE campaign = ? ORDER BY number DESC LIMIT 1"
    return msgspec.json.decode(db.exec_driver_sql(latest, (campaign,)).scalar_one(), type=Segment)


def add_segment(db: Connection, campaign: int, segment: Segment) -> None:
    number = next_number(db, segments, campaign)
    db.execute(segments.insert(), {"campaign": campaign, "number": number, "segment": segment})


def next_number(db: Connection, table: Table, campaign: int) -> int:
    highest = db.scalar(select(func.max(table.c.number)).where(table.c.campaign == campaign))
    return int(highest or 0) + 1
