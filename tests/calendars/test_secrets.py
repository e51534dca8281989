"""What a tool hides from its players never reaches ours."""

import pytest

from tests.calendars.samples import (
    calendaria,
    donjon,
    fantasy_calendar,
    imported,
    seasons_and_stars,
    simple_calendar,
)


def festivals(export):
    return [festival.name for festival in imported(export).calendar.festivals]


@pytest.mark.parametrize("setting", ["hide_events", "only_reveal_today"])
def test_a_calendar_that_hides_its_events_has_no_festivals(setting):
    export = fantasy_calendar()
    export["static_data"]["settings"][setting] = True
    assert festivals(export) == []


def test_a_calendar_that_hides_its_moons_has_none():
    export = fantasy_calendar()
    export["static_data"]["settings"]["hide_moons"] = True
    calendar, notes, _ = imported(export)
    assert calendar.moons == ()
    assert "Dropped hidden moons: Wisp." in notes


@pytest.mark.parametrize("named", [7, "7", "dark-plots"])
@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({"category_settings": {"hide": False}}, ["Peat Fair"]),
        ({"category_settings": {"hide": True}}, []),
        ({"event_settings": {"hide_full": True}}, []),
        ({"category_settings": "unreadable"}, []),
    ],
)
def test_an_event_is_as_secret_as_its_category(named, settings, kept):
    export = fantasy_calendar()
    export["categories"] = [{"id": 7, "name": "Dark Plots", **settings}]
    export["events"][0]["event_category_id"] = named
    assert festivals(export) == kept


@pytest.mark.parametrize(
    ("levels", "kept"),
    [
        ({"default": 0, "gm": 3, "ann": 2, "bo": 2}, ["Peat Fair"]),
        ({"default": 0, "gm": 3, "ann": 2, "bo": 0}, []),
        ({"default": 2, "gm": 3, "bo": 0}, []),
        ({"default": 1, "gm": 3}, []),
        ({"gm": 3}, []),
    ],
)
def test_a_note_is_a_festival_only_if_every_player_may_read_it(levels, kept):
    export = simple_calendar()
    export["notes"]["default"][0]["ownership"] = levels
    assert festivals(export) == kept


@pytest.mark.parametrize("export", [calendaria, seasons_and_stars, donjon])
def test_a_hidden_event_leaves_no_trace(export):
    assert "Cult" not in repr(imported(export()).calendar)


def test_calendarias_settings_do_not_say_which_festivals_are_hidden():
    def note(name, visibility):
        date = {"year": 1, "month": 0, "dayOfMonth": 3}
        system = {"visibility": visibility, "repeat": "yearly", "startDate": date}
        return {"name": name, "system": system}

    calendar = calendaria()
    for festival in calendar["festivals"].values():
        del festival["visibility"]
    notes = [note("Eel Race", "visible"), note("The Raid", "hidden")]
    export = {"settings": {}, "calendarData": calendar, "notes": notes}
    assert festivals(export) == ["Eel Race"]
    export["settings"]["fogOfWarEnabled"] = True
    assert festivals(export) == []
