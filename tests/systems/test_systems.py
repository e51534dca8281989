import csv
import io

import pytest

from companion.home import bundled
from companion.systems.file import read_system
from companion.systems.model import Circumstances
from companion.tables.entry import Grades
from companion.tables.weather import Weather

RELEASED_COLUMNS = (
    "region,day,date,period,season,row,weird,weather,text,temperature_c,wind,precipitation,"
    "visibility,effects,rolls,modifier,weird_day,source,lack,why,real_date,visible_at,hidden,"
    "provisional,"
)


def names(system, fahrenheit=60, wind="", precipitation="none", **grades):
    weather = Weather(
        "t", "s", "Plain", wind=wind, precipitation=precipitation, grades=Grades(**grades)
    )
    rules = read_system(bundled("config") / "systems" / f"{system}.toml")
    now = Circumstances(weather, round((fahrenheit - 32) / 1.8), fahrenheit)
    found = [rule.text for rule in rules.in_force(now)]
    return [rule.split(":")[0] for rule in found]


@pytest.mark.parametrize(
    ("system", "conditions", "expected"),
    [
        ("5e", {"fahrenheit": 1, "force": 5, "precipitation": "rain"}, []),
        ("5e", {"fahrenheit": 0, "force": 6}, ["Extreme cold", "Strong wind"]),
        ("5e", {"fahrenheit": 99}, []),
        ("5e", {"fahrenheit": 100}, ["Extreme heat"]),
        ("5e", {"wind": "west gale", "precipitation": "heavy rain"}, ["Strong wind", "Heavy rain"]),
        (
            "5e",
            {"wind": "gale", "force": 2, "precipitation": "heavy snow", "strength": "light"},
            [],
        ),
        ("5e", {"distance": 5}, ["Heavily Obscured"]),
        ("pf2e", {"fahrenheit": 33, "precipitation": "drizzle"}, []),
        ("pf2e", {"fahrenheit": 13, "precipitation": "snow"}, ["Mild cold", "Snow"]),
        ("pf2e", {"fahrenheit": 12, "force": 8}, ["Severe cold", "Gale"]),
        ("pf2e", {"fahrenheit": 105}, ["Severe heat"]),
        ("pf2e", {"distance": 600}, ["Fog"]),
        ("pf2e", {"distance": 950}, ["Mist"]),
        ("pf2e", {"distance": 1600}, ["Mist"]),
        ("pf2e", {"distance": 4000}, ["Haze"]),
        ("pf2e", {"distance": 9000}, []),
        ("pf2e", {"precipitation": "rain and thunder"}, ["Rain or sleet", "Thunderstorm"]),
    ],
)
def test_the_rules_in_force(system, conditions, expected):
    assert names(system, **conditions) == expected


@pytest.fixture
def gale(user):
    rows = "".join(f"[year.{row}]\nname = 'Gale'\nforce = 8\nsea = 6\n" for row in range(3, 11))
    (user.folder / "gale.toml").write_text(rows, "utf-8")
    user.run(f"init Sea --clock table --tables {user.folder / 'gale.toml'}")
    user.run("next")
    return user


def own_system(user, text):
    return user.write("systems/My Game.toml", text)


@pytest.mark.parametrize("command", ["briefing", "briefing --players", "now", "prep", "phase"])
def test_the_rules_go_wherever_the_weather_does(gale, command):
    assert "Strong wind" not in gale.run(command)
    gale.run("config set system 5E")
    assert "Strong wind" in gale.run(command)
    gale.run("config set system none")
    assert "Strong wind" not in gale.run(command)


def test_a_gms_own_system_reaches_json_and_the_last_columns_of_csv(gale):
    own_system(gale, "[[sea]]\nAt-Least.sea = 'rough'\nat_most.force = 9\ntext = 'Mal de mer.'")
    gale.run("config set system My Game")
    assert gale.json("now --players")[0]["rules"] == ["Mal de mer."]
    sheet = gale.run("log --csv")
    assert sheet.startswith(RELEASED_COLUMNS)
    last = list(csv.DictReader(io.StringIO(sheet)))[-1]
    assert (last["rules"], last["wind_force"], last["hidden"]) == ("Mal de mer.", "8", "false")


def test_a_system_that_vanishes_is_reported_once_and_the_weather_goes_on(gale):
    path = own_system(gale, "[[all]]\ntext = 'Always.'")
    gale.run("config set system my-game")
    path.unlink()
    result = gale.attempt("briefing")
    assert result.exit_code == 0 and "GALE" in result.stdout
    assert result.stderr.count("without rules") == 1


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[[wind]]\nat_least.force = 6", "'wind', rule 1: it has no text"),
        ("[[wind]]\ntext = 'x'\nforce = 6", "there is no key 'force'"),
        ("[[wind]]\ntext = 'x'\nat_least = 6", "write at_least.force = 6"),
        ("[[wind]]\ntext = 'x'\nat_most.mood = 6", "there is no figure 'mood'"),
        ("[[cold]]\ntext = 'x'\nat_most.temperature = '1 to 2'", "a limit is one temperature"),
        ("text = 'x'", "under a heading"),
        ("[[a]]\ntext = 'x'\n" * 201, "over 200 rules"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_system_is_refused_with_its_place(gale, text, complaint):
    own_system(gale, text)
    assert complaint in gale.refused("config set system my-game")
    assert gale.json("config get system") == {"system": "none"}


def test_an_unknown_system_is_refused(gale):
    assert "choose 5e, pf2e or none" in gale.refused("config set system gurps")
