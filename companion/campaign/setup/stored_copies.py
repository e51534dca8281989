"""The database's copies of the GM's tables and calendars: writing one back, or letting it go."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from sqlalchemy import Connection

from companion.app import App
from companion.calendars.file import calendar_toml
from companion.calendars.model import Calendar
from companion.campaign.setup.user_files import add_file, path_for
from companion.errors import CompanionError
from companion.home import FileKind, file_name, has_bundled
from companion.remedy import Remedy
from companion.store import campaigns, last_good_copies
from companion.store.last_good_copies import read_file
from companion.tables.model import TableSet
from companion.tables.starter import as_toml
from companion.text import some_of
from companion.writing import write_text


class Recovered(Struct, frozen=True):
    name: str
    file: str
    beside: str | None  # the file that has the name now, and stays as it is


def recover(app: App, kind: FileKind, name: str) -> Recovered:
    """Writes out the latest stored version that differs from the file. Nothing is overwritten."""
    name = file_name(name)
    with app.db.read() as db:
        versions = [copy.content(kind) for copy in last_good_copies.own_versions(db, kind, name)]
    if not versions:
        raise CompanionError(
            "No file of yours called '{name}' is stored; {list} shows what there is.",
            name=name,
            list=Remedy.LIST_TABLES if kind == "tables" else Remedy.LIST_CALENDARS,
        )
    files = app.home.own_files(kind, name)
    present = [_content(kind, path) for path in files]
    text = next((toml_of(each) for each in versions if each not in present), None)
    if text is None:
        raise CompanionError(
            "{files} already holds all that is stored; nothing needs doing.", files=files[0]
        )
    if files:
        path = add_file(app.home, kind, f"{name}-recovered", text).path
    else:
        write_text(path := path_for(app.home, kind, name, ".toml"), text)
    return Recovered(file_name(path.stem), str(path), str(files[0]) if files else None)


def forget(app: App, kind: FileKind, name: str) -> str:
    """Frees the name of a file that is gone. Returns that name."""
    name = file_name(name)
    with app.db.write() as db:
        if name not in last_good_copies.without_a_file(db, app.home, kind):
            raise CompanionError(
                "Nothing called '{name}' has lost its file; to be rid of one, delete the file.",
                name=name,
            )
        refuse_if_needed(db, kind, name)
        last_good_copies.set_aside(db, kind, name)
    return name


def refuse_if_needed(db: Connection, kind: FileKind, name: str) -> None:
    """Refuses to let go of a file that a campaign uses, unless a bundled one has the same name."""
    users = users_of(db, kind, name)
    if users and not has_bundled(kind, name):
        raise CompanionError(
            "{name} is in use in {campaigns}; choose another there first.",
            name=name,
            campaigns=some_of(users),
        )


def users_of(db: Connection, kind: FileKind, name: str) -> list[str]:
    """Names the campaigns that use a table set or a calendar."""
    found = campaigns.all_campaigns(db)
    if kind == "calendars":
        return [campaign.name for campaign in found if campaign.calendar == name]
    return [
        campaign.name
        for campaign in found
        if any(region.tables == name for region in campaigns.regions_of(db, campaign.id))
    ]


def _content(kind: FileKind, path: Path) -> TableSet | Calendar | None:
    with suppress(CompanionError):
        return read_file(kind, path)
    return None


def toml_of(content: TableSet | Calendar) -> str:
    return as_toml(content) if isinstance(content, TableSet) else calendar_toml(content)
