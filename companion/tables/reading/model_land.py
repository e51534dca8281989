"""The terrain and latitude of a set that names none, which are those of the land it is like."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from companion.files import read_text, toml_data
from companion.home import bundled
from companion.tables.model import TableSet
from companion.tables.terrain import Terrain
from companion.text import fold


def setting_like(usual: str, name: str, description: str) -> tuple[Terrain, float | None]:
    """Gives the setting of the `usual` land, or of a bundled one with this title or description.

    Copies that were made of a bundled land before it had these keys are known by the latter.
    """
    lands = _bundled_lands()
    alike = (
        land
        for land in lands.values()
        if fold(land["name"]) == fold(name) or land["description"] == description
    )
    land: dict[str, Any] = lands.get(usual) or next(alike, {})
    return Terrain(land.get("terrain", Terrain.HILLS)), land.get("latitude")


def with_usual(tables: TableSet, usual: str) -> TableSet:
    """Gives a set another usual land. What it took from the old one, it takes from the new."""
    had = setting_like(tables.usual, tables.name, tables.description)
    terrain, latitude = setting_like(usual, tables.name, tables.description)
    return replace(
        tables,
        usual=usual,
        terrain=terrain if tables.terrain is had[0] else tables.terrain,
        latitude=latitude if tables.latitude == had[1] else tables.latitude,
    )


@cache
def _bundled_lands() -> dict[str, dict[str, Any]]:
    """Reads only the keys above each file's first season, since the whole would be slow."""
    return {
        path.stem: toml_data(read_text(path).partition("\n[")[0])
        for folder in ("tables", "climates")
        for path in (bundled("config") / folder).glob("*.toml")
    }
