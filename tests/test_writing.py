import os

import pytest

from companion.writing import draft_folder, write_text
from tests.platforms import not_on_windows, windows_only


@not_on_windows("Windows has no modes")
def test_a_draft_is_private(tmp_path):
    with draft_folder(tmp_path) as folder:
        assert folder.stat().st_mode & 0o777 == 0o700


@windows_only
def test_no_draft_has_the_mode_that_shuts_out_the_user_after_an_elevated_run(tmp_path, monkeypatch):
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (modes.append(mode), mkdir(path, mode)))
    write_text(tmp_path / "settings.toml", "")
    assert set(modes) == {0o777}


def test_a_draft_is_cleared_away_after_a_failure(tmp_path):
    with pytest.raises(KeyError), draft_folder(tmp_path) as folder:
        write_text(folder / "inner" / "file", "half")
        raise KeyError
    assert list(tmp_path.iterdir()) == []


def test_drafts_take_few_names_and_never_one_that_is_in_use(tmp_path):
    names = set()
    with draft_folder(tmp_path) as held:
        for _ in range(300):
            with draft_folder(tmp_path) as folder:
                names.add(folder.name)
        assert held.is_dir()
    assert held.name not in names
    assert len(names) == 50
