"""The house style that every bundled set keeps to."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from companion.home import bundled
from companion.rules import Period
from companion.tables.advice import warnings
from companion.tables.entry import lines_by_kind
from companion.tables.ground import Ground, Rivers, underfoot
from companion.tables.ground_change import ground_after
from companion.tables.marks import marked
from companion.tables.reading.file import read_tables
from companion.tables.weather import shown
from companion.text import fold
from companion.units import Units

FILES = sorted((bundled("config") / "tables").iterdir())
RAINS = {"drizzle", "showers", "rain", "heavy rain"}
SNOWS = {"snow", "heavy snow"}
LONGEST_LINE = 90  # so that two are read in a breath, and fit the briefing
read = cache(read_tables)


@pytest.fixture(params=FILES, ids=lambda path: path.stem)
def tables(request):
    return read(request.param)


def mundane(tables):
    return [entry for table in tables.tables for entry in table.mundane]


def weird(tables):
    return [entry for table in tables.tables for entry in table.weird]


def entries(tables):
    return mundane(tables) + weird(tables)


def read_aloud(tables):
    sources = entries(tables) + [lines for table in tables.tables for lines in table.shared]
    return [
        (kind, marked(line).words)
        for source in sources
        for kind, lines in lines_by_kind(source).items()
        for line in lines
    ]


def test_a_set_serves_all_four_seasons(tables):
    served = {name for table in tables.tables for name in (table.season, *table.covers)}
    assert served >= {"spring", "summer", "autumn", "winter"}
    assert tables.description and tables.drifts


def test_every_entry_is_complete(tables):
    for entry in entries(tables):
        assert entry.dawn and entry.midday and entry.dusk, entry.name
        assert entry.temperature and entry.wind and entry.rumour, entry.name
        assert entry.precipitation and entry.visibility, entry.name
        assert len(entry.text + entry.daylight) >= 3, entry.name
        assert len(entry.effects) in (1, 2, 3) and len(entry.phase) in (2, 3), entry.name


def test_weird_weather_suggests_a_spell_and_mostly_leaves_something_behind(tables):
    assert [entry.name for entry in weird(tables) if ": " not in entry.spell] == []
    lasting = [entry.after for entry in weird(tables) if entry.after]
    assert len(lasting) > len(weird(tables)) / 2
    assert all(after.effect for after in lasting)


def test_entries_fit_the_briefing(tables):
    for entry in entries(tables):
        assert len(entry.name) <= 20 and len(entry.wind) <= 20, entry.name
        assert len(" · ".join(marked(each).words for each in entry.effects)) <= 65, entry.name
    assert [line for _, line in read_aloud(tables) if len(line) > LONGEST_LINE] == []


def test_names_are_unique_within_a_season(tables):
    for table in tables.tables:
        assert len({fold(entry.name) for entry in table.mundane + table.weird}) == 16


def test_no_sentence_is_used_twice_in_any_set():
    sentences = Counter(
        fold(sentence)
        for path in FILES
        for line in (
            *(line for _, line in read_aloud(read(path))),
            *(marked(line).words for e in entries(read(path)) for line in e.phase),
            *(line for e in entries(read(path)) for line in (e.rumour, e.spell)),
        )
        for sentence in re.split(r"(?<=[.!?]) ", line)
        if sentence
    )
    assert [sentence for sentence, uses in sentences.items() if uses > 1] == []


def test_text_for_any_time_names_no_time_of_day(tables):
    times = r"\b(dawn|daybreak|sunrise|morning|noon|midday|afternoon|dusk|sunset|evening|night)\b"
    lines = [line for kind, line in read_aloud(tables) if kind in ("text", "early", "late")]
    assert [line for line in lines if re.search(times, fold(line))] == []


def test_distances_suit_either_system_of_units(tables):
    lines = [line for entry in entries(tables) for line in (entry.visibility, *entry.effects)]
    assert [line for line in lines if re.search(r"\b(mile|(kilo)?metre|yard)s?\b", line)] == []


def test_middays_are_warmer_than_dawns(tables):
    for entry in entries(tables):
        dawn, midday = entry.temperature
        assert midday - dawn >= 4, entry.name


def test_rows_warm_by_small_steps(tables):
    for table in tables.tables:
        for lower, upper in pairwise(table.mundane):
            steps = [b - a for a, b in zip(lower.temperature, upper.temperature, strict=True)]
            assert all(0 <= step <= 3 for step in steps), (table.season, upper.name)


def test_what_falls_suits_the_temperature(tables):
    for entry in mundane(tables):
        falling, (dawn, midday) = entry.precipitation, entry.temperature
        assert falling in {"none", "sleet", "hail", "freezing rain", "sand", *RAINS, *SNOWS}, (
            entry.name
        )
        assert falling not in SNOWS or midday <= 1, entry.name
        assert falling not in RAINS or dawn >= 1, entry.name
        assert falling != "sleet" or (dawn >= -1 and midday <= 5), entry.name


def test_no_words_of_frost_or_heat_deny_the_figures(tables):
    assert list(warnings(tables, Units.METRIC)) == []


def test_a_weather_that_is_called_a_flood_floods_the_rivers(tables):
    for table in tables.tables:
        for entry in table.natural:
            weather = shown(entry, tables.name, table.season)
            ground = ground_after(Ground(), weather, 10, Period.DAWN)
            rivers = underfoot(ground, tables.terrain).rivers  # which a desert has none of
            if rivers and re.search("Flood|Spate|Torrent", entry.name):
                assert rivers is Rivers.FLOOD, entry.name
