"""Real weather by place, shared by campaigns. All of it can be fetched or computed again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, Generic, TypeVar

import msgspec
from sqlalchemy import Connection, Table, bindparam, select

from companion.model.sky import CacheState, FeedFailure
from companion.packing import pack, unpack
from companion.sky.climate.days import Day
from companion.sky.climate.normals import Normals, Pool
from companion.sky.climate.reading import Reason
from companion.sky.place import Place
from companion.store.schema import failures, sky_values, stations

T = TypeVar("T")

_PACKED = select(*sky_values.c["number", "packed"]).where(
    sky_values.c.place == bindparam("place"),
    sky_values.c.shelf == bindparam("shelf"),
    sky_values.c.number.in_(bindparam("numbers")),
)


def _put(db: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        db.execute(table.insert().prefix_with("OR REPLACE"), rows)


def cache_state(db: Connection, place: Place) -> CacheState:
    query = "SELECT station FROM sky_stations WHERE place = ?"
    json = db.exec_driver_sql(query, (place.key,)).scalar()
    return msgspec.json.decode(json, type=CacheState) if json else CacheState()


def change_state(db: Connection, place: Place, **changes: Any) -> None:
    changed = msgspec.structs.replace(cache_state(db, place), **changes)
    _put(db, stations, [{"place": place.key, "station": changed}])


def failures_at(db: Connection, place: Place) -> dict[str, FeedFailure]:
    rows = db.execute(select(failures).where(failures.c.place == place.key))
    return {row.feed: FeedFailure(*row) for row in rows}


def failures_everywhere(db: Connection, feed: str) -> list[FeedFailure]:
    """Lists the faults, met at any place, that were not about the place."""
    rows = db.execute(select(failures).where(failures.c.feed == feed, failures.c.everywhere))
    return [FeedFailure(*row) for row in rows]


def save_failure(db: Connection, failure: FeedFailure) -> None:
    _put(db, failures, [failure._asdict()])


def end_failure(db: Connection, place: Place, feed: str) -> None:
    db.execute(failures.delete().where(failures.c.place == place.key, failures.c.feed == feed))
    # The feed answers again, so no other place's fault speaks for it any longer.
    db.execute(failures.update().where(failures.c.feed == feed).values(everywhere=False))


def forget_failures(db: Connection) -> None:
    db.execute(failures.delete())


class NumberedValues(Generic[T]):
    """A place's packed values of one kind, each under a number."""

    def __init__(self, name: str, kind: type[T]) -> None:
        self.name, self.kind = name, kind

    def get(self, db: Connection, place: Place, numbers: Iterable[int]) -> dict[int, T]:
        found = self.packed(db, place, numbers).items()
        return {number: unpack(packed, self.kind) for number, packed in found}

    def packed(self, db: Connection, place: Place, numbers: Iterable[int]) -> dict[int, bytes]:
        which = {"place": place.key, "shelf": self.name, "numbers": list(set(numbers))}
        return {row.number: row.packed for row in db.execute(_PACKED, which)}

    def put(self, db: Connection, place: Place, values: Mapping[int, T]) -> None:
        self.put_packed(db, place, {number: pack(value) for number, value in values.items()})

    def put_packed(
        self, db: Connection, place: Place, packed: Mapping[int, bytes | memoryview]
    ) -> None:
        where = {"place": place.key, "shelf": self.name}
        _put(db, sky_values, [where | {"number": n, "packed": data} for n, data in packed.items()])


class DailyValues(Generic[T]):
    """A place's values by date, packed by year."""

    def __init__(self, name: str, kind: type[dict[date, T]]) -> None:
        self.years = NumberedValues(name, kind)

    def get(self, db: Connection, place: Place, first: date, last: date) -> dict[date, T]:
        years = self.years.get(db, place, range(first.year, last.year + 1)).values()
        return {day: value for year in years for day, value in year.items() if first <= day <= last}

    def add(self, db: Connection, place: Place, values: Mapping[date, T]) -> None:
        years = defaultdict(dict, self.years.get(db, place, {day.year for day in values}))
        for day, value in values.items():
            years[day.year][day] = value
        self.years.put(db, place, years)


archive = DailyValues("archive", dict[date, Day])
forecast = DailyValues("forecast", dict[date, Day])
dust = DailyValues("dust", dict[date, float])
eclipses = DailyValues("eclipses", dict[date, Reason])
normals = NumberedValues("normals", Normals)  # one value, number 0
pools = NumberedValues("pools", Pool)
