"""Fits a place's normals to its history. The only part of the real sky that needs numpy."""

from collections import Counter
from datetime import date
from itertools import repeat
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from companion.sky.climate.days import Days, dry_spells
from companion.sky.climate.normals import (
    FEWEST_YEARS,
    POOLS,
    REACH,
    YEAR,
    YEARS,
    Curve,
    Normals,
    Pool,
    phase,
    waves,
)
from companion.sky.climate.series import DRIVEN_BY, LEVELLED, Level, on_scale, series_of

Array = NDArray[np.float64]

MOST_OF_A_YEAR = 240  # days
FEWEST_IN_POOL = 100
DRIFTING = 3  # of the waves: the year's level, and the size and timing of its seasons

# The ways in which a climate may have moved, as variances against a year's own noise.
SLOPE = 0.003
WANDERS = (0.03, 0.1, 0.3, 1.0)
STEP = 25.0
# Where the other years settle less of a year's level than this, as just after a step, leaving it
# out would turn the change of climate into a year of freak days.
LEAST_FROM_OTHERS = 0.5

_SHARES = np.linspace(0, 1, 4001)[1:-1]
_NORMAL_SCORES = np.array([NormalDist().inv_cdf(share) for share in _SHARES.tolist()])


def fit(days: Days, year: int) -> tuple[Normals, list[Pool]]:
    """Fits the normals for `year`, from the 30 years before it."""
    dates = sorted(day for day in days if year - YEARS <= day.year < year)
    history = _History(dates, year)
    middles, spreads, levels = {}, {}, {}
    for name in LEVELLED:
        values = (getattr(days[day], name) for day in dates)
        column = np.array([None if v is None else on_scale(name, v) for v in values], float)
        if history.suffices(column):
            middles[name], middle = history.curve(column)
            distance = np.abs(column - middle)
            # The constant keeps a day right on the middle from counting as an outlier.
            spreads[name], spread = history.curve(
                np.log(distance + np.nanmean(distance) / 4 + 1e-3)
            )
            levels[name] = map(Level, repeat(name), middle.tolist(), np.exp(spread).tolist())

    spells = dry_spells(days)
    rows = [
        series_of(days[day], spells[day], {name: next(level) for name, level in levels.items()})
        for day in dates
    ]
    columns = {
        name: np.array([row.get(name, np.nan) for row in rows])
        for name in sorted(set().union(*rows))
    }
    columns = {name: column for name, column in columns.items() if history.suffices(column)}
    pooled = {name: history.pooled(column) for name, column in columns.items()}

    scores, drifts = {}, {}
    for driver, (name, sign) in DRIVEN_BY.items():
        if name in columns:
            score = sign * history.normal_scores(columns[name], pooled[name])
            drifts[driver], drift = history.curve(score)
            scores[driver] = _hundredths(score - drift)

    pools = [
        Pool(
            len(members),
            {
                name: values[number].round(3).tolist()
                for name, values in pooled.items()
                if len(values[number]) >= FEWEST_IN_POOL
            },
            {driver: score[members].tolist() for driver, score in scores.items()},
        )
        for number, members in enumerate(history.members)
    ]
    years = sum(n >= MOST_OF_A_YEAR for n in Counter(day.year for day in dates).values())
    return Normals(year - YEARS, years, middles, spreads, drifts), pools


def _hundredths(scores: Array) -> NDArray[np.object_]:
    whole = np.nan_to_num(scores * 100).round().astype(int).astype(object)
    whole[np.isnan(scores)] = None
    return whole


class _History:
    """The dates of a fit. A column has one value for each of them, NaN where it is missing."""

    def __init__(self, dates: list[date], year: int) -> None:
        phases = np.array([phase(day) for day in dates])
        self.year = np.array([day.year - year + YEARS for day in dates], int)
        self.waves = np.array([waves(day) for day in dates])
        self.pool = (phases * POOLS).astype(int)
        middles = (np.arange(POOLS) + 0.5) / POOLS
        apart = np.abs((phases - middles[:, None] + 0.5) % 1 - 0.5) * YEAR
        self.members = [np.flatnonzero(row < REACH + 0.5) for row in apart]

    def suffices(self, column: Array) -> bool:
        days_a_year = np.bincount(self.year[~np.isnan(column)])
        return bool((days_a_year >= MOST_OF_A_YEAR).sum() >= FEWEST_YEARS)

    def pooled(self, column: Array) -> list[Array]:
        return [np.sort(column[days][~np.isnan(column[days])]) for days in self.members]

    def normal_scores(self, column: Array, pooled: list[Array]) -> Array:
        """Gives each day's mid-rank in its own pool, in standard deviations of a bell curve."""
        ranks = np.full(len(column), np.nan)
        for number, values in enumerate(pooled):
            own = (self.pool == number) & ~np.isnan(column)
            places = values.searchsorted(column[own]) + values.searchsorted(column[own], "right")
            ranks[own] = places / (2 * max(len(values), 1))
        return np.asarray(np.interp(ranks, _SHARES, _NORMAL_SCORES))

    def curve(self, column: Array) -> tuple[Curve, Array]:
        """Fits all years' seasons and each year's smoothed departure.

        Also gives that on each date.
        """
        known = ~np.isnan(column)
        seasons = _least_squares(self.waves[known], column[known])
        rest = column - (self.waves * seasons).sum(axis=1)
        years = np.flatnonzero(np.bincount(self.year[known]) >= MOST_OF_A_YEAR)
        departures = [
            _least_squares(self.waves[days, :DRIFTING], rest[days])
            for days in (known & (self.year == year) for year in years)
        ]
        curve = np.tile(seasons, (YEARS + 1, 1))
        curve[:, :DRIFTING] += _smoothed(years, np.array(departures))
        return curve.round(4).tolist(), (curve[self.year] * self.waves).sum(axis=1)


def _least_squares(terms: Array, values: Array) -> Array:
    # The ridge keeps the curve tame across a season that is missing from every year.
    ridge = np.diag([0.0] + [1.0] * (terms.shape[1] - 1))
    # Not `@`: on a busy machine, BLAS spends seconds on waking its threads.
    products = np.einsum("di,dj->ij", terms, terms) + ridge
    return np.asarray(np.linalg.solve(products, np.einsum("di,d->i", terms, values)))


def _smoothed(years: NDArray[np.intp], observed: Array) -> Array:
    """Finds the level behind noisy yearly figures, in every year of the fit and in the next.

    Each candidate history is a Gaussian process: a trend that wanders more or less, or one with a
    step in some year, as when a station moves. They are averaged by how well they explain the
    figures, so a steady climate gets a steady normal and a changed one is followed quickly.

    A year's level is estimated from the other years, as the next one's must be. Otherwise past days
    would lie closer to their normal than new ones do, and too many new ones would rank as extreme.
    """
    time = np.arange(YEARS + 1.0)
    trend = 100 + SLOPE * np.outer(time - years.mean(), time - years.mean())
    wander = np.minimum.outer(time, time)
    gradual = [trend + rate * wander for rate in WANDERS]
    stepped = [gradual[0] + STEP * np.outer(time >= year, time >= year) for year in years[1:]]
    kernels = np.array(gradual + stepped)[:, :, years]
    prior = [1 / len(group) for group in (gradual, stepped) for _ in group]

    covariance = kernels[:, years] + np.eye(len(years))
    precision = np.linalg.inv(covariance)
    solved = np.einsum("kxy,yw->kxw", precision, observed)
    misfit = (observed * solved).sum(axis=1) + 1e-12
    evidence = -(len(years) * np.log(misfit) + np.linalg.slogdet(covariance)[1][:, None]) / 2
    weights = np.exp(evidence - evidence.max(axis=0)) * np.array(prior)[:, None]
    levels = np.einsum("kty,kyw->ktw", kernels, solved)
    from_others = np.maximum(np.einsum("kyy->ky", precision), LEAST_FROM_OTHERS)
    levels[:, years] = observed - solved / from_others[:, :, None]
    return np.asarray(np.einsum("ktw,kw->tw", levels, weights / weights.sum(axis=0)))
