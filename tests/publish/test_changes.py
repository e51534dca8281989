"""Whatever happens to a campaign, its folder comes to hold what a first publication would."""

import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.publish import changes, folder

EDITS = [
    "next",
    "advance 30d",
    "advance 3d --downtime",
    "undo",
    "reroll",
    "pin 10 --weird",
    "pin --name Ashfall --date yesterday --amend",
    "region set Fells --name Heights",
    "region set Fells --secret",
    "region set Home --secret",
    "region set Home --tables arctic",
    "region set Home --tables sea",
    "region set Home --latitude 80S",
    "region remove Fells --yes",
    "region add Coast",
    "campaign rename Dale",
    "calendar use tidewheel",
    "calendar date '2 January 2022'",
    "config set units imperial",
    "config set system 5e",
]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_leaves_nothing_stale(either, edit):
    either.publish()
    either.user.run(edit)
    either.publish()
    assert either.is_as_if_new()


def test_a_correction_from_before_the_days_that_are_compared_is_published(either, monkeypatch):
    monkeypatch.setattr(changes, "DAYS_COMPARED", 2)
    date = either.user.json("advance 40d")[1]["date"]
    either.publish()
    either.user.run(f"pin --name Ashfall --date '{date}' --all-day --amend")
    either.publish()
    assert either.is_as_if_new()


@settings(max_examples=6)
@given(st.lists(st.lists(st.sampled_from([*EDITS, "undo", "undo"]), max_size=3), max_size=4))
def test_any_run_of_edits_leaves_nothing_stale(new_user, shelf_of, sittings):
    user = new_user()
    user.run("init Vale --clock table --seed vale")
    user.run("region add Fells")
    shelves = shelf_of(user), shelf_of(user, "--markdown")
    for edits in [["advance 6d"], *sittings]:
        for edit in edits:
            user.attempt(edit)  # some are refused after others
        for shelf in shelves:
            shelf.publish()
    assert all(shelf.is_as_if_new() for shelf in shelves)


def test_a_past_played_again_is_found_beyond_the_days_compared(either, monkeypatch):
    monkeypatch.setattr(changes, "DAYS_COMPARED", 2)
    user = either.user
    user.run("advance 60d")
    either.publish()
    today = user.json("now")
    user.wait(seconds=1)
    for line in ("undo", "pin 5 --name Frogfall --date tomorrow", "advance 60d"):
        user.run(line)
    assert [each["weather"] for each in user.json("now")] == [each["weather"] for each in today]
    either.publish()
    assert "Frogfall" in either.text()


def test_a_rewind_takes_the_days_back(user, shelf_of, option):
    shelf = shelf_of(user, option)
    user.run("init Vale --seed vale")
    user.wait(days=9)
    assert shelf.publish()["date"] == "5 July 2021"
    user.wait(days=-8)
    user.run("clock rewind --yes")
    assert shelf.publish()["removed"]
    assert shelf.is_as_if_new()


def test_an_edited_system_file_reaches_old_days(either):
    user, path = either.user, either.user.folder / "systems" / "own.toml"
    path.parent.mkdir()
    for words in ("Old rule", "New rule"):
        path.write_text(f'[[cold]]\nat_most.temperature = "50 °C"\ntext = "{words}"\n', "utf-8")
        user.run("config set system own")
        either.publish()
    assert "New rule" in either.text()
    assert "Old rule" not in either.text()


def test_nothing_is_written_when_nothing_has_changed(either):
    either.publish()
    before = either.stamps()
    either.user.wait(days=2)
    assert either.publish()["written"] == either.publish("--afresh")["written"] == 0
    assert either.stamps() == before


def test_a_new_day_opens_as_few_files_after_years_as_after_weeks(either, monkeypatch):
    opened, read = [], folder.Folder.read
    monkeypatch.setattr(folder.Folder, "read", lambda *args: opened.append(args) or read(*args))
    counts = []
    for _ in range(2):
        either.publish()
        either.user.run("advance 1d")
        opened.clear()
        either.publish()
        counts.append(len(opened))
        either.user.run("advance 730d --downtime")
    assert counts[0] == counts[1] > 0


def test_a_folder_that_was_emptied_or_swapped_for_an_old_copy_is_put_right(either, tmp_path):
    either.publish()
    shutil.copytree(either.path, tmp_path / "copy")
    either.user.run("advance 40d")
    either.publish()
    shutil.rmtree(either.path)
    either.publish()
    assert either.is_as_if_new()
    shutil.rmtree(either.path)
    shutil.copytree(tmp_path / "copy", either.path)
    either.publish()
    assert either.is_as_if_new()


def test_afresh_puts_back_a_deleted_file(either):
    either.publish()
    next(path for path in either.path.rglob("*12*") if path.is_file()).unlink()
    assert either.publish("--afresh")["written"] == 1


def test_a_publication_cut_short_and_then_undone_leaves_nothing(either, monkeypatch):
    either.publish()
    either.user.run("advance 90d")
    calls, write_new = [], folder.write_new

    def fill_the_disk(path, *rest):
        calls.append(path)
        if len(calls) > 4:
            raise OSError(28, "No space left on device")
        write_new(path, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_new", fill_the_disk)
        assert "the disk is full" in either.user.refused(f"publish {either.path} {either.option}")
    either.user.run("undo")
    either.publish()
    assert either.is_as_if_new()


@pytest.mark.parametrize("remains", [b"", b"\0" * 4096])
def test_new_files_that_a_power_cut_left_blank_are_written_again(either, monkeypatch, remains):
    def cut_the_power(paths):
        for path in paths:
            path.write_bytes(remains)
        raise OSError(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(folder, "sync_files", cut_the_power)
        either.user.refused(f"publish {either.path} {either.option}")
    assert set(either.files().values()) == {remains}
    assert either.publish()["in_the_way"] == []
    assert either.is_as_if_new()


def test_every_file_is_on_the_disk_when_a_publication_ends(either, monkeypatch):
    synced, fsync = set(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: synced.add(os.fstat(file).st_ino) or fsync(file))
    either.publish()
    assert {(either.path / name).stat().st_ino for name in either.files()} <= synced
