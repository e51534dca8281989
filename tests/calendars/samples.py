"""Small calendars and exports, in the shapes that the tools write."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import strategies as st

from companion.calendars.dates import parse_date
from companion.calendars.file import read_calendar
from companion.calendars.importers import import_calendar
from companion.calendars.importers.draft import Imported
from companion.calendars.model import Calendar
from companion.calendars.months import LeapDay, Month
from companion.calendars.years import Clause, rule_text
from companion.home import bundled
from companion.tables.model import Table, TableSet

GREGORIAN = read_calendar(bundled("config") / "calendars" / "gregorian.toml")
TIDEWHEEL = read_calendar(bundled("config") / "calendars" / "tidewheel.toml")
WEEK = ["Ash", "Birch", "Cedar", "Dogwood", "Elm"]


def tables(*seasons, **covering):
    named = [Table(season, (), ()) for season in seasons]
    named += [Table(season, (), (), covers) for season, covers in covering.items()]
    return TableSet("test", tuple(named))


FOUR = tables("spring", "summer", "autumn", "winter")


def on(calendar, text):
    return parse_date(calendar, text, calendar.today or 1)


def written(text, name="world.toml"):
    with TemporaryDirectory() as folder:
        path = Path(folder) / name
        path.write_bytes(text.encode())
        found = (
            Imported(read_calendar(path), []) if name.endswith(".toml") else import_calendar(path)
        )
    return found._replace(notes=list(map(str, found.notes)))


def imported(export):
    return written(json.dumps(export), "world.json")


def fantasy_calendar():
    def span(name, length, kind="month"):
        return {"name": name, "type": kind, "length": length, "interval": 1, "offset": 0}

    def event(name, hide):
        conditions = [["Month", "0", ["2"]], ["&&"], ["Day", "0", ["5"]]]
        return {"name": name, "data": {"conditions": conditions}, "settings": {"hide": hide}}

    return {
        "name": "Fenland",
        "static_data": {
            "year_data": {
                "first_day": "2",
                "overflow": True,
                "global_week": list(WEEK),
                "timespans": [
                    span("Reed (The Cutting)", "31"),
                    span("Eelfest", 1, "intercalary"),
                    span("Sedge", 30),
                ],
                "leap_days": [{"name": "Long Eel", "timespan": 1, "interval": "4", "offset": 0}],
            },
            "moons": [{"name": "Wisp", "cycle": 20, "shift": 3, "granularity": 8}],
            "seasons": {
                "data": [
                    {"name": "High Summer", "timespan": 1, "day": 1},
                    {"name": "Winter", "timespan": 2, "day": 20},
                ],
                "global_settings": {"periodic_seasons": False},
            },
            "eras": [],
            "settings": {},
        },
        # Nine years of 62 days, two leap days, 32 days of this year and one of this month.
        "dynamic_data": {"year": 10, "timespan": 2, "day": 2, "epoch": 593, "hour": None},
        "events": [event("Peat Fair", False), event("The Cult Meets", True)],
    }


def simple_calendar():
    def month(name, days, leap_days, intercalary=False):
        return {
            "name": name,
            "numberOfDays": days,
            "numberOfLeapYearDays": leap_days,
            "intercalary": intercalary,
            "intercalaryInclude": False,
            "startingWeekday": None,
        }

    def note(name, level):
        data = {"noteData": {"repeats": 3, "startDate": {"year": 1, "month": 2, "day": 4}}}
        flags = {"foundryvtt-simple-calendar": data}
        return {"name": name, "flags": flags, "ownership": {"default": level, "gm": 3}}

    first_new = {"yearReset": "none", "year": 10, "month": 0, "day": 6}
    calendar = {
        "id": "default",
        "name": "Fenland",
        "currentDate": {"year": 10, "month": 2, "day": 1},
        "leapYear": {"rule": "custom", "customMod": 4},
        "months": [month("Reed", 31, 31), month("Long Eel", 0, 1, True), month("Sedge", 30, 30)],
        "weekdays": [{"name": name} for name in WEEK],
        "year": {"firstWeekday": 0, "yearZero": 0, "postfix": " FR"},
        "seasons": [
            {"name": "Mud", "startingMonth": 0, "startingDay": 0, "icon": "spring"},
            {"name": "Smoke", "startingMonth": 2, "startingDay": 9, "icon": "fall"},
        ],
        "moons": [{"name": "Wisp", "cycleLength": 20, "firstNewMoon": first_new}],
    }
    notes = {"default": [note("Peat Fair", 2), note("The Cult Meets", 0)]}
    return {"exportVersion": 2, "calendars": [calendar], "notes": notes}


def calendarium():
    def month(name, length, kind="month"):
        return {"name": name, "type": kind, "length": length, "interval": 1, "offset": 0}

    interval = [{"interval": 100, "exclusive": True}, {"interval": 4, "exclusive": False}]
    return {
        "name": "Fenland",
        "current": {"year": 10, "month": 2, "day": 2},
        "static": {
            "firstWeekDay": 1,
            "overflow": True,
            "weekdays": [{"name": name} for name in WEEK],
            "months": [month("Reed", 31), month("Eelfest", 1, "intercalary"), month("Sedge", 30)],
            "leapDays": [{"name": "Leap Day", "timespan": 0, "interval": interval, "offset": 0}],
            "moons": [{"name": "Wisp", "cycle": 20, "offset": 3}],
            "eras": [],
        },
        "seasonal": {
            "type": "Dated",
            "seasons": [
                {"name": "Midges", "kind": "Summer", "month": 0, "day": 10},
                {"name": "Ice", "kind": "Winter", "month": 2, "day": 10},
            ],
        },
        "events": [
            {"name": "Peat Fair", "date": {"year": [None, None], "month": 2, "day": 5}},
            {"name": "The Flood", "date": {"year": 3, "month": 2, "day": 5}},
        ],
    }


def calendaria():
    def season(name, kind, first, last):
        return {"name": name, "seasonalType": kind, "dayStart": first, "dayEnd": last}

    def festival(name, day, **fields):
        return {"name": name, "month": 2, "dayOfMonth": day, **fields}

    return {
        "name": "CALENDARIA.Calendar.FenLand.Name",
        "years": {"yearZero": 10, "firstWeekday": 1, "leapYear": {"leapInterval": 4}},
        "months": {
            "values": {
                "a": {"name": "Reed", "days": 31},
                "b": {"name": "Eelfest", "days": 1, "leapDays": 2, "type": "intercalary"},
                "c": {"name": "Sedge", "days": 30},
            }
        },
        "days": {"values": {name: {"name": name} for name in WEEK}},
        "seasons": {
            "values": {"a": season("Ice", "winter", 50, 9), "b": season("Midges", "summer", 10, 49)}
        },
        "festivals": {
            "a": festival("Peat Fair", 4, countsForWeekday=False, visibility="visible"),
            "b": festival("The Cult Meets", 9, visibility="secret"),
        },
        "moons": {
            "a": {
                "name": "Wisp",
                "cycleLength": 16,
                "referenceDate": {"year": 10, "month": 0, "dayOfMonth": 2},
            }
        },
    }


def seasons_and_stars():
    def event(name, **fields):
        return {"name": name, "recurrence": {"type": "fixed", "month": 2, "day": 5}, **fields}

    phases = [{"name": "Hid", "icon": "new", "length": 6}, {"name": "Full Moon", "length": 10}]
    first_new = {"year": 10, "month": 1, "day": 3}
    return {
        "id": "fen",
        "translations": {"en": {"label": "Fenland"}},
        "year": {"epoch": 9, "currentYear": 10, "startDay": 1},
        "leapYear": {"rule": "custom", "interval": 4, "month": "Sedge", "extraDays": -1},
        "months": [{"name": "Reed", "days": 31}, {"name": "Sedge", "days": 30}],
        "weekdays": [{"name": name} for name in WEEK],
        "intercalary": [{"name": "Eelfest", "after": "Reed", "countsForWeekdays": False}],
        "seasons": [
            {"name": "Midges", "icon": "summer", "startMonth": 1, "endMonth": 1},
            {"name": "Ice", "icon": "winter", "startMonth": 2, "endMonth": 2},
        ],
        "moons": [{"name": "Wisp", "cycleLength": 16, "firstNewMoon": first_new, "phases": phases}],
        "events": [event("Peat Fair"), event("The Cult Meets", visibility="gm-only")],
    }


def donjon():
    return {
        "year_len": 61,
        "n_months": 2,
        "months": ["Reed", ""],
        "month_len": {"Reed": 31, "1": 30},
        "week_len": 5,
        "weekdays": list(WEEK),
        "n_moons": 1,
        "moons": ["Wisp"],
        "lunar_cyc": {"Wisp": 20},
        "lunar_shf": {"Wisp": 15},
        "year": 10,
        "first_day": 2,
        "notes": {"10-1-5": "The Cult Meets"},
    }


EXPORTS = (fantasy_calendar, simple_calendar, calendarium, calendaria, seasons_and_stars, donjon)

clauses = st.lists(
    st.builds(Clause, st.integers(1, 12), st.integers(-5, 20), st.booleans()),
    min_size=1,
    max_size=4,
)


@st.composite
def calendars(draw):
    """Any mix of leap months, festivals and leap days, under awkward names."""
    names = draw(st.permutations(["Oak", "Oak 2", "3rd Moon", "Été", "霜月", "May-Day"]))
    months = []
    for index, name in enumerate(names[: draw(st.integers(1, 6))]):
        days = draw(st.integers(1, 40))
        leap_days = tuple(
            LeapDay(rule_text(draw(clauses)), f"Leap {'abcdef'[index]}{letter}", **draw(options))
            for letter in "xy"[: draw(st.integers(0, 2))]
            for options in [
                st.fixed_dictionaries(
                    {
                        "after": st.none() | st.integers(0, days),
                        "numbered": st.booleans(),
                        "in_week": st.booleans(),
                    }
                )
            ]
        )
        years = rule_text(draw(clauses)) if index and draw(st.booleans()) else ""
        festival = bool(index) and draw(st.booleans())
        months.append(Month(name, days, years, festival, leap_days=leap_days))
    week = tuple(WEEK[: draw(st.integers(1, 5))])
    return Calendar("Odd", week, tuple(months), year_zero=draw(st.booleans()))


days = st.integers(-2_000, 2_000) | st.integers(-40_000_000, 40_000_000)
