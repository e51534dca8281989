"""What a GM has said about her sheet goes wherever the sheet goes."""

import csv
import io

import pytest

SHEET = "d4,Weather,Effect\n1,Fog,Ambush\n2-3,Cloud,Ambush\n4,Sun,Ambush\n"


@pytest.fixture
def fen(user, tmp_path):
    (path := tmp_path / "fen.csv").write_text(SHEET, "utf-8")
    user.run(f"init Vale --clock table --tables {path}")
    user.run("tables correct fen --keep effects")
    return user.folder / "tables" / "fen.csv"


def understood(user, name="fen"):
    return user.json(f"tables check {name}")[0]["understood"]


def players_read(user):
    user.run("advance 2d")
    return user.attempt("now --players").stdout


def resaved(text, order=list, **dialect):
    """As a spreadsheet saves it, with every line as wide as the widest."""
    head, *lines = csv.reader(io.StringIO(text))
    sheet = io.StringIO()
    csv.writer(sheet, **dialect).writerows((x + [""] * 2)[:3] for x in [head, *order(lines)])
    return sheet.getvalue()


@pytest.mark.parametrize(
    ("saved", "encoding"),
    [
        (str, "utf-8"),
        (lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"), "utf-8"),
        (lambda text: resaved(text, delimiter=";"), "cp1252"),
        (lambda text: resaved(text, delimiter="\t", quoting=csv.QUOTE_ALL), "utf-16"),
        (lambda text: resaved(text, lambda lines: [lines[-1], *lines[:-1]]), "utf-8-sig"),
    ],
)
def test_a_copy_is_read_as_the_sheet_is(user, fen, tmp_path, saved, encoding):
    data = saved(fen.read_text("utf-8-sig")).encode(encoding)
    fen.with_name("bog.csv").write_bytes(data)
    (tmp_path / "mire.csv").write_bytes(data)
    user.run(f"tables add {tmp_path}/mire.csv")
    assert understood(user, "bog") == understood(user, "mire") == understood(user)
    user.run("init Dale --clock table --tables bog")
    assert "Ambush" not in players_read(user) and "Ambush" in user.run("now")
    user.run("tables correct bog --weird fog")
    assert fen.with_name("bog.csv").read_text("utf-8-sig").count("Keep") == 1
    assert "Ambush" not in players_read(user)


def test_an_edit_in_place_is_kept_back_too(user, fen):
    fen.write_bytes(fen.read_bytes().replace(b"Ambush", b"Bandits"))
    assert "Bandits" not in players_read(user) and "Bandits" in user.run("now")


@pytest.mark.parametrize(
    ("spoilt", "complaint"),
    [(lambda text: SHEET, "has lost the line"), (lambda text: text[:-9], "is damaged")],
)
def test_without_that_line_the_last_good_copy_serves(user, fen, spoilt, complaint):
    fen.write_text(spoilt(fen.read_text("utf-8-sig")), "utf-8")
    assert complaint in user.attempt("advance 2d").stderr
    shown = user.attempt("now --players")
    assert shown.exit_code == 0 and "Ambush" not in shown.stdout
    assert complaint in user.refused("tables correct fen --weird fog")


def test_a_replacement_on_her_order_needs_no_line(user, fen, tmp_path):
    names = ["Hail", "Storm", "Rain", "Cloud", "Haze", "Fair", "Sun", "Heat"]
    (tmp_path / "fen.csv").write_text("\n".join(names), "utf-8")
    assert "are undone" in user.attempt(f"tables add {tmp_path}/fen.csv --replace").stderr
    assert "Keep this line" not in fen.read_text("utf-8")
    assert user.attempt("advance 2d").stderr == ""
    assert user.json("now")[0]["weather"] in names


@pytest.mark.parametrize("order", ["add {}", "add {} --replace"])
def test_the_line_is_missed_before_any_campaign_has_read_the_sheet(user, tmp_path, order):
    ladder = "Row,Weather,Effect\n" + "".join(f"{row},Sky {row},Ambush\n" for row in range(3, 11))
    (path := tmp_path / "bog.csv").write_text(ladder, "utf-8")
    user.run(f"tables {order.format(path)}")
    user.run("tables correct bog --keep effects")
    (user.folder / "tables" / "bog.csv").write_text(ladder, "utf-8")
    for command in "init Vale --tables bog", "tables new mire --from bog", "tables show bog":
        assert "has lost the line" in user.refused(command)


def test_a_dice_sheet_does_not_turn_into_a_ladder_unnoticed(user, tmp_path):
    (path := tmp_path / "fen.csv").write_text(SHEET, "utf-8")
    user.run(f"tables add {path}")
    (installed := user.folder / "tables" / "fen.csv").write_text(SHEET, "utf-8")
    assert "has lost the line" in user.refused("tables check fen")
    user.run(f"tables add {installed} --replace")
    assert understood(user)[0]["tables"][0]["dice"] == "d4"


NOTE = "|d4|Weather|Effect|\n|-|-|-|\n|1|Fog|Ambush|\n|2-4|Sun|Ambush|\n"


@pytest.mark.parametrize(("file", "text"), [("fen.csv", SHEET), ("fen.md", NOTE)])
def test_what_was_kept_back_stays_so_when_the_file_is_added_again(user, tmp_path, file, text):
    (path := tmp_path / file).write_text(text, "utf-8")
    user.run(f"init Vale --clock table --tables {path}")
    user.run("tables correct fen --keep effects")
    path.write_text(text.replace("Ambush", "Bandits"), "utf-8")
    assert "'Effects' is kept in your notes" in user.run(f"tables add {path} --replace")
    assert "Bandits" not in players_read(user) and "Bandits" in user.run("now")
    user.run("tables give fen Effects")
    user.run(f"tables add {path} --replace")
    assert "Bandits" in players_read(user)


def test_shared_lines_that_are_kept_back_go_into_the_notes(user, tmp_path):
    (path := tmp_path / "fen.toml").write_text(
        f"rows = {list('ABCDEFGH')}\n[3-10]\ntext = 'Eels stir.'", "utf-8"
    )
    user.run(f"init Vale --clock table --tables {path}")
    user.run("config set weird off")
    user.run("tables correct fen --keep text")
    assert "Eels" not in players_read(user) and "Eels stir." in user.run("now")
