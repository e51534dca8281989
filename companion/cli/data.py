from pathlib import Path

import click

from companion.app import App
from companion.campaign.setup import sharing_review
from companion.cli import options, output
from companion.cli.base import command
from companion.files import typed_path
from companion.messages import Message, _
from companion.portability import backups, transfer
from companion.portability import restore as restoring
from companion.views import data as views

FILE = click.Path(path_type=Path, readable=False)
replace = click.option("--replace", is_flag=True, help="Overwrite FILE if it exists.")


@command("backup", example="backup ~/weather.db")
@click.argument("file", type=FILE, required=False)
@replace
@click.option("--list", "listing", is_flag=True, help="Show the backups folder.")
@click.option("--restore", type=FILE, metavar="FILE", help="Put a backup in the database's place.")
@click.option("--start-afresh", is_flag=True, help="Replace a lost database with an empty one.")
@options.yes
def backup(
    app: App,
    file: Path | None,
    replace: bool,
    listing: bool,
    restore: Path | None,
    start_afresh: bool,
    yes: bool,
) -> None:
    """Copy every campaign, race and file of yours to FILE, or to the backups folder.

    It is safe beside the daemon.
    """
    if options.several(file, listing, restore, start_afresh):
        raise click.UsageError(_("Give only one of FILE, --list, --restore and --start-afresh"))
    if listing:
        found = list(map(backups.describe, backups.on_hand(app.home)))
        output.show(found, views.backups_page(found))
    elif restore:
        source = backups.locate(app.home, typed_path(restore))
        output.confirm(
            _(
                "Replace every campaign, race and file of yours with those in {source}?",
                source=source,
            ),
            yes,
        )
        restored = restoring.restore(app, source)
        output.show(restored, views.restored_page(restored))
    elif start_afresh:
        restoring.start_afresh(app)
        output.show({"started": str(app.home.database)}, views.fresh_start_page())
    else:
        made = backups.describe(backups.make(app, file and typed_path(file), replace))
        output.show(made, views.backup_page(made))


@command("share", example="share")
@options.yes
def share(app: App, yes: bool) -> None:
    """See what players get. After a restore, agree to it and end the campaign's hold."""
    review = sharing_review.review(app)
    if review.on_hold and not yes:
        output.show(review, views.review_page(review))
        output.confirm(_("Share this with your players?"), yes)
    if review.on_hold:
        sharing_review.agree(app)
        output.warn(Message("{campaign} is shared again.", campaign=review.campaign))
    if yes or not review.on_hold:
        review = sharing_review.review(app)
        output.show(review, views.review_page(review))


@command("export", example="export sunken-march.jsonl")
@click.argument("file", type=FILE, required=False)
@replace
def export(app: App, file: Path | None, replace: bool) -> None:
    """Write the campaign, with its tables and calendar, to a file that `import` reads."""
    moved = transfer.export(app, file and typed_path(file), replace)
    output.show(moved, views.exported_page(moved))


@command("import", example='import sunken-march.jsonl --name "The Second March"')
@click.argument("file", type=FILE)
@click.option("--name", metavar="NAME", help="Call it this instead.")
def import_campaign(app: App, file: Path, name: str | None) -> None:
    """Add a campaign from a file that `export` wrote. Nothing here is overwritten."""
    moved = transfer.import_campaign(app, typed_path(file), name)
    output.show(moved, views.imported_page(moved))
