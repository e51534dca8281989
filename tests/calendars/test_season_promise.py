"""After an accepted edit a season begins where the GM said, and no other season of hers moves."""

import random
from functools import cache

import pytest

from companion.calendars.file import calendar_toml, with_seasons
from companion.calendars.season_changes import SeasonChange
from companion.calendars.season_edits import SeasonView, corrected
from companion.calendars.seasons import has_own_seasons, seasons_of_year
from companion.errors import CompanionError
from companion.home import bundled
from companion.tables.reading.file import read_tables
from tests.calendars.samples import EXPORTS, GREGORIAN, TIDEWHEEL, imported, written

CALENDARS = {"gregorian": lambda: GREGORIAN, "tidewheel": lambda: TIDEWHEEL} | {
    export.__name__: lambda export=export: imported(export())[0] for export in EXPORTS
}


@cache
def lands():
    return [read_tables(path) for path in sorted((bundled("config") / "tables").glob("*.toml"))]


def starts(view):
    seasons = seasons_of_year(view.calendar, view.tables, view.today, view.south)
    return {(season.name, season.first, season.table.season) for season in seasons}


def edit_at_random(view, dice):
    """Moves or adds one season, checks the outcome, and returns it unless it was refused."""
    calendar, before = view.calendar, starts(view)
    year = calendar.year_of(view.today)
    day = dice.randrange(year.first, year.end)
    date = calendar.year_day(day).label
    name, first, table = dice.choice(sorted(before))
    change = SeasonChange(name, date, was=calendar.year_day(first).label)
    if dice.random() < 0.3:
        name, first = f"Lull {dice.random()}", None
        change = SeasonChange(name, date, table, is_new=True)
    try:
        edited = corrected(view, [change])
    except CompanionError:
        return None
    after = starts(view._replace(calendar=edited))
    wanted = before - {(name, first, table)} | {(name, day, table)}
    if after != wanted:  # a guessed year may turn as a whole
        assert not (calendar.seasons or view.land or change.is_new)
        assert (name, day, table) in after
        assert sorted(each[::2] for each in after) == sorted(each[::2] for each in before)
    return edited


@pytest.mark.parametrize("name", CALENDARS)
def test_a_season_begins_where_the_gm_said(name):
    dice, original = random.Random(name), CALENDARS[name]()
    views = [
        SeasonView(original, tables, original.start_day, south)
        for tables in lands()
        for south in (False, True)
    ]
    accepted = 0
    for first in views:
        calendar = original
        for view in first, first, dice.choice(views), first:
            edited = edit_at_random(view._replace(calendar=calendar), dice)
            accepted += edited is not None
            calendar = edited or calendar
        saved = written(with_seasons(calendar_toml(original), calendar)).calendar
        assert (saved.seasons, saved.lands) == (calendar.seasons, calendar.lands)
        assert written(calendar_toml(calendar)).calendar.lands == calendar.lands
    assert accepted > 3.5 * len(views)


@pytest.mark.parametrize("name", CALENDARS)
def test_a_land_with_seasons_of_its_own_moves_no_other_land(name):
    dice, calendar = random.Random(name), CALENDARS[name]()
    views = [SeasonView(calendar, tables, calendar.start_day, False) for tables in lands()]
    own = {season.name for season in calendar.seasons if has_own_seasons(calendar)}
    for view in views:
        if view.tables.tables[0].covers and {each[0] for each in starts(view)} != own:
            edited = edit_at_random(view, dice) or calendar
            for other in (each for each in views if each is not view):
                assert starts(other._replace(calendar=edited)) == starts(other)
