"""What a GM would get from a choice, before making it. Nothing here is stored."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.app import App
from companion.campaign.edits import moves
from companion.campaign.reports.checks import GmCheck
from companion.campaign.reports.move import checks_made
from companion.campaign.setup import campaigns
from companion.errors import CompanionError
from companion.files import read_toml
from companion.home import Home
from companion.messages import translated
from companion.model import Clock
from companion.model.campaign import Weirdness
from companion.systems.file import system_files
from companion.tables.model import TableSet
from companion.tables.reading.draft import ALL_YEAR
from companion.tables.starter import as_toml
from companion.tables.translation import RULE
from companion.writing import draft_folder, write_text

# A land's usual temperatures go by the date.
_MID_SEASON = {
    "spring": "2001-04-15",
    "summer": "2001-07-15",
    "autumn": "2001-10-15",
    "winter": "2001-01-15",
}


@contextmanager
def trial_campaign(app: App, tables: TableSet, **choices: Any) -> Iterator[App]:
    """Starts a campaign on some tables, in a folder that is thrown away afterwards."""
    plan = campaigns.Plan(zone="UTC", clock=Clock.TABLE, tables="sample", **choices)
    with draft_folder(app.home.data) as folder:
        write_text(folder / "tables" / "sample.toml", as_toml(tables))
        with closing(App(Home(folder, folder), offline=True, now=app.now)) as trial:
            campaigns.start(trial, plan)
            yield trial


def sample_week(app: App, tables: TableSet, season: int, natural: bool) -> list[list[GmCheck]]:
    """Plays seven days on one season's table, with new dice."""
    if not 0 <= season < len(tables.tables):
        raise CompanionError("There is no such season; choose one of the set's.")
    table = replace(tables.tables[season], season=ALL_YEAR, covers=(), begins=None, drift=None)
    date = _MID_SEASON.get(tables.tables[season].season)
    weird = Weirdness.NATURAL if natural else Weirdness.MAGICAL
    sample = replace(tables, name="Sample", tables=(table,), hemisphere="")
    with trial_campaign(app, sample, date=date, weird=weird) as trial:
        checks = list(checks_made(trial, moves.advance(trial, "7d", period="dusk")))
    days = [list(day) for _, day in groupby(checks, lambda check: check.day)]
    return days[-7:]


def system_names(home: Home) -> dict[str, str]:
    """Gives each game system's title, by its name."""
    return {name: _title(path) for name, path in system_files(home).items()}


def _title(path: Path) -> str:
    with suppress(CompanionError):
        return translated(str(read_toml(path).get("name", path.stem)), context=RULE)
    return path.stem
