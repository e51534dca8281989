"""The record: the queries that read and change a campaign's checks.

They are plain SQL on the driver's own connection. Through SQLAlchemy Core a row takes three
times as long to store, and short commands would spend milliseconds on compiling the queries.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from sqlite3 import Cursor
from typing import Any
from weakref import WeakSet

import msgspec
from sqlalchemy import Connection

from companion.batches import batches
from companion.model import Check, Region
from companion.rules import Period, Slot, end_of, start_of
from companion.store.check_rows import COLUMNS, INSERT, OUTLINE_COLUMNS, CheckRows, Outline
from companion.store.engine import driver_of
from companion.store.schema import BOOSTED
from companion.tables.entry import LONGEST_AFTERMATH
from companion.tables.ground import Ground, packed
from companion.tables.ground_change import first_ground, ground_after
from companion.tables.weather import Weather

FIRST, LAST = start_of(0), end_of(2**31)
_BATCH = 5000
_STRETCH = 32  # days whose after-effects are looked up at once

# `Record._span` gives its values.
_IN_SPAN = """
    FROM checks WHERE campaign = :campaign
    AND (day, period) BETWEEN (:first_day, :first_period) AND (:last_day, :last_period)
    AND (:region IS NULL OR region = :region)
"""
_FORWARDS = "ORDER BY day, period, region"
_BACKWARDS = "ORDER BY day DESC, period DESC, region DESC"
_ONE = "campaign = ? AND day = ? AND period = ? AND region = ?"
_PERIODS = tuple(Period)


class Record:
    """One campaign's checks, within one transaction."""

    def __init__(self, db: Connection, campaign: int) -> None:
        self._sql, self.campaign = driver_of(db), campaign
        self._rows = CheckRows(self._sql, campaign)
        self._causes = cache(self._causes_around)
        self._streams: WeakSet[Cursor] = WeakSet()

    def between(
        self,
        first: Slot = FIRST,
        last: Slot = LAST,
        region: int | None = None,
        *,
        weird: bool | None = None,
        backwards: bool = False,
    ) -> Iterator[Check]:
        """Streams checks, so that a caller who wants the first few pays only for those."""
        order = _BACKWARDS if backwards else _FORWARDS
        return map(self._rows.check, self._stream(COLUMNS, first, last, region, weird, order))

    def outlines(
        self, first: Slot, last: Slot, region: int | None, *, weird: bool | None = None
    ) -> Iterator[Outline]:
        """Streams checks without their words, their ground or their real times."""
        return map(self._rows.outline, self._stream(OUTLINE_COLUMNS, first, last, region, weird))

    def close(self) -> None:
        """Ends streams that were left half read, which would outlive the transaction."""
        for rows in self._streams:
            rows.close()

    def latest(self, region: int | None = None, by: Slot = LAST) -> Check | None:
        return next(self.between(last=by, region=region, backwards=True), None)

    def before(self, check: Check) -> Check | None:
        earlier = self.between(last=check.slot, region=check.region, backwards=True)
        return next((found for found in earlier if found.slot < check.slot), None)

    def weather_in(self, region: Region, by: Slot = LAST) -> Check:
        """Gives a region's check at a slot, or its start if the region is younger than that."""
        return self.latest(region.number, by) or next(self.between(region=region.number))

    def last_slot(self) -> Slot:
        return next(self.between(backwards=True)).slot

    def lingering(self, by: Slot, region: int, day: int) -> Iterator[Check]:
        """Yields the checks up to a slot whose aftermath lasts until `day` or longer."""
        for until, slot, row in self._causes(day // _STRETCH).get(region, ()):
            if until >= day and slot <= by:
                yield self._rows.check(row)

    def last_shown_by(self, now: int, first: Slot = FIRST) -> Slot | None:
        """Finds the latest slot from `first` on whose time had come by `now`."""
        query = f"SELECT day, period {_IN_SPAN} AND visible_at <= :now {_BACKWARDS} LIMIT 1"
        rows = self._sql.execute(query, self._span(first) | {"now": now})
        return next((Slot(day, _PERIODS[period]) for day, period in rows), None)

    def latest_days(self, by: Slot, downtime: bool, count: int) -> dict[int, date]:
        """Gives the latest days of downtime, or of play, with the real date of their last check."""
        first, last = (Period.DAILY, Period.DAILY) if downtime else (Period.DAWN, Period.DUSK)
        query = f"""
            SELECT day, max(real_date) {_IN_SPAN} AND period BETWEEN :first AND :last
            GROUP BY day ORDER BY day DESC LIMIT :count
        """
        values = self._span(last=by) | {"first": first, "last": last, "count": count}
        return {day: date.fromisoformat(real) for day, real in self._sql.execute(query, values)}

    def count_on(self, first: date, last: date, region: int | None) -> int:
        """Counts the checks that took their inputs from these real dates."""
        query = f"""
            SELECT count(*) {_IN_SPAN} AND real_date BETWEEN :first AND :last AND period != :start
        """
        values = {"first": first.isoformat(), "last": last.isoformat(), "start": Period.START}
        [(count,)] = self._sql.execute(query, self._span(region=region) | values)
        return int(count)

    def boosts(self, since: date) -> dict[tuple[int, date], Slot]:
        """Finds the check at which each region spent the boost of each real date."""
        query = f"""
            SELECT region, real_date, day, period FROM checks
            WHERE campaign = ? AND {BOOSTED.text} AND real_date >= ?
        """
        rows = self._sql.execute(query, (self.campaign, since.isoformat()))
        return {
            (region, date.fromisoformat(real_date)): Slot(day, _PERIODS[period])
            for region, real_date, day, period in rows
        }

    def weather_counts(
        self, first: Slot, last: Slot, region: int
    ) -> list[tuple[Weather, bool, int]]:
        """Lists each weather of a stretch, whether it is weird, and its number of checks."""
        query = f"SELECT weather, weird, count(*) {_IN_SPAN} GROUP BY weather, weird"
        rows = self._sql.execute(query, self._span(first, last, region))
        return [(self._rows.weather(digest), bool(weird), count) for digest, weird, count in rows]

    def add(self, new: Iterable[Check]) -> None:
        # Making a check may read the record, so each batch is whole before it is stored.
        for batch in batches(map(self._rows.row, new), _BATCH):
            self._sql.executemany(INSERT, batch)
        self._causes.cache_clear()

    def replace(self, check: Check) -> Check:
        """Swaps a recorded check for another, and works the ground out again from there on.

        Returns the check as it is stored, with the ground that follows from the one before.
        """
        if before := self.before(check):
            ground = ground_after(
                before.ground, check.weather, check.temperature, check.slot.period
            )
            check = msgspec.structs.replace(check, ground=ground)
        key = self.campaign, *check.slot, check.region
        self._sql.execute(f"DELETE FROM checks WHERE {_ONE}", key)
        self.add([check])
        self.work_out_ground(check.region, check.slot.next_possible, check.ground)
        return check

    def work_out_ground(
        self, region: int, first: Slot = FIRST, ground: Ground | None = None
    ) -> None:
        """Gives a region's checks their ground, from `first` on. `ground` is that before it.

        It stops at a check that already has the right one, since the rest follow from that.
        """
        query = f"""
            SELECT day, period, weather, temperature, ground {_IN_SPAN} {_FORWARDS} LIMIT {_BATCH}
        """
        while True:
            changed = []
            rows = self._sql.execute(query, self._span(first, LAST, region)).fetchall()
            for day, period, digest, celsius, stored in rows:
                weather = self._rows.weather(digest)
                ground = ground or first_ground(weather, celsius)
                ground = ground_after(ground, weather, celsius, _PERIODS[period])
                if (number := packed(ground)) == stored:
                    break
                changed.append((number, self.campaign, day, period, region))
            self._sql.executemany(f"UPDATE checks SET ground = ? WHERE {_ONE}", changed)
            if len(changed) < _BATCH:
                return
            first = Slot(day, _PERIODS[period]).next_possible

    def remove(self, first: Slot) -> None:
        self._sql.execute(f"DELETE {_IN_SPAN}", self._span(first))
        self._causes.cache_clear()

    def reveal_at(self, times: dict[Slot, int]) -> None:
        """Sets when players may see each of these slots."""
        update = "UPDATE checks SET visible_at = ? WHERE campaign = ? AND day = ? AND period = ?"
        self._sql.executemany(update, [(at, self.campaign, *slot) for slot, at in times.items()])

    def stamp_no_later_than(self, now: int) -> None:
        update = "UPDATE checks SET visible_at = ? WHERE campaign = ? AND visible_at > ?"
        self._sql.execute(update, (now, self.campaign, now))

    def _stream(
        self,
        columns: str,
        first: Slot,
        last: Slot,
        region: int | None,
        weird: bool | None,
        order: str = _FORWARDS,
    ) -> Cursor:
        only = {None: "", True: "AND weird", False: "AND NOT weird"}[weird]
        query = f"SELECT {columns} {_IN_SPAN} {only} {order}"
        rows = self._sql.execute(query, self._span(first, last, region))
        self._streams.add(rows)
        return rows

    def _causes_around(self, stretch: int) -> dict[int, list[tuple[int, tuple[int, int], Any]]]:
        """Finds the rows whose aftermath reaches a stretch of days, each with its last day.

        They are given by region. The regions' rows lie together, so one query serves them all.
        """
        first = stretch * _STRETCH
        query = f"SELECT lingers_until, {COLUMNS} {_IN_SPAN} AND lingers_until >= :day {_FORWARDS}"
        span = self._span(start_of(first - LONGEST_AFTERMATH), end_of(first + _STRETCH))
        found = defaultdict(list)
        for until, *row in self._sql.execute(query, span | {"day": first}):
            day, period, region = row[:3]
            found[region].append((until, (day, period), row))
        return found

    def _span(
        self, first: Slot = FIRST, last: Slot = LAST, region: int | None = None
    ) -> dict[str, int | None]:
        return {
            "campaign": self.campaign,
            "first_day": first.day,
            "first_period": first.period,
            "last_day": last.day,
            "last_period": last.period,
            "region": region,
        }
