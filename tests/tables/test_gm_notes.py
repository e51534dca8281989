"""Imported text is the GM's unless it is known to be for players."""

from zipfile import ZipFile

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.tables.entry import Note
from companion.tables.form import as_form, filled_in
from companion.tables.gm_notes import given_to_players
from companion.tables.reading.candidates import WhichTables
from companion.tables.reading.file import read_table_file, read_tables
from companion.tables.reading.secret_marks import without_secrets
from companion.tables.starter import as_csv, as_toml
from companion.units import Units
from tests.tables.test_formats import NAMES, TABLE, archive, each, names, open_document, roll_table
from tests.tables.test_formats import read as read

SHEET = "Row,Name,Travel,Spoilers\n" + each("{n},{name},half speed,hag {n}", 3)


def entries(table):
    return [*table.mundane, *(result.entry for dice in table.dice for result in dice.results)]


def for_players(tables):
    """All of a set but its notes, as text."""
    every = (entry for table in tables.tables for entry in (*entries(table), *table.weird))
    rest = [replace(entry, notes=()) for entry in every]
    return msgspec.json.encode([rest, [(t.season, t.shared) for t in tables.tables]]).decode()


def notes(tables, season=0):
    return [" ".join(map(str, entry.notes)) for entry in entries(tables.tables[season])]


HEADINGS = ["Game Master only", "Spoilers", "SL-Geheimnis", "Тайна", "Plot", "Text 🔒", "Result"]
MARKS = [
    "<!-- {} -->",
    "%%{}%%",
    "||{}||",
    ">!{}!<",
    "[spoiler]{}[/spoiler]",
    "^[{}]",
    "~~{}~~",
    "<span hidden>{}</span>",
    "<span style='display: none'><span>x</span>{}</span>",
    "<section class='secret' id='secret-a1'><p>{}</p></section>",
    "<div data-visibility='gm'>{}</div>",
    "<details><summary>More</summary>{}</details>",
    "(GM: {})",
    "[DM only: (x) {}]",
    "GM note: {}",
    "GM tip for later: {}",
    "GM note (do not read aloud): {}",
    "Secret: {}",
    "**Secret**: {}",
    "The {} (GM only)",
]
SECRET = "hag of {name}"
KEPT = [
    *(("csv", f"Row,Name,{title}\n" + each("{n},{name}," + SECRET, 3)) for title in HEADINGS),
    ("csv", "W8,SL-Geheimnis,Himmel\n" + each("{n},hag of {name} here,{name}")),
    ("csv", "W8,Himmel,Farbe,Laune,Plan\n" + each("{n},{name},rot,gut,hag of {name} here")),
    ("csv", "d8,Summer,Plot\n" + each("{n},{name},hag of {name} here")),
    ("csv", "d8,Summer plot,Summer\n" + each("{n},hag of {name} here,{name}")),
    ("csv", "Row,Name,Plot\n" + each("{n},{name}\n,," + SECRET, 3)),
    ("txt", each("{name}\tthe hag of {name} is here")),
    ("md", each("{n}. {name}\n   - GM note: " + SECRET)),
    ("md", each("{n}. {name}\n- " + SECRET)),
    ("md", each("- {name}\n\t- " + SECRET)),
    ("md", each("- {name}\n\n  " + SECRET + "\n")),
    ("md", each("{n}. {name}\n    1. " + SECRET)),
    ("md", each("{n}. {name}\n> [!warning]-\n> " + SECRET)),
    ("md", each("- {name}\n%%\n" + SECRET + "\n%%")),
    ("md", f"## Weather\n{TABLE}\n## Secrets\n|d8|What|\n|-|-|\n" + each("|{n}|" + SECRET + "|")),
    *(
        written
        for marked in ("It is so. " + mark.format(SECRET) for mark in MARKS)
        for written in [
            ("csv", "Roll,Name,Text\n" + each("{n},{name}," + marked)),
            ("md", each("{n}. {name}: " + marked)),
            ("md", "|d8|Weather|Text|\n|-|-|-|\n" + each("|{n}|{name}| " + marked + " |")),
            ("json", roll_table(name="{name}", description=f"<p>{marked}</p>")),
        ]
    ),
]


@pytest.mark.parametrize(("suffix", "text"), KEPT, ids=range(len(KEPT)))
def test_a_secret_stays_with_its_weather_and_is_the_gms_in_every_form(read, suffix, text):
    file = read(text, suffix)
    assert list(names(file).values()) == [NAMES]
    assert "hag" not in for_players(file.tables)
    assert all(f"hag of {name}" in its for name, its in zip(NAMES, notes(file.tables), strict=True))
    assert "kept in your notes" in str(file.notes[-1])
    if "It is so." in text:
        assert file.tables.tables[0].mundane[0].text == ("It is so.",)
    assert read(as_csv(file.tables), "csv").tables == file.tables
    assert read(as_toml(file.tables), "toml").tables == file.tables
    assert filled_in(as_form(file.tables), Units.IMPERIAL) == file.tables


@pytest.mark.parametrize(("suffix", "text"), KEPT, ids=range(len(KEPT)))
def test_a_secret_on_a_dice_table_stays_with_its_weather_too(read, suffix, text):
    tables = read(text, suffix, "dice").tables
    assert "hag" not in for_players(tables)
    assert all(f"hag of {name}" in its for name, its in zip(NAMES, notes(tables), strict=True))


@given(st.lists(st.tuples(st.sampled_from(MARKS), st.sampled_from([" ", "\n"])), max_size=4))
def test_no_mixture_of_marks_lets_a_secret_out(read, marks):
    marked = "Wet." + "".join(gap + mark.format("hag") + "." for mark, gap in marks)
    tables = read("Roll,Name,Text\n" + each('{n},{name},"' + marked + '"'), "csv").tables
    assert "hag" not in for_players(tables)
    assert ("hag" in notes(tables)[0]) == bool(marks)


@pytest.mark.parametrize(
    "line", ["The sun is hidden: it is dark.", "Wind < 5, rain > 2!", "50% off"]
)
def test_plain_words_are_left_for_players(read, line):
    tables = read("Roll,Name,Text\n" + each('{n},{name},"' + line + '"'), "csv").tables
    assert (tables.tables[0].mundane[0].text, notes(tables)[0]) == ((line,), "")


def test_a_comment_stays_with_the_season_of_its_cell(read):
    text = "|d8|Summer|Winter|\n|-|-|-|\n" + each("|{n}|{name}|Odd {name} %%hag%%|")
    tables = read(text, "md").tables
    assert (notes(tables, 0), notes(tables, 1)) == ([""] * 8, ["hag"] * 8)


def test_a_table_beside_the_seasons_is_a_season_only_if_the_gm_says_so(read):
    def table(title, *words):
        return f"## {title}\n" + "".join(f"{n}. {word}\n" for n, word in enumerate(words, 1))

    text = table("Sommer", "Regen", "Nebel", "Sonne") + table("Matsch", "Regen", "Nebel", "Hagel")
    text += table("Plan", "Hexe", "Oger")
    with pytest.raises(WhichTables):
        read(text, "md")
    assert list(names(read(text, "md", picks=("1", "2"), as_seasons=True))) == ["sommer", "matsch"]


def test_no_remark_makes_a_table_unreadable(read):
    text = f"[wet]\nrows = {NAMES}\n3.notes = '{'x' * 3000}'\n4.notes = true\n5.weird.notes = 'hag'"
    [table] = read(text, "toml").tables.tables
    assert table.mundane[0].notes == (Note("x" * 3000),)
    assert table.weird[2] == replace(table.mundane[2], notes=(Note("hag"),))


def xlsx(path, sheets, hidden_rows=(), hidden_column=None, comment=None):
    """The rows, the column (from 1) and the comment are on the first sheet. Others are hidden."""
    schemas = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def links(*pairs):
        said = (
            f'<Relationship Id="{to}" Type="{schemas}/{kind}" Target="{to}"/>' for kind, to in pairs
        )
        return f"<Relationships>{''.join(said)}</Relationships>"

    parts, listed = {"_rels/.rels": links(("officeDocument", "xl/workbook.xml"))}, ""
    for index, (title, text) in enumerate(sheets.items()):
        state = "hidden" if index else "visible"
        listed += f'<sheet name="{title}" state="{state}" r:id="worksheets/{index}.xml"/>'
        rows = "".join(
            f'<row r="{n}" hidden="{int(not index and n in hidden_rows)}">'
            + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in line.split(","))
            + "</row>"
            for n, line in enumerate(text.splitlines(), 1)
        )
        column = f'<cols><col min="{hidden_column}" max="{hidden_column}" hidden="1"/></cols>'
        sheet = f"{column if hidden_column else ''}<sheetData>{rows}</sheetData>"
        parts[f"xl/worksheets/{index}.xml"] = f"<worksheet>{sheet}</worksheet>"
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{schemas}"><sheets>{listed}</sheets></workbook>'
    worksheets = (("worksheet", f"worksheets/{index}.xml") for index in range(len(sheets)))
    parts["xl/_rels/workbook.xml.rels"] = links(*worksheets)
    if comment:
        parts["xl/worksheets/_rels/0.xml.rels"] = links(("comments", "../comments1.xml"))
        parts["xl/comments1.xml"] = (
            f'<comments><comment ref="{comment}"><t>hag</t></comment></comments>'
        )
    return archive(path, parts)


def test_what_a_workbook_hides_is_the_gms(tmp_path):
    sheets = {
        "Fen": "Roll,Name,Description\nhag above\n" + each("{n},{name},hag {n}") + "8,True hag",
        "Plot": "Rain,hag at home\nNothing,hag abroad",
        "Lists": "one\ntwo",
    }
    file = read_table_file(xlsx(tmp_path / "fen.xlsx", sheets, (2, 11), 3, comment="B5"))
    assert [entry.name for entry in entries(file.tables.tables[0])] == NAMES
    assert "hag" not in for_players(file.tables)
    assert [notes(file.tables)[index] for index in (0, 1, 2, 7)] == [
        "hag above Description: hag 1",
        "Description: hag 2 Plot: hag at home",
        "hag Description: hag 3",
        "True hag Description: hag 8",
    ]
    assert "'Lists' is left out" in " ".join(map(str, file.notes))
    assert entries(given_to_players(file.tables, "description").tables[0])[0].text == ("hag 1",)


@pytest.mark.parametrize("sheet", [SHEET, "d8,Name\n" + each("{n},{name}")])
def test_a_hidden_weather_is_neither_shown_nor_dropped(tmp_path, sheet):
    with pytest.raises(CompanionError, match=r"line 4 is hidden.*unhide it"):
        read_table_file(xlsx(tmp_path / "fen.xlsx", {"Fen": sheet}, hidden_rows=[4]))


def test_what_an_open_document_hides_is_the_gms(tmp_path):
    def row(line, visibility="visible", comment=""):
        cell = (
            '<table:table-cell office:value-type="string">{}<text:p>{}</text:p></table:table-cell>'
        )
        cells = "".join(cell.format(comment, text) for text in line.split(","))
        return f'<table:table-row table:visibility="{visibility}">{cells}</table:table-row>'

    first, *rest = each("{n},{name},hag {n}").splitlines()
    content = (
        '<table:table-column table:number-columns-repeated="2"/>'
        '<table:table-column table:visibility="collapse"/>'
        + row("Roll,Name,Effects")
        + row(first, comment="<office:annotation><text:p>hag said</text:p></office:annotation>")
        + row("hag below", "filter")
        + "".join(map(row, rest))
    )
    table = f'<table:table table:name="Fen">{content}</table:table>'
    tables = read_tables(open_document(tmp_path / "fen.ods", table))
    assert "hag" not in for_players(tables)
    assert notes(tables)[:2] == ["hag said hag below Effects: hag 1", "Effects: hag 2"]


XLSX_STYLES = """<styleSheet>
<numFmts><numFmt numFmtId="164" formatCode=";;;"/></numFmts>
<fonts><font><color theme="1"/></font><font><color theme="0"/></font>
<font><color rgb="FFFFFFFF"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="solid"><fgColor indexed="8"/></patternFill></fill></fills>
<cellXfs><xf/><xf fontId="1"/><xf fontId="2"/><xf fillId="1"/><xf numFmtId="164"/>
<xf fontId="1" fillId="1"/></cellXfs></styleSheet>"""


def painted(tmp_path, cell, painted_cell):
    """Makes a workbook with those styles, in which one cell is written another way."""
    sheet = "Roll,Name,Description\n" + each("{n},{name},It is {name}.")
    with ZipFile(xlsx(tmp_path / "plain.xlsx", {"Fen": sheet})) as plain:
        parts = {name: plain.read(name).decode() for name in plain.namelist()}
    link = '<Relationship Id="s" Type="relationships/styles" Target="styles.xml"/>'
    parts["xl/styles.xml"] = XLSX_STYLES
    for part, old, new in (
        ("xl/_rels/workbook.xml.rels", "<Relationships>", f"<Relationships>{link}"),
        ("xl/worksheets/0.xml", f'<c t="inlineStr"><is><t>{cell}</t></is></c>', painted_cell),
    ):
        assert old in parts[part]
        parts[part] = parts[part].replace(old, new)
    return read_table_file(archive(tmp_path / "fen.xlsx", parts)).tables


def styled(style, text):
    return f'<c t="inlineStr" s="{style}"><is><t>{text}</t></is></c>'


@pytest.mark.parametrize("style", range(1, 5))
def test_text_that_cannot_be_seen_in_a_workbook_is_the_gms(tmp_path, style):
    tables = painted(tmp_path, "It is Rain.", styled(style, "hag"))
    assert "hag" not in for_players(tables) and notes(tables)[:3] == ["", "hag", ""]
    assert "hag" not in for_players(painted(tmp_path, "Rain", styled(style, "hag")))


def test_white_words_within_a_cell_are_the_gms(tmp_path):
    runs = '<r><t>Wet.</t></r><r><rPr><color theme="0"/></rPr><t> hag</t></r>'
    tables = painted(tmp_path, "It is Rain.", f'<c t="inlineStr"><is>{runs}</is></c>')
    assert entries(tables.tables[0])[1].text == ("Wet.",) and "hag" in notes(tables)[1]


@pytest.mark.parametrize(("cell", "style"), [("It is Rain.", 5), ("Description", 1), ("2", 1)])
def test_white_on_black_and_a_white_heading_or_number_are_read_as_usual(tmp_path, cell, style):
    tables = painted(tmp_path, cell, styled(style, cell))
    assert entries(tables.tables[0])[1].text == ("It is Rain.",) and not any(notes(tables))


def test_text_that_cannot_be_seen_in_an_open_document_is_the_gms(tmp_path):
    def cell(text, style="plain"):
        keys = f'office:value-type="string" table:style-name="{style}"'
        return f"<table:table-cell {keys}><text:p>{text}</text:p></table:table-cell>"

    white = '<text:span text:style-name="white">hag</text:span>'
    said = [cell("hag", "heir"), cell(f"Wet. {white}"), cell("Dry.", "night")]
    lines = [cell("d3") + cell("Name") + cell("Text")]
    lines += (cell(n) + cell(NAMES[n]) + its for n, its in enumerate(said, 1))
    rows = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    styles = """<style:style style:name="white"><style:text-properties fo:color="#ffffff"/>
        </style:style><style:style style:name="heir" style:parent-style-name="white"/>
        <style:style style:name="night" style:parent-style-name="white">
        <style:table-cell-properties fo:background-color="#000000"/></style:style>"""
    table = f'<table:table table:name="Fen">{rows}</table:table>'
    tables = read_tables(open_document(tmp_path / "fen.ods", table, styles))
    assert [entry.text for entry in entries(tables.tables[0])] == [(), ("Wet.",), ("Dry.",)]
    assert notes(tables) == ["hag", "Wet. hag", ""]


def test_a_mark_inside_a_column_stays_the_gms_when_the_column_is_given(read):
    tables = read(SHEET.replace("half speed", "half speed (GM: hag)"), "csv").tables
    entry = given_to_players(tables, "Travel").tables[0].mundane[0]
    assert entry.effects == ("Travel: half speed",)
    assert entry.notes == (Note("GM: hag"), Note("hag 3", "Spoilers"))


@pytest.fixture
def sheet(user, tmp_path):
    path = tmp_path / "fen.csv"
    path.write_text(SHEET, "utf-8")
    user.run(f"init Vale --clock table --seed vale --row 6 --tables {path}")
    return path


def test_the_gm_sees_her_notes_and_players_never_do(user, new_user, sheet, tmp_path):
    user.run("next")
    for command in ("now", "briefing", "prep", "log --csv", "log --json", "tables show --full"):
        assert "Spoilers: hag" in " ".join(user.run(command).split()), command
    for command in ("now", "now --json", "briefing", "briefing --json", "log --csv", "forecast"):
        assert "hag" not in user.run(f"{command} --players"), command
    user.run(f"export {tmp_path}/vale")
    other = new_user()
    other.run(f"import {tmp_path}/vale")
    assert other.json("now")[0]["gm_notes"] == user.json("now")[0]["gm_notes"]
    assert other.json("next")[0]["gm_notes"][1] == "Travel: half speed"


def test_a_column_that_is_added_to_an_installed_sheet_is_the_gms(user, sheet):
    (user.folder / "tables" / "fen.csv").write_text(
        "Row,Name,Plan\n" + each("{n},{name},ogre", 3), "utf-8"
    )
    assert user.json("next")[0]["gm_notes"] == ["Plan: ogre"]
    assert "ogre" not in user.run("now --players")


def test_one_command_gives_a_column_to_players_from_the_next_check(user, sheet):
    assert "choose 'Spoilers' or 'Travel'" in user.refused("tables give fen Trvel")
    before = user.json("log")
    assert "applies to Vale (Home)" in user.run("tables give fen travel")
    assert user.json("log") == before
    user.run("next")
    assert user.json("now --players")[0]["effects"] == ["Travel: half speed"]
    assert user.json("tables check fen")[0]["gm_columns"] == ["Spoilers"]
    assert (
        (user.folder / "tables" / "fen.csv")
        .read_text("utf-8-sig")
        .startswith(SHEET + "Keep this line")
    )


@pytest.mark.parametrize("for_all", [False, True])
@pytest.mark.parametrize("edit", ["give fen Travel", "add {} --replace"])
def test_an_edit_changes_other_campaigns_only_when_told_to(user, sheet, edit, for_all):
    user.run("init Isles --clock table --tables fen")
    sheet.write_text(SHEET.replace("Travel", "Effects"), "utf-8")
    said = user.run(f"--campaign Isles tables {edit.format(sheet)} {'--all-campaigns' * for_all}")
    assert ("Vale (Home)" in said) == for_all
    assert user.json("--campaign Isles next")[0]["effects"]
    assert bool(user.json("--campaign Vale next")[0]["effects"]) == for_all


def test_a_second_replacement_reaches_the_campaigns_own_copy(user, sheet):
    user.run("init Isles --clock table --tables fen")
    for speed in ("slow", "fast"):
        sheet.write_text(SHEET.replace("half speed", speed), "utf-8")
        user.run(f"--campaign Isles tables add {sheet} --replace")
        assert f"Travel: {speed}" in user.json("--campaign Isles next")[0]["gm_notes"]
    assert "Travel: half speed" in user.json("--campaign Vale next")[0]["gm_notes"]


def test_a_new_set_cannot_take_a_bundled_one_from_another_campaign(user):
    user.run("init Vale --clock table")
    user.run("init Isles --clock table")
    assert "weather of Vale" in user.refused("--campaign Isles tables new temperate --from sea")


@pytest.mark.parametrize("said", ["“It rains.”", '"Rain."', "White (knee deep)", "Cold…"])
@pytest.mark.parametrize(
    "label",
    [
        *("Secret:", "Hidden danger:", "Keeper’s note:", "Keeper hint -", "Note for Keeper:"),
        *("GMs only:", "GM note—", "GM：", "Nur für SL:", "For my eyes only:"),
        *("Not for players:", "Don't tell the players:", "Behind the screen:"),
    ],
)
def test_a_label_is_known_after_any_end_of_a_sentence(said, label):
    assert without_secrets(f"{said} {label} a hag") == (said, [f"{label} a hag"])


@pytest.mark.parametrize(
    "text",
    [
        "Grey Keeper note: a hag",
        "Grey GM: a hag",
        "Grey\nGM Note\nA hag",
        *(f"Grey\nA hag ({flag})." for flag in ("GM eyes only", "Keeper only", "nur SL")),
    ],
)
def test_other_ways_to_set_a_secret_apart(text):
    shown, [kept] = without_secrets(text)
    assert shown == "Grey" and "hag" in kept


@pytest.mark.parametrize(
    "text",
    [
        "The sun is hidden: it is dark",
        "Hidden paths appear: follow them",
        "Slick ice: take care",
        "Keeper's Gale: the lighthouse groans",
        "Sun Hidden: dim light",
        "Storm Keeper: it broods",
        "Rain: The GM rolls a d6: on a 1 lightning strikes",
    ],
)
def test_a_sentence_with_a_colon_is_no_label(text):
    assert without_secrets(text) == (text, [])


@pytest.mark.parametrize(
    ("title", "is_public"),
    [
        ("Effects", True),
        ("Weather rules", True),
        ("What the weather does", True),
        ("Not for players", False),
        ("Effects: do not read out", False),
        ("Behind the screen", False),
        ("Mine", False),
        ("Nur für mich", False),
    ],
)
def test_a_table_of_effects_is_for_players_only_under_a_known_title(read, title, is_public):
    effects = "|Weather|Effect|\n|-|-|\n" + each("|{name}|hag of {name}|")
    tables = read(f"# Fen\n{TABLE}\n## {title}\n{effects}", "md").tables
    assert ("hag" in for_players(tables)) == is_public
    assert all("hag" in its for its in notes(tables)) != is_public


@pytest.mark.parametrize(
    "above",
    [
        "> [!secret]\n",
        "> [!gm]- Mine\n",
        "The next table is for the GM only:\n\n",
        "## Effects\n\nThese are mine. Do not show the players.\n\n",
    ],
)
def test_a_table_of_effects_is_the_gms_if_the_words_above_it_say_so(read, above):
    effects = "|Weather|Effect|\n|-|-|\n" + each("|{name}|hag of {name}|")
    quoted = "".join(f"> {line}\n" for line in effects.splitlines())
    tables = read(f"# Fen\n{TABLE}\n{above}{quoted if '>' in above else effects}", "md").tables
    assert "hag" not in for_players(tables)
    assert all("hag" in its for its in notes(tables))


def test_the_preview_has_every_column_that_players_see(user):
    columns = ["Wind", "Visibility", "Precipitation", "After", "Dusk", "Weird", "Weird text"]
    columns += "Text 1", "Text 2"
    cells = [f"cell{number}" for number in range(len(columns))]
    header = ",".join(["Row", "Name", *columns, "Plot"])
    path = user.write("fen.csv", f"{header}\n" + each(f"{{n}},{{name}},{','.join(cells)},hag", 3))
    shown = user.run(f"tables check {path}").lower()
    assert [cell for cell in cells if cell not in shown] == []
    assert "hag" not in shown
