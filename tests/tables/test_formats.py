import json
import zipfile
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.rules import ROWS
from companion.tables.advice import warnings
from companion.tables.reading.choices import ReadingChoices
from companion.tables.reading.file import read_table_file
from companion.tables.reading.rolls import spread
from companion.units import Units

NAMES = ["Grêle", "Rain", "Mist", "Cloud", "Wind", "Sun", "Haze", "Heat"]
TWINS = [f"Odd {name}" for name in NAMES]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")

    def read(content, suffix="txt", stepping="ladder", picks=(), **rest):
        path = folder / f"fen.{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table_file(path, choices=ReadingChoices(picks, stepping, **rest))

    return read


def each(pattern, first=1):
    return "".join(pattern.format(n=n, name=name) + "\n" for n, name in enumerate(NAMES, first))


def names(file, weird=False):
    return {
        table.season: [entry.name for entry in (table.weird if weird else table.mundane)]
        for table in file.tables.tables
    }


def roll_table(**result):
    results = [
        {"range": [n, n], **{key: text.format(name=name) for key, text in result.items()}}
        for n, name in enumerate(NAMES, 1)
    ]
    return json.dumps({"name": "Weather", "formula": "1d8", "results": results[::-1]})


TABLE = "| d8 | Weather |\n|:-:|---|\n" + each("| {n} | {name} |")
SHEET = "Roll,Weather\n" + each("{n},{name}")
WRITTEN = [
    ("txt", each("{name}")),
    ("txt", each("{name}\n")),
    ("txt", "Weather of the fen\n" + each("{name}")),
    ("txt", "The Fen\n\n" + each("{n}) {name}", 3)),
    ("txt", each("{n} - {name}: cold, wet and grey")),
    ("txt", each("{n}\t{name}")),
    ("txt", f"rows = {NAMES}"),
    ("md", each("- **{name}** It is so.\n  - And so.")),
    ("md", each("1. {name}\n")),
    (
        "md",
        f"---\ntags:\n  - a\n  - b\n---\n# Fen\nRoll each day:\n{TABLE}^weather\n\n- Eels\n- Reeds",
    ),
    ("md", "> [!note] Sky\n" + "".join(f"> {line}\n" for line in TABLE.splitlines())),
    ("md", "||| \n|-|-|\n|**`dice: d8`**|**Result**|\n" + each("|**{n}**|[[Sky\\|{name}]]|")),
    ("csv", each("{name}")),
    ("csv", "W8;Wetter\n" + each("{n};{name}")),
    ("csv", "Result,Conditions\n" + each("{n},{name}")),
    ("csv", "Row,Name\n" + each("Row {n},{name}", 3)),
    ("csv", "Roll,Type\n" + each("{n},{name}")),
    ("csv", "d8,1,2,3,4,5,6,7,8\nWeather," + ",".join(NAMES)),
    ("json", roll_table(text="<b>{name}</b>: it is so.")),
    ("json", roll_table(name="{name}", description="<p>It is so.</p>")),
    ("json", roll_table(name="", description="<p>@UUID[Item.x]{{{name}}}</p>")),
]


@pytest.mark.parametrize(("suffix", "text"), WRITTEN, ids=lambda value: value[:25])
def test_every_format_gives_the_same_rows_as_a_file_or_pasted(read, suffix, text):
    assert names(read(text, suffix)) == {"all year": NAMES}
    assert names(read(text.replace("\n", "\r\n"))) == {"all year": NAMES}


@pytest.mark.parametrize(
    ("suffix", "text"),
    [each for each in WRITTEN if "rows =" not in each[1]],
    ids=lambda value: value[:25],
)
def test_every_format_gives_the_same_dice(read, suffix, text):
    [table] = read(text, suffix, "dice").tables.tables[0].dice
    assert [result.entry.name for result in table.results] == NAMES
    assert list(table.formula.ways.values()) == [1] * len(NAMES)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_text_is_read_as_windows_saves_it(read, encoding):
    assert names(read(SHEET.encode(encoding), "csv")) == {"all year": NAMES}


@pytest.mark.parametrize(
    "text",
    [
        each("{name}\tOdd {name}"),
        "Weather,Weird\n" + each("{name},Odd {name}"),
        each("{name} | Odd {name}"),
        "Mundane\n" + each("{name}") + "\nWeird\n" + each("Odd {name}"),
    ],
    ids=lambda value: value[:25],
)
def test_twins_need_no_numbers(read, text):
    assert names(read(text)) == {"all year": NAMES}
    assert names(read(text), weird=True) == {"all year": TWINS}


@pytest.mark.parametrize(
    "text",
    [
        "d8,Summer,Winter\n" + each("{n},{name},Odd {name}"),
        "Summer\tWinter\n" + each("{name}\tOdd {name}"),
        f"## Summer weather (d8)\n{TABLE}\n## Winter\nRoll:\n" + each("{n}. Odd {name}"),
        "Summer\n" + each("{name}") + "Winter:\n" + each("Odd {name}"),
        f"Summer\n{SHEET}\nWinter\n" + each("{n},Odd {name}"),
        "Weather,Summer,Winter\n" + each("{name},{n},-\nOdd {name},,{n}"),
        f"Season,1,2,3,4,5,6,7,8\nSummer,{','.join(NAMES)}\nWinter,{','.join(TWINS)}",
    ],
    ids=lambda value: value[:25],
)
def test_seasons_are_columns_or_titles(read, text):
    assert names(read(text)) == {"summer": NAMES, "winter": TWINS}


@pytest.mark.parametrize(
    ("rolls", "rows"),
    [
        (["3-4", "5–6", "7 to 8", "9-10"], "AABBCCDD"),
        (["04-Mar", "5-May", "10-Jun"], "AABCCCCC"),
        (["1", "2", "3", "4", "5", "6"], "ABCCDDEF"),
        (["01-10", "11-90", "91-00"], "ABBBBBBC"),
        (["2 or less", "3-11", "12+"], "ABBBBBBC"),
    ],
)
def test_ranges_and_other_dice_fill_the_rows_in_order(read, rolls, rows):
    lines = [f"{roll},{name}" for roll, name in zip(rolls, "ABCDEF", strict=False)]
    assert names(read("\n".join(["Roll,Weather", *lines]), "csv")) == {"all year": list(rows)}


def test_a_result_that_is_listed_again_counts_once(read):
    text = "".join(f"{n}. {name}\n" for n, name in enumerate(["Rain"] * 9 + ["Sun"] * 3, 1))
    assert names(read(text)) == {"all year": ["Rain"] * 6 + ["Sun"] * 2}


@given(st.lists(st.integers(1, 100), min_size=1, max_size=8))
def test_every_result_gets_a_row_and_a_likelier_one_no_fewer(weights):
    shares = spread(weights)
    assert all(shares) and [row for rows in shares for row in rows] == list(ROWS)
    pairs = sorted(zip(weights, map(len, shares), strict=True))
    assert [count for _, count in pairs] == sorted(map(len, shares))


def test_what_no_field_holds_is_kept_but_secrets_are_not_shown(read):
    file = read("d8,Name,5e Effect,Temp,GM only\n" + each("{n},{name}: so it is,Slow,Cold,Ambush"))
    entry = file.tables.tables[0].mundane[0]
    assert (entry.text, entry.effects) == (("so it is",), ("Temp: Cold",))
    assert list(map(str, entry.notes)) == ["5e Effect: Slow", "GM only: Ambush"]
    assert "'5e Effect' is kept in your notes" in str(file.notes[-2])


def test_an_unknown_precipitation_is_named(read):
    file = read("Row,Name,Precip\n" + each("{n},{name},keiner", 3).replace("keiner", "nix", 1))
    named = [str(each) for each in warnings(file.tables, Units.METRIC) if "precip" in str(each)]
    assert len(named) == 1 and "row 3" in named[0] and "'nix'" in named[0]
    assert file.tables.tables[0].mundane[1].precipitation == "none"


def archive(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return path


def xlsx(path, cells):
    rows = "".join(
        f'<row><c r="{place}" t="inlineStr"><is><t>{escape(text)}</t></is></c></row>'
        for place, text in cells.items()
    )
    schemas = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def link(kind, target):
        one = f'<Relationship Id="a" Type="{schemas}/{kind}" Target="{target}"/>'
        return f"<Relationships>{one}</Relationships>"

    parts = {
        "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{schemas}"><sheets>'
        '<sheet name="Sheet1" sheetId="1" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    return archive(path, parts)


def open_document(path, tables, styles=""):
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
    }
    if styles:
        parts["styles.xml"] = f"<office:styles>{styles}</office:styles>"
    return archive(path, parts)


def ods(path, sheets):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    tables = "".join(
        f'<table:table table:name="{title}">'
        + "".join(f"<table:table-row>{cell.format(text)}</table:table-row>" for text in column)
        + "</table:table>"
        for title, column in sheets.items()
    )
    return open_document(path, tables)


def test_a_workbook_has_a_sheet_for_each_season(tmp_path):
    book = ods(tmp_path / "fen.ods", {"Summer": NAMES, "Winter": TWINS, "Empty": []})
    assert names(read_table_file(book)) == {"summer": NAMES, "winter": TWINS}


def test_a_workbook_is_installed_as_text_and_travels_in_an_export(user, new_user, tmp_path):
    book = xlsx(tmp_path / "fen.xlsx", {f"B{n}": name for n, name in enumerate(NAMES, 2)})
    assert "3 Grêle · 4 Rain" in user.attempt(f"init F --clock table --tables {book}").stderr
    assert "3 Grêle · 4 Rain" in user.attempt(f"region add Fen --tables {book}").stderr
    assert [path.name for path in (user.folder / "tables").iterdir()] == ["fen.csv"]
    user.run(f"export {tmp_path}/campaign")
    other = new_user()
    other.run(f"import {tmp_path}/campaign")
    assert [each["name"] for each in other.json("tables show")["tables"][0]["mundane"]] == NAMES


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ({"A1": "Rain", "ZZ100000": "Sun"}, "too many or too far apart"),
        ({"A1": "x" * 20_000_000}, "unpacks to over 20 MB"),
        ({f"A{n}": "Rain" for n in range(1, 2002)}, "over 2,000 lines"),
    ],
)
def test_a_small_workbook_that_holds_too_much_is_refused(tmp_path, cells, complaint):
    with pytest.raises(CompanionError, match=complaint):
        read_table_file(xlsx(tmp_path / "fen.xlsx", cells))


@pytest.mark.parametrize("command", ["check", "add"])
def test_the_spread_is_shown(user, tmp_path, command):
    (tmp_path / "fen.md").write_text("1. Rain\n2. Sun", "utf-8")
    assert "3-6 Rain · 7-10 Sun" in user.run(f"tables {command} {tmp_path}/fen.md --as ladder")


def test_bare_fahrenheit_is_settled_when_it_is_added_and_stays_so(user, tmp_path):
    (tmp_path / "fen.csv").write_text("Name,Temp\nRain,41\nSun,86", "utf-8")
    assert "add °F or °C" in user.refused(f"tables add {tmp_path}/fen.csv")
    user.home.settings.write_text('units = "imperial"', "utf-8")
    assert "read as °F" in user.run(f"tables add {tmp_path}/fen.csv")
    user.home.settings.write_text('units = "metric"', "utf-8")
    assert user.json("tables show fen")["tables"][0]["dice"][0]["results"][-1]["entry"][
        "temperature"
    ] == [30, 30]


@pytest.mark.parametrize(
    ("suffix", "text", "complaint"),
    [
        ("txt", each("{name}") + "Fire", "9 different results, and there are 8 rows; keep 8"),
        ("txt", "1-3 Rain\n3-6 Sun", "'Rain' and 'Sun' are both on 3"),
        ("md", f"# Coast\n{TABLE}\n# Hills\n{TABLE}", "which of its tables are the weather"),
        ("md", "Nothing here.", "no table or list"),
        ("md", "word " * 70_000, "over 300,000 characters"),
        ("json", '{"months": []}', "not JSON that we can read"),
        ("json", '{"a":' + "[" * 100_000, "not JSON that we can read"),
        ("json", "[" + "{}," * 700_000, "over the limit of 2 MB"),
    ],
    ids=lambda value: value[:25],
)
def test_what_cannot_fit_is_named(read, suffix, text, complaint):
    with pytest.raises(CompanionError) as error:
        read(text, suffix)
    assert complaint in str(error.value)


SCRAPS = ["|", "\n", ",", "\t", "# ", "Winter", "Weird", "3-5", "0", "- ", '"', ":", "all", "*"]


@given(
    st.sampled_from(["ladder", "dice", None]),
    st.sampled_from(WRITTEN),
    st.lists(st.tuples(st.integers(0, 150), st.sampled_from(SCRAPS)), max_size=6),
)
def test_any_damage_leaves_whole_tables_or_a_sentence(read, stepping, written, damage):
    suffix, text = written
    for place, scrap in damage:
        text = text[:place] + scrap + text[place:]
    try:
        found = read(text, suffix, stepping).tables.tables
    except CompanionError as error:
        assert f"fen.{suffix}" in str(error)
    else:
        assert all(table.dice or len(table.mundane) == len(ROWS) for table in found)
        assert all(entry.name for table in found for entry in table.mundane)


def test_only_text_that_may_be_misread_gets_a_note_on_its_encoding(read):
    def notes(names):
        return " ".join(map(str, read("\n".join(names).encode("cp1252")).notes))

    assert "save it as UTF-8" in notes(NAMES)
    assert "UTF-8" not in notes(NAMES[1:])
