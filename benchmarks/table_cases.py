"""Starts a campaign on each of a folder's awkward tables, through the real command, and checks
the table that it gets: its odds by a count of every throw, and its weather by playing for years.
With --speed, it times large tables against a small one instead. Exits non-zero on a miss.

Usage: python benchmarks/table_cases.py FOLDER | --speed
"""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from stopwatch import FLOOR, NOWHERE, Job, command, medians
from targets import report

from companion.tables.precipitation import falls
from companion.units import fahrenheit_of

NAMES = ["Storm", "Rain", "Mist", "Cloud", "Breeze", "Sun", "Haze", "Heat"]
# Each file, the GM's units, and its right results. `told` is part of what init says.
CASES: list[tuple[str, str, dict[str, Any]]] = [
    ("season-columns.csv", "metric", {"seasons": ["spring", "summer", "autumn", "winter"]}),
    ("note.md", "metric", {"names": NAMES}),
    ("plain-list.txt", "metric", {"names": NAMES}),
    ("d8.csv", "metric", {"odds": [[1] * 8]}),
    (
        "ranges.csv",
        "metric",
        {"names": ["Storm", "Storm", "Rain", "Rain", "Cloud", "Cloud", "Sun", "Sun"]},
    ),
    ("both-units.csv", "metric", {"row 3 °C": [0, 0]}),
    ("excel-windows.csv", "metric", {"names": ["Grêle", *NAMES[1:]], "row 3 °C": [3, 9]}),
    ("bare-fahrenheit.csv", "imperial", {"row 3 °F": [34, 34], "row 9 °F": [82, 82]}),
    ("bare-fahrenheit.csv", "metric", {"refused": True, "told": "add °F or °C"}),
    ("mixed-units.csv", "metric", {"row 3 °F": [32, 50]}),
    ("precipitation-words.csv", "metric", {"wet rows": [3, 4], "told": "aucune"}),
]
SEASONAL = [1, 9, 16, 9, 1]
# `odds` has each top table of each season in turn, in the ratio of its results in the file's order.
OWN_DICE: list[tuple[str, dict[str, Any]]] = [
    ("d100.md", {"odds": [[1, 9, 25, 60, 4, 1]]}),
    ("2d6-seasons.md", {"odds": [SEASONAL] * 4}),
    ("hot-to-cold.md", {"hottest": "Scorching heat", "odds": [[1, 2, 30, 2, 1]]}),
    ("d12-plus-d8.md", {"odds": [[1, 5, 9, 13, 16, 16, 15, 11, 7, 3]]}),
    (
        "rolled-together.md",
        {"odds": [[4, 12, 4], [10, 8, 2], [13, 5, 2]], "played": "Warm, Gale, Dry"},
    ),
    ("two-columns-one-die.md", {"odds": [[10, 8, 2]] * 2, "never played": "Gentle"}),
    ("list-and-rules.md", {"odds": [[1] * 6], "played": "Drizzle"}),
    (
        "same-as-before.md",
        {
            "odds": [[1, 9, 16, 9, 1]],
            "same": [6, 8],
            "twice": [12, 12],
            "never played": "Same as the day before",
        },
    ),
    ("sub-table.md", {"odds": [[16, 32, 28, 1, 1, 1, 1]], "never played": "Omens"}),
    ("shared-column.md", {"played in April": "Squalls", "played in October": "Squalls"}),
    ("climates-across.md", {"refused": True, "told": "2. Farmland"}),
    ("climates-across.md --pick Farmland", {"odds": [[42, 24, 5, 1]], "played": "Twister"}),
    (
        "sentences.md",
        {
            "odds": [[1] * 4],
            "played": "White sun",
            "read aloud": "with a ring of smaller suns turning slowly all around it.",
        },
    ),
    ("dice-in-results.md", {"odds": [[2, 6, 2]], "shifts": [-1, 1], "has temperatures": True}),
    ("effects-apart.md", {"effects": ("Snow", "Half speed")}),
    ("czech.md", {"refused": True, "told": "4. Zima"}),
    (
        "czech.md --pick Počasí",
        {"odds": [[1] * 3] * 2, "played in April": "Liják", "played in January": "Vánice"},
    ),
    ("foundry-chained.json", {"odds": [[1, 2, 1]], "told": "How Long It Lasts"}),
    ("foundry-links.json", {"odds": [[12, 5, 2, 1]], "told": "table 'Uncanny Skies'"}),
    ("5etools.json", {"odds": [[2, 3, 1]]}),
    ("home-made.json", {"refused": True, "told": "5etools"}),
    ("mixed-figures.csv", {"is her own sheet": True, "row 3 °F": [-49, -40]}),
]
DAYS = 1460


def results(path: Path, units: str, options: list[str]) -> dict[str, Any]:
    with TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text(f'units = "{units}"')
        settings = {"COMPANION_HOME": home, "COMPANION_OPEN_METEO_URL": NOWHERE}

        def run(*words: str) -> subprocess.CompletedProcess[str]:
            command = [sys.executable, "-m", "companion", *words, "--json"]
            return subprocess.run(
                command, env=os.environ | settings, capture_output=True, encoding="utf-8"
            )

        start = ["--clock", "table", "--seed", "1", "--date", "2001-01-01"]
        init = run("init", "F", *start, "--tables", str(path), *options)
        found: dict[str, Any] = {"refused": init.returncode != 0, "told": init.stderr}
        if init.returncode:
            return found
        tables = json.loads(run("tables", "show").stdout)["tables"]
        found["seasons"] = [table["season"] for table in tables]
        [installed] = Path(home, "tables").glob(f"*{path.suffix}" if path.suffix == ".csv" else "*")
        found["is her own sheet"] = installed.read_bytes().endswith(path.read_bytes())
        if "mundane" in tables[0]:
            return found | dict(ladder_facts(tables[0]))
        [checked] = json.loads(run("tables", "check", installed.stem).stdout)
        found["hottest"] = checked["understood"][0]["tables"][0].get("hottest")
        run("advance", f"{DAYS}d")
        return found | dict(dice_facts(tables)) | dict(played(json.loads(run("log").stdout)))


def ladder_facts(table: Any) -> Iterator[tuple[str, Any]]:
    rows = dict(enumerate(table["mundane"], 3))
    yield "names", [entry["name"] for entry in rows.values()]
    wet = (n for n, row in rows.items() if falls(row["name"], row.get("precipitation", ""), "any"))
    yield "wet rows", list(wet)
    for row, entry in rows.items():
        yield f"row {row} °C", entry.get("temperature")
        yield f"row {row} °F", list(map(fahrenheit_of, entry.get("temperature", ())))


def dice_facts(seasons: list[Any]) -> Iterator[tuple[str, Any]]:
    odds = []
    for tables in (season["dice"] for season in seasons):
        below = {result.get("then") for table in tables for result in table["results"]}
        odds += (chances(tables, place) for place in range(len(tables)) if place not in below)
    yield "odds", odds
    first = seasons[0]["dice"][0]["results"]
    yield "shifts", [result["shift"][1] for result in first if "shift" in result]
    for result, order in product(first, ("same", "twice")):
        if order in result:
            yield order, [result["first"], result["last"]]


def chances(tables: list[Any], place: int) -> list[Fraction]:
    """Counts every throw of a table's dice, with each sub-table in the place of its result."""
    dice, plus = tables[place]["formula"]
    faces = ([face * times for face in range(1, sides + 1)] for sides, times in dice)
    totals = Counter(plus + sum(throw) for throw in product(*faces))
    found = []
    for result in tables[place]["results"]:
        ways = sum(totals[total] for total in range(result["first"], result["last"] + 1))
        below = chances(tables, result["then"]) if "then" in result else [Fraction(1)]
        found += (share * ways / totals.total() for share in below)
    return found


def played(checks: list[Any]) -> Iterator[tuple[str, Any]]:
    yield "played", {check["weather"] for check in checks}
    for month in ("January", "April", "October"):
        yield f"played in {month}", {each["weather"] for each in checks if month in each["date"]}
    yield "read aloud", " ".join({check["text"] for check in checks})
    yield "effects", {(each["weather"], effect) for each in checks for effect in each["effects"]}
    yield "has temperatures", all(check["temperature_c"] is not None for check in checks)


def is_right(key: str, known: Any, found: dict[str, Any]) -> bool:
    if key == "odds":
        return found.get(key) == [[Fraction(n, sum(ways)) for n in ways] for ways in known]
    if key == "never played":
        return known not in found.get("played", [known])
    if key in ("told", "read aloud", "effects") or key.startswith("played"):
        return known in found.get(key, ())
    return bool(known == found.get(key))


def load_times(verb: str, options: str = "") -> Iterator[tuple[str, float, float]]:
    """Times a command on large tables, beyond what it takes for a table of two results."""

    def table(title: str, names: list[str]) -> str:
        rows = "".join(f"| {number} | {name} |\n" for number, name in enumerate(names, 1))
        return f"## {title}\n\n| d{len(names)} | Weather |\n|-|-|\n{rows}\n"

    titles = ["Weather", "Signs", "Omens", "Portents", "Wonders", "Dooms"]
    deep = zip(titles, [*titles[1:], "Calm"], strict=True)
    notes = {
        "two results": table("Weather", ["Rain", "Sun"]),
        "1,000 results": table("Weather", [f"{NAMES[n % 8]} {n}" for n in range(1000)]),
        "sub-tables 5 deep": "".join(table(title, [*NAMES, below]) for title, below in deep),
    }
    with TemporaryDirectory() as folder:
        jobs = []
        for number, note in enumerate(notes.values()):
            Path(folder, f"{number}.md").write_text(note)
            jobs.append(command(f"tables {verb} {number}.md {options}", Path(folder)))
        floor, small, *large = medians([Job(FLOOR), *jobs], 11)
    for what, seconds in zip(list(notes)[1:], large, strict=True):
        yield f"{verb} {what}, in import floors beyond a small table", (seconds - small) / floor, 1


def main(folder: Path) -> int:
    cases = [*CASES, *((f"own-dice/{line}", "metric", right) for line, right in OWN_DICE)]
    checked = {folder / line.split()[0] for line, _, _ in cases}
    unchecked = sorted(set((folder / "own-dice").iterdir()) - checked)
    for path in unchecked:
        print(f"MISS  {path.name} has no known result")
    misses = len(unchecked)
    for line, units, right in cases:
        name, *options = line.split()
        found = results(folder / name, units, options)
        for key, known in right.items():
            ok = is_right(key, known, found)
            misses += not ok
            shown = known if ok else found.get(key, found["told"])
            print(f"{'ok  ' if ok else 'MISS'}  {line}, {units}: {key} {shown}")
    return int(misses > 0)


if __name__ == "__main__":
    if sys.argv[1:] == ["--speed"]:
        sys.exit(report([*load_times("check"), *load_times("add", "--replace")]))
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
