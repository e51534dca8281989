"""phase and rumour."""

import click

from companion.app import App
from companion.campaign import aids
from companion.cli import options, output
from companion.cli.base import command, pass_app
from companion.views.aids import phase_page, talk_page


@command("phase", example="phase --round 2", markdown=True)
@click.option("--round", "number", type=options.Within(1, 10_000), help="Default: drawn at random.")
@options.one_region
@pass_app
def phase(app: App, number: int | None, region: str | None) -> None:
    """What the weather does on its turn in a combat round."""
    turn = aids.phase(app, number, region)
    output.show(turn, phase_page(turn))


@command("rumour", example="rumour --count 2", markdown=True)
@click.option("--count", type=options.Within(1, 16), default=3, show_default=True)
@options.one_region
@pass_app
def rumour(app: App, count: int, region: str | None) -> None:
    """Weather talk and spell ideas from this season's table."""
    talk = aids.rumours(app, count, region)
    output.show(talk, talk_page(talk))
