"""Tavern talk and spell ideas, drawn from a region's tables. Nothing is stored."""

import random

from msgspec import Struct

from companion.app import App
from companion.campaign.engine import read_game
from companion.campaign.engine.land_words import words_for
from companion.messages import _
from companion.model.campaign import Weirdness
from companion.tables.entry import Entry
from companion.tables.marks import marked
from companion.tables.translation import is_climate


class Idea(Struct, frozen=True):
    weather: str
    text: str


class Rumours(Struct, frozen=True):
    region: str
    season: str
    rumours: list[Idea]
    spells: list[Idea]


def rumours(app: App, count: int = 3, region: str | None = None) -> Rumours:
    """Draws from the whole season, so that talk gives away nothing of what is to come."""
    with read_game(app) as game:
        where = game.regions.named(region)
        season, __ = game.seasons.in_play(where, game.clock.here.day)
        weirdness, words, table = game.campaign.options.weird, words_for(game), season.table
        shown = {at: words.entry(where.tables, table.entry(at)) for at in table.stepping.markers()}
        season_name = words.season(where.tables, season.name)
        is_ours = is_climate(game.seasons.tables(where))
    entries = dict.fromkeys(shown.values())  # a row may be its own twin
    weird = [entry for marker, entry in shown.items() if marker.weird]
    has_magic = weirdness is Weirdness.MAGICAL
    talk = [Idea(entry.name, entry.rumour) for entry in entries if entry.rumour]
    spells = [Idea(entry.name, entry.spell) for entry in entries if entry.spell and has_magic]
    # A table with no rumours has its weird weather talked of, in its own words.
    talk = talk or [Idea(twin.name, _talk_of(twin, is_ours)) for twin in weird or entries]
    return Rumours(where.name, season_name, _some(talk, count), _some(spells, (count + 1) // 2))


def _talk_of(entry: Entry, is_ours: bool) -> str:
    """Gives a line of a weather's own. No words of ours are added to a GM's table."""
    if entry.text:
        return marked(random.choice(entry.text)).words
    if not is_ours:
        return entry.name
    return _("People talk of what may come: {weather}.", weather=entry.name)


def _some(ideas: list[Idea], count: int) -> list[Idea]:
    return random.sample(ideas, min(count, len(ideas)))
