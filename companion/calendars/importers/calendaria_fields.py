"""The shape of a Calendaria calendar. Its months and days count from 0."""

import re
from typing import Any

from msgspec import field

from companion.calendars.importers.fields import CamelFields, Count, Few, Name, Real, Whole

# These are lists in older files, and tables keyed by id in newer ones.
_COLLECTIONS = {
    *("values", "festivals", "moons", "eras", "phases", "anchorPhases", "weekdays"),
    *("zones", "presets"),
}
_KEY = re.compile(r"CALENDARIA\.(?:\w+\.)*?(\w+)(?:\.Name)?")


def normalised(value: Any, key: str = "") -> Any:
    """Turns every collection into a list, and the keys that stand for names into words."""
    if isinstance(value, dict) and key in _COLLECTIONS:
        value = list(value.values())
    if isinstance(value, list):
        return [normalised(item) for item in value]
    if isinstance(value, dict):
        return {name: normalised(each, name) for name, each in value.items()}
    if key == "name" and isinstance(value, str) and (found := _KEY.fullmatch(value[:200])):
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", found[1])
    return value


class Dated(CamelFields):
    year: Whole | None = None
    month: Whole | None = None
    day_of_month: Whole | None = None
    day: Whole | None = None  # in older files, and from 1

    @property
    def is_old(self) -> bool:
        return self.day_of_month is None and self.day is not None

    @property
    def day_from_one(self) -> int:
        return (self.day or 1) if self.day_of_month is None else self.day_of_month + 1


class MonthFields(CamelFields, kw_only=True):
    days: Count
    leap_days: Count | None = None  # its whole length in a leap year
    type: str = ""
    starting_weekday: Whole | None = None
    weekdays: Few[CamelFields] = []


class Months(CamelFields):
    values: Few[MonthFields] = []


class Weekdays(CamelFields):
    values: Few[CamelFields] = []
    days_per_year: Count = 365


class SimpleLeap(CamelFields):
    leap_start: Whole = 0
    leap_interval: Count = 0


class LeapConfig(CamelFields):
    rule: str = "none"
    interval: Count = 0
    start: Whole = 0
    pattern: Name = ""


class YearFields(CamelFields):
    year_zero: Whole = 0
    first_weekday: Whole = 0
    leap_year: SimpleLeap = field(default_factory=SimpleLeap)
    names: list[CamelFields] = []


class SeasonFields(CamelFields):
    seasonal_type: str = ""
    icon: str = ""
    day_start: Whole | None = None
    day_end: Whole | None = None
    month_start: Whole | None = None
    month_end: Whole | None = None
    duration: Count | None = None


class SeasonList(CamelFields):
    type: str = "dated"
    offset: Whole = 0
    values: Few[SeasonFields] = []


class Condition(CamelFields):
    field: str = ""
    op: str = ""
    value: Any = None
    mode: str = ""
    children: list["Condition"] = []


class FestivalFields(Dated):
    day_of_year: Whole | None = None
    duration: Count = 1
    leap_year_only: bool = False
    counts_for_weekday: bool = True
    condition_tree: Condition | None = None
    visibility: str = ""


class PhaseFields(CamelFields):
    icon: str = ""
    start: Real = 0
    end: Real = 1


class Anchor(Dated):
    phase_index: Count = 0
    reset_cycle: bool = False


class MoonFields(CamelFields):
    cycle_length: Real = 0
    cycle_day_adjust: Real = 0
    reference_phase: Count = 0
    reference_date: Dated = field(default_factory=Dated)
    phase_mode: str = "fixed"
    phases: Few[PhaseFields] = []
    anchor_phases: Few[Anchor] = []


class Source(CamelFields):
    years: YearFields = field(default_factory=YearFields)
    months: Months = field(default_factory=Months)
    days: Weekdays = field(default_factory=Weekdays)
    leap_year_config: LeapConfig = field(default_factory=LeapConfig)
    seasons: SeasonList = field(default_factory=SeasonList)
    festivals: list[FestivalFields] = []
    moons: Few[MoonFields] = []
    eras: list[CamelFields] = []
    current_date: Dated | None = None


class NoteSystem(CamelFields):
    visibility: str = ""
    repeat: str = "never"
    start_date: Dated = field(default_factory=Dated)
    condition_tree: Condition | None = None
    repeat_end_date: Dated | None = None
    max_occurrences: Count = 0


class NoteFields(CamelFields, kw_only=True):
    system: NoteSystem


class WorldSettings(CamelFields):
    fog_of_war_enabled: bool = False


class SettingsExport(CamelFields):
    """What `Export Settings` writes around a calendar."""

    calendar_data: Any = None
    settings: WorldSettings = field(default_factory=WorldSettings)
    notes: list[Any] = []
