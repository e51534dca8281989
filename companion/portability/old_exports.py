"""Brings an older export up to date with the database's own migrations."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from sqlalchemy import Connection

from companion.portability import export_file
from companion.portability.export_file import ExportReader, SourceFile
from companion.store import transfer
from companion.store.engine import connected, revisions
from companion.writing import draft_folder

_Value = str | Annotated[int, Meta(ge=-(2**62), le=2**62)] | None


@contextmanager
def up_to_date(file: Path, folder: Path) -> Iterator[ExportReader]:
    """Opens the export as this version would have written it. Scratch files go in `folder`."""
    with export_file.reading(file) as reader:
        if (reader.header.version, reader.header.revision) == (
            export_file.VERSION,
            revisions()[-1],
        ):
            yield reader
            return
        with (
            draft_folder(folder) as scratch,
            export_file.reading(_upgraded(file, reader, scratch)) as upgraded,
        ):
            yield upgraded


def _upgraded(file: Path, reader: ExportReader, folder: Path) -> Path:
    """Loads it into a database of its own revision, migrates that, and exports it again."""
    from companion.store.migrate import migrate

    path, export = folder / "companion.db", folder / "export.jsonl"
    migrate(path, to=reader.header.revision)
    with export_file.faults_named(file, reader), connected(path) as db:
        db.exec_driver_sql("BEGIN")
        campaign, sources = _load(db, reader)
        if not reader.is_whole():
            raise export_file.changed_since(file)
        db.commit()
    migrate(path)
    with connected(path) as db, export.open("wb") as output:
        export_file.write_export(output, db, campaign, sources)
    return export


def _load(db: Connection, reader: ExportReader) -> tuple[int, list[SourceFile]]:
    decode = msgspec.json.Decoder(list[_Value]).decode
    if reader.header.version == 1:
        row, sources = _format_1_campaign(reader), reader.sources()
    else:
        sources, names = reader.sources(), reader.section(db).columns
        row = dict(zip(names, decode(next(reader.rows())), strict=True))
    campaign = transfer.add_campaign(db, row)
    while reader.is_at("table"):
        transfer.add(db, reader.section(db).table, campaign, map(decode, reader.rows()))
    return campaign, sources


def _format_1_campaign(reader: ExportReader) -> dict[str, Any]:
    """Reads the campaign's own row, with which format 1 opened as an object."""
    about = reader.take(dict[str, Any])
    row = {name: about[name] for name in ("name", "seed", "calendar", "epoch")}
    for name in ("place", "options", "anchor"):
        row[name] = about[name] and msgspec.json.encode(about[name]).decode()
    return row | {"due": about["due"] and int(datetime.fromisoformat(about["due"]).timestamp())}
