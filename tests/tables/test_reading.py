import csv
import io

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.tables.entry import Aftermath, Entry, Grades
from companion.tables.model import SharedLines, Table, TableSet
from companion.tables.reading.fields import FIELDS
from companion.tables.reading.file import read_tables
from companion.tables.reading.joins import joined
from companion.tables.starter import as_csv, as_toml

NAMES = ["Sleet", "Rain", "Showers", "Cloud", "Breeze", "Sun", "Dust", "Heat"]
ROWS = list(enumerate(NAMES, 3))
SPRING = f"[spring]\nrows = {NAMES}\n"
TWINS = [f"Odd {name}" for name in NAMES]
PLAIN = Table("spring", tuple(map(Entry, NAMES)), tuple(map(Entry, TWINS)))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def read(text, suffix="toml"):
        path = folder / f"fen.{suffix}"
        path.write_bytes(text.encode())
        return read_tables(path)

    return read


def each_row(pattern):
    return "".join(pattern.format(row=row, name=name) + "\n" for row, name in ROWS)


SHEET = "Season,Row,Name,Weird\n" + each_row("spring,{row},{name},Odd {name}")


def sheet_with(**cells):
    """A sheet whose row 3 has these further columns."""
    sheet = io.StringIO()
    first, *rest = ROWS
    csv.writer(sheet).writerows([["row", "name", *cells], [*first, *cells.values()], *rest])
    return sheet.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        SPRING + f"weird = {TWINS}",
        f"\ufeff[SPRING]\r\nRows = {NAMES}\r\nWEIRD = {TWINS}\r\n",
        "[spring]\n" + each_row("{row} = '{name}'") + f"weird = {TWINS}",
        SPRING + "[spring.weird]\n" + each_row("{row} = 'Odd {name}'"),
        each_row("[spring.{row}]\nName = ' {name} '\nweird = 'Odd {name}'"),
        each_row("[spring.{row}]\nname = '{name}'\n[spring.{row}.weird]\nname = 'Odd {name}'"),
    ],
)
def test_every_way_of_listing_names_in_toml_gives_the_same_table(read, text):
    assert read(text) == TableSet("fen", (PLAIN,))


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace(",", ";"),
        SHEET.replace(",", "\t"),
        SHEET.replace(",", ", ").replace("\n", ",,\r\n"),
        "\ufeffWeather, wet and wild;;\n\n" + SHEET.replace("\n", "\n,,,\n"),
        SHEET.replace("Season,Row,Name,Weird", "SEASON ,d12,Weather,weird_twin"),
        SHEET.replace("spring,", ",").replace(",3,", "Spring,3,"),
        SHEET.replace("spring,", ",").replace(",3,", "Spring\n,3,"),
        SHEET.replace("spring,7", "Season,Row,Name,Weird\nspring,7"),
        ",Season,Row,Name,Weird name\n" + each_row(",spring,{row}.0,{name},Odd {name}"),
        "Season,Row,Name\n" + each_row("spring,{row},{name}\nspring,{row} weird,Odd {name}"),
        "Season,Row,Weird?,Name\n" + each_row("spring,{row},FALSE,{name}\n,,TRUE,Odd {name}"),
        "Season,Row,Kind,Name,Weird,Notes,Temp\n"
        + each_row("spring,{row},mundane,{name},Odd {name},-,n/a"),
        "Name,Kind,Row,Season\n" + each_row("Odd {name},Weird,{row},spring\n{name},,{row},"),
    ],
)
def test_every_way_of_saving_a_sheet_gives_the_same_table(read, text):
    assert read(text, "csv") == TableSet("fen", (PLAIN,))


def test_details_can_be_added_to_a_list_of_names(read):
    details = """[spring.3]
        text = "Wet."
        Temperature = 2
        precipitation = "Sleet"
        rumor = "Worse to come."
        after = { Name = "slush", days = 2, effect = "Slow going" }"""
    assert read(SPRING + details).tables[0].mundane[0] == Entry(
        "Sleet",
        text=("Wet.",),
        temperature=(2, 2),
        precipitation="sleet",
        rumour="Worse to come.",
        after=Aftermath("slush", 2, "Slow going"),
    )


def test_a_missing_twin_is_the_same_weather_with_no_word_of_ours(read):
    twin = read(SPRING + "3.wind = 'gale'").tables[0].weird[0]
    assert twin == Entry("Sleet", wind="gale")


def test_a_file_with_no_seasons_serves_all_year(read):
    assert read(f"rows = {NAMES}") == read(sheet_with(), "csv")
    assert read(f"rows = {NAMES}").tables[0].season == "all year"


@pytest.mark.parametrize(
    ("cells", "celsius"),
    [
        ({"temperature": "−5 °C"}, (-5, -5)),
        ({"temperature": "-5--1"}, (-5, -1)),
        ({"temperature": "3–7"}, (3, 7)),
        ({"temperature": "24/12"}, (12, 24)),
        ({"temperature": "2,6 to 7,0"}, (3, 7)),
        ({"temperature": "32 to 50ºF"}, (0, 10)),
        ({"Temp (°F)": "50"}, (10, 10)),
        ({"Temp (°F)": "10 C"}, (10, 10)),
        ({"Dawn °F": "23", "Midday °F": "41.0"}, (-5, 5)),
        ({"temperature": "-5 -1"}, (-5, -1)),
        ({"temperature": "-5 - 1"}, (-5, 1)),
        ({"temperature": "0 C (32 F)"}, (0, 0)),
        ({"temperature": "32-50 °F (0-10 °C)"}, (0, 10)),
        ({"temperature": "0-10°C / 32-50°F"}, (0, 10)),
        ({"Low °F": "32", "High": "50"}, (0, 10)),
        ({"Temp": "10", "Temp °F": "50"}, (10, 10)),
        ({"Low °C": "0", "High °C": "10", "Low °F": "32", "High °F": "50"}, (0, 10)),
        ({"High": "10,75", "Low": "+2"}, (2, 11)),
    ],
)
def test_temperatures_are_read_as_people_write_them(read, cells, celsius):
    assert read(sheet_with(**cells), "csv").tables[0].mundane[0].temperature == celsius


@pytest.mark.parametrize(
    ("cells", "grades"),
    [
        (
            {"Wind force": "Force 7", "Wind direction": "north-west"},
            Grades(force=7, direction="NW"),
        ),
        ({"force": "25 knots", "direction": "Southerly"}, Grades(force=6, direction="S")),
        ({"force": "0.0", "direction": "ene"}, Grades(force=0, direction="ENE")),
        ({"force": "200 mph", "Strength": "HEAVY"}, Grades(force=12, strength="heavy")),
        ({"distance": "1,000 feet", "Sea state": "Very rough"}, Grades(distance=304.8, sea=6)),
        ({"distance": "1,5km", "sea": "0"}, Grades(distance=1500, sea=0)),
    ],
)
def test_grades_are_read_as_people_write_them(read, cells, grades):
    assert read(sheet_with(**cells), "csv").tables[0].mundane[0].grades == grades


def test_rows_share_lines_and_a_season_has_its_own_date(read):
    toml = SPRING + "begins = 'Apr 2nd'\ndawn = 'Larks.'\n[spring.3-5]\ntext = ['Mud.', 'Drips.']"
    sheet = "Season,Row,Name,Dawn,Text,Begins\n" + each_row("spring,{row},{name}")
    sheet += 'spring,all,,Larks.,,2-Apr\nspring,3 to 5,,,"Mud.\nDrips."'
    [table] = read(toml).tables
    assert read(sheet, "csv").tables == (table,)
    assert table.begins == 92
    assert table.shared == (
        SharedLines(3, 10, dawn=("Larks.",)),
        SharedLines(3, 5, text=("Mud.", "Drips.")),
    )


def test_a_list_comes_from_numbered_columns_or_lines_in_a_cell(read):
    cells = {"Text 1": "One.\nTwo.", "Text 2": "Three.", "Notes": "mine"}
    assert read(sheet_with(**cells), "csv").tables[0].mundane[0].text == ("One.", "Two.", "Three.")


@pytest.mark.parametrize(
    ("suffix", "text", "complaint"),
    [
        ("toml", "", "there is no weather in it"),
        ("toml", "[spring", "not valid TOML"),
        ("toml", "nmae = 'Fen'", "no key 'nmae'"),
        ("toml", "[spring]\nrows = ['Rain']", "spring: rows needs 8 names but has 1"),
        ("toml", "[spring]\n3 = 'Rain'", "spring: rows 4, 5, 6, 7, 8, 9 and 10 are missing"),
        ("toml", SPRING + "11 = 'Fire'", "spring: '11' is not a row"),
        ("toml", SPRING + "4 = 'Hail'", "spring, row 4: name is given twice"),
        ("toml", SPRING + "4.wnid = 'x'", "spring, row 4: there is no key 'wnid'; write 'wind'"),
        ("toml", SPRING + "4.weird.wind = 'x'", "spring, weird row 4: the weather has no name"),
        ("toml", SPRING + "4.temperature = 900", "spring, row 4: temperature must be"),
        ("toml", SPRING + "4.temperature = nan", "cannot read 'nan' as a temperature"),
        ("toml", SPRING + "4.after = {name = 'x', days = 61}", "cannot last '61' days"),
        ("toml", SPRING + "4.after.days = 2", "the aftermath has no name"),
        ("toml", SPRING + f"4.text = {['x'] * 51}", "text has over 50 lines"),
        ("toml", SPRING + f"4.wind = '{'x' * 2001}'", "wind is over 2,000 characters"),
        ("toml", SPRING + f"4.weird = '{'x' * 81}'", "name is over 80 characters"),
        ("toml", "".join(f"s{n} = {NAMES}\n" for n in range(25)), "over 24 seasons"),
        ("toml", f"wet = {NAMES}\n{SPRING}covers = 'Wet'", "wet, which already uses the wet"),
        ("toml", SPRING + f"4.wind = 0x{'f' * 9000}", "wind must be one piece of text"),
        ("toml", SPRING + "4.force = 13", "cannot read '13' as a wind's force"),
        ("toml", SPRING + "4.direction = 'up'", "cannot read 'up' as a direction"),
        ("toml", SPRING + "4.strength = 'wet'", "light, moderate, heavy or violent"),
        ("toml", SPRING + "4.distance = 60", "write one with its unit"),
        ("toml", SPRING + "4.sea = 10", "cannot read '10' as a sea state"),
        ("toml", SPRING + "3-5.wind = 'x'", "spring, rows 3 to 5: rows can share only"),
        ("toml", SPRING + "3-12.text = 'x'", "'12' is not a row"),
        ("toml", SPRING + "begins = '30 February'", "a day and a month"),
        ("toml", f"dry = {NAMES}\n{SPRING}begins = '1 May'", "dry: say when it begins"),
        ("toml", "drift = 'often'", "write true or false"),
        ("toml", f"{SPRING}begins = '1 May'\n[b]\nrows = {NAMES}\nbegins = 'May 1'", "same day"),
        ("csv", SHEET + "spring\n" * 2000, "over 2,000 lines"),
        ("csv", "spring,3,Sleet", "there is no header"),
        ("csv", "#," + SHEET, "both '#' and 'Row' give the row"),
        ("toml", SPRING + "4.'5e Effect' = 'x'", "no key '5e Effect'; write 'effects'"),
        ("csv", sheet_with(temperature="3 -7"), "cannot read '3 -7' as a temperature"),
        ("csv", sheet_with(temperature="0 C (50 F)"), "cannot read '0 C (50 F)'"),
        ("csv", sheet_with(temperature="82"), "no unit, and 82 is very hot in °C; add °F or °C"),
        ("csv", sheet_with(temperature="28"), "28 is too warm for snow"),
        ("csv", sheet_with(temperature="10,15"), "cannot read '10,15' as a temperature"),
        ("csv", sheet_with(temperature="03-Jul"), "cannot read '03-Jul' as a temperature"),
        ("csv", SHEET + "spring,4,Hail", "line 10: spring, row 4: name is given twice"),
        ("csv", SHEET + "spring,,Hail", "line 10: spring: 'Hail' has no row"),
        ("csv", SHEET.replace("Odd Sun", "Odd, Sun"), "line 7: 'Sun' is under no heading"),
        ("xlsx", "", "save it again as .xlsx or .ods"),
        ("docx", "", "save it as .toml, .csv, .tsv, .xlsx"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_with_its_place(read, suffix, text, complaint):
    with pytest.raises(CompanionError) as error:
        read(text, suffix)
    assert f"fen.{suffix}" in str(error.value)
    assert complaint in str(error.value)


def is_whole_or_refused(read, text, suffix):
    try:
        tables = read(text, suffix)
    except CompanionError as error:
        return f"fen.{suffix}" in str(error)
    columns = [column for table in tables.tables for column in (table.mundane, table.weird)]
    return columns and all(len(column) == 8 and all(e.name for e in column) for column in columns)


KEYS = st.sampled_from([*FIELDS, "weird", "rows", "covers", "3", "10", "²", "spring", ""])
SCRAPS = st.text(max_size=8) | st.text("0123456789-−,. °Fto", max_size=8)
VALUES = st.recursive(
    SCRAPS | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(KEYS, VALUES, max_size=3), st.integers(0, 2))
def test_any_toml_is_read_whole_or_refused_in_a_sentence(read, keys, depth):
    season = {"rows": NAMES}
    document = [{"wet": season} | keys, {"wet": season | keys}, {"wet": season | {"3": keys}}]
    assert is_whole_or_refused(read, tomlkit.dumps(document[depth]), "toml")


@given(st.dictionaries(KEYS, SCRAPS, max_size=3), st.integers(0, 120), st.text('",;\n\r\t\0w3'))
def test_any_sheet_is_read_whole_or_refused_in_a_sentence(read, cells, place, damage):
    sheet = sheet_with(**cells)
    assert is_whole_or_refused(read, sheet, "csv")
    assert is_whole_or_refused(read, sheet[:place] + damage + sheet[place:], "csv")


PHRASES = st.text("ab=+-@,;\"'|#[é雨", min_size=1, max_size=6)
ENTRIES = st.builds(
    Entry,
    name=PHRASES,
    text=st.lists(PHRASES, max_size=3).map(tuple),
    dawn=st.lists(PHRASES, max_size=3).map(tuple),
    cooling=st.lists(PHRASES, max_size=3).map(tuple),
    grades=st.sampled_from([Grades(), Grades(force=0, direction="N", strength="light", sea=0)])
    | st.builds(Grades, distance=st.sampled_from([0, 9.144, 200, 1609.344])),
    temperature=st.none()
    | st.tuples(st.integers(-60, 0) | st.just(-17.78), st.integers(0, 60) | st.just(21.67)),
    after=st.none()
    | st.builds(Aftermath, PHRASES, st.integers(1, 60), PHRASES, st.just(("rain", "thaw"))),
)


@given(ENTRIES, ENTRIES, st.booleans())
def test_a_set_that_is_written_out_reads_back_the_same(read, entry, twin, drifts):
    wet = Table(
        "wet",
        (entry,) * 8,
        (twin,) * 8,
        ("summer", "autumn"),
        60,
        (SharedLines(4, 6, late=("=Late",)),),
    )
    tables = TableSet("fen", joined([replace(PLAIN, begins=1), wet], drifts))
    assert read(as_toml(tables)) == tables
    assert read(as_csv(tables), "csv") == tables
    cells = [cell for line in csv.reader(io.StringIO(as_csv(tables))) for cell in line]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]
