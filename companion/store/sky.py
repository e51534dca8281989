"""Real weather by place, shared by campaigns. All of it can be fetched or computed again."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from sqlalchemy import Boolean, Column, Connection, Integer, LargeBinary, Table, Text, select

from companion.sky.days import Day, ModelGap
from companion.sky.normals import Normals, Pool
from companion.sky.place import Place
from companion.sky.reading import Reason
from companion.store.columns import Instant, Json, metadata

T = TypeVar("T")


class Station(msgspec.Struct, frozen=True):
    """What has been fetched for a place, and when."""

    forecast_at: datetime | None = None
    forecast_from: date | None = None  # the earliest date in the latest forecast
    archive_at: datetime | None = None
    archive_through: date | None = None
    hole_from: date | None = None  # where the archive had a hole that is worth one more request
    years: int = 0  # of normals
    gap: ModelGap = ModelGap()
    eclipse_years: frozenset[int] = frozenset()


class Trouble(NamedTuple):
    """A feed that has failed ever since its last success."""

    place: str
    feed: str
    since: datetime
    latest: datetime
    retry: datetime
    words: str
    everywhere: bool


stations = Table(
    "sky_stations",
    metadata,
    Column("place", Text, primary_key=True),
    Column("station", Json(Station), nullable=False),
)
troubles = Table(
    "sky_troubles",
    metadata,
    Column("place", Text, primary_key=True),
    Column("feed", Text, primary_key=True),
    Column("since", Instant, nullable=False),
    Column("latest", Instant, nullable=False),
    Column("retry", Instant, nullable=False),
    Column("words", Text, nullable=False),
    Column("everywhere", Boolean, nullable=False),
)
# Bulk figures as compressed MessagePack: a year of days, or one pool, to a row.
parcels = Table(
    "sky_parcels",
    metadata,
    Column("place", Text, primary_key=True),
    Column("shelf", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)


def _put(db: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        db.execute(table.insert().prefix_with("OR REPLACE"), rows)


def station(db: Connection, place: Place) -> Station:
    return db.scalar(select(stations.c.station).where(stations.c.place == place.key)) or Station()


def change_station(db: Connection, place: Place, **changes: Any) -> None:
    changed = msgspec.structs.replace(station(db, place), **changes)
    _put(db, stations, [{"place": place.key, "station": changed}])


def troubles_at(db: Connection, place: Place) -> dict[str, Trouble]:
    rows = db.execute(select(troubles).where(troubles.c.place == place.key))
    return {row.feed: Trouble(*row) for row in rows}


def troubles_everywhere(db: Connection, feed: str) -> list[Trouble]:
    """The faults, met at any place, that were not about the place."""
    rows = db.execute(select(troubles).where(troubles.c.feed == feed, troubles.c.everywhere))
    return [Trouble(*row) for row in rows]


def save_trouble(db: Connection, trouble: Trouble) -> None:
    _put(db, troubles, [trouble._asdict()])


def end_trouble(db: Connection, place: Place, feed: str) -> None:
    db.execute(troubles.delete().where(troubles.c.place == place.key, troubles.c.feed == feed))
    # The feed answers again, so no other place's fault speaks for it any longer.
    db.execute(troubles.update().where(troubles.c.feed == feed).values(everywhere=False))


class Shelf(Generic[T]):
    """A place's numbered parcels of one kind."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self.name, self.kind = name, kind

    def get(self, db: Connection, place: Place, numbers: Iterable[int]) -> dict[int, T]:
        query = select(parcels.c.number, parcels.c.packed).where(
            parcels.c.place == place.key,
            parcels.c.shelf == self.name,
            parcels.c.number.in_(set(numbers)),
        )
        return {
            number: msgspec.msgpack.decode(zlib.decompress(packed), type=self.kind)
            for number, packed in db.execute(query)
        }

    def put(self, db: Connection, place: Place, values: Mapping[int, T]) -> None:
        where = {"place": place.key, "shelf": self.name}
        packed = {n: zlib.compress(msgspec.msgpack.encode(v), 1) for n, v in values.items()}
        _put(db, parcels, [where | {"number": n, "packed": data} for n, data in packed.items()])


class Diary(Generic[T]):
    """A place's values by date, shelved by year."""

    def __init__(self, name: str, kind: type[dict[date, T]]) -> None:
        self.shelf = Shelf(name, kind)

    def get(self, db: Connection, place: Place, first: date, last: date) -> dict[date, T]:
        years = self.shelf.get(db, place, range(first.year, last.year + 1)).values()
        return {day: value for year in years for day, value in year.items() if first <= day <= last}

    def add(self, db: Connection, place: Place, values: Mapping[date, T]) -> None:
        years = defaultdict(dict, self.shelf.get(db, place, {day.year for day in values}))
        for day, value in values.items():
            years[day.year][day] = value
        self.shelf.put(db, place, years)


archive = Diary("archive", dict[date, Day])
forecast = Diary("forecast", dict[date, Day])
dust = Diary("dust", dict[date, float])
eclipses = Diary("eclipses", dict[date, Reason])
normals = Shelf("normals", Normals)  # a single parcel, number 0
pools = Shelf("pools", Pool)
