"""Real days as the service gives them, and the gap between its two weather models."""

from collections.abc import Mapping
from datetime import date, timedelta

from msgspec import Struct, structs

from companion.sky.climate.reading import DRY, Figures

LONGEST_DRY_SPELL = 30  # days
FEWEST_PAIRS = 14


class Day(Figures, frozen=True, omit_defaults=True):
    codes: tuple[int, ...] = ()  # every WMO weather code of the day's hours

    @property
    def is_whole(self) -> bool:
        return self.high is not None and self.precipitation is not None


Days = Mapping[date, Day]


def dates(first: date, last: date) -> list[date]:
    return [first + timedelta(days) for days in range((last - first).days + 1)]


def dry_spells(days: Days) -> dict[date, int]:
    """Counts, for each date, the days since the last wet one: 0 if it is wet itself."""
    spells, last_wet = {}, date.min
    for when in sorted(days):
        if (days[when].precipitation or 0) >= DRY:
            last_wet = when
        spells[when] = min((when - last_wet).days, LONGEST_DRY_SPELL)
    return spells


class ModelGap(Struct, frozen=True):
    """How the forecast model differs here from the archive, which the normals come from."""

    high: float = 0.0
    low: float = 0.0
    cloud: float = 0.0
    humidity: float = 0.0
    gusts: float = 1.0  # a factor

    def removed(self, figures: Figures) -> Figures:
        """Gives a forecast's figures as the archive would have them."""
        return self._shifted(figures, -1)

    def added(self, figures: Figures) -> Figures:
        return self._shifted(figures, 1)

    def _shifted(self, figures: Figures, sign: int) -> Figures:
        changes = {}
        for name, gap in structs.asdict(self).items():
            if (value := getattr(figures, name)) is not None:
                value = value * gap**sign if name == "gusts" else value + gap * sign
                changes[name] = min(max(value, 0), 100) if name in ("cloud", "humidity") else value
        return structs.replace(figures, **{name: round(v, 1) for name, v in changes.items()})


def measure_gap(forecast: Days, archive: Days, known: ModelGap) -> ModelGap:
    """Measures the median difference on the dates in both. With too few of them, `known` stands."""
    from statistics import median

    gaps = {}
    both = [(day, archive[when]) for when, day in forecast.items() if when in archive]
    for name in ModelGap.__struct_fields__:
        pairs = [(getattr(ours, name), getattr(theirs, name)) for ours, theirs in both]
        if name == "gusts":
            differences = [ours / theirs for ours, theirs in pairs if ours and theirs]
        else:
            differences = [pair[0] - pair[1] for pair in pairs if None not in pair]
        if len(differences) >= FEWEST_PAIRS:
            gaps[name] = round(median(differences), 3)
    return structs.replace(known, **gaps)
