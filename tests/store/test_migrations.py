import pkgutil
import shutil
import subprocess
import sys
from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import companion.store
from companion import home
from companion.store import backup, engine, migrate
from companion.store.columns import metadata
from tests.sqlite import dump

NOW = engine.revisions()[-1]


@pytest.fixture
def next_release(user, tmp_path, monkeypatch):
    """Gives the program one more migration, after the user has started a campaign."""
    user.run("init March --clock table")
    user.run("advance 2d --period dusk")

    def release(*statements):
        folder = shutil.copytree(home.bundled("migrations"), tmp_path / "100% migrations")
        (folder / "versions/0999_next.py").write_text(
            f"from alembic import op\nrevision, down_revision = '0999', {NOW!r}\n"
            + "\n    ".join(["def upgrade():", *statements]),
            "utf-8",
        )
        for module in (engine, migrate):
            monkeypatch.setattr(module, "bundled", lambda name: folder)

    return release


def test_the_migrations_build_the_schema_that_the_store_declares(user):
    for module in pkgutil.iter_modules(companion.store.__path__):
        import_module(f"companion.store.{module.name}")
    import_module("companion.rallyman.storage")
    with user.app().db.read() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_an_upgrade_backs_up_first_and_a_rebuilt_table_keeps_its_children(user, next_release):
    before, log = dump(user.home.database), user.json("log")
    next_release("with op.batch_alter_table('regions', recreate='always'): pass")
    assert user.json("log") == log
    assert user.app().db.revision() == "0999"
    saved = user.folder / f"backups/before-upgrade-from-{NOW}.db"
    assert backup.take_files(saved) == {}
    assert dump(saved) == before


@pytest.mark.parametrize(
    ("last", "said"),
    [("DROP TABLE missing", "is as it was"), ("DELETE FROM regions", "broken links")],
)
def test_a_failing_migration_changes_nothing(user, next_release, last, said):
    before = dump(user.home.database)
    next_release("op.drop_table('pins')", f"op.execute({last!r})")
    assert said in user.refused("log")
    assert dump(user.home.database) == before
    assert not list(user.folder.glob("backups/before-upgrade*"))


def test_a_backup_from_before_an_upgrade_can_be_restored_after_it(user, next_release):
    saved = user.json("backup")["file"]
    next_release("op.execute('CREATE TABLE extra (id INTEGER)')")
    user.run("advance 1d")
    upgrade = user.folder / f"backups/before-upgrade-from-{NOW}.db"
    kept = upgrade.read_bytes()
    user.run(f"backup --restore {saved} --yes")
    assert len(user.json("log")) == 10
    assert upgrade.read_bytes() == kept


def test_a_second_upgrade_from_one_version_keeps_the_first_backup(user, next_release):
    first = user.folder / f"backups/before-upgrade-from-{NOW}.db"
    first.write_bytes(b"earlier")
    next_release("pass")
    user.run("log")
    assert first.read_bytes() == b"earlier"
    assert first.with_stem(f"{first.stem}-2").exists()


def test_first_runs_at_the_same_moment_all_succeed(tmp_path):
    script = (
        "import sys, pathlib, companion.store.database as d\n"
        "folder = pathlib.Path(sys.argv[1]).parent\n"
        "d.Database(d.Home(folder, folder))"
    )
    line = [sys.executable, "-c", script, tmp_path / "companion.db"]
    rivals = [subprocess.Popen(line) for _ in range(3)]
    assert [rival.wait() for rival in rivals] == [0, 0, 0]
    assert not (tmp_path / "backups").exists()


def test_an_export_from_before_an_upgrade_goes_through_the_same_migration(user, next_release):
    saved = user.json(f"export {user.folder}")["file"]
    next_release(
        "op.execute(\"UPDATE regions SET name = 'Upgraded ' || name\")",
    )
    user.run(f"import {saved} --name Again")
    assert user.json("--campaign Again log") == user.json("log")
    assert user.json("--campaign Again now")[0]["region"] == "Upgraded Home"
