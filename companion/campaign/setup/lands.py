"""Makes a land from a climate: a real place's, or twelve months of figures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from companion.app import App
from companion.campaign.setup.adoption import Adopted
from companion.campaign.setup.place_months import months_at
from companion.campaign.setup.table_installs import InstalledTables, new_path
from companion.campaign.setup.tables import report_on
from companion.campaign.setup.user_files import add_file
from companion.errors import CompanionError, within
from companion.files import toml_text
from companion.home import has_bundled
from companion.messages import Message, _
from companion.model import Hemisphere
from companion.sky.cache.history import past_years
from companion.sky.place import Place
from companion.tables.climate.land import seasons_of, terrain_of
from companion.tables.climate.months import ClimateMonth, check_months
from companion.tables.model import TableSet
from companion.tables.reading.document import read_document
from companion.tables.reading.draft import TableSetDraft
from companion.tables.starter import as_csv
from companion.text import listed, valid_name
from companion.writing import write_text

Document = dict[str, Any]

_GUIDE = """\
# Each month has rows 3 (coldest) to 10 (hottest), with the commonest weather in the middle.
# A row's natural twin is one of that month's extremes. Temperatures are in °C.
# Dates are those of the north, and move by half a year for a land in the south.
# After editing, run: companion tables check

"""
_INFERRED = {
    "wet": Message("wet days"),
    "rain": Message("how much falls"),
    "snow": Message("snow"),
    "cloud": Message("cloud"),
    "humidity": Message("humidity"),
    "hottest": Message("extremes"),
}


def land_like(app: App, place: Place) -> TableSet:
    """Makes a land like a real place, and writes nothing."""
    return _read(_like(app, place, place.short_name))


def like(app: App, place: Place) -> Adopted:
    """Installs a land like a real place, under the place's name."""
    return _adopt(app, _like(app, place, place.short_name))


def from_months(app: App, name: str, months: Sequence[ClimateMonth]) -> Adopted:
    """Installs a land made from twelve months, which begin in midwinter."""
    with within(name):
        check_months(months)
    source = _("Made from twelve months of figures.")
    return _adopt(app, _document(name, source, months, latitude=None))


def free_path(app: App, name: str, csv: bool) -> Path:
    """Gives a new land's path. Under a bundled land's name, other campaigns would change too."""
    path = new_path(app, name, csv)
    if has_bundled("tables", path.stem):
        raise CompanionError("{name} is a bundled land; choose another name.", name=path.stem)
    return path


def start_like(app: App, name: str, place: Place, csv: bool) -> InstalledTables:
    """Writes a land like a real place as a new set to edit."""
    app.check_settings()
    document = _like(app, place, valid_name(name))
    tables, path = _read(document), free_path(app, name, csv)
    write_text(path, as_csv(tables) if csv else _text(document))
    return InstalledTables(report_on(app, path.stem), hides_bundled=False)


def _like(app: App, place: Place, name: str) -> Document:
    days = past_years(app, place)
    source = _(
        "The climate of {place}, {first} to {last}. Weather data by Open-Meteo.com (CC BY 4.0).",
        place=place.name,
        first=min(days).year,
        last=max(days).year,
    )
    return _document(name, source, months_at(place, days), place.latitude)


def _document(
    name: str, source: str, months: Sequence[ClimateMonth], latitude: float | None
) -> Document:
    def lacks(figure: str) -> bool:
        return any(getattr(month, figure) is None for month in months)

    inferred = [str(label) for figure, label in _INFERRED.items() if lacks(figure)]
    gaps = _(
        "Inferred: {inferred}. Left out: {left_out}.",
        inferred=listed([*inferred, _("fog"), _("thunder"), _("visibility")]),
        left_out=_("wind") if lacks("gusts") else _("wind direction"),
    )
    south = latitude is not None and latitude < 0
    side = Hemisphere.SOUTH if south else Hemisphere.NORTH
    place = (
        {} if latitude is None else {"latitude": round(abs(latitude), 1), "hemisphere": side.value}
    )
    return {
        "name": name,
        "description": f"{source} {gaps}",
        "terrain": terrain_of(months).value,
        **place,
        "drift": True,
        **seasons_of(months, south),
    }


def _read(document: Document) -> TableSet:
    draft = TableSetDraft(document["name"])
    with within(document["name"]):
        read_document(draft, document)
        return draft.finished()


def _text(document: Document) -> str:
    return _GUIDE + toml_text(document)


def _adopt(app: App, document: Document) -> Adopted:
    tables = _read(document)
    placed = add_file(app.home, "tables", document["name"], _text(document))
    made = Message(
        "The land {name} is yours to edit, in {file}. {description}",
        name=placed.name,
        file=placed.path,
        description=tables.description,
    )
    return Adopted(placed.name, (made,))
