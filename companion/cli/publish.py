import click

from companion import locks
from companion.app import App
from companion.cli import output
from companion.cli.base import command
from companion.cli.options import several
from companion.messages import _
from companion.publish import pages, publisher, upkeep


@command("publish", example="publish site --keep")
@click.argument("folder", metavar="[DIR]", required=False)
@click.option("--markdown", is_flag=True, help="Write a note for each game day, as for Obsidian.")
@click.option("--keep", is_flag=True, help="Have the daemon keep it up to date.")
@click.option("--afresh", is_flag=True, help="Compare every file, and put back any that is gone.")
@click.option(
    "--take-over", is_flag=True, help="Go on with what another campaign, or a copy, published."
)
@click.option("--list", "listing", is_flag=True, help="List the folders that are kept up to date.")
@click.option("--stop", is_flag=True, help="Stop keeping DIR up to date. Its files stay.")
def publish(
    app: App,
    folder: str | None,
    markdown: bool,
    keep: bool,
    afresh: bool,
    take_over: bool,
    listing: bool,
    stop: bool,
) -> None:
    """Write the almanac as a static site, or as notes.

    DIR gets only what players may see. Files that were not published there are left alone.
    """
    if several(listing, stop, keep or afresh or take_over):
        raise click.UsageError(_("Give --list or --stop without the other options"))
    if listing and folder is not None:
        raise click.UsageError(_("Give --list without a folder"))
    if listing:
        folders = upkeep.updated_folders(app)
        output.show(folders, pages.kept_page(folders))
    elif folder is None:
        raise click.UsageError(_("Name the folder, as in `companion publish site`"))
    elif stop:
        stopped = upkeep.stop_updating(app, folder)
        output.show(stopped, pages.stopped_page(stopped))
    else:
        done = publisher.publish(
            app, folder, markdown=markdown, keep=keep, afresh=afresh, take_over=take_over
        )
        output.show(done, pages.published_page(done, locks.is_running(app.home)))
