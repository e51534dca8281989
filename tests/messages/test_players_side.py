"""Players read no English in a language that lacks the GM's part."""

import re

import discord
import pytest
import simcord

from companion.bot.client import WeatherBot
from companion.bot.localizations import LONGEST_DESCRIPTION
from companion.home import bundled
from tests.bot.conftest import Club, messages
from tests.bot.loopback import TOKEN
from tests.messages.pseudo import CODE, PLAYERS_CODE
from tests.messages.test_own_files import phrase, write
from tests.messages.test_pseudo_language import PLAY, begin, english, english_on
from tests.web.conftest import Visitor

pytestmark = pytest.mark.usefixtures("pseudo_language")

PAGES = [
    "", "panel", "?skill=untrained", "?skill=master", "?region=山", "?region=無",
    "?date=無", "?day=0", "?day=99999", "panel?region=無", "無",
]  # fmt: skip
QUESTIONS = [
    ("weather", {}), ("weather", {"region": "山"}), ("weather", {"region": "無"}),
    ("weather", {"at": "23:00"}), ("weather", {"at": "無"}), ("forecast", {}),
    ("forecast", {"skill": "master"}), ("history", {}), ("history", {"date": "無"}),
    ("history", {"date": "1 一月 900"}), ("credits", {}), ("briefing", {}),
]  # fmt: skip
ORDERS = [
    ("briefing", {}), ("next", {}), ("advance", {}), ("pin", {"weather": "天5"}), ("pin", {}),
    ("pin", {"weather": "無"}), ("override", {"modifier": 1}), ("override", {}), ("undo", {}),
]  # fmt: skip


@pytest.fixture
def gm(user):
    begin(user, PLAYERS_CODE)
    # A licence's credit stays in its own words, so the bundled rules are given another.
    rules = (bundled("config") / "systems" / "5e.toml").read_text("utf-8")
    user.write("systems/風.toml", re.sub('(?s)""".*?"""', '"謝"', rules))
    for line in [*PLAY[:9], "config set system 風"]:
        user.run(line)
    return user


@pytest.fixture
async def club(gm):
    failures = []
    async with simcord.run(WeatherBot(gm.app(), TOKEN, failures.append), settle_timeout=30) as env:
        club = Club(env, gm, failures)
        await club.round()
        gm.run("bot bind weather --gm referees")
        yield club
    assert failures == []


def english_in(result):
    texts = []
    for embed in (embed for message in messages(result) for embed in message.embeds):
        texts += [embed.title, embed.description, embed.footer.text, embed.author.name]
        texts += [text for field in embed.fields for text in (field.name, field.value)]
    assert texts
    return english(" ".join(filter(None, texts)))


def test_their_pages(gm):
    visitor = Visitor(gm)
    asked = {"Accept": "text/html", "Accept-Language": PLAYERS_CODE}  # for an address of no link
    pages = {path: visitor.get("players", path, headers=asked).text for path in PAGES}
    left = {path: words for path, page in pages.items() if (words := english_on(page))}
    assert not left, str(left)


def test_their_site_and_notes(gm):
    gm.run(f"publish {gm.folder / 'site'}")
    gm.run(f"publish {gm.folder / 'notes'} --markdown")
    pages = [*gm.folder.glob("site/**/*.html"), *gm.folder.glob("site/*.xml")]
    notes = list(gm.folder.glob("notes/**/*.md"))
    assert pages and notes
    texts = (re.sub("<id>.*?</id>", "", page.read_text("utf-8")) for page in pages)
    left = set().union(*map(english_on, texts))
    for note in notes:  # its properties are for scripts
        left |= english(re.sub(r"(?s)\A---.*?\n---|<!--.*?-->", "", note.read_text("utf-8")))
    assert not left, str(left)


def test_their_posts_and_corrections(gm, receiver):
    gm.run(f"notify add {receiver.url}")
    for line in ("next", "reroll", "advance 9d", "next", "undo", "notify test"):
        gm.run(line)
        gm.run("notify send")
    posts = receiver.take()
    assert len(posts) > 4
    assert english(" ".join(posts)) == set()


def test_their_race_board(user):
    user.run("race new --start 4 --forecast 8 --seed lap --rounds 9")
    visitor, asked = Visitor(user), {"Accept-Language": PLAYERS_CODE}
    left = set()
    for line in ("race round", "race crash", "race round", "race finish"):
        user.attempt(line)
        left |= english_on(visitor.get("race", headers=asked).text, own="Rallyman GT")
    assert not left, str(left)


@pytest.mark.anyio
async def test_the_bots_replies(club):
    left = {}
    for command, options in QUESTIONS:
        left[f"{command} {options}"] = english_in(await club.ask(command, **options))
    club.user.run(f"config set language {CODE}")
    for command, options in ORDERS:
        left[f"GM {command} {options}"] = english_in(await club.order(command, **options))
    assert not any(left.values()), str({key: words for key, words in left.items() if words})


@pytest.mark.anyio
async def test_discord_gets_each_description_in_each_language_within_its_limit(user):
    write(user, "sv.po", 'msgctxt "slash command"\n' + phrase("The weather now", "Väder " * 30))
    bot = WeatherBot(user.app(), TOKEN, pytest.fail)
    async with simcord.run(bot, settle_timeout=30):
        sent = [
            await each.get_translated_payload(bot.tree, bot.tree.translator)
            for each in bot.tree.get_commands()
        ]
    assert len(sent[0]["description_localizations"][discord.Locale.swedish.value]) == 100
    for described in [*sent, *(option for command in sent for option in command["options"])]:
        words = described["description_localizations"][PLAYERS_CODE]
        assert not english(words) and len(words) <= LONGEST_DESCRIPTION
        assert not described.get("name_localizations")
