"""Export and import: one campaign, whole, with its tables and calendar."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import structs
from sqlalchemy import Connection, Table
from sqlalchemy.exc import NoResultFound

from companion import __version__
from companion.app import App
from companion.campaign import backups, clock
from companion.campaign.game import Game, find, opened
from companion.campaign.regions import MOST_REGIONS
from companion.campaign.transfer_file import (
    FORMAT,
    VERSION,
    About,
    Heading,
    Reader,
    Section,
    Source,
    Writer,
    reading,
)
from companion.campaign.transfer_sources import Landing, installed, landings, sources_of
from companion.campaign.turns import turns_until
from companion.campaign.walk import Walk
from companion.errors import CompanionError
from companion.files import replacing
from companion.home import file_name
from companion.rules.slots import Period
from companion.store import campaigns, transfer
from companion.store.campaigns import Campaign
from companion.store.checks import checks
from companion.text import valid_name

_UNSOUND = (ValueError, LookupError, ArithmeticError, RecursionError, StopIteration, NoResultFound)


class Moved(NamedTuple):
    campaign: str
    file: Path
    checks: int
    current: bool
    notes: tuple[str, ...] = ()


def export(app: App, file: Path | None = None, replace: bool = False) -> Moved:
    """The record as it stands. Checks that are due are made later, there as here."""
    with opened(app) as game:
        campaign, total = game.campaign, 0
        usual_name = f"{file_name(campaign.name)[:60] or 'campaign'}-{game.real_today}.jsonl"
        path = backups.target(app.home, file or Path(), usual_name, replace)
        about = About(*(getattr(campaign, field) for field in About.__struct_fields__))
        try:
            with replacing(path) as draft:
                writer = Writer(draft)
                writer.write([Heading(FORMAT, VERSION, __version__), about, *sources_of(game)])
                for table in transfer.TABLES:
                    writer.write([_section(table)])
                    for rows in transfer.batches(game.db, table, game.id):
                        writer.write(rows)
                        total += len(rows) * (table is checks)
                writer.end()
        except OSError as error:
            raise CompanionError(
                f"Cannot write {path} ({error.strerror}); fix that, or choose another place."
            ) from None
    return Moved(campaign.name, path, total, campaign.current)


def import_campaign(app: App, file: Path, name: str | None = None) -> Moved:
    """All of it or, at any fault, nothing."""
    with reading(file) as reader, ExitStack() as files, app.db.write() as db:
        with _faults_named(file, reader):
            about, sources = reader.take(About), _sources(reader)
            name = _free_name(db, about.name if name is None else name)
            campaign = campaigns.add(
                db, structs.replace(Campaign(0, **structs.asdict(about)), name=name)
            )
            _add_rows(db, campaign, reader)
            if not reader.is_whole():
                raise _changed(file)
        try:
            landed = landings(app.home, sources)
            files.enter_context(installed(landed))
            _rename(db, campaign, landed)
            if not campaigns.named(db, None):
                campaigns.make_current(db, campaign)
            game = Game(app, db, find(db, campaign))
            total = _try_out(game)
        except _UNSOUND:
            raise _changed(file) from None
    app.shelf.save(app.db)
    notes = tuple(landing.note for landing in landed if landing.note)
    return Moved(name, file, total, game.campaign.current, notes)


def _section(table: Table) -> Section:
    return Section(str(table.name), transfer.columns(table))


def _sources(reader: Reader) -> list[Source]:
    sources: list[Source] = []
    while reader.is_at("kind") and len(sources) <= MOST_REGIONS:
        sources.append(reader.take(Source))
    return sources


def _free_name(db: Connection, name: str) -> str:
    name = valid_name(name, "campaign")
    if taken := campaigns.named(db, name):
        raise CompanionError(
            f"There is already a campaign called {taken.name}; give this one another with --name."
        )
    return name


def _add_rows(db: Connection, campaign: int, reader: Reader) -> None:
    for table in transfer.TABLES:
        if reader.take(Section) != _section(table):
            raise ValueError(f"expected the table {table.name}")
        transfer.add(db, table, campaign, transfer.decoded(table, reader.rows()))


def _rename(db: Connection, campaign: int, landed: list[Landing]) -> None:
    for source, name, _, _ in landed:
        if name != source.name and source.kind == "tables":
            transfer.rename_tables(db, campaign, source.name, name)
        elif name != source.name:
            campaigns.update(db, campaign, calendar=name)


def _try_out(game: Game) -> int:
    """Reads every check and rolls the next, storing nothing. Returns the number of checks."""
    total, days = 0, dict[int, int]()
    for check in game.record.between():
        before = days.get(check.region)
        starts = check.slot.period is Period.START
        if starts != (before is None) or (before is not None and check.day > before + 1):
            raise ValueError("a region's record has one start, and no day missing")
        total, days[check.region] = total + 1, check.day
    clock.face(game)
    walk = Walk(game, list(turns_until(game, game.cursor.following(game.segment.downtime))))
    for region in game.regions:
        list(walk.checks(region))
    return total


@contextmanager
def _faults_named(file: Path, reader: Reader) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise CompanionError(f"{file} is cut short; copy or export it again.") from None
    except (*_UNSOUND, sqlite3.IntegrityError):
        raise CompanionError(
            f"{file} is edited, damaged or cut short near line {reader.number:,}; "
            "copy or export it again."
        ) from None


def _changed(file: Path) -> CompanionError:
    return CompanionError(
        f"{file} has been changed since it was exported; use the original, "
        "and make any changes after importing it."
    )
