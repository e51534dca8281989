"""Notes and sheets become dice tables at their author's odds, and the GM says which they are."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import CompanionError
from companion.tables.advice import warnings
from companion.tables.dice_checks import rolled_together
from companion.tables.reading.candidates import WhichTables
from companion.tables.reading.choices import ReadingChoices
from companion.tables.reading.file import read_table_file
from companion.tables.starter import as_toml
from companion.units import Units


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")

    def read(text, *picks, suffix="md", **choices):
        path = folder / f"fen.{suffix}"
        path.write_bytes(text.encode())
        file = read_table_file(path, choices=ReadingChoices(picks, **choices))
        # A note is installed as TOML, which has to say the same.
        (folder / "fen.toml").write_text(as_toml(file.tables), "utf-8")
        assert read_table_file(folder / "fen.toml").tables == file.tables
        return file

    return read


def table(*rows):
    """Writes a Markdown table from rows whose cells have commas between them."""
    head, *body = (f"| {row.replace(',', ' | ')} |\n" for row in rows)
    return f"\n{head}{'|-' * head.count(' | ')}|-|\n{''.join(body)}\n"


def odds(season, place=0):
    """Counts a table's results over every throw of its dice, through its sub-tables."""
    dice, found = season.dice[place], Counter()
    for total, ways in dice.formula.ways.items():
        [result] = (each for each in dice.results if each.first <= total <= each.last)
        below = {result.entry.name: 1} if result.then is None else odds(season, result.then)
        for name, share in below.items():
            found[name] += share * Fraction(ways, dice.formula.throws)
    return dict(found)


def out_of(whole, **ways):
    return {name: Fraction(count, whole) for name, count in ways.items()}


def by_season(file):
    return {
        each.season: [odds(each, n) for n in rolled_together(each.dice)]
        for each in file.tables.tables
    }


QUARTER = out_of(4, Fog=1, Sun=3)
FOG = table("d4,Weather", "1,Fog", "2-4,Sun")
SNOW = table("d4,Weather", "1-3,Snow", "4,Sun")
SNOWY = out_of(4, Snow=3, Sun=1)
LOOT = table("d6,Find", "1-3,Gold", "4-6,Gem")


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (FOG, QUARTER),
        (table("k4,Počasí", "1,Fog", "2–4,Sun"), QUARTER),
        (table("Weather,W4", "Fog,1", "Sun,2-4"), QUARTER),
        (table("Roll,Weather", "2-4,Fog", "5-12,Sun"), out_of(36, Fog=6, Sun=30)),
        (table("d100,Weather", "01-25,Fog", "26-00,Sun"), QUARTER),
        (table("d100,Weather", "00-24,Fog", "25-99,Sun"), QUARTER),
        (table("d10,Weather", "1-8,Fog", "9-0,Sun"), out_of(10, Fog=8, Sun=2)),
        (table("d20,Weather", "5 or less,Fog", "6+,Sun"), QUARTER),
        (table("2d6,Weather", "2/12,Fog", "3-11,Sun"), out_of(36, Fog=2, Sun=34)),
        (table("d4+2,Weather", "3,Fog", "4-6,Sun"), QUARTER),
        (table("Weather,Chance", "Fog,25%", "Sun,75%", "Total,100%"), QUARTER),
        (table("Weather,Throw (d4+d6)", "Fog,2", "Sun,3-10"), out_of(24, Fog=1, Sun=23)),
        (table("Weather,Weight", "Fog,1", "Sun,3"), QUARTER),
        (table("d4,Weather,d4,Weather", "1,Fog,3,Sun", "2,Sun,4,Sun"), QUARTER),
        (table("d4,1,2,3,4", "Weather,Fog,Sun,Sun,Sun"), QUARTER),
        ("Add a d4 to a d6.\n" + table("Roll,Sky", "2,Fog", "3-10,Sun"), out_of(24, Fog=1, Sun=23)),
        ("Roll 2d2:\n\n- Fog\n- Sun\n- Sun\n", QUARTER),
        ("- Fog\n- Sun\n- Sun\n- Sun\n", QUARTER),
        (FOG + "Remember:\n- Mules need an extra ration in the heat.\n- Wells sink.", QUARTER),
        (table("d2,Weather", "1,Sun", "2,1-2 Fog; 3-4 Sun"), QUARTER),
        (
            table("d2,Weather", "1,Sun", "2,See the Murk table") + "## Murk (d2)\n1. Fog\n2. Sun\n",
            QUARTER,
        ),
    ],
)
def test_a_table_keeps_its_authors_odds(read, text, right):
    assert by_season(read(text)) == {"all year": [right]}
    assert by_season(read("\ufeff" + text.replace("\n", "\r\n"))) == {"all year": [right]}


@given(st.lists(st.integers(1, 30), min_size=2, max_size=30), st.sampled_from(["md", "csv"]))
def test_any_ranges_come_as_often_as_they_are_wide(read, widths, suffix):
    ends = [sum(widths[:count]) for count in range(len(widths) + 1)]
    rows = [f"{ends[n] + 1} to {ends[n + 1]},Sky{n}" for n in range(len(widths))]
    rows.insert(0, "Roll,Weather")
    file = read(table(*rows) if suffix == "md" else "\n".join(rows), suffix=suffix)
    right = {f"Sky{n}": Fraction(width, ends[-1]) for n, width in enumerate(widths)}
    assert by_season(file) == {"all year": [right]}


@pytest.mark.parametrize(
    ("suffix", "text", "seasons"),
    [
        ("md", f"## Summer{FOG}## Winter{SNOW}", ("summer", "winter")),
        ("md", f"## Kesä{FOG}## Talvi{SNOW}", ("kesä", "talvi")),
        ("md", table("k4,Léto,Zima", "1,Fog,Snow", "2-3,Sun,Snow", "4,Sun,Sun"), ("léto", "zima")),
        (
            "md",
            table(
                "d4,Weather,Summer,Winter", "1,Bad,Fog,Snow", "2-3,Fair,Sun,Snow", "4,Good,Sun,Sun"
            ),
            (),
        ),
        ("md", table("Weather,Summer,Winter", "Snow,-,1-3", "Fog,1,-", "Sun,2-4,4"), ()),
        ("md", table("Weather,Summer,Winter", "Snow,0%,75%", "Fog,25%,-", "Sun,75%,25%"), ()),
        ("csv", "Summer\nd4,Sky\n1,Fog\n2-4,Sun\nWinter\nd4,Sky\n1-3,Snow\n4,Sun", ()),
        ("csv", "Summer,,,Winter\nd4,Sky,,d4,Sky\n1,Fog,,1-3,Snow\n2-4,Sun,,4,Sun", ()),
        ("csv", "Season,d4,Sky\nSummer,1,Fog\n,2-4,Sun\nWinter,1-3,Snow\n,4,Sun\nTotal,8", ()),
    ],
)
def test_seasons_are_headings_columns_or_lines(read, suffix, text, seasons):
    warm, cold = seasons or ("summer", "winter")
    assert by_season(read(text, suffix=suffix)) == {warm: [QUARTER], cold: [SNOWY]}


def test_a_shared_column_serves_both_of_its_seasons(read):
    file = read(table("d4,Spring & Fall,Winter", "1,Fog,Snow", "2-3,Sun,Snow", "4,Sun,Sun"))
    assert by_season(file) == {"spring": [QUARTER], "fall": [QUARTER], "winter": [SNOWY]}


WIND = table("d2,Wind", "1,Calm", "2,Gale")
WINDY = out_of(2, Calm=1, Gale=1)


def test_the_parts_of_a_day_are_rolled_together(read):
    falling = SNOW.replace("Weather", "Precipitation")
    assert by_season(read(WIND + falling)) == {"all year": [WINDY, SNOWY]}


def test_a_table_under_no_season_joins_each(read):
    file = read(f"## Summer{FOG}## Winter{SNOW}## Wind{WIND}", "1", "2", "3")
    assert by_season(file) == {"summer": [QUARTER, WINDY], "winter": [SNOWY, WINDY]}


def test_columns_on_one_die_are_thrown_for_apart_unless_the_gm_says(read):
    text = table("d2,Wind,Precipitation", "1,Calm,Snow", "2,Gale,Rain")
    assert by_season(read(text)) == {"all year": [WINDY, out_of(2, Snow=1, Rain=1)]}
    [[across]] = by_season(read(text, one_throw=True)).values()
    assert list(across) == ["Calm, Snow", "Gale, Rain"]


NOTE = f"# Fen\n## Summer\n### Sky{FOG}### Loot{LOOT}## Winter\n### Sky{SNOW}## GM notes{LOOT}"


def test_the_gm_is_asked_which_tables_are_the_weather(read):
    with pytest.raises(WhichTables) as asked:
        read(NOTE)
    assert asked.value.details == (
        "1. Summer › Sky: Fog · Sun",
        "2. Summer › Loot: Gold · Gem",
        "3. Winter › Sky: Snow · Sun",
        "4. GM notes: Gold · Gem",
    )
    with pytest.raises(WhichTables, match="none of its tables is '5'"):
        read(NOTE, "5")


@pytest.mark.parametrize("picks", [["SKY"], ["3", "1"], ["summer sky", "3", "winter"]])
def test_picks_take_every_match_and_the_rest_is_named(read, picks):
    file = read(NOTE, *picks)
    assert by_season(file) == {"summer": [QUARTER], "winter": [SNOWY]}
    assert [each.number for each in file.left_out] == [2, 4]
    assert "2 'Summer › Loot'" in " ".join(map(str, file.notes))


def test_a_column_for_each_climate_is_a_choice_and_the_others_reach_nobody(read):
    text = table("d4,Coast,Peaks", "1,Fog,Snow", "2-3,Sun,Snow", "4,Sun,Sun")
    with pytest.raises(WhichTables):
        read(text)
    assert by_season(read(text, "peaks")) == {"all year": [SNOWY]}
    assert "Snow" not in as_toml(read(text, "1").tables)


def test_a_table_on_another_subject_is_no_sub_table(read):
    text = f"## Weather{FOG}## Encounters\n### Fog{LOOT}"
    assert by_season(read(text, "weather")) == {"all year": [QUARTER]}


def test_a_loop_of_tables_is_refused_by_name(read):
    text = "## Hill\n1. Sun\n2. Dale\n## Dale\n1. Fog\n2. Hill\n"
    with pytest.raises(CompanionError, match=r"for ever: (Hill → Dale|Dale → Hill)"):
        read(text)


def test_effects_apart_reach_players_only_under_a_heading_that_we_know(read):
    text = FOG + table("Weather,Effect,Plan", "Fog,Lost,hag", "Sun,Thirst,ogre")
    fog = read(text + "- Fog: a wisp\n- Sun: a mirage").tables.tables[0].dice[0].results[0].entry
    assert fog.effects == ("Lost",)
    assert {note.text for note in fog.notes} == {"hag", "a wisp"}


def test_a_column_of_temperatures_may_hold_changes(read):
    text = table("d3,Weather,Temperature", "1,Fog,1d6 °C colder", "2,Rain,-2", "3,Sun,+5")
    shifts = [each.shift for each in read(text).tables.tables[0].dice[0].results]
    assert [(str(each.formula).strip("+"), each.celsius) for each in shifts] == [
        ("d6", -1),
        ("2", -1),
        ("5", 1),
    ]


def test_results_that_only_a_modifier_reaches_are_named(read):
    file = read(table("d4,Weather", "-1 or less,Snow", "0-1,Fog", "2-4,Sun", "5+,Heat"))
    assert by_season(file) == {"all year": [QUARTER]}
    snow, heat = map(str, warnings(file.tables, Units.METRIC))
    assert "-1: d4 never shows this" in snow
    assert "5: d4 never shows this" in heat


def test_a_header_alone_is_refused(read):
    with pytest.raises(CompanionError, match="no weather in it"):
        read("d20,Weather\n", suffix="csv")


def goes_to(file):
    """Gives where each total leads from each weather."""
    [dice] = file.tables.tables[0].dice
    names = [result.entry.name for result in dice.results]
    return {
        name: [names[dice.step_from(place, total)] for total in dice.formula.ways]
        for place, name in enumerate(names)
    }


@pytest.mark.parametrize(
    "text",
    [
        table("Yesterday,Fog,Sun", "Fog,1-2,3-4", "Sun,1,2-4"),
        table("d4,After fog,After sun", "1,Fog,Fog", "2,No change,Sun", "3-4,Sun,Sun"),
        table("Today,d4,Tomorrow", "Fog,1-2,Fog", ",3-4,Sun", "Sun,1,Fog", ",2-4,Sun"),
        table("Last,1,2,3,4", "Fog,Fog,Fog,Sun,Sun", "Sun,Fog,Sun,Sun,Sun"),
        "## If it was fog" + table("d4,Next", "1-2,Fog", "3-4,Sun") + "## If it was sun" + FOG,
    ],
)
def test_a_table_may_depend_on_the_last_weather(read, text):
    right = {"Fog": ["Fog", "Fog", "Sun", "Sun"], "Sun": ["Fog", "Sun", "Sun", "Sun"]}
    assert goes_to(read(text)) == right


@pytest.mark.parametrize(
    "moves",
    [
        ("-1", "0", "+2"),
        ("Up one row", "Stay", "Down two"),
        ("One step worse", "No change", "Two steps better"),
    ],
)
def test_a_ladder_may_have_any_length(read, moves):
    rungs = "".join(
        f"{n}. {name}\n" for n, name in enumerate(["Storm", "Rain", "Haze", "Sun", "Heat"], 1)
    )
    text = rungs + table("d3,Change", *(f"{n},{move}" for n, move in enumerate(moves, 1)))
    assert goes_to(read(text))["Rain"] == ["Storm", "Rain", "Sun"]


CELLS = [f"Sky{n}" for n in range(1, 20)]


def test_a_flower_is_numbered_from_the_bottom(read):
    points = ("North", "up and right", "SE", "↓", "south-west", "NW")
    text = "".join(f"{n}. {name}\n" for n, name in enumerate(CELLS, 1))
    text += table("d6,Direction", *(f"{n},{point}" for n, point in enumerate(points, 1)))
    assert goes_to(read(text))["Sky1"] == ["Sky5", "Sky3", "Sky1", "Sky1", "Sky1", "Sky2"]
    assert goes_to(read(text + "At the rim, wrap round."))["Sky1"][3] == "Sky19"


def test_a_flower_may_be_drawn_in_rows(read):
    rows = [CELLS[:3], CELLS[3:7], CELLS[7:12], CELLS[12:16], CELLS[16:]]
    text = "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"
    text += "".join(
        f"{n}. {point}\n" for n, point in enumerate(["NE", "E", "SE", "SW", "W", "NW"], 1)
    )
    assert goes_to(read(text))["Sky10"] == ["Sky6", "Sky11", "Sky15", "Sky14", "Sky9", "Sky5"]


SHEET = "d4,Weather,Effect,Travel\n1,Fog,Lost,slow\n2-3,Cloud,,\n4,Sun,,\n"


@pytest.fixture
def fen(user, tmp_path):
    (path := tmp_path / "fen.csv").write_text(SHEET, "utf-8")
    said = user.attempt(f"init Vale --clock table --tables {path}").stderr
    assert "Fog 25% · Cloud 50% · Sun 25%" in said
    return user.folder / "tables" / "fen.csv"


def understood(user, name="fen"):
    return user.json(f"tables check {name}")[0]["understood"]


def test_the_commands_ask_and_take_picks(user, tmp_path):
    (path := tmp_path / "fen.md").write_text(NOTE, "utf-8")
    for command in (f"tables add {path}", f"init Vale --clock table --tables {path}"):
        assert "\n  2. Summer › Loot: Gold · Gem\n" in user.attempt(command).stderr
    assert not (user.folder / "tables" / "fen.toml").exists()
    user.run(f"init Vale --clock table --tables {path} --pick sky")
    assert [each["season"] for each in understood(user)] == ["summer", "winter"]


def test_several_files_make_one_set(user, tmp_path):
    (tmp_path / "fen.csv").write_text("d2,Weather\n1,Sun\n2,Murk", "utf-8")
    (tmp_path / "murk.csv").write_text("d2,Name\n1,Fog\n2,Smoke", "utf-8")
    user.run(f"tables add {tmp_path}/fen.csv {tmp_path}/murk.csv")
    assert [each["kind"] for each in understood(user)[0]["tables"]] == ["dice", "sub-table"]


def test_corrections_leave_the_sheet_as_it_is_and_travel_with_it(user, new_user, fen, tmp_path):
    user.run("tables correct fen --dice d6 --roll Sun=3-6 --hot first --weird fog")
    user.run("tables correct fen --keep effects --seasons wet,winter --usual arctic")
    user.run("tables give fen travel")
    assert fen.read_text("utf-8-sig").splitlines()[:-1] == SHEET.splitlines()
    [season] = right = understood(user)
    [dice] = season["tables"]
    assert (season["season"], season["covers"], dice["hottest"]) == ("wet", ["winter"], "Fog")
    assert [round(6 * each["chance"]) for each in dice["results"]] == [1, 1, 4]
    assert dice["results"][0]["seen"] == ["Travel: slow"] and dice["results"][0]["weird"]

    user.run("next")
    user.run(f"export {tmp_path}/vale")
    other = new_user()
    other.run(f"import {tmp_path}/vale")
    assert understood(other) == right

    backup = user.json("backup")["file"]
    fen.write_text(SHEET, "utf-8")
    user.run(f"backup --restore {backup} --yes")
    assert understood(user) == right

    fen.unlink()
    user.run("tables recover fen")
    assert understood(user) == right


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--dice d6", "can show 5"),
        ("--dice many", "as dice"),
        ("--roll Hail=1", "No result is called 'Hail'"),
        ("--roll Fog=9", "from 1 to 4"),
        ("--season mud --hot last", "no season 'mud'"),
        ("--table loot --hot last", "'loot'"),
        ("--usual moon", "not a bundled land"),
    ],
)
def test_a_correction_that_cannot_be_made_changes_nothing(user, fen, options, complaint):
    before = understood(user)
    assert complaint in user.refused(f"tables correct fen {options}")
    assert understood(user) == before


def test_a_sheet_that_was_installed_before_stays_a_ladder(user, tmp_path):
    user.write("tables/old.csv", SHEET)
    (tmp_path / "new.csv").write_text(SHEET, "utf-8")
    user.run(f"tables add {tmp_path}/new.csv --as ladder")
    user.run("tables give old travel")
    for name in ("old", "new"):
        rows = user.json(f"tables show {name}")["tables"][0]["mundane"]
        assert [row["name"] for row in rows] == ["Fog"] * 2 + ["Cloud"] * 4 + ["Sun"] * 2


@pytest.mark.parametrize(
    ("heading", "falling"),
    [("Niederschlag", "starker Schnee"), ("Precipitación", "nieve"), ("ОСАДКИ", "снег")],
)
def test_a_column_of_what_falls_is_known_in_other_languages(read, heading, falling):
    rows = "".join(f"{row},W{row},{falling}\n" for row in range(3, 11))
    [table] = read(f"Row,Weather,{heading}\n{rows}", suffix="csv").tables.tables
    assert {(entry.precipitation.lower(), entry.notes) for entry in table.mundane} == {
        (falling.lower(), ())
    }


def test_snow_tells_that_a_dice_table_is_in_fahrenheit(user):
    user.run("init Fen --clock table")
    user.run("config set units imperial")
    path = user.write("cold.csv", "d4,Weather,Temperature\n1-2,Snow,23-32\n3-4,Cloudy,32-41\n")
    [season] = user.json(f"tables check {path}")[0]["understood"]
    assert [each["temperature"] for each in season["tables"][0]["results"]] == [[-5, 0], [0, 5]]


@pytest.mark.parametrize("totals", ["2 or less:", "≤2", "2."])
def test_a_list_may_give_totals_as_a_table_does(user, totals):
    path = user.write("list.txt", f"{totals} Blizzard\n3, 4 Fog\n5-11 Sun\n12 or more Thaw\n")
    [season] = user.json(f"tables check {path}")[0]["understood"]
    ways = {each["name"]: round(36 * each["chance"]) for each in season["tables"][0]["results"]}
    assert ways == {"Blizzard": 1, "Fog": 5, "Sun": 29, "Thaw": 1}


def test_a_large_number_in_a_list_is_no_total(user):
    path = user.write("list.txt", "Fog\nRain\n1,000 frogs fall\nSun\n")
    [season] = user.json(f"tables check {path}")[0]["understood"]
    assert len(season["tables"][0]["results"]) == 4


@pytest.mark.parametrize("where", ["", "--hemisphere south"])
@pytest.mark.parametrize(
    "seasons",
    [
        ["Mar-May", "June to August", "Sep-Nov", "Dec-Feb"],
        ["Mud (Mar-May)", "1 Jun - 31 Aug", "Sep, Oct, Nov", "Jan, Feb, Dec"],
    ],
)
def test_tables_that_are_named_by_months_play_in_those_months(user, seasons, where):
    rows = zip(seasons, ["Rain", "Sun", "Fog", "Snow"], strict=True)
    sheet = "".join(f'"{season}",{n},{weather}\n' for season, weather in rows for n in (1, 2))
    path = user.write("year.csv", f"Season,d2,Weather\n{sheet}")
    user.run(f"init Fen --clock table --date '28 February 2021' --tables {path} {where}")
    user.run("advance '1 December 2021'")
    met = {check["date"]: check["weather"] for check in user.json("log")}
    dates = "28 February", "1 March", "31 May", "1 June", "1 September", "1 December"
    assert [met[f"{date} 2021"] for date in dates] == ["Snow", "Rain", "Rain", "Sun", "Fog", "Snow"]
    assert (user.json("now")[0]["sunset"] > "19:00") == bool(where)


def test_tables_under_the_names_of_months_are_seasons(user):
    table = "|d2|Weather|\n|-|-|\n|1|Fog|\n|2|Sun|\n"
    path = user.write("year.md", f"## January\n{table}\n## February to December weather\n{table}")
    assert user.json(f"tables check {path}")[0]["seasons"] == ["january", "february-december"]
