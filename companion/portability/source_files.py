"""The table sets, the calendar and the game system that travel with a campaign."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.calendars.file import calendar_toml
from companion.campaign.engine import Game
from companion.campaign.setup.user_files import lost_files, placement
from companion.errors import CompanionError
from companion.files import read_text, without_folder
from companion.home import FileKind, Home, file_name, is_bundled
from companion.messages import Message
from companion.portability.export_file import SourceFile
from companion.store.last_good_copies import read_file
from companion.systems.file import find_system, read_system, system_files
from companion.tables.reading.file import table_text
from companion.tables.starter import as_toml
from companion.text import LONGEST_NAME
from companion.writing import write_text

_INSTALLED = {
    "tables": Message("Installed the table set {name}."),
    "calendars": Message("Installed the calendar {name}."),
    "systems": Message("Installed the game system {name}."),
}

_NEWER = {
    "tables": Message(
        "From now on it uses this version's table set {name}, which is a little different."
    ),
    "calendars": Message(
        "From now on it uses this version's calendar {name}, which is a little different."
    ),
}

_RENAMED = {
    "tables": Message("A different table set is called {name} here, so this campaign's is {new}."),
    "calendars": Message(
        "A different calendar is called {name} here, so this campaign's is {new}."
    ),
    "systems": Message(
        "A different game system is called {name} here, so this campaign's is {new}."
    ),
}


class Arrival(NamedTuple):
    """What a source is called here, and the file to write for it unless it is here already."""

    source: SourceFile
    name: str
    path: Path | None
    note: Message | None = None


def sources_of(game: Game) -> list[SourceFile]:
    """Reads the campaign's files. For one that is broken or gone, it takes the last good copy."""
    app, calendar = game.app, game.dates.calendar
    sets = {region.tables: game.seasons.as_written(region) for region in game.regions}
    wanted: list[tuple[FileKind, str]] = [("tables", name) for name in sets]
    sources = []
    for kind, name in [*wanted, ("calendars", game.campaign.calendar)]:
        if (kind, name) in app.copies.troubles:
            text = as_toml(sets[name]) if kind == "tables" else calendar_toml(calendar)
            sources.append(SourceFile(kind, name, ".toml", False, text))
        else:
            path = app.home.find(kind, name)
            text = table_text(path) if kind == "tables" else read_text(path)
            sources.append(SourceFile(kind, name, path.suffix.lower(), is_bundled(path), text))
    with suppress(CompanionError):  # it has no game system, or none that works
        path = find_system(app.home, game.campaign.options.system)
        if not is_bundled(path):
            read_system(path)
            sources.append(SourceFile("systems", path.stem, ".toml", False, read_text(path)))
    return sources


def arrivals(home: Home, sources: list[SourceFile]) -> list[Arrival]:
    """Plans where files go: never in the place of a different one, which campaigns may use."""
    found: list[Arrival] = []
    for source in sources:
        _check(source)
        others = [each.name for each in sources if each.kind == source.kind and each != source]
        others += [each.name for each in found if each.source.kind == source.kind]
        found.append(_arrival(home, source, set(map(file_name, others))))
    return found


@contextmanager
def installed(arrivals: list[Arrival]) -> Iterator[None]:
    """Writes the files, and removes them again if the block fails."""
    written = []
    try:
        for source, _, path, _ in arrivals:
            if path:
                write_text(path, source.text)
                written.append(path)
        yield
    except BaseException:
        for path in written:
            path.unlink(missing_ok=True)
        raise


def _arrival(home: Home, source: SourceFile, reserved: set[str]) -> Arrival:
    wanted, kind = file_name(source.name), source.kind
    if kind == "systems":
        return _system_arrival(home, source)
    here = None if wanted in lost_files(home, kind) else home.files(kind).get(wanted)
    placed = placement(home, kind, wanted, source.suffix, source.text, reserved)
    path = placed.path if placed.is_new else None
    if placed.name == wanted:
        return Arrival(
            source, source.name, path, _INSTALLED[kind].given(name=wanted) if path else None
        )
    if here and source.bundled and is_bundled(here):  # as an upgrade would have it
        return Arrival(source, source.name, None, _NEWER[kind].given(name=wanted))
    return Arrival(source, placed.name, path, _RENAMED[kind].given(name=wanted, new=placed.name))


def _system_arrival(home: Home, source: SourceFile) -> Arrival:
    """Finds a game system's place. If a different one has its name, the name gets a number."""
    wanted = file_name(source.name)
    here = {
        name: path.read_text("utf-8-sig", "replace") for name, path in system_files(home).items()
    }
    names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    name = next(each for each in names if here.get(each, source.text) == source.text)
    path = None if name in here else home.config / "systems" / f"{name}.toml"
    if name != wanted:
        return Arrival(source, name, path, _RENAMED["systems"].given(name=wanted, new=name))
    return Arrival(source, name, path, _INSTALLED["systems"].given(name=name) if path else None)


def _check(source: SourceFile) -> None:
    name = file_name(source.name)
    if not 0 < len(name) <= 2 * LONGEST_NAME:
        raise ValueError("unusable name")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{name}{source.suffix}"
        write_text(path, source.text)
        try:
            if source.kind == "systems":
                read_system(path)
            else:
                read_file(source.kind, path)
        except CompanionError as error:
            fault = without_folder(error.message, Path(folder))
            raise CompanionError("A file in the export is faulty: {fault}", fault=fault) from None
