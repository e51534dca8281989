import hashlib
import json
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.model.campaign import Campaign
from companion.portability import transfer as use_case
from companion.store import transfer
from tests.fake_meteo import FakeMeteo
from tests.platforms import is_private
from tests.sqlite import dump

FEN = """
rows = ["Flood", "Rain", "Mizzle", "Reek", "Cloud", "Watery Sun", "Breeze", "Clear"]
weird = ["Eel Rain", "Black Tide", "Lights", "Whispers", "Heron", "Two Suns", "Reeds", "Mirror"]
"""
FORMAT_1 = Path(__file__).with_name("format-1.jsonl")


def contents(user):
    """Every row and every file of the user's own."""
    return dump(user.home.database), {p: p.read_bytes() for p in user.folder.glob("*/*.*")}


def sealed(lines):
    """An export with a right checksum, whatever the lines say."""
    text = "".join(f"{line}\n" for line in lines)
    return text + json.dumps({"sha256": hashlib.sha256(text.encode()).hexdigest()})


def fenlander(new_user):
    user = new_user()
    user.write("tables/fen.toml", FEN)
    user.run("calendar new Marsh")
    user.run("init Fen --clock table --tables fen --calendar marsh --seed reeds")
    user.run("override set --modifier 2 --note 'Dragón ☀'")
    user.run("advance 1d --period dusk")
    user.run("pin 9 --weird")
    user.run("pin 3 --date tomorrow --period dusk")
    return user


@pytest.fixture(scope="module")
def exported(new_user):
    user = fenlander(new_user)
    return Path(user.json(f"export {user.folder}")["file"])


def test_a_campaign_goes_on_after_a_move_as_it_would_have_at_home(new_user, tmp_path):
    home, away = new_user(), new_user()
    meteo = home.network = away.network = FakeMeteo(home)
    meteo.records_from = home.time.date().replace(year=2009)
    home.run("init March --place Sydney --seed s")
    home.run("region add Peaks --tables mountain")
    home.run("config set two_steps yes")
    home.wait(days=5)
    for line in ("override set --weird", "pin 4 --date tomorrow", "reroll", "next"):
        home.run(line)
    away.time = home.time
    away.run("init Other")  # so that the id differs

    home.run(f"export {tmp_path}/first")
    assert away.json(f"import {tmp_path}/first")["current"] is False
    away.run("campaign use March")
    away.run(f"export {tmp_path}/second")

    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    for user in (home, away):
        user.run("undo")
        user.wait(days=4)
    assert away.json("log") == home.json("log")
    assert away.json("explain") == home.json("explain")


def test_tables_and_calendar_travel_with_it(user, exported):
    moved = user.json(f"import {exported}")
    assert (moved["campaign"], moved["checks"], moved["current"]) == ("Fen", 7, True)
    assert (user.folder / "tables/fen.toml").read_text("utf-8") == FEN
    assert (user.folder / "calendars/marsh.toml").exists()
    assert user.json("log")[-1]["weather"] == "Reeds"


def test_different_files_of_the_same_name_stay_and_the_weather_is_unchanged(new_user, exported):
    user, original = new_user(), fenlander(new_user)
    mine = user.write("tables/fen.toml", FEN.replace("Rain", "Sleet"))
    user.write("calendars/marsh.toml", "not even a calendar")

    assert "this campaign's is fen-2" in user.run(f"import {exported}")
    assert "Sleet" in mine.read_text("utf-8")
    assert user.json("clock")["date"] == original.json("clock")["date"]
    # A steady roll keeps the weird twin, which a change of table would clear.
    for line in ("next --roll 1", "undo", "undo", "undo", "advance 9d"):
        assert user.json(line) == original.json(line)

    user.run(f"import {exported} --name Again")
    assert sorted(path.name for path in mine.parent.iterdir()) == ["fen-2.toml", "fen.toml"]


def test_own_tables_never_replace_the_bundled_ones_of_other_campaigns(new_user, tmp_path):
    sender, user = new_user(), new_user()
    sender.write("tables/temperate.toml", FEN)
    sender.run("init Fen")
    sender.run(f"export {tmp_path}/fen")
    user.run(f"import {tmp_path}/fen")
    assert [path.name for path in user.folder.glob("tables/*")] == ["temperate-2.toml"]


def test_bundled_tables_of_another_release_give_way_to_this_ones(new_user, tmp_path):
    sender, user = new_user(), new_user()
    sender.run("init Fen")
    sender.run(f"export {tmp_path}/fen")
    lines = (tmp_path / "fen").read_text("utf-8").replace('"text":"', '"text":"# older\\n', 1)
    older = user.write("older", sealed(lines.split("\n")[:-2]))
    assert "this version's table set temperate" in user.run(f"import {older}")
    assert not list(user.folder.glob("tables/*"))


def test_the_last_good_copy_travels_when_a_file_is_broken_or_gone(new_user, tmp_path):
    sender, user = fenlander(new_user), new_user()
    sender.write("tables/fen.toml", "rows = [")
    (sender.folder / "calendars/marsh.toml").unlink()
    sender.run(f"export {tmp_path}/fen")
    user.run(f"import {tmp_path}/fen")
    assert user.json("advance 40d") == sender.json("advance 40d")


def test_a_campaign_is_never_overwritten(user, exported):
    user.run("init FEN")
    before = contents(user)
    assert "--name" in user.refused(f"import {exported}")
    assert contents(user) == before
    assert user.json(f"import {exported} --name Mire")["campaign"] == "Mire"


def test_a_file_is_overwritten_only_on_request_and_the_database_never(user):
    user.run("init Fen")
    notes = user.write("notes.txt", "mine")
    assert "already exists" in user.refused(f"export {notes}")
    assert notes.read_text("utf-8") == "mine"
    assert "database in use" in user.refused(f"export {user.home.database} --replace")
    assert "no folder" in user.refused(f"export {user.folder}/nowhere/fen")
    user.run(f"export {notes} --replace")
    assert is_private(notes)


def test_no_secret_is_exported(user, tmp_path):
    user.run("init Fen")
    user.run("config set api_key hush-key")
    user.run("notify add json://127.0.0.1:9/hush-hook")
    user.run("serve links")
    with closing(sqlite3.connect(user.home.database)) as db:
        keys = [key for (key,) in db.execute("SELECT key FROM links")]
    user.run(f"export {tmp_path}/fen")
    text = (tmp_path / "fen").read_text("utf-8")
    assert keys
    assert not any(secret in text for secret in ("hush-key", "hush-hook", *keys))


def test_every_table_of_a_campaign_is_exported_unless_it_is_secret(user):
    with closing(sqlite3.connect(user.home.database)) as db:
        owned = db.execute(
            "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.name = 'campaign'"
        ).fetchall()
    left = {name for (name,) in owned} - {table.name for table in transfer.TABLES}
    assert left == {"targets", "outbox", "links", "bindings", "publications"}
    with user.app().db.read() as db:
        exported = transfer.columns(db, "campaigns")
    local = {"id", "current", "position", "on_hold", "publishing_tag"}
    assert set(Campaign.__struct_fields__) - set(exported) == local


def test_format_1_opens_in_this_release(user):
    """The file is never written again."""
    user.run(f"import {FORMAT_1}")
    log = user.json("--offline log")
    assert [(check["period"], check["weather"], check["source"]) for check in log] == [
        ("start", "Watery Sun", "none"),
        ("dawn", "Cloud", "sky"),
        ("midday", "Reeds", "override"),
    ]
    assert len(user.json("--offline advance 1d")) == 3


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\n" + data.replace(b"\n", b" \n\n"),
        lambda data: data.rstrip(),
    ],
)
def test_a_file_that_an_editor_saved_again_is_the_same_campaign(user, exported, saved, tmp_path):
    (tmp_path / "saved").write_bytes(saved(exported.read_bytes()))
    user.run(f"import {tmp_path}/saved")
    user.run(f"export {tmp_path}/again")
    assert (tmp_path / "again").read_bytes() == exported.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: b"", "is not a campaign"),
        (lambda data: b'{"name": "Harptos"}', "is not a campaign"),
        (lambda data: b"SQLite format 3\0\xff\xfe", "backup --restore"),
        (lambda data: b'{"a":' + b"[" * 100_000, "is not a campaign"),
        (lambda data: data.decode().encode("utf-16"), "UTF-8"),
        (lambda data: data.replace(b'"version":2', b'"version":3'), "newer"),
        (lambda data: data.replace(b'"revision":"0', b'"revision":"9'), "newer"),
        (lambda data: data[: data.rindex(b'{"sha256')], "cut short"),
        (lambda data: data[:-120], "cut short"),
        (lambda data: data.replace(b"Heron", b"Egret"), "has been changed"),
        (lambda data: data + data, "has been changed"),
    ],
)
def test_an_unusable_file_is_named_and_changes_nothing(user, exported, spoil, said, tmp_path):
    (tmp_path / "bad").write_bytes(spoil(exported.read_bytes()))
    before = contents(user)
    assert said in user.refused(f"import {tmp_path}/bad")
    assert contents(user) == before


def test_a_name_in_the_file_cannot_lead_out_of_the_tables_folder(user, exported):
    text = exported.read_text("utf-8").replace('"fen"', '"../../fen"')
    user.run(f"import {user.write('odd', sealed(text.splitlines()[:-1]))}")
    assert [path.parent.name for path in user.folder.rglob("fen.toml")] == ["tables"]
    assert not (user.folder.parent / "fen.toml").exists()


def test_a_record_with_days_missing_is_refused_even_under_a_right_checksum(user, exported):
    *lines, last = exported.read_text("utf-8").splitlines()[:-1]
    path = user.write("odd", sealed([*lines, f"[99{last[2:]}"]))
    assert "has been changed" in user.refused(f"import {path}")


@given(data=st.data())
def test_any_value_under_a_right_checksum_is_refused_or_playable(new_user, exported, data):
    user, lines = new_user(), exported.read_text("utf-8").splitlines()[:-1]
    number = data.draw(st.integers(1, len(lines) - 1))
    line = json.loads(lines[number])
    key = data.draw(st.sampled_from(list(line) if isinstance(line, dict) else range(len(line))))
    line[key] = data.draw(st.sampled_from([None, -1, 0, 99, 2**61, 2**70, "", "x", "{}", [], 1.5]))
    lines[number] = json.dumps(line, separators=(",", ":"))
    path, before = user.write("odd", sealed(lines)), contents(user)

    if user.attempt(f"import {path}").exit_code:
        assert contents(user) == before
    else:
        for command in ("log", "briefing", "explain", "next", "undo"):
            result = user.attempt(command)
            assert result.exit_code == 0 or result.stderr.startswith("Error: ")


def test_memory_does_not_grow_with_the_record(user, tmp_path):
    user.write("tables/fen.toml", FEN)
    user.run("init Fen --clock table --tables fen")
    peaks = []
    for days in (3400, 6800):
        user.run(f"advance {days}d")
        tracemalloc.start()
        use_case.export(user.app(), tmp_path / str(days))
        use_case.import_campaign(user.app(), tmp_path / str(days), str(days))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.3 * peaks[0]


@pytest.mark.parametrize(("name", "arrives_as"), [("own", "own"), ("5e", "5e-2")])
def test_an_own_game_system_travels_and_replaces_none(new_user, tmp_path, name, arrives_as):
    sender, user = new_user(), new_user()
    sender.write(f"systems/{name}.toml", "[[all]]\ntext = 'Save or shiver.'")
    sender.run("init Fen --clock table")
    sender.run(f"config set system {name}")
    sender.run(f"export {tmp_path}/fen")
    assert "game system" in user.run(f"import {tmp_path}/fen")
    assert user.json("now")[0]["rules"] == ["Save or shiver."]
    user.run(f"import {tmp_path}/fen --name Again")
    assert [path.stem for path in user.folder.glob("systems/*")] == [arrives_as]
