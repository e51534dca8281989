from collections.abc import Sequence
from typing import Any

import click

from companion.app import App
from companion.campaign.setup.options import time_of_day
from companion.cli import output
from companion.cli.base import choice, group
from companion.errors import CompanionError
from companion.locks import is_running
from companion.messages import Message, _
from companion.model.posts import Every
from companion.notify import setup
from companion.notify.pasted import LONGEST_URL
from companion.page import Line
from companion.views.notify import added_page, sent_page, targets_page, trials_page

_number = click.argument("number", required=False)


@group("notify", example="notify add ntfy://my-secret-topic --every day", default="list")
def notify() -> None:
    """Post the weather to Discord, Slack, Telegram, ntfy, e-mail and more."""


@notify.command("list", example="notify list")
def list_targets(app: App) -> None:
    """Where the campaign posts, and what is waiting."""
    found = setup.all_targets(app)
    output.show(found, targets_page(found))


@notify.command("add", example="notify add ntfy://my-secret-topic --gm --briefing 07:00")
@click.argument("words", metavar="[URL]", nargs=-1)  # or click would repeat a stray half of it
@click.option("--region", metavar="NAME", help="Only this region. Default: all.")
@click.option("--players", is_flag=True, help="Only what players may know. The default.")
@click.option("--gm", is_flag=True, help="With dice, and the GM's briefing.")
@click.option(
    "--every",
    type=choice(*Every),
    default="check",
    show_default=True,
    help="Which checks are posted. never leaves only the briefing.",
)
@click.option("--briefing", metavar="HH:MM", help="Also post the morning briefing at this time.")
def add(
    app: App, words: tuple[str, ...], players: bool, briefing: str | None, **given: Any
) -> None:
    """Add a place to post to.

    URL is a Discord or Slack webhook URL, or any Apprise URL. Leave it out to paste it at a
    prompt or pipe it in, which keeps it out of your shell's history.
    """
    if players and given["gm"]:
        raise click.UsageError(_("Choose --players or --gm, not both"))
    hour = None if briefing is None else time_of_day(briefing)
    url = _asked() if words in ((), ("-",)) else "\n".join(words)
    target = setup.add(app, url, briefing=hour, **given)
    output.show(target, added_page(target, is_running(app.home)))


@notify.command("test", example="notify test 1")
@_number
def test(app: App, number: str | None) -> None:
    """Send a test post to one target, or to all."""
    trials = setup.try_out(app, number)
    output.show(trials, trials_page(trials))
    failed = Message("Target {number} ({url}) failed: {cause}.")
    _end_with([failed.given(number=t.number, url=t.url, cause=t.error) for t in trials if t.error])


@notify.command("send", example="notify send")
def send(app: App) -> None:
    """Send what is waiting now, with or without the daemon."""
    sent, failures = setup.send_now(app)
    output.show({"sent": sent, "failures": failures}, sent_page(sent, bool(failures)))
    _end_with(failures)


@notify.command("remove", example="notify remove 1")
@_number
def remove(app: App, number: str | None) -> None:
    """Stop posting to a target, and forget its URL."""
    target = setup.remove(app, number)
    output.show(
        target, [Line(_("Removed target {number} ({url}).", number=target.number, url=target.url))]
    )


def _asked() -> str:
    missing = _("Give the URL, as an argument or on standard input")
    return output.ask_secret(_("Paste the URL (it stays hidden)"), LONGEST_URL, missing)


def _end_with(failures: Sequence[Message]) -> None:
    for failure in failures[:-1]:
        output.warn(_("Error: {fault}", fault=failure))
    if failures:
        raise CompanionError(failures[-1])
