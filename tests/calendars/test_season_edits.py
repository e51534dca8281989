import pytest

MONTHS = ", ".join(
    f'{{ name = "{name}", days = 90 }}' for name in ("Reed", "Sedge", "Rush", "Moss")
)


@pytest.fixture
def gm(user):
    path = user.folder / "fen.toml"
    path.write_text(f'# Mine\nweek = ["Ash"]\ntoday = "20 Reed 5"\nmonths = [{MONTHS}]\n', "utf-8")
    user.run(f"init Fens --clock table --timezone UTC --calendar {path}")
    return user


def seasons(user, line=""):
    report = user.json(f"calendar seasons {line}")
    return [(span["name"], span["first"], span["table"]) for span in report["seasons"]]


def test_assumed_seasons_are_shown_on_import_and_use(gm):
    assert "Assumed seasons" in gm.run(f"calendar import {gm.folder / 'fen.toml'}")
    assert "summer from 78 Sedge" in gm.attempt("calendar use fen").stderr
    assert gm.attempt("calendar use gregorian").stderr.splitlines() == [
        "Until now, today was 20 Reed 5 in the fen calendar."
    ]


def test_one_date_turns_an_assumed_year_and_leaves_the_record(gm):
    gm.run("advance 2d")
    before = [(check["date"], check["weather"]) for check in gm.json("log")]
    assert [each[:2] for each in seasons(gm, "SUMMER=reed")] == [
        ("summer", "1 Reed"),
        ("autumn", "1 Sedge"),
        ("winter", "1 Rush"),
        ("spring", "1 Moss"),
    ]
    assert gm.run("calendar").startswith("Reed 5 · Home · summer")
    assert [(check["date"], check["weather"]) for check in gm.json("log")] == before
    assert (gm.folder / "calendars" / "fen.toml").read_text("utf-8").startswith("# Mine")


def test_seasons_can_be_replaced_added_given_a_table_and_removed(gm):
    assert seasons(gm, "Wet=Reed 'Dry=5 Rush'") == [
        ("Wet", "1 Reed", "autumn"),
        ("Dry", "5 Rush", "summer"),
    ]
    assert seasons(gm, "Lull=Moss lull=Winter wet=none") == [
        ("Dry", "5 Rush", "summer"),
        ("Lull", "1 Moss", "winter"),
    ]


@pytest.mark.parametrize("hemisphere", ["north", "south"])
def test_a_bundled_calendar_is_copied_and_corrected_as_the_region_has_it(user, hemisphere):
    user.run(
        f"init Fens --clock table --timezone UTC --date '3 May 2021' --hemisphere {hemisphere}"
    )
    before = seasons(user)
    assert ("winter", "1 May", "winter") in seasons(user, "winter=May")
    assert user.json("calendar date") == {"calendar": "my-gregorian", "date": "3 May 2021"}
    assert seasons(user, "--calendar gregorian") == before


def test_a_calendar_can_be_corrected_before_there_is_a_campaign(user):
    user.run("calendar new moor")
    assert ("Greening", "1 Thawmere", "winter") in seasons(user, "--calendar moor Greening=winter")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("summer", "is no change"),
        ("summer=Smarch", "no day of the year and no table"),
        ("Lull=winter", "There is no season Lull"),
        ("summer=Reed winter=Reed", "would both begin on 1 Reed"),
    ],
)
def test_a_refused_correction_changes_nothing(gm, line, cause):
    before = seasons(gm)
    assert cause in gm.refused(f"calendar seasons {line}")
    assert seasons(gm) == before


@pytest.fixture
def two_lands(gm):
    gm.run("calendar seasons spring=Reed summer=Sedge autumn=Rush winter=Moss")
    gm.run("region add Isles --tables tropical")
    return gm


def test_a_season_that_covers_two_moves_in_its_own_land_alone(two_lands):
    home = seasons(two_lands)
    assert seasons(two_lands, "--region Isles 'wet=9 Rush'") == [
        ("wet", "9 Rush", "wet"),
        ("dry", "1 Moss", "dry"),
    ]
    assert seasons(two_lands) == home
    assert "part of wet" in two_lands.refused("calendar seasons --region Isles summer=Reed")


def test_other_regions_that_move_with_the_calendar_are_named(two_lands):
    said = two_lands.run("calendar seasons 'summer=9 Sedge'")
    assert "In Isles, wet now begins on 9 Sedge instead of 1 Sedge." in said


def test_the_rest_of_a_turned_year_is_named(gm):
    shifts = gm.json("calendar seasons summer=Reed")["shifts"]
    assert [shift["now"]["name"] for shift in shifts] == ["autumn", "winter", "spring"]


@pytest.mark.parametrize("calendar", ["gregorian", "fen"])
def test_one_arctic_season_moves_alone(gm, calendar):
    gm.run(f"calendar use {calendar}")
    gm.run("region add Ice --tables arctic")
    home, ice = seasons(gm), seasons(gm, "--region Ice")
    date = {"gregorian": "10 June", "fen": "70 Sedge"}[calendar]
    assert gm.json(f"calendar seasons --region Ice 'summer={date}'")["shifts"] == []
    assert seasons(gm, "--region Ice") == [ice[0], ("summer", date, "summer"), *ice[2:]]
    assert seasons(gm) == home


def test_one_new_season_joins_the_assumed_ones(gm):
    before = seasons(gm)
    assert seasons(gm, "Lull=Reed Lull=winter") == [("Lull", "1 Reed", "winter"), *before]


def test_an_edit_changes_one_campaign_unless_all_are_chosen(gm):
    gm.run("init Moors --clock table --timezone UTC --calendar fen")
    gm.run("init Downs --clock table --timezone UTC --calendar fen")
    before, date = seasons(gm), gm.json("calendar date")["date"]
    assert "Nothing has changed in Fens and Moors." in gm.run("calendar seasons summer=Reed")
    assert gm.json("calendar date") == {"calendar": "fen-downs", "date": date}
    downs = seasons(gm)
    gm.run("campaign use Moors")
    assert seasons(gm) == before != downs
    said = gm.run("calendar seasons winter=Sedge --all-campaigns")
    assert "The calendar has also changed in Fens." in said
    gm.run("campaign use Fens")
    assert ("winter", "1 Sedge", "winter") in seasons(gm)
    gm.run("campaign use Downs")
    assert seasons(gm) == downs


@pytest.mark.parametrize("year", [4, 5, 6])
def test_a_season_on_a_leap_day_at_the_years_end_outlasts_other_edits(user, year):
    months = MONTHS.removesuffix(" }") + ', leap_days = [{ years = "every 4" }] }'
    path = user.folder / "fen.toml"
    path.write_text(f'week = ["Ash"]\ntoday = "20 Reed {year}"\nmonths = [{months}]\n', "utf-8")
    user.run(f"init Fens --clock table --timezone UTC --calendar {path}")
    user.run("calendar seasons 'winter=91 Moss'")
    assert user.json("calendar seasons summer=Rush")["shifts"] == []
    user.run("calendar date 1 Rush 8")
    assert seasons(user)[-1] == ("winter", "91 Moss", "winter")


def test_seasons_that_go_by_length_keep_it_until_one_is_moved(user):
    path = user.folder / "fen.toml"
    lengths = '[{ name = "summer", days = 170 }, { name = "winter", days = 180 }]'
    path.write_text(
        f'week = ["Ash"]\ntoday = "1 Rush 2"\nmonths = [{MONTHS}]\nseasons = {lengths}', "utf-8"
    )
    user.run(f"init Fens --clock table --timezone UTC --calendar {path}")
    assert not user.json("calendar seasons winter=autumn")["now_dated"]
    edit = user.json("calendar seasons winter=Rush")
    assert (edit["now_dated"], edit["shifts"]) == (True, [])
    assert seasons(user) == [("winter", "1 Rush", "autumn"), ("summer", "71 Moss", "summer")]


def test_a_bundled_calendar_changed_for_all_is_as_it_was_for_a_later_campaign(user):
    user.run("init Moors --clock table --timezone UTC")
    user.run("init Fens --clock table --timezone UTC")
    before = seasons(user)
    after = seasons(user, "summer=June --all-campaigns")
    user.run("campaign use Moors")
    assert seasons(user) == after != before
    user.run("init Downs --clock table --timezone UTC")
    assert seasons(user) == before
