"""The bundled weather speaks the campaign's language, and a GM's own words are never touched."""

import re
import shutil
from pathlib import Path

import pytest

from companion.home import bundled
from companion.tables.bundled_prose import is_bundled_prose, own_line
from companion.tables.climate import extremes
from companion.tables.entry import lines_by_kind
from companion.tables.marks import marked
from companion.tables.reading.file import read_tables
from companion.tables.translation import has_bundled_prose
from tests.messages.pseudo import CODE, translated
from tests.messages.test_pseudo_language import english, english_on
from tests.web.conftest import Visitor

pytestmark = pytest.mark.usefixtures("pseudo_language")

LANDS = sorted(path.stem for path in (bundled("config") / "tables").glob("*.toml"))
CLIMATES = sorted(path.stem for path in (bundled("config") / "climates").glob("*.toml"))
WORDS = ("season", "weather", "text", "wind", "precipitation", "visibility", "effects", "rules")
OWN_TABLE = "".join(
    f'[winter.{row}]\nname = "{name}"\nprecipitation = "rain"\neffects = ["No travel"]\n'
    'text = "Heavy Rain"\nwind = "calm"\nforce = 0\n'
    for row, name in enumerate(
        ["Blizzard", "Snow", "Rain", "Fog", "Cloudy", "Fair", "Clear", "Heatwave"], 3
    )
)


def begin(user, land, language=CODE):
    user.run(f"init 谷 --clock table --seed 1 --tables {land} --date 2021-01-10")
    user.run(f"config set language {language}")
    return user


def english_in(checks):
    said = {str(check[field]) for check in checks for field in WORDS}
    return english(re.sub(r"\\\w+", " ", " ".join(said - {"none"})))


def without_words(checks):
    return [{k: v for k, v in check.items() if k not in (*WORDS, "date")} for check in checks]


@pytest.mark.parametrize("land", LANDS)
def test_a_year_in_a_land_has_no_english_under_any_system(user, land):
    begin(user, land)
    user.run("override set --weird --for 1y")
    user.run("advance 6 months")
    user.run("config set weird natural")
    user.run("advance 6 months")
    for system in ("none", "5e", "pf2e"):
        user.run(f"config set system {system}")
        checks = user.json("log --players --days 366")
        assert len(checks) > 1000
        assert any(check["weird"] for check in checks)
        assert all(check["text"] for check in checks)
        assert english_in(checks) == set()


@pytest.mark.parametrize("land", CLIMATES)
def test_a_year_in_a_climate_has_no_english(user, land):
    begin(user, land)
    user.run("config set system 5e")
    user.run("override set --weird --for 1y")
    user.run("advance 1y --downtime")
    assert english_in(user.json("log --players --days 366")) == set()


@pytest.mark.parametrize("land", ["temperate", "steppe"])
def test_names_are_translated_wherever_they_are_shown(user, land):
    begin(user, land)
    lines = [
        "advance 5d", "pin Blizzard --date 2d", "pin --list", "undo", "pin 3", "pin 4 --date 1d",
        "now", "briefing", "briefing --players", "forecast", "forecast --players", "prep", "odds",
        "log", "calendar", "explain", "phase", "rumour", "pin 無",
    ]  # fmt: skip
    left = {line: words for line in lines if (words := english(user.attempt(line).output))}
    visitor = Visitor(user)
    for role, path in [("players", ""), ("gm", "calendar"), ("gm", "")]:
        page = visitor.get(role, path).text
        if words := english_on(page, " ".join([*LANDS, *CLIMATES])):
            left[f"{role}/{path}"] = words
    assert not left, str(left)


def test_the_record_is_the_same_in_every_language(new_user):
    one, other = begin(new_user(), "temperate", "en"), begin(new_user(), "temperate")
    for user in (one, other):
        user.run("advance 40d")
    in_english, in_pseudo = one.json("log --days 40"), other.json("log --days 40")
    assert without_words(in_english) == without_words(in_pseudo)
    one.run(f"config set language {CODE}")
    other.run("config set language en")
    assert (other.json("log --days 40"), one.json("log --days 40")) == (in_english, in_pseudo)


def test_a_check_is_told_in_the_same_words_alone_and_in_a_log(user):
    begin(user, "temperate")
    told = []
    for _ in range(12):
        user.run("next")
        told.append(user.json("now")[0]["text"])
    assert [check["text"] for check in user.json("log --days 9")][-12:] == told
    assert len(set(told)) >= 10


def test_a_weird_weather_has_its_own_line(user):
    begin(user, "arctic").run("pin 'Winter Breaks Camp'")
    [now] = user.json("now")
    assert now["weather"] == translated("Winter Breaks Camp")
    assert now["text"].startswith(translated("Sledges as long as hills go by"))
    assert now["as_stored"]["weather"] == "Winter Breaks Camp"


@pytest.mark.parametrize("name", ["Polar Low", "Snowstorm", "Black Blizzard"])
def test_a_weather_is_pinned_by_its_translated_name(user, name):
    begin(user, "temperate").run(["pin", translated(name).lower()])
    assert user.json("now")[0]["weather"] == translated(name)
    user.run("config set language en")
    assert user.json("now")[0]["weather"] == name
    assert name in user.run("undo")


def test_a_season_is_pinned_by_its_translated_name(user):
    begin(user, "tropical").run(["pin", "--season", translated("wet"), "--for", "9d"])
    user.run("next")
    assert user.json("now")[0]["season"] == translated("wet")


@pytest.mark.parametrize("name", ["mine", "temperate"])
def test_her_own_english_table_is_not_touched(user, name):
    user.write(f"tables/{name}.toml", OWN_TABLE)
    begin(user, name).run("pin Fog")
    [now] = user.json("now")
    said = ["winter", "Fog", "Heavy Rain", "calm", "rain", "", ["No travel"], []]
    assert [now[field] for field in WORDS] == said


def test_a_bundled_weather_is_translated_in_her_own_land(user):
    user.write("tables/mine.toml", OWN_TABLE)
    begin(user, "mine")
    for name in ("Polar Low", "Snowstorm"):
        user.run(["pin", name])
        assert english_in(user.json("now")) == {"winter"}


def test_her_own_words_for_a_pin_are_not_touched(user):
    begin(user, "temperate").run("pin --name Fog --text 'It rolls in from the barrows.'")
    [now] = user.json("now")
    assert (now["weather"], now["text"]) == ("Fog", "It rolls in from the barrows.")


def test_in_her_copy_of_a_land_only_her_edits_stay(user):
    text = (bundled("config") / "tables" / "arctic.toml").read_text("utf-8")
    for bundled_words, hers in [
        ("Winter's Last Word", "Gnasher"),
        ("howling north gale", "yowling"),
        ("Travel ¼ speed", "Crawl"),
        ("The far end of a spear comes and goes.", "Gnomes."),
    ]:
        text = text.replace(bundled_words, hers)
    user.write("tables/mine.toml", text)
    begin(user, "mine").run("pin Gnasher --for 20d")
    user.run("advance 60d")
    assert english_in(user.json("log --days 60")) == {"Gnasher", "yowling", "Crawl", "Gnomes"}


def test_a_land_made_from_figures_is_translated(user):
    (user.folder / "tables").mkdir()
    shutil.copy(bundled("config") / "climates" / "savanna.toml", user.folder / "tables/mine.toml")
    begin(user, "mine").run("advance 1y --downtime")
    assert english_in(user.json("log --days 365")) == set()


def test_a_change_of_language_corrects_no_post(user, receiver):
    begin(user, "temperate", "en").run(f"notify add {receiver.url}")
    user.run("next")
    user.run("notify send")
    receiver.take()
    user.run(f"config set language {CODE}")
    user.run("notify send")
    assert receiver.take() == []
    user.run("pin 3")
    user.run("advance 20d")
    user.run("notify send")
    posts = receiver.take()
    assert posts
    assert english(" ".join(posts)) == set()


def test_every_bundled_weather_is_known_by_its_words():
    names = []
    for land in LANDS:
        path = bundled("config") / "tables" / f"{land}.toml"
        assert b"\\" not in path.read_bytes()
        for table in read_tables(path).tables:
            assert all(own_line(twin.name) in twin.text for twin in table.weird + table.natural)
            for entry in {*table.mundane, *table.weird, *table.natural}:
                names.append(entry.name)
                assert has_bundled_prose(entry)
                for lines in lines_by_kind(entry).values():
                    for line in (marked(each).words for each in lines):
                        assert is_bundled_prose(line)
                        assert not line[-1].isalnum()
    assert len(names) == len(set(names))


def test_every_extreme_of_a_climate_is_listed_for_translators():
    source = Path(extremes.__file__).read_text("utf-8").partition("def twins")[2]
    assert set(re.findall(r'(?<!")"([A-Z][a-z]+(?: \w+)*)"', source)) == set(extremes.EXTREMES)
    assert set(re.findall(r'"name": "([a-z ]+)"', source)) == set(extremes.AFTERMATHS)
