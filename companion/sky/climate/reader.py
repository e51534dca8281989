"""Reads real days against the normals: the modifier, and whether the day is weird."""

import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from operator import add
from statistics import NormalDist

from msgspec import Struct

from companion.sky.climate import weird
from companion.sky.climate.days import LONGEST_DRY_SPELL, Day, Days, ModelGap, dry_spells
from companion.sky.climate.normals import Normals, Pool, mid_rank, pool_number, quantile
from companion.sky.climate.reading import Figures, Reading, Reason, Tuning, WeirdKind, modifier_at
from companion.sky.climate.series import DRIVEN_BY, Level, series_of

LOOK_BACK = timedelta(max(LONGEST_DRY_SPELL, weird.DUST_MEMORY))
TIE = 8  # hundredths of a score; days this close differ only by the drift of their years
RAIN_RULES = 0.7  # as a share of all the weights
RAINY_SEASON = 0.07  # the least share of wet days

# A flood on a warm day is still a wet day: these kinds decide the sign where their driver counts.
_PULLS = {
    WeirdKind.HEATWAVE: ("temperature", 1),
    WeirdKind.COLD_SNAP: ("temperature", -1),
    WeirdKind.DELUGE: ("precipitation", -1),
    WeirdKind.SNOW: ("precipitation", -1),
}
_BELL = NormalDist()


class Observed(Struct, frozen=True):
    """What is known of some dates, and of the LOOK_BACK before them."""

    archive: Days
    forecast: Days
    gap: ModelGap
    dust: Mapping[date, float]
    eclipses: Mapping[date, Reason]


class SkyReader:
    def __init__(
        self, normals: Normals, pools: Mapping[int, Pool], seen: Observed, tuning: Tuning
    ) -> None:
        self.normals, self.pools, self.seen, self.tuning = normals, pools, seen, tuning
        # The archive wins, since the normals come from the same model, unless its day is partial.
        self.days = {**seen.archive, **seen.forecast} | {
            when: day for when, day in seen.archive.items() if day.is_whole
        }
        self.spells = dry_spells(self.days)
        self.weights = tuning.drivers.weights()
        total = sum(map(abs, self.weights.values()))
        self.rain_rules = abs(tuning.drivers.precipitation) > RAIN_RULES * total
        self._sums: dict[tuple[int, tuple[str, ...]], list[float]] = {}

    def read(self, dates: Iterable[date]) -> dict[date, Reading]:
        return {when: self._reading(when) for when in dates if when in self.days}

    def _reading(self, when: date) -> Reading:
        day, number, levels = self.days[when], pool_number(when), self.normals.levels(when)
        pool = self.pools[number]
        gap = ModelGap() if day is self.seen.archive.get(when) else self.seen.gap
        day = weird.without_warm_snow(day)
        series = series_of(gap.removed(day), self.spells[when], levels)
        series = {name: value for name, value in series.items() if name in pool.values}
        # Days are shown as their own model gives them, so the normal moves to meet it.
        normal = gap.added(_normal(pool, levels))

        reasons = weird.extreme_reasons(day, normal, series, pool, levels, self.tuning.rarity)
        record = _record(pool, series)
        reasons = weird.with_record(reasons, record, day, normal, pool)
        reasons += self._omens(when)
        ranks, rank = self._ranks(number, series, self.normals.drift(when))
        return Reading(
            date=when,
            modifier=self._signed(modifier_at(rank), reasons),
            weird=bool(reasons),
            reasons=tuple(reasons),
            figures=Figures(*(getattr(day, name) for name in Figures.__struct_fields__)),
            normal=normal,
            band=_band(pool, levels, gap),
            rank=rank,
            pool=len(pool.values.get("high", ())) or pool.size,
            record=record,
            drivers=self.tuning.drivers,
            ranks=tuple(ranks.items()),
            left_out=tuple(name for name in Figures.__struct_fields__ if name not in series),
        )

    def _omens(self, when: date) -> list[Reason]:
        """Lists the reasons that need no normals. Only the forecast model has weather codes."""
        seen = self.seen
        reasons = list(weird.coded_reasons(seen.forecast.get(when, Day())))
        if seen.dust.get(when, 0) >= weird.DUST_FLOOR:
            before = (when - timedelta(days + 1) for days in range(weird.DUST_MEMORY))
            lately = [seen.dust[day] for day in before if day in seen.dust]
            reasons += weird.dust_reasons(seen.dust[when], lately)
        if when in seen.eclipses:
            reasons.append(seen.eclipses[when])
        return reasons

    def _ranks(
        self, number: int, series: Mapping[str, float], drift: Mapping[str, float]
    ) -> tuple[dict[str, float], float]:
        """Ranks the day by each driver, and by the weighted sum of their normal scores.

        Summing the ranks themselves would let a mild warmth cancel a record flood.
        """
        ranks, total = {}, 0.0
        for driver, weight in self.weights.items():
            scored = self._scored_as(driver, self.pools[number])
            name, sign = DRIVEN_BY[scored]
            if name in series:
                share = mid_rank(self.pools[number].values[name], series[name])
                ranks[driver] = round(share if sign > 0 else 1 - share, 4)
                total += weight * 100 * (sign * _BELL.inv_cdf(share) - drift[scored])
        if not ranks:
            return ranks, 0.5
        tie = TIE * max(abs(self.weights[driver]) for driver in ranks)
        return ranks, round(mid_rank(self._summed(number, tuple(ranks)), total, tie), 4)

    def _scored_as(self, driver: str, pool: Pool) -> str:
        """Names the series that scores a driver, which for rain may be the dry spell.

        Where rain decides nearly alone, dry days would all tie, so the spell orders them. In a
        season that hardly has rain they are meant to tie, and a dry day is neutral.
        """
        if driver == "precipitation" and self.rain_rules:
            rain = pool.values.get("precipitation")
            if rain and quantile(rain, 1 - RAINY_SEASON):
                return "dry spell"
        return driver

    def _summed(self, number: int, drivers: tuple[str, ...]) -> list[float]:
        """Gives the same sum for every day of the pool that has these drivers, sorted."""
        if (number, drivers) not in self._sums:
            pool = self.pools[number]
            sums = [0.0] * pool.size
            for driver in drivers:
                weight, scores = self.weights[driver], pool.scores[self._scored_as(driver, pool)]
                weighted = [math.inf if score is None else weight * score for score in scores]
                sums = list(map(add, sums, weighted))
            self._sums[number, drivers] = sorted(filter(math.isfinite, sums))
        return self._sums[number, drivers]

    def _signed(self, modifier: int, reasons: Sequence[Reason]) -> int:
        pulls = (_PULLS[reason.kind] for reason in reasons if reason.kind in _PULLS)
        up = {sign * self.weights[driver] > 0 for driver, sign in pulls if driver in self.weights}
        if len(up) != 1:
            return modifier
        return max(modifier, 1) if up.pop() else min(modifier, -1)


def _normal(pool: Pool, levels: Mapping[str, Level]) -> Figures:
    """Gives the pool's middle day, at the level that the climate has on this date."""
    middle = {name: quantile(values, 0.5) for name, values in pool.values.items()}
    for name in levels.keys() & middle.keys():
        middle[name] = levels[name].value(middle[f"{name} anomaly"])
    return Figures(*map(middle.get, Figures.__struct_fields__))


def _band(pool: Pool, levels: Mapping[str, Level], gap: ModelGap) -> tuple[float, float] | None:
    if not (anomalies := pool.values.get("high anomaly")):
        return None
    least, most = (levels["high"].value(quantile(anomalies, at)) + gap.high for at in (0.1, 0.9))
    return round(least, 1), round(most, 1)


def _record(pool: Pool, series: Mapping[str, float]) -> int:
    """Gives +1 for a record high and -1 for a record cold one, with no allowance for drift."""
    if "high" not in series:
        return 0
    highs = pool.values["high"]
    if series["high"] >= highs[-1]:
        return 1
    return -1 if series["high"] <= highs[0] else 0
