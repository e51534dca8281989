import csv
import io
from fractions import Fraction

import pytest

from companion.campaign.reports.player_forecast import Skill, blurred
from companion.rules.check import Marker
from companion.rules.odds import DayOdds
from tests.campaign.record import weather

FOR_PLAYERS = [
    "briefing --players",
    "now --players",
    "log --players",
    "forecast --players --skill master",
]


def test_prep_shows_what_will_be_rolled_and_stores_nothing(table):
    table.run("override set --modifier -1 --weird")
    table.run("pin 3 --date tomorrow --period dusk")
    sheet = [check for day in table.json("prep --days 9")["days"] for check in day["checks"]]
    assert len(table.json("log")) == 1
    assert weather(sheet) == weather(table.json("advance 8d --period dusk"))


def test_the_briefings_preview_comes_true(live):
    live.wait(hours=6)
    later = live.json("briefing")["regions"][0]["later"]
    live.wait(hours=12)
    assert weather(later) == weather(live.json("log")[-2:])


def test_the_forecast_is_the_odds_of_the_check(table):
    table.run("downtime on")
    table.run("override set --modifier 1 --weird")
    [day] = table.json("forecast --days 1")
    odds = table.json("odds --row 6 --modifier 1 --weird-day")["next"]
    assert {(c["row"], c["weird"]): c["p"] for c in day["midday"]} == {
        (c["row"], c["weird"]): float(Fraction(c["exact"])) for c in odds
    }
    assert table.json("odds")["next"] == odds


def test_the_gms_forecast_knows_of_pins(table):
    table.run("pin 10 --date tomorrow --period midday")
    assert [(c["row"], c["p"]) for c in table.json("forecast")[1]["midday"]] == [(10, 1)]


@pytest.mark.parametrize("form", ["", "--json", "--markdown"])
def test_nothing_that_players_get_depends_on_a_secret(new_user, form):
    plain, secretive = new_user(), new_user()
    plain.run("init Same --seed one --row 6")
    secretive.run("init Same --seed one --row 6")
    secretive.run("override set --modifier 2 --weird --until '9 July' --note trap")
    secretive.run("pin 3 --weird --date '29 June'")
    secretive.run("advance 2d")
    for command in [*FOR_PLAYERS, "calendar show --players"]:
        if not (form == "--markdown" and command.startswith("calendar")):
            assert plain.run(f"{command} {form}") == secretive.run(f"{command} {form}")


def test_to_players_a_pin_looks_like_any_roll(new_user):
    rolled, pinned = new_user(), new_user()
    for user in rolled, pinned:
        user.run("init Same --clock table --seed s --row 6")
    rolled.run("next --roll 8")
    pinned.run("next --roll 6,12")
    pinned.run("pin 7")
    for command in FOR_PLAYERS:
        assert rolled.json(command) == pinned.json(command)


def test_the_characters_forecast_does_not_depend_on_the_dice(new_user):
    users = new_user(), new_user()
    for seed, user in enumerate(users):
        user.run(f"init Same --seed {seed} --row 6")
    assert users[0].json("forecast --players") == users[1].json("forecast --players")


def test_more_skill_is_nearer_the_true_odds():
    odds = DayOdds(3, {Marker(6): 0.7, Marker(7): 0.3}, 0)
    errors = [abs(blurred(odds, skill, "home")[Marker(6)] - 0.7) for skill in Skill]
    assert errors == sorted(set(errors), reverse=True)
    assert errors[-1] == 0


def test_the_log_answers_whether_it_has_rained_since_a_date(table):
    table.run("advance 60d")
    since = [check for check in table.json("log") if 14 <= check["day"] <= 45]
    rain = table.json("log --from '10 july' --to 'August 10' --precipitation rain")
    dry = table.json("log --from '10 july' --to 'August 10' --precipitation none")
    assert rain
    assert all(check in since and check["precipitation"] != "none" for check in rain)
    assert dry == [check for check in since if check["precipitation"] == "none"]
    assert table.json("log --weird") == [check for check in table.json("log") if check["weird"]]


def test_csv_holds_the_whole_record(table):
    table.run("advance 30d")
    rows = list(csv.DictReader(io.StringIO(table.run("log --csv"))))
    assert [(row["date"], int(row["row"]), row["weather"]) for row in rows] == [
        (check["date"], check["row"], check["weather"]) for check in table.json("log")
    ]


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("12", "change nothing"),
        ("5", "and +2 makes 7: 7 or more moves one row up"),
        ("6,3", "reroll shows 3, so the marker jumps"),
        ("6,6", "turns this row weird"),
    ],
)
def test_explain_tells_what_the_dice_did(table, dice, words):
    table.run("override set --modifier 2 --note 'Dragon overhead'")
    table.run(f"next --roll {dice}")
    table.run("override clear")
    page = " ".join(table.run("explain").split())
    assert words in page
    assert "Dragon overhead" in page


def test_simulate_repeats_with_a_seed_and_stores_nothing(table):
    run = table.json("simulate 20y --seed x")
    assert run == table.json("simulate --years 20 --seed x")
    assert run["checks"] == 3 * run["days"] == sum(each["checks"] for each in run["weathers"])
    assert run["weird_share"] == pytest.approx(0.057, abs=0.008)
    assert len(table.json("log")) == 1


def test_phase_and_rumour_come_from_the_regions_table(table):
    table.run("pin Wildfire")
    actions = {table.json(f"phase --round {number}")["action"] for number in (1, 2, 3)}
    talk = table.json("rumour")
    source = table.run("tables show temperate --season summer --json")
    assert len(actions) > 1
    assert all(text in source for text in [*actions, *(idea["text"] for idea in talk["rumours"])])


@pytest.mark.parametrize(
    ("dates", "first", "last"),
    [
        ("--from '1 July' --to '1 August'", "1 July 2021", "1 August 2021"),
        ("--from '20 April' --to '1 May'", "20 April 2022", "21 April 2022"),
        ("--to '1 May'", "26 June 2021", "21 April 2022"),
    ],
)
def test_a_date_without_a_year_means_one_in_the_record(table, dates, first, last):
    table.run("advance 299d --downtime")
    checks = table.json(f"log {dates}")
    assert (checks[0]["date"], checks[-1]["date"]) == (first, last)


def test_a_day_played_ahead_can_be_looked_up_without_its_year(live):
    live.run("advance 3d")
    assert live.json("explain --date '27 June'")["day"] == 1
    assert live.json("log --from '28 June'")[0]["day"] == 2


def test_the_chart_marks_each_row_that_a_day_touched(table):
    for dice in "8", "1", "1", "7,12", "1", "3":
        table.run(f"next --roll {dice}")
    chart = table.run("log --chart").splitlines()
    assert chart[0] == "Home · 26 June 2021 to 27 June 2021"
    assert chart[3:7] == ["  8 │", "  7 │oW", "  6 │oo", "  5 │"]
