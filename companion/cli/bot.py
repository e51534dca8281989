from typing import Any

import click

from companion.app import App
from companion.bot import setup
from companion.bot.pages import binding_page, bot_page
from companion.bot.token import LONGEST_TOKEN
from companion.cli import output
from companion.cli.base import group
from companion.messages import Message, _
from companion.page import Line

_where = click.argument("where", nargs=-1, required=True)
_server = click.option(
    "--server", "whole_server", is_flag=True, help="The whole server that the channel is in."
)


@group("bot", example="bot", default="status")
def bot() -> None:
    """Answer your players in Discord. The daemon runs the bot."""


@bot.command("status", example="bot status")
def status(app: App) -> None:
    """How the bot is doing, its invite link, and where it answers."""
    _show(setup.status(app))


# Or click would repeat a token that was given as an argument.
@bot.command("token", example="bot token --remove", context_settings={"allow_extra_args": True})
@click.option("--remove", is_flag=True, help="Forget the token, which stops the bot.")
def token(app: App, remove: bool) -> None:
    """Paste the bot's token at a hidden prompt, or pipe it in."""
    if click.get_current_context().args:
        raise click.UsageError(_("Leave the token out of the command, and paste it when asked"))
    _show(setup.set_token(app, None if remove else _asked()))


@bot.command("bind", example="bot bind https://discord.com/channels/1100000000000000001")
@_where
@_server
@click.option("--region", metavar="NAME", help="Players there get only this region.")
@click.option("--all-regions", is_flag=True, help="They get all that are not secret. The default.")
@click.option(
    "--gm", "add_gms", metavar="WHO", multiple=True, help="Give a role or person the GM's commands."
)
@click.option("--remove-gm", "remove_gms", metavar="WHO", multiple=True, help="Take them away.")
@click.option("--pin/--no-pin", "pinned", default=None, help="Keep the current weather pinned.")
def bind(app: App, where: tuple[str, ...], **given: Any) -> None:
    """Answer for the campaign in a channel or a whole server, or change how.

    WHERE is a channel's link (right-click it in Discord, Copy Link). Once the bot has run, the
    name of a channel or server will do. WHO is a name, a mention or an id.
    """
    if given["region"] and given["all_regions"]:
        raise click.UsageError(_("Choose --region or --all-regions, not both"))
    binding = setup.bind(app, " ".join(where), **given)
    output.show(binding, binding_page(binding))


@bot.command("unbind", example="bot unbind https://discord.com/channels/1100000000000000001")
@_where
@_server
def unbind(app: App, where: tuple[str, ...], whole_server: bool) -> None:
    """Remove a channel's or a server's binding, and its pinned message."""
    binding = setup.unbind(app, " ".join(where), whole_server=whole_server)
    said = Message("{campaign} is no longer bound to {where}.")
    output.show(binding, [Line(said.given(campaign=binding.campaign, where=binding.where.name))])


def _show(status: setup.BotStatus) -> None:
    output.show(status, bot_page(status))


def _asked() -> str:
    missing = _("Paste the token at a terminal, or give it on standard input")
    return output.ask_secret(_("Paste the token (it stays hidden)"), LONGEST_TOKEN, missing)
