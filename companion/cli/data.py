"""backup, export and import."""

from pathlib import Path

import click

from companion.app import App
from companion.campaign import backups
from companion.cli import options, output
from companion.cli.base import command, pass_app
from companion.files import typed_path
from companion.views import data as views

FILE = click.Path(path_type=Path, readable=False)
replace = click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")


@command("backup", example="backup ~/weather.db")
@click.argument("file", type=FILE, required=False)
@replace
@click.option("--list", "listing", is_flag=True, help="Show the backups folder.")
@click.option("--restore", type=FILE, metavar="FILE", help="Put a backup in the database's place.")
@options.yes
@pass_app
def backup(
    app: App, file: Path | None, replace: bool, listing: bool, restore: Path | None, yes: bool
) -> None:
    """Copy every campaign and race to FILE, or to the backups folder. Safe beside the daemon."""
    if bool(file) + listing + bool(restore) > 1:
        raise click.UsageError("Give only one of FILE, --list and --restore")
    if listing:
        paths = backups.on_hand(app.home)
        output.show(list(map(views.backup_json, paths)), views.backups_page(paths))
    elif restore:
        _restore(app, backups.locate(app.home, typed_path(restore)), yes)
    else:
        path = backups.make(app, file and typed_path(file), replace)
        output.show(views.backup_json(path), views.backup_page(path))


def _restore(app: App, file: Path, yes: bool) -> None:
    from companion.daemon import locks

    with locks.as_daemon(app.home, "The daemon is running; stop it, restore, and start it again."):
        output.confirm(f"Replace every campaign and race with those in {file}?", yes)
        with locks.ticking(app.home):
            restored = backups.restore(app, file)
    output.show(views.restored_json(restored), views.restored_page(restored))


@command("export", example="export sunken-march.jsonl")
@click.argument("file", type=FILE, required=False)
@replace
@pass_app
def export(app: App, file: Path | None, replace: bool) -> None:
    """Write the campaign, with its tables and calendar, to a file that `import` reads."""
    from companion.campaign import transfer

    moved = transfer.export(app, file and typed_path(file), replace)
    output.show(views.moved_json(moved), views.exported_page(moved))


@command("import", example='import sunken-march.jsonl --name "The Second March"')
@click.argument("file", type=FILE)
@click.option("--name", metavar="NAME", help="Call it this instead.")
@pass_app
def import_campaign(app: App, file: Path, name: str | None) -> None:
    """Add a campaign from a file that `export` wrote. Nothing here is overwritten."""
    from companion.campaign import transfer

    moved = transfer.import_campaign(app, typed_path(file), name)
    output.show(views.moved_json(moved), views.imported_page(moved))
