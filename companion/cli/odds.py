"""odds and simulate."""

from collections.abc import Callable
from typing import Any

import click

from companion.app import App
from companion.campaign import what_if
from companion.cli import options, output
from companion.cli.base import choice, command, pass_app
from companion.rules.check import Marker, Match, Reroll
from companion.views import what_if as view


def _house_rules(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--two-steps/--one-step", default=None, help="Try this house rule."),
        click.option("--match", type=choice(*map(str, Match)), help="Try this house rule."),
        click.option("--reroll", type=choice(*map(str, Reroll)), help="Try this house rule."),
    ):
        function = option(function)
    return function


def _changes(reroll: str | None, match: str | None, two_steps: bool | None) -> dict[str, Any]:
    given = {
        "reroll": reroll and Reroll(reroll),
        "match": match and Match(match),
        "two_steps": two_steps,
    }
    return {name: value for name, value in given.items() if value is not None}


@command("odds", example="odds --row 6 --modifier +1 --weird-day", markdown=True)
@click.option("--row", type=options.ROW, help="Default: where the campaign's next check starts.")
@click.option("--weird", is_flag=True, help="The weather is weird now.")
@click.option("--modifier", type=options.MODIFIER, help="-2 to +2.")
@click.option("--weird-day", is_flag=True, help="The weird-day boost is live.")
@options.one_region
@_house_rules
@pass_app
def odds(
    app: App,
    row: int | None,
    weird: bool,
    modifier: int | None,
    weird_day: bool,
    region: str | None,
    **rules: Any,
) -> None:
    """Exact chances of the next check, under the current campaign's house rules if there is one."""
    if row:
        start = what_if.Situation(Marker(row), rules=what_if.house_rules(app))
    else:
        start = what_if.next_situation(app, region)
    situation = start._replace(
        marker=Marker(start.marker.row, start.marker.weird or weird),
        modifier=start.modifier if modifier is None else modifier,
        boost=start.boost or weird_day,
        rules=start.rules._replace(**_changes(**rules)),
    )
    output.show(view.odds_json(situation), view.odds_page(situation))


@command("simulate", example="simulate 100y --tables mountain --modifier +1", markdown=True)
@click.argument("span", nargs=-1)
@click.option("--days", type=options.Within(1, what_if.MOST_DAYS), help="The same as a SPAN of Nd.")
@click.option("--years", type=options.Within(1, 10_000), help="The same as a SPAN of Ny.")
@click.option("--tables", metavar="NAME|FILE", help="Default: the campaign's, or temperate.")
@click.option("--season", metavar="NAME", help="Stay in this season throughout.")
@click.option("--modifier", type=options.MODIFIER, default=0, help="A steady modifier.")
@click.option("--weird-days", type=options.Within(0, 100), default=0, help="Percent of all days.")
@click.option("--downtime", is_flag=True, help="One check a day.")
@click.option("--seed", help="Repeats a run.")
@_house_rules
@pass_app
def simulate(
    app: App,
    span: tuple[str, ...],
    days: int | None,
    years: int | None,
    weird_days: int,
    reroll: str | None,
    match: str | None,
    two_steps: bool | None,
    **conditions: Any,
) -> None:
    """See how tables and house rules feel over a SPAN (default: 10y). Nothing is stored."""
    text = " ".join([*span, f"{years}y" * bool(years), f"{days}d" * bool(days)]).strip() or "10y"
    asked = what_if.Conditions(text, weird_days=weird_days / 100, **conditions)
    run = what_if.simulate(app, asked, _changes(reroll, match, two_steps))
    output.show(view.simulation_json(run), view.simulation_page(run))
