import os
import sys

import click

from companion import service
from companion.app import App
from companion.cli import options, output
from companion.cli.base import group
from companion.daemon.tick_runner import TickRunner
from companion.health.daemon_log import DaemonLog, sentence
from companion.health.status import daemon_status
from companion.locks import Busy
from companion.messages import Message, Text, _, _n
from companion.page import Line
from companion.remedy import Remedy
from companion.views.daemon import status_page


@group("daemon", example="daemon install", default="status")
def daemon() -> None:
    """Make checks and send posts for every campaign, with nobody logged in."""


def _set_variables(ctx: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> None:
    """Sets variables, each a name, a space and a value. A Windows task has no other way to."""
    for pair in pairs:
        name, __, value = pair.partition(" ")
        if not name.isidentifier():
            raise click.BadParameter(_("give a variable's name, a space and its value."))
        os.environ[name] = value


@daemon.command("run", example="daemon run", json=False)
@click.option("--env", multiple=True, hidden=True, expose_value=False, callback=_set_variables)
def run(app: App) -> None:
    """Stay running until Ctrl-C, and make each check at its time."""
    from companion.daemon import run

    try:
        run.run(app, output.warn)
    except Busy:
        raise  # the log is the other daemon's
    except Exception as error:  # a service has no window to say it in
        DaemonLog(app, lambda line: None).write(
            _("Cannot run: {sentence}", sentence=sentence(error))
        )
        raise


@daemon.command("once", example="daemon once")
def once(app: App) -> None:
    """One tick, for cron or Task Scheduler. Exits with 1 if any of it failed."""
    tick = TickRunner(app, DaemonLog(app, lambda line: None), resident=False).tick()
    data = {"checks": tick.checks, "posts": tick.posts, "faults": tick.faults}
    checks = _n("{count} check", "{count} checks", tick.checks)
    posts = _n("{count} post", "{count} posts", tick.posts)
    said = _("Made {checks} and sent {posts}.", checks=checks, posts=posts)
    output.show(data, [Line(said)])
    output.show_notices(tick.app)
    for fault in tick.faults:
        output.warn(Message("Error: {fault}", fault=fault))
    sys.exit(1 if tick.faults else 0)


@daemon.command("status", example="daemon status")
def status(app: App) -> None:
    """Heartbeat, next checks, last fetch and undelivered posts. Exits with 1 if unhealthy."""
    found = daemon_status(app, service.installed(app.home))
    app.notices.clear()  # each is among the problems
    output.show(found, status_page(found))
    sys.exit(1 if found.problems else 0)


@daemon.command("install", example="daemon install --print")
@click.option("--print", "only_print", is_flag=True, help="Show the file, and change nothing.")
@options.yes
def install(app: App, only_print: bool, yes: bool) -> None:
    """Start it now and at every login, through systemd, launchd or Task Scheduler."""
    wanted = service.service_for(app.home)
    data = {"file": str(wanted.file), "text": wanted.text, "installed": not only_print}
    if only_print and not output.wants("json"):
        output.write([wanted.text.encode()])
        return
    if not only_print:
        if wanted.replaces_another():
            output.confirm(_("Replace {file}, which is different?", file=wanted.file), yes)
        with app.progress(Message("Waiting for the background program to start")):
            service.install(app)
    said: tuple[Text, ...] = (
        _("Installed and started {file}", file=wanted.file),
        wanted.advice,
        Message("See: {status}", status=Remedy.DAEMON_STATUS),
    )
    output.show(data, map(Line, said))


@daemon.command("uninstall", example="daemon uninstall")
def uninstall(app: App) -> None:
    """Stop it, and remove what `install` wrote. Campaigns stay."""
    removed = service.uninstall(app)
    said = _("Stopped the daemon and removed {file}", file=removed.file)
    output.show({"file": str(removed.file), "installed": False}, [Line(said)])
