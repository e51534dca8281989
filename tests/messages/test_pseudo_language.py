"""In another language no English is left, and nothing else changes."""

import re
from html.parser import HTMLParser

import pytest

from companion.language import speaking
from companion.languages.names import language_names
from companion.messages import plural
from companion.tables.voice.phrasebook import sentences
from tests.fake_meteo import FakeMeteo
from tests.messages.pseudo import CODE, templates, translated
from tests.web.conftest import Visitor
from tests.web.owner.conftest import Owner

pytestmark = pytest.mark.usefixtures("pseudo_language")

WEATHERS = "".join(f"天{row}\n" for row in range(3, 11))
CALENDAR = """
name = "暦"
today = "5 一月 812"
week = ["火", "水", "木"]
months = [{ name = "一月", days = 180 }, { name = "二月", days = 180 }]
seasons = [{ name = "乾", begins = "1 一月" }]
"""
PLAY = [
    "region add 山 --tables 表", "party add 隊", "next", "reroll", "pin 天5 --date 2d",
    "override set --modifier 1", "override list", "pin --list", "advance 3d", "party go 山", "undo",
    "briefing", "briefing --players", "now", "explain", "sky", "log", "log --chart",
    "forecast", "forecast --players", "prep", "calendar", "clock", "party list", "region list",
    "campaign list", "region remove 無", "pin 無", "advance 無",
]  # fmt: skip
GM_PAGES = ["", "calendar", "prep", "?region=無"]
SET_UP = [
    "", "new", "campaign", "regions", "tables", "editor?name=表", "calendars", "posts", "links",
    "publish", "backups", "running",
]  # fmt: skip

# Names, units, the marks of a table's file, and the name of a list of weathers' one season.
SAME = re.compile(
    r"`[^`]*`|\[if [a-z ]+\]|\w+://\S*|--[a-z-]+|/\S+|\b[\w.-]+\.(db|html)\b"
    r"|Weather Companion|\b(d12|km|mm|API|NW|colder"
    r"|JSON|UTC|Bytes|[kM]B|Home|Vancouver|British Columbia|Canada|America|PDT|o+|all year)\b"
)


class Reader(HTMLParser):
    """Gathers what a visitor can read or hear on a page."""

    def __init__(self, page):
        super().__init__()
        self.texts = []
        self.feed(page)

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        read = ["title", "aria-label", "placeholder", "data-done", "data-busy"]
        if given.get("name", "").startswith("words:"):
            self.texts.append(re.sub(r"\{\w+\}", "", given["content"]))
        self.texts += [given[name] for name in read if given.get(name)]


def english(text):
    return set(re.findall(r"[A-Za-z]{2,}", SAME.sub(" ", text)))


def english_on(page, own=""):
    return english(" ".join(Reader(page).texts)) - english(own)


def begin(user, language):
    """Starts a campaign whose own words have no Latin letters."""
    user.network = FakeMeteo(user)
    (user.folder / "表.txt").write_text(WEATHERS, "utf-8")
    (user.folder / "暦.toml").write_text(CALENDAR, "utf-8")
    user.run(f"tables add {user.folder / '表.txt'}")
    user.run(f"calendar import {user.folder / '暦.toml'}")
    user.run("init 谷 --place Vancouver --pick 1 --clock table --seed 1 --tables 表 --calendar 暦")
    user.run(f"config set language {language}")
    return user


@pytest.fixture
def gm(user):
    return begin(user, CODE)


@pytest.fixture
def played(gm):
    for line in PLAY[:9]:
        gm.run(line)
    return gm


def test_no_command_of_a_game_says_anything_in_english(gm):
    left = {line: words for line in PLAY if (words := english(gm.attempt(line).output))}
    assert not left, str(left)


def test_no_page_says_anything_in_english(played):
    visitor, owner = Visitor(played), Owner(played)
    pages = {
        **{f"gm/{path}": visitor.get("gm", path).text for path in GM_PAGES},
        **{f"players/{path}": visitor.get("players", path).text for path in ("", "panel")},
        **{f"owner/{path}": owner.client.get(owner.path + path).text for path in SET_UP},
    }
    assert all(f'<html lang="{CODE}">' in page for page in pages.values())
    names = [*played.home.files("tables"), *played.home.files("calendars")]
    bundled = " ".join([*names, *language_names().values()])
    left = {path: words for path, page in pages.items() if (words := english_on(page, bundled))}
    assert not left, str(left)


def test_a_post_says_nothing_in_english(played, receiver):
    played.run(f"notify add {receiver.url} --gm")
    played.run("next")
    played.run("notify send")
    [post, *_] = receiver.take()
    assert english(post) == set()


def test_the_race_board_speaks_the_browsers_language(user):
    user.run("race new --start 4 --forecast 8 --seed lap")
    user.run("race round")
    visitor, asked = Visitor(user), {"Accept-Language": f"xx, {CODE}-UA;q=0.8, en;q=0.5"}
    board_file = str(visitor.json("race", "status")) + " Rallyman GT"
    assert english_on(visitor.get("race", headers=asked).text, own=board_file) == set()
    assert "On to round" in visitor.get("race").text


def test_the_same_game_is_played_and_scripts_read_the_same(new_user):
    def record(user):
        outcomes = [user.attempt(line).exit_code for line in PLAY]
        keys = "day", "period", "region", "row", "weird", "weather", "modifier", "why"
        checks = [[check[key] for key in keys] for check in user.json("log")]
        return outcomes, checks, user.json("undo")["undone"]

    assert record(begin(new_user(), CODE)) == record(begin(new_user(), "en"))


def test_the_plain_voice_is_worded_in_the_language_of_the_day(user):
    user.run("init Vale --clock table --seed 1")
    user.run("config set voice plain")
    user.run("advance 60d")
    first = [check["text"] for check in user.json("log")[1:]]
    user.run(f"config set language {CODE}")
    assert len(set(first)) > 50
    assert [check["text"] for check in user.json("log")[1:]] == list(map(translated, first))


def test_each_sentence_of_the_plain_voice_is_whole_and_in_the_catalogue():
    spoken = {sentence.template for sentence in sentences().values()}
    assert spoken <= templates()
    assert all(re.fullmatch(r"[A-Z][^{}.]+\.", sentence) for sentence in spoken)


def test_one_server_answers_each_campaign_in_its_own_language(gm):
    first = Visitor(gm)
    gm.run("init Vale --clock table")
    second = Visitor(gm)
    assert translated("The last weeks") in second.client.get(first.links["players"]).text
    assert "The last weeks" in second.get("players").text


def test_what_was_stored_in_one_language_is_shown_in_the_next(gm):
    gm.run("pin 天5")
    gm.run("config set language en")
    assert "Took back `pin 天5`" in gm.run("undo")


@pytest.mark.parametrize(("count", "mark"), [(1, "①"), (3, "②"), (5, "⑤"), (21, "①")])
def test_plurals_follow_the_language(count, mark):
    with speaking(CODE):
        assert str(plural("{count} more day", "{count} more days", count)).endswith(mark)
