"""The table sets and the calendar that travel with a campaign."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.campaign.game import Game
from companion.campaign.transfer_file import Source
from companion.errors import CompanionError
from companion.files import read_text, write_text
from companion.home import Home, Kind, bundled, file_name
from companion.text import LONGEST_NAME

_WHAT = {"tables": "table set", "calendars": "calendar"}


class Landing(NamedTuple):
    """What a source is called here, and the file to write for it unless it is here already."""

    source: Source
    name: str
    path: Path | None
    note: str = ""


def sources_of(game: Game) -> list[Source]:
    """Where a file is broken or gone, its last good copy travels instead."""
    from companion.world.calendar.file import calendar_toml
    from companion.world.table_starter import as_toml

    app, calendar = game.app, game.calendar
    sets = {region.tables: game.tables(region) for region in game.regions}
    wanted: list[tuple[Kind, str]] = [("tables", name) for name in sets]
    sources = []
    for kind, name in [*wanted, ("calendars", game.campaign.calendar)]:
        if (kind, name) in app.shelf.troubles:
            text = as_toml(sets[name]) if kind == "tables" else calendar_toml(calendar)
            sources.append(Source(kind, name, ".toml", False, text))
        else:
            path = app.home.find(kind, name)
            sources.append(Source(kind, name, path.suffix.lower(), _ships(path), read_text(path)))
    return sources


def landings(home: Home, sources: list[Source]) -> list[Landing]:
    """Never in the place of a different file, which other campaigns may use."""
    found: list[Landing] = []
    for source in sources:
        _check(source)
        others = [each.name for each in sources if each.kind == source.kind and each != source]
        others += [each.name for each in found if each.source.kind == source.kind]
        found.append(_landing(home, source, set(map(file_name, others))))
    return found


@contextmanager
def installed(landings: list[Landing]) -> Iterator[None]:
    """The files stay only if all that is inside succeeds."""
    written = []
    try:
        for source, _, path, _ in landings:
            if path:
                write_text(path, source.text)
                written.append(path)
        yield
    except BaseException:
        for path in written:
            path.unlink()
        raise


def _landing(home: Home, source: Source, reserved: set[str]) -> Landing:
    files, wanted, what = home.files(source.kind), file_name(source.name), _WHAT[source.kind]
    here = files.get(wanted)
    if here and _holds(here, source):
        return Landing(source, source.name, None)
    if here and source.bundled and _ships(here):  # as an upgrade would have it
        note = f"From now on it uses this version's {what} {wanted}, which is a little different."
        return Landing(source, source.name, None, note)
    names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    name = next(
        name
        for name in names
        if name not in reserved and (name not in files or _holds(files[name], source))
    )
    path = None if name in files else home.config / source.kind / f"{name}{source.suffix}"
    if name == wanted:
        return Landing(source, source.name, path, f"Installed the {what} {name}.")
    note = f"A different {what} is called {wanted} here, so this campaign's is {name}."
    return Landing(source, name, path, note)


def _check(source: Source) -> None:
    from companion.world.calendar.file import read_calendar
    from companion.world.table_file import read_tables

    name = file_name(source.name)
    if not 0 < len(name) <= 2 * LONGEST_NAME:
        raise ValueError("unusable name")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{name}{source.suffix}"
        path.write_bytes(source.text.encode())
        try:
            (read_tables if source.kind == "tables" else read_calendar)(path)
        except CompanionError as error:
            fault = str(error).replace(str(path), path.name)
            raise CompanionError(f"The export's {_WHAT[source.kind]} is faulty: {fault}") from None


def _holds(path: Path, source: Source) -> bool:
    try:
        return read_text(path) == source.text
    except CompanionError:
        return False


def _ships(path: Path) -> bool:
    return path.is_relative_to(bundled("config"))
