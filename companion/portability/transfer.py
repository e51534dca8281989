"""Export and import: one campaign, whole, with the files that it uses."""

from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct, structs
from sqlalchemy import Connection

from companion.app import App
from companion.campaign.engine import Game, Walk, find_campaign, stored_game, turns_until
from companion.campaign.reports.clock import clock_status
from companion.errors import CompanionError, system_cause
from companion.home import file_name
from companion.messages import Message
from companion.portability import backups, export_file
from companion.portability.old_exports import up_to_date
from companion.portability.source_files import Arrival, arrivals, installed, sources_of
from companion.remedy import Remedy
from companion.rules import Period
from companion.store import campaigns, schema, transfer
from companion.text import valid_name
from companion.writing import replacing


class Transferred(Struct, frozen=True):
    campaign: str
    file: str
    checks: int
    current: bool
    notes: tuple[Message, ...] = ()


def export(app: App, file: Path | None = None, replace: bool = False) -> Transferred:
    """Exports the campaign as it is stored. Checks that are due are made later, in either copy."""
    with stored_game(app) as game:
        name = file_name(game.campaign.name)[:60] or "campaign"
        path = backups.target(
            app.home, file or Path(), f"{name}-{game.clock.real_today}.jsonl", replace
        )
        try:
            with replacing(path) as draft:
                total = export_file.write_export(draft, game.db, game.id, sources_of(game))
        except OSError as error:
            raise CompanionError(
                "Cannot write {path} ({cause}); fix that, or choose another place.",
                path=path,
                cause=system_cause(error),
            ) from None
    return Transferred(game.campaign.name, str(path), total, game.campaign.current)


def import_campaign(app: App, file: Path, name: str | None = None) -> Transferred:
    """Imports all of a campaign or, at any fault, nothing."""
    with up_to_date(file, app.db.path.parent) as reader, ExitStack() as files, app.db.write() as db:
        with export_file.faults_named(file, reader):
            sources = reader.sources()
            campaign = _add_rows(db, reader, name)
            if not reader.is_whole():
                raise export_file.changed_since(file)
        try:
            arrived = arrivals(app.home, sources)
            files.enter_context(installed(arrived))
            _rename(db, campaign, arrived)
            if not campaigns.named(db, None):
                campaigns.make_current(db, campaign)
            game = Game(app, db, find_campaign(db, campaign))
            total = _try_out(game)
        except export_file.UNSOUND:
            raise export_file.changed_since(file) from None
    app.copies.save(app.db.write)
    notes = tuple(arrival.note for arrival in arrived if arrival.note)
    return Transferred(game.campaign.name, str(file), total, game.campaign.current, notes)


def _free_name(db: Connection, name: str) -> str:
    name = valid_name(name)
    if taken := campaigns.named(db, name):
        raise CompanionError(
            "There is already a campaign called {name}; give this one another name with "
            "{other_name}.",
            name=taken.name,
            other_name=Remedy.OTHER_NAME,
        )
    return name


def _add_rows(db: Connection, reader: export_file.ExportReader, name: str | None) -> int:
    """Stores an export's rows as a new campaign. Returns its id."""
    campaign = 0
    for table in transfer.TABLES:
        section = reader.section(db)
        if section.table != table.name:
            raise ValueError(f"expected the table {table.name}")
        rows = transfer.decoded(table, section.columns, reader.rows())
        if table is schema.campaigns:
            values = dict(zip(section.columns, next(rows), strict=True))
            values["name"] = _free_name(db, values["name"] if name is None else name)
            campaign = transfer.add_campaign(db, values)
        else:
            transfer.add(db, table.name, campaign, rows)
    return campaign


def _rename(db: Connection, campaign: int, arrived: list[Arrival]) -> None:
    for source, name, _, _ in arrived:
        if name == source.name:
            continue
        if source.kind == "tables":
            transfer.rename_tables(db, campaign, source.name, name)
        elif source.kind == "calendars":
            campaigns.update(db, campaign, calendar=name)
        else:
            options = find_campaign(db, campaign).options
            campaigns.update(db, campaign, options=structs.replace(options, system=name))


def _try_out(game: Game) -> int:
    """Reads every check and rolls the next, storing nothing. Returns the number of checks."""
    total, days = 0, dict[int, int]()
    for check in game.record.between():
        before = days.get(check.region)
        starts = check.slot.period is Period.START
        if starts != (before is None) or (before is not None and check.day > before + 1):
            raise ValueError("a region's record has one start, and no day missing")
        total, days[check.region] = total + 1, check.day
    clock_status(game)
    walk = Walk(game, list(turns_until(game, game.clock.upcoming)))
    for region in game.regions:
        list(walk.checks(region))
    return total
