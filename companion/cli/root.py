"""`companion` itself: the list of commands, and how any failure reaches the user."""

from importlib import import_module
from typing import Any

import click

from companion import __version__
from companion.cli.failures import Misused, in_one_line
from companion.messages import _

# Section: command: (module, summary). Kept here so that --help imports none of them.
COMMANDS = {
    "Every day": {
        "briefing": ("today", "The GM's morning page"),
        "now": ("today", "The current weather"),
        "explain": ("today", "Why a check came out as it did"),
        "sky": ("sky", "Real weather against normal"),
        "log": ("log", "The record of checks"),
    },
    "The GM's hand": {
        "next": ("moves", "Make the next check"),
        "advance": ("moves", "Move game time by days, or to a date"),
        "party": ("party", "Parties, and where they travel"),
        "override": ("override", "Replace the real-world inputs"),
        "pin": ("edits", "Fix the weather, now or on a date"),
        "reroll": ("edits", "Redo the latest check"),
        "undo": ("edits", "Take back your latest action"),
        "pause": ("clock", "Stop the live clock"),
        "resume": ("clock", "Start the live clock again"),
        "downtime": ("clock", "One check a day, or three"),
        "clock": ("clock", "Show or switch the clock"),
    },
    "Looking ahead, and at the table": {
        "forecast": ("ahead", "Odds for the coming days"),
        "prep": ("ahead", "A sheet for game night"),
        "phase": ("at_the_table", "The weather's turn in a combat round"),
        "rumour": ("at_the_table", "Weather talk and spell ideas"),
        "odds": ("odds", "Exact chances of the next check"),
        "simulate": ("odds", "Trial runs that store nothing"),
        "race": ("race", "Dynamic Weather for Rallyman: GT"),
    },
    "Set-up": {
        "open": ("open", "Do everything in a browser"),
        "init": ("init", "Start a campaign"),
        "place": ("place", "The real place whose sky is read"),
        "campaign": ("campaign", "List, choose, rename and delete campaigns"),
        "region": ("region", "Lands with their own weather"),
        "tables": ("tables", "Weather tables, bundled and your own"),
        "calendar": ("calendar", "The campaign's calendar"),
        "config": ("config", "Settings and house rules"),
        "completion": ("completion", "Tab completion for your shell"),
    },
    "Running it for good": {
        "daemon": ("daemon", "Make checks with nobody logged in"),
        "notify": ("notify", "Post to Discord, Slack, e-mail and more"),
        "bot": ("bot", "Answer your players in Discord"),
        "serve": ("serve", "GM screen, almanac and race board in a browser"),
        "publish": ("publish", "Write the almanac as a static site, or as notes"),
        "backup": ("data", "Copy the database and your own files"),
        "share": ("data", "See what players get, and agree to it after a restore"),
        "export": ("data", "Write one campaign to a file"),
        "import": ("data", "Read a campaign from a file"),
        "doctor": ("doctor", "Find what is wrong, and what to do"),
    },
}
_MODULES = {name: module for part in COMMANDS.values() for name, (module, __) in part.items()}


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower().replace("rumor", "rumour")
        if name not in _MODULES:
            return None
        module = import_module(f"companion.cli.{_MODULES[name]}")
        commands = (value for value in vars(module).values() if isinstance(value, click.Command))
        return next(command for command in commands if command.name == name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section, commands in COMMANDS.items():
            with formatter.section(section):
                formatter.write_dl([(f"{name:10}", text) for name, (__, text) in commands.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            "".join(args).encode()
        except UnicodeEncodeError:
            raise Misused(
                _("Error: An argument is not valid text; set your terminal to UTF-8.")
            ) from None
        with in_one_line(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with in_one_line(ctx):
            return super().invoke(ctx)


@click.group(
    cls=Root,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: companion briefing",
)
@click.option("--campaign", metavar="NAME", help="Use this campaign instead of the current one.")
@click.option("--offline", is_flag=True, help="Fetch nothing, and hold no check for real weather.")
@click.version_option(__version__, message="Weather Companion %(version)s")
@click.pass_context
def companion(ctx: click.Context, campaign: str | None, offline: bool) -> None:
    """In-game weather for tabletop campaigns, nudged by the real sky outside."""
    ctx.meta.update(campaign=campaign, offline=offline)
