"""override."""

import click

from companion.app import App
from companion.campaign import overrides
from companion.cli import options, output
from companion.cli.base import group, pass_app
from companion.cli.dates import maybe_real_date
from companion.views.inputs import override_json, override_set_page, overrides_page

_from = click.option("--from", "first", metavar="DATE", help="A real date. Default: today.")
_until = click.option("--until", "--to", "last", metavar="DATE", help="The last real date.")


@group("override", example="override set --modifier -2", default="list")
def override() -> None:
    """Replace the real-world inputs on real dates."""


@override.command("set", example='override set --modifier +2 --weird --note "Dragon overhead"')
@click.option("--modifier", type=options.MODIFIER, help="-2 (colder, wetter) to +2.")
@click.option("--weird/--not-weird", default=None, help="Whether it is a weird day.")
@_from
@_until
@click.option("--note", default="", help="A reminder for yourself.")
@options.any_region
@pass_app
def set_override(
    app: App,
    modifier: int | None,
    weird: bool | None,
    first: str | None,
    last: str | None,
    note: str,
    region: str | None,
) -> None:
    """Set the modifier, the weird-day flag or both, for one date or a range.

    Checks that are already made stay as they are.
    """
    made = overrides.set_override(
        app,
        modifier=modifier,
        weird=weird,
        first=maybe_real_date(app, first),
        last=maybe_real_date(app, last),
        note=note,
        region_name=region,
    )
    output.show(override_json(made) | {"already_made": made.already_made}, override_set_page(made))


@override.command("list", example="override list --all")
@click.option("--all", "past", is_flag=True, help="Past ones too.")
@pass_app
def list_overrides(app: App, past: bool) -> None:
    """Today's overrides and those to come. Where two overlap, the later one wins."""
    notes = overrides.in_force(app, past)
    output.show(list(map(override_json, notes)), overrides_page(notes, "There are no overrides."))


@override.command("clear", example="override clear --from tomorrow")
@_from
@_until
@options.any_region
@pass_app
def clear(app: App, first: str | None, last: str | None, region: str | None) -> None:
    """Give dates back to the real sky: all from today on, unless you name them."""
    notes = overrides.clear(app, maybe_real_date(app, first), maybe_real_date(app, last), region)
    page = overrides_page(notes, "There was no override to clear.", "Cleared:")
    output.show(list(map(override_json, notes)), page)
