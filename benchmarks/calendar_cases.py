"""Starts a campaign on each of a folder's awkward calendars, through the real command, and checks
what the GM is told. Exits non-zero on a miss, or if a file in its seasons folder has no case.

Usage: python benchmarks/calendar_cases.py FOLDER
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

# Each file, its further options, and its right results. `told` is part of what init says.
CASES: list[tuple[str, list[str], dict[str, str]]] = [
    ("spanish-seasons.json", [], {"season": "primavera", "table": "spring"}),
    ("one-odd-season.json", [], {"season": "summer", "table": "summer"}),
    ("wet-dry.json", [], {"season": "dry", "begins": "1 reed", "ends": "90 sedge"}),
    ("two-peaks.json", [], {"date": "88 sedge 1", "table": "summer"}),
    ("moon-reset.json", ["--date", "1 Reed 100"], {"moon": "new"}),
    ("leap-month.json", [], {"date": "90 moss 101", "told": "moons jump as the year 102"}),
    (
        "before-year-one.json",
        [],
        {"date": "90 moss -1", "next": "1 reed 1", "told": "moons jump as the year 1"},
    ),
    ("donjon.json", [], {"date": "1 reed 100", "weekday": "ash", "moon": "new"}),
    ("seasons-and-stars.json", [], {"date": "1 reed 100", "weekday": "ash"}),
    ("german-seasons.toml", ["--date", "1 October"], {"season": "herbst", "table": "herbst"}),
    (
        "seasons/high-sun.json",
        [],
        {"year": "sinking sun autumn, climbing sun spring, high sun summer"},
    ),
    (
        "seasons/month-start.json",
        [],
        {"starts": "winter 1 ash, spring 1 cedar, summer 1 elm, autumn 1 gorse"},
    ),
    ("seasons/era-to-come.json", [], {"date": "3 reed 40"}),
    (
        "seasons/desert-zone.json",
        [],
        {"told": "erg, from 25 °c to 50 °c", "land": "dune-reckoning-erg"},
    ),
]
# The least and the most of some months' ordinary weather in °C, which it must come this near to.
RANGES = {"seasons/desert-zone.json": {"Ash Birch": (35, 50), "Cedar Dock": (25, 40)}}
NEAR = 4


@contextmanager
def started(path: Path, options: list[str]) -> Iterator[tuple[Callable[..., Any], str]]:
    """Starts a campaign. Gives a way to run commands in it, and what init said."""
    with TemporaryDirectory() as home:
        settings = {"COMPANION_HOME": home, "COMPANION_OPEN_METEO_URL": "http://127.0.0.1:9"}

        def run(*words: str) -> subprocess.CompletedProcess[str]:
            command = [sys.executable, "-m", "companion", *words, "--json"]
            return subprocess.run(
                command, env=os.environ | settings, capture_output=True, text=True, check=True
            )

        kind = "--tables" if path.suffix == ".toml" else "--calendar"
        init = run(
            "init", "F", "--clock", "table", "--seed", "a", "--row", "4", kind, str(path), *options
        )
        yield lambda *words: json.loads(run(*words).stdout), init.stderr


def temperatures(path: Path) -> dict[str, list[int]]:
    """Plays five years, and lists each month's ordinary temperatures."""
    with started(path, []) as (run, _):
        run("advance", "5y")
        checks = run("log", "--days", "1800")
    found = defaultdict(list)
    for check in checks:
        if not check["weird"]:
            found[check["date"].split()[1]].append(check["temperature_c"])
    return found


def results(path: Path, options: list[str]) -> dict[str, str]:
    with started(path, options) as (run, told):
        month, year = run("calendar", "show"), run("calendar", "seasons")
        [region] = run("region", "list")
    today = next(day for day in month["days"] if day["day"] == month["today"])
    season = next(span for span in year["seasons"] if span["name"] == today["season"])
    found = {
        "date": today["date"],
        "weekday": today["weekday"],
        "next": month["after"],
        "moon": " ".join(moon["phase"] for moon in today["moons"]),
        "season": season["name"],
        "table": season["table"],
        "begins": season["first"],
        "ends": season["last"],
        "year": ", ".join(f"{span['name']} {span['table']}" for span in year["seasons"]),
        "starts": ", ".join(f"{span['name']} {span['first']}" for span in year["seasons"]),
        "land": region["tables"],
        "told": " ".join(told.split()),
    }
    return {key: str(value).lower() for key, value in found.items()}


def main(folder: Path) -> int:
    files = {path.relative_to(folder).as_posix() for path in (folder / "seasons").iterdir()}
    unchecked = sorted(files - {name for name, _, _ in CASES})
    for name in unchecked:
        print(f"MISS  {name}: it has no case")
    misses = len(unchecked)
    for name, options, right in CASES:
        found = results(folder / name, options)
        for key, known in right.items():
            ok = known in found[key] if key == "told" else known == found[key]
            misses += not ok
            print(f"ok    {name}: {key} {known}" if ok else f"MISS  {name}: {key} {found[key]}")
    for name, seasons in RANGES.items():
        by_month = temperatures(folder / name)
        for season, wanted in seasons.items():
            degrees = [each for month in season.split() for each in by_month[month]]
            played = min(degrees), max(degrees)
            ok = all(abs(a - b) <= NEAR for a, b in zip(played, wanted, strict=True))
            misses += not ok
            print(f"{'ok  ' if ok else 'MISS'}  {name}: {season} {played}, for {wanted}")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
