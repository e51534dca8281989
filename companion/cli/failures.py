"""How any failure reaches the terminal: as one line, with no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import click

from companion.errors import CompanionError, system_cause
from companion.messages import Message, _
from companion.text import plain


class Failed(click.ClickException):
    """Ends the command with a line that is already worded."""

    def __init__(self, message: str, details: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.details = details

    def show(self, file: IO[Any] | None = None) -> None:
        click.echo(plain(self.message), err=True)
        for line in self.details:
            click.echo(f"  {plain(line)}", err=True)


class Misused(Failed):
    exit_code = 2


@contextmanager
def in_one_line(ctx: click.Context) -> Iterator[None]:
    try:
        yield
    except (click.exceptions.NoArgsIsHelpError, BrokenPipeError):
        raise  # click prints the help, or leaves quietly
    except click.UsageError as error:
        command = (error.ctx or ctx).command_path
        cause = " ".join(error.format_message().split()).rstrip(".")
        raise Misused(
            _("Error: {cause} (see `{command} --help`).", cause=cause, command=command)
        ) from error
    except CompanionError as error:
        raise Failed(_("Error: {fault}", fault=error.message), error.details) from error
    except OSError as error:
        fault = Message("The system failed ({cause}); fix that and try again.")
        if error.filename:
            fault = Message(
                "{file} cannot be used ({cause}); fix that and try again.", file=error.filename
            )
        raise Failed(_("Error: {fault}", fault=fault.given(cause=system_cause(error)))) from error
