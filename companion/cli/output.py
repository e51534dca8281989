"""Results go to stdout; progress, warnings and questions to stderr."""

import codecs
import errno
import io
import os
import shutil
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click
import msgspec

from companion.app import App
from companion.batches import batches
from companion.errors import CompanionError
from companion.messages import Message, Text, _
from companion.page import Page, as_markdown, as_text
from companion.text import plain

WIDEST = 100
_STAND_INS = str.maketrans(
    "·–—’‘“”▁▂▃▄▅▆▇█▏▎▍▌▋▊▉░▒─│●○▲▼→←°", "---''\"\"_.,-=+*#|||####.:-|*o^v>< "
)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Gives the nearest ASCII, for a console that cannot show a character."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_STAND_INS)
    letters = unicodedata.normalize("NFKD", text).replace("\u2044", "/")
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "replace").decode(), error.end


codecs.register_error("stand-in", _stand_in)


def wants(form: str) -> bool:
    """Says whether the command was given --json or --markdown."""
    return bool(click.get_current_context().meta.get(form))


def show(data: object, page: Page) -> None:
    """Prints a result in the form asked for. A page that is a generator is free if unused."""
    if wants("json"):
        show_json(data)
    else:
        show_page(page)


def show_page(page: Page) -> None:
    if wants("markdown"):
        write(f"{line}\n".encode() for line in as_markdown(page))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="stand-in")
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    lines = as_text(page, width(), colour and os.environ.get("TERM") != "dumb")
    for some in batches(lines, 2000):
        with _to_a_reader():
            click.echo("\n".join(some), file=sys.stdout)


def show_json(data: object) -> None:
    write([msgspec.json.format(msgspec.json.encode(data, enc_hook=str)), b"\n"])


def write(chunks: Iterable[bytes]) -> None:
    """Prints bytes, since JSON, CSV and Markdown are UTF-8 whatever the console is."""
    with _to_a_reader():
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()


@contextmanager
def _to_a_reader() -> Iterator[None]:
    """Windows calls it an invalid argument when the reader, such as `more`, has left."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL and sys.platform == "win32":
            raise BrokenPipeError(errno.EPIPE, _("Broken pipe")) from None
        raise


def width() -> int:
    return min(shutil.get_terminal_size().columns, WIDEST)


def warn(message: Text) -> None:
    click.echo(plain(message), err=True)


def show_notices(app: App) -> None:
    while app.notices:
        warn(app.notices.pop(0))


@contextmanager
def progress(task: Message) -> Iterator[None]:
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        warn(Message("{task}...", task=task))
        yield
        return
    from yaspin import Spinner, yaspin

    turning_line = Spinner("-\\|/", 130)  # which every console's font has
    with yaspin(turning_line, plain(task), timer=" {}", stream=sys.stderr):
        yield


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def ask_secret(question: str, longest: int, missing: str) -> str:
    """Takes a token or a URL at a hidden prompt, or from a pipe, to keep it out of any history."""
    if can_ask():
        return str(click.prompt(question, hide_input=True, err=True))
    piped = b"" if sys.stdin.isatty() else sys.stdin.buffer.read(2 * longest)
    if not piped.strip():
        raise click.UsageError(missing)
    return piped.decode("utf-8-sig", errors="replace")


def confirm(question: Text, yes: bool) -> None:
    """Goes on only with --yes, or a yes typed at a terminal."""
    if yes:
        return
    if not can_ask():
        raise CompanionError("{question} Add --yes to confirm.", question=question)
    click.confirm(plain(question), abort=True, err=True)
