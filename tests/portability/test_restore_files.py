"""A backup holds all that the GM made, and a restore keeps what it displaces."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASE = Path(__file__).parent.parent / "releases/0.2.0"
ROWS = 'rows = ["Flood", "Rain", "Mizzle", "Reek", "Cloud", "{}", "Breeze", "Clear"] # mine\r\n'


def files(user):
    return {name: path.read_bytes() for name, path in user.home.own_work().items()}


@pytest.fixture
def gm(user):
    user.write("tables/fen.toml", ROWS.format("Sun"))
    user.write("tables/Not in use.csv", "\ufeffname\nhalf written")
    user.write("systems/mine.toml", '[[wind]]\ntext = "Hold on to your hat."\n')
    user.write("rallyman.toml", "# my board")
    user.run("calendar new marsh")
    user.run("init March --clock table --tables fen --calendar marsh")
    return user


def test_spoiled_files_go_back_and_the_spoiled_ones_are_kept(gm):
    good, saved = files(gm), gm.json("backup")["file"]
    assert len(good) == 5
    gm.write("tables/fen.toml", ROWS.format("Spoiled"))
    gm.write("calendars/marsh.toml", good["calendars/marsh.toml"].decode() + "\n# spoiled")
    (gm.folder / "systems/mine.toml").unlink()
    gm.run("now")
    spoiled, restored = files(gm), gm.restore(saved)
    assert files(gm) == good
    assert gm.json("pin 8")[0]["weather"] == "Sun"
    kept = [Path(file).read_bytes() for file in restored["files_set_aside"]]
    assert kept == [spoiled["calendars/marsh.toml"], spoiled["tables/fen.toml"]]
    gm.restore(restored["replaced"])
    assert spoiled.items() <= files(gm).items()


def test_a_newer_file_stays_unless_it_would_change_what_is_restored(gm):
    good, saved = files(gm), gm.json("backup")["file"]
    (gm.folder / "tables/fen.toml").rename(gm.folder / "tables/FEN.csv")
    for name in "temperate", "newer":
        gm.write(f"tables/{name}.toml", ROWS.format(name))
    aside = [Path(file).name for file in gm.restore(saved)["files_set_aside"]]
    assert aside == ["FEN.csv", "temperate.toml"]
    assert files(gm).keys() == {*good, "tables/newer.toml"}


@pytest.mark.parametrize("order", ["backup", "campaign delete March --yes"])
def test_on_a_new_computer_her_files_are_there_to_edit(gm, new_user, order):
    reply, elsewhere = gm.json(order), new_user()
    elsewhere.restore(reply.get("file") or reply["backup"])
    assert files(elsewhere) == files(gm)


def test_the_daily_backup_has_them_too(gm, new_user):
    elsewhere = new_user()
    elsewhere.restore(gm.folder / "backups/daily-2021-06-26.db")
    assert files(elsewhere) == files(gm)


def test_an_older_backup_gives_its_last_good_copies_where_no_file_is(user):
    shutil.copytree(RELEASE / "tables", user.folder / "tables")
    restored = user.restore(RELEASE / "companion.db")
    assert (restored["holds_files"], restored["files_set_aside"]) == (False, [])
    assert list(files(user)) == ["calendars/marsh.toml", "tables/fen.csv"]
    assert "is gone" not in user.attempt("--offline now").stderr


@pytest.mark.parametrize("name", ["../out.toml", "tables/../../out.toml", "settings.toml"])
def test_a_backup_writes_nothing_but_her_own_kinds_of_file(gm, name):
    good, saved = files(gm), gm.json("backup")["file"]
    with closing(sqlite3.connect(saved)) as db, db:
        db.execute("INSERT INTO own_files VALUES (?, x'00')", (name,))
    gm.restore(saved)
    assert files(gm) == good
    assert not (gm.folder / name).exists()
