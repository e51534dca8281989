"""daemon.log: what the daemon did, and each fault once, when it begins and when it ends."""

import re
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from companion.app import App
from companion.bot.token import TOKEN
from companion.errors import CompanionError, system_cause
from companion.home import Home
from companion.messages import Message, Text
from companion.text import plain

LARGEST_LOG = 1_000_000  # bytes; one older file is kept as well


def log_file(home: Home) -> Path:
    return home.data / "daemon.log"


def last_line(home: Home) -> str:
    with suppress(OSError):
        return log_file(home).read_text("utf-8", "replace").rstrip().rpartition("\n")[2]
    return ""


class DaemonLog:
    """Writes the log. It holds no file open, so the daemon and `daemon once` can share it."""

    def __init__(self, app: App, echo: Callable[[str], None]) -> None:
        self.now, self.path, self.echo = app.now, log_file(app.home), echo

    def write(self, *lines: Text) -> None:
        if not lines:
            return
        stamp = f"{self.now().astimezone():%Y-%m-%d %H:%M:%S%z}"
        text = [f"{stamp} {plain(line)}" for line in lines]
        # Neither a full disk nor a closed terminal may stop the checks.
        with suppress(OSError):
            self.path.touch(0o600)
            if self.path.stat().st_size > LARGEST_LOG:
                self.path.replace(self.path.with_suffix(".log.1"))
                self.path.touch(0o600)
            with self.path.open("a", encoding="utf-8") as file:
                file.writelines(f"{line}\n" for line in text)
        with suppress(OSError):
            for line in text:
                self.echo(line)

    def changes(self, before: Iterable[Message], after: Iterable[Message]) -> None:
        """Logs the faults that have begun, and those that have ended."""
        old, new = dict.fromkeys(before), dict.fromkeys(after)
        self.write(*(Message("Fault: {fault}", fault=fault) for fault in new if fault not in old))
        self.write(*(Message("Over: {fault}", fault=fault) for fault in old if fault not in new))


def sentence(error: Exception) -> Message:
    """Puts any failure in a line. An unforeseen one may quote a secret, so URLs and tokens go."""
    if isinstance(error, CompanionError):
        return error.message
    if isinstance(error, OSError) and error.strerror:
        return Message(
            "The data cannot be read or written ({cause}); check the disk and the data folder.",
            cause=system_cause(error),
        )
    frames = traceback.extract_tb(error.__traceback__)
    package = str(Path(__file__).parents[1])
    ours = [frame for frame in frames if frame.filename.startswith(package)][-3:]
    where = " < ".join(f"{Path(each.filename).name}:{each.lineno}" for each in reversed(ours))
    words = re.sub(r"\w+://\S+", "***", str(error).partition("\n")[0])
    words = TOKEN.sub("***", words)[:200]
    return Message(
        "Unexpected {kind} at {where} ({words}); report this if it lasts.",
        kind=type(error).__name__,
        where=where,
        words=words,
    )
