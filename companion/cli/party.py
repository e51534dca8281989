import click

from companion.app import App
from companion.campaign.edits import parties
from companion.cli import options, output
from companion.cli.base import group
from companion.messages import _
from companion.page import Line
from companion.views.parties import parties_page, whereabouts


def _show(party: parties.PartyInfo) -> None:
    output.show(party, [Line(whereabouts(party))])


@group("party", example="party add Reds", default="list")
def party() -> None:
    """Parties, each with its own place in time and on the map. All meet the same sky."""


@party.command("list", example="party list")
def list_parties(app: App) -> None:
    """Where each party is, with * on the current one."""
    found = parties.all_parties(app)
    output.show(found, parties_page(found))


@party.command("add", example="party add Reds --region Home")
@click.argument("name")
@click.option("--region", metavar="NAME", help="Where it sets out from.")
def add(app: App, name: str, region: str | None) -> None:
    """Add a party at the present, and make it current."""
    _show(parties.add(app, name, region))


@party.command("use", example="party use Reds")
@click.argument("name")
def use(app: App, name: str) -> None:
    """Bring a party to the table: `now`, `next`, `advance` and `pin` then act where it is."""
    _show(parties.use(app, name))


@party.command("go", example="party go Coast")
@click.argument("region")
def go(app: App, region: str) -> None:
    """Move the party to a region. No time passes. It works with no party set up, too."""
    _show(parties.go(app, region))


@party.command("rename", example='party rename Reds "The Red Company"')
@click.argument("name")
@click.argument("new_name")
def rename(app: App, name: str, new_name: str) -> None:
    """Give a party a new name."""
    _show(parties.rename(app, name, new_name))


@party.command("remove", example="party remove Reds --yes")
@click.argument("name")
@click.option(
    "--reveal", is_flag=True, help="Let players see what only this party had yet to meet."
)
@options.yes
def remove(app: App, name: str, reveal: bool, yes: bool) -> None:
    """Remove a party and its journey. The weather stays. Earlier actions can then not be undone."""
    output.confirm(_("Remove the party {name} and its journey?", name=name), yes)
    done = parties.remove(app, name, reveal)
    output.show(done, [Line(_("Removed {removed}.", removed=done.removed))])
