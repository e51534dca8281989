"""Ladders made from twelve months of figures, and the bundled climates."""

import math
import random

import pytest

from companion.calendars.model import Calendar, CalendarSeason
from companion.calendars.months import Month
from companion.calendars.seasons import season_on
from companion.errors import CompanionError
from companion.files import read_toml
from companion.home import bundled
from companion.tables.advice import warnings
from companion.tables.climate.figures_file import months_in
from companion.tables.climate.land import seasons_of
from companion.tables.climate.months import ClimateMonth
from companion.tables.climate.rows import AT_DAWN, AT_MIDDAY, over_rows
from companion.tables.reading.document import read_document
from companion.tables.reading.draft import TableSetDraft
from companion.tables.reading.file import read_tables
from companion.units import Units

CLIMATES = bundled("config") / "climates"
FILES = sorted(CLIMATES.iterdir())


def land_of(months):
    draft = TableSetDraft("Trial")
    read_document(draft, {"drift": True, **seasons_of(months)})
    return draft.finished()


def expected(table):
    """Gives the long run's mean dawn and midday, and its share of wet checks."""
    spans = [entry.temperature for entry in table.mundane]
    means = (
        over_rows(low + (high - low) * at for low, high in spans) for at in (AT_DAWN, AT_MIDDAY)
    )
    return (*means, over_rows(entry.precipitation != "none" for entry in table.mundane))


def assert_follows(tables, months, degrees):
    for table, month in zip(tables.tables, months, strict=True):
        low, high, wet = expected(table)
        drift = (table.drift.start + table.drift.end) / 4
        assert (low + drift, high + drift) == pytest.approx((month.low, month.high), abs=degrees)
        assert wet == pytest.approx(month.wet, abs=0.045)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_bundled_climate_follows_its_figures(file):
    tables = read_tables(file)
    assert list(warnings(tables, Units.METRIC)) == []
    assert_follows(tables, months_in(read_toml(file)["climate"]), degrees=1)
    for table in tables.tables:
        assert len({entry.name for entry in table.mundane}) == 8
        assert all(entry.condition for entry in table.mundane + table.natural)


def test_bundled_climates_have_names_of_their_own():
    lands = {path.stem for path in (bundled("config") / "tables").iterdir()}
    assert len(FILES) >= 16
    assert not lands & {file.stem for file in FILES}


@pytest.mark.parametrize("seed", range(25))
def test_any_climate_is_followed(seed):
    dice = random.Random(seed)
    mean, year = dice.uniform(-25, 28), dice.uniform(0, 22)
    means = [mean - year * math.cos(index / 12 * math.tau) for index in range(12)]
    months = []
    for middle in means:
        wet, spread = dice.choice([0, dice.uniform(0, 0.9)]), dice.uniform(0.3, 7)
        half = dice.uniform(1, 10 - 8 * wet)  # the wetter a month, the less its nights cool
        months.append(ClimateMonth(middle + half, middle - half, wet, spread))
    assert_follows(land_of(months), months, degrees=1.5)


def falling(tables, twins=False):
    return {e.precipitation for t in tables.tables for e in (t.natural if twins else t.mundane)}


def test_it_snows_only_where_it_is_cold():
    assert falling(read_tables(CLIMATES / "ice-cap.toml")) == {"none", "snow"}
    rainforest = read_tables(CLIMATES / "rainforest.toml")
    assert falling(rainforest) == falling(rainforest, twins=True) == {"none", "rain"}


def test_rare_snow_is_left_to_the_twins():
    tables = land_of([ClimateMonth(9, 3, wet=0.3, snow=0.005, most_snow=12)] * 12)
    assert "snow" not in falling(tables)
    assert "snow" in falling(tables, twins=True)


def test_the_end_rows_have_the_records_as_twins():
    table = land_of([ClimateMonth(20, 10, hottest=37, coldest=-4)] * 12).tables[0]
    assert (table.natural[0].temperature[0], table.natural[-1].temperature[1]) == (-4, 37)


def test_a_southern_file_is_given_from_its_own_january(tmp_path):
    highs = [30, 30, 25, 20, 15, 10, 10, 10, 15, 20, 25, 30]
    file = tmp_path / "cape.toml"
    file.write_text(f'hemisphere = "south"\n[climate]\nhigh = {highs}\nlow = 8\n', "utf-8")
    midwinter = read_tables(file).tables[0]
    assert (midwinter.season, round(expected(midwinter)[1])) == ("midwinter", 10)


@pytest.mark.parametrize(
    ("figures", "fault"),
    [
        ("high = [1, 2]\nlow = 0", "high needs twelve numbers"),
        ('high = "warm"\nlow = 0', "high needs twelve numbers"),
        ("high = nan\nlow = 0", "high needs twelve numbers"),
        ("high = 90\nlow = 70", "from -80 to 60"),
        ("high = 9", "needs both high and low"),
        ("high = 9\nlow = 12", "the low of month 1 is above its high"),
        ("high = 9\nlow = 2\nsun = 3", "no figure 'sun'"),
        ("high = 9\nlow = 2\n[spring]", "both a climate and seasons"),
    ],
)
def test_faulty_figures_are_named(tmp_path, figures, fault):
    file = tmp_path / "odd.toml"
    file.write_text(f"[climate]\n{figures}\n", "utf-8")
    with pytest.raises(CompanionError, match=fault):
        read_tables(file)


@pytest.mark.parametrize(
    "names",
    [
        ("Winter", "Spring", "Summer", "Autumn"),
        ("Invierno", "Primavera", "Verano", "Otoño"),
        ("Winter", "Summer"),
        ("Dry", "Wet"),
        ("Ash", "Birch", "Cedar", "Dock", "Elm"),
    ],
)
def test_a_calendars_own_seasons_run_through_all_twelve_months(names):
    seasons = tuple(CalendarSeason(name, days=300 / len(names)) for name in names)
    calendar = Calendar("Trial", ("Day",), (Month("Long", 300),), seasons=seasons)
    tables = read_tables(CLIMATES / "savanna.toml")
    days = {day: season_on(calendar, tables, day, south=False) for day in range(1, 301)}

    played = list(dict.fromkeys(season.table.season for season in days.values()))
    order = [table.season for table in tables.tables]
    start = order.index(played[0])
    assert played == order[start:] + order[:start]
    for day, season in days.items():
        index, into = divmod(day - 1, 300 // len(names))
        assert (season.name, season.earlier + day - season.first) == (names[index], into)
        assert season.first <= day <= season.last
