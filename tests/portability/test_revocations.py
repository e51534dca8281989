import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.campaign.setup.links import admit, link_keys
from companion.model import Role
from tests.portability.test_backup import spoil

HOOK, OTHER = "json://127.0.0.1:9/secret-hook", "json://127.0.0.1:9/other-hook"
FATES = {
    "whole": lambda user: None,
    "damaged": spoil,
    "gone": lambda user: [path.unlink() for path in user.folder.glob("companion.db*")],
}


@pytest.fixture
def posting(user):
    user.run("init March --clock table")
    user.run("region add Coast")
    user.run(f"notify add {HOOK} --gm")
    user.run(f"notify add {OTHER} --region Coast")
    return user


def keys(user):
    with closing(user.app()) as app:
        return link_keys(app)[1]


def audiences(user):
    return [target["audience"] for target in user.json("notify list")]


@pytest.mark.parametrize("fate", FATES)
def test_what_was_revoked_stays_revoked(posting, fate):
    old, saved = keys(posting), posting.json("backup")["file"]
    posting.run("notify remove 1")
    posting.run("serve renew players")
    posting.run("serve renew race")
    new = keys(posting)
    FATES[fate](posting)
    restored, known = posting.restore(saved), fate == "whole"
    assert len(restored["still_revoked"]) == (3 if known else 4)
    assert restored["on_hold"] == ([] if known else ["March"])
    assert audiences(posting) == ["players"]
    admitted = [role for role in Role if admit(posting.app(), role, old[role])]
    assert admitted == ([Role.GM] if known else [])
    assert (keys(posting) == new) == known
    record = (posting.folder / "revoked.txt").read_text("utf-8")
    assert not any(secret in record for secret in ("hook", *old.values()))


@pytest.mark.parametrize(
    ("order", "left"), [("campaign delete March", []), ("region remove Coast", ["gm"])]
)
def test_what_is_deleted_comes_back_without_its_webhooks(posting, order, left):
    old = keys(posting)
    posting.restore(posting.json(f"{order} --yes")["backup"])
    assert audiences(posting) == left
    assert admit(posting.app(), Role.GM, old[Role.GM]) == bool(left)


@pytest.mark.parametrize(("options", "left"), [("--gm", ["gm", "players"]), ("", ["players"])])
def test_a_url_added_again_is_restored_only_for_the_same_audience(posting, options, left):
    saved = posting.json("backup")["file"]
    posting.run("notify remove 1")
    posting.run(f"notify add {HOOK} {options}")
    posting.restore(saved)
    assert audiences(posting) == left


def test_taking_a_restore_back_revokes_nothing(posting):
    replaced = posting.restore("daily-2021-06-26.db")["replaced"]
    assert audiences(posting) == []
    assert posting.restore(replaced)["still_revoked"] == []
    assert audiences(posting) == ["gm", "players"]


def test_the_record_travels_with_the_backups_folder(posting, new_user, tmp_path):
    saved = Path(posting.json("backup")["file"])
    posting.run("notify remove 1")
    stick, elsewhere = shutil.copytree(saved.parent, tmp_path / "stick"), new_user()
    elsewhere.restore(stick / saved.name)
    assert audiences(elsewhere) == ["players"]


def test_the_record_outlives_the_backups_folder(posting, tmp_path):
    posting.run(f"backup {tmp_path}/kept.db")
    posting.run("notify remove 1")
    shutil.rmtree(posting.folder / "backups")
    FATES["gone"](posting)
    posting.restore(tmp_path / "kept.db")
    assert audiences(posting) == ["players"]


def test_a_removal_from_before_there_was_a_record_is_read_from_the_database(user):
    released = Path(__file__).parent.parent / "releases/0.1.0/companion.db"
    shutil.copy(released, user.home.database)
    with user.app().db.write() as db:
        assert db.exec_driver_sql("DELETE FROM targets").rowcount
    assert user.restore(released)["still_revoked"]
    with user.app().db.read() as db:
        assert not db.exec_driver_sql("SELECT * FROM targets").all()
