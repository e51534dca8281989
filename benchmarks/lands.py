"""Plays a land made like each real place, and compares its months with the place's own.

    python benchmarks/lands.py FOLDER

FOLDER has places.json and a CSV of days for each place, under Open-Meteo's names. The series is
put in stock as a download would be. The rest is the commands that a GM would type.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from msgspec import convert
from stopwatch import FLOOR, Job, command, medians
from targets import report, show

from companion.app import App
from companion.home import Home
from companion.page import Grid
from companion.sky.climate.days import Day
from companion.sky.climate.normals import YEARS
from companion.sky.place import Place, place_at
from companion.store import sky as store
from companion.tables.precipitation import falls

START, GAME_YEARS = date(2001, 1, 1), 60
DEGREES, POINTS, FLOORS = 1.5, 8, 3
# A month must have snow if it falls on one real day in twenty, and none below one in a hundred.
SNOWY, SNOWLESS = 5, 1
COLUMNS = {
    "high": "temperature_2m_max",
    "low": "temperature_2m_min",
    "precipitation": "precipitation_sum",
    "snow": "snowfall_sum",
    "gusts": "wind_gusts_10m_max",
    "cloud": "cloud_cover_mean",
    "humidity": "relative_humidity_2m_mean",
}

Samples = dict[tuple[str, int], list[float]]  # by figure and month


class Misses(NamedTuple):
    """The worst month's, for each figure."""

    high: float
    low: float
    wet: float
    wrong_snow: int | None  # months, if the place has figures for snow


def real_days(file: Path) -> dict[date, Day]:
    """Reads the days that fall in the thirty years before this one."""
    year = datetime.now(UTC).year
    with file.open(encoding="utf-8") as lines:
        return {
            when: convert(
                {name: float(row[key]) for name, key in COLUMNS.items() if row.get(key)}, Day
            )
            for row in csv.DictReader(lines)
            if year - YEARS <= (when := date.fromisoformat(row["date"])).year < year
        }


def real_samples(days: dict[date, Day]) -> Samples:
    samples: Samples = defaultdict(list)
    for when, day in days.items():
        figures = {
            "high": day.high,
            "low": day.low,
            "wet": None if day.precipitation is None else 100 * (day.precipitation >= 1),
            "snow": None if day.snow is None else 100 * (day.snow >= 1),
        }
        for figure, value in figures.items():
            if value is not None:
                samples[figure, when.month].append(value)
    return samples


def run(line: str, home: Path) -> str:
    job = command(f"--offline {line}", home)
    done = subprocess.run(job.words, env=job.environment, cwd=home, capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return done.stdout


def played_samples(home: Path, seed: int) -> Samples:
    run(f"init Trial --clock table --tables land --date {START} --seed {seed}", home)
    run("config set weird off", home)
    run(f"advance {round(GAME_YEARS * 365.25)}d", home)
    samples: Samples = defaultdict(list)
    for check in json.loads(run("log --all --json", home)):
        month = (START + timedelta(check["day"])).month
        if check["period"] == "dawn":
            samples["low", month].append(check["temperature_c"])
        elif check["period"] == "midday":
            samples["high", month].append(check["temperature_c"])
            for figure, kind in (("wet", "any"), ("snow", "snow")):
                samples[figure, month].append(100 * falls("", check["precipitation"], kind))
    return samples


def misses(real: Samples, played: Samples) -> Misses:
    def means(figure: str) -> list[tuple[float, float]]:
        return [(fmean(real[key]), fmean(played[key])) for key in real if key[0] == figure]

    high, low, wet = (
        max((abs(theirs - ours) for theirs, ours in means(figure)), default=0)
        for figure in ("high", "low", "wet")
    )
    snow = [theirs < SNOWLESS if ours else theirs >= SNOWY for theirs, ours in means("snow")]
    return Misses(high, low, wet, sum(snow) if snow else None)


def stock(home: Path, place: Place, days: dict[date, Day]) -> None:
    with closing(App(Home(home, home), offline=True)) as app, app.db.write() as db:
        store.archive.add(db, place, days)
        store.change_state(db, place, archive_at=app.now())


def floors(making: str, home: Path) -> float:
    job = command(f"--offline {making}", home)._replace(
        before=lambda: shutil.rmtree(home / "tables")
    )
    land, floor = medians([job, Job(FLOOR)], runs=5)
    return land / floor


def trial(folder: Path, entry: dict[str, Any], seed: int) -> tuple[Misses, float]:
    place = place_at(entry["latitude"], entry["longitude"], entry["timezone"], entry["name"])
    days = real_days(folder / entry["file"])
    making = (
        f'tables new land --like "{place.name}" --lat {place.latitude} --lon {place.longitude} '
        f"--timezone {place.timezone}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        stock(home, place, days)
        run(making, home)
        took = floors(making, home)
        return misses(real_samples(days), played_samples(home, seed)), took


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args(arguments)
    entries = json.loads((args.folder / "places.json").read_text(encoding="utf-8"))
    trials = {entry["name"]: trial(args.folder, entry, args.seed) for entry in entries}
    cells = [
        (
            name,
            *(f"{miss:.1f}" for miss in its[:3]),
            "" if its.wrong_snow is None else str(its.wrong_snow),
            f"{took:.1f}",
        )
        for name, (its, took) in trials.items()
    ]
    headings = "Place", "Midday, °C", "Dawn, °C", "Wet, points", "Months of wrong snow", "Floors"
    show(Grid(headings, cells))
    found = [its for its, _ in trials.values()]
    missed = report(
        [
            ("Midday in the worst month, °C", max(its.high for its in found), DEGREES),
            ("Dawn in the worst month, °C", max(its.low for its in found), DEGREES),
            ("Wet middays in the worst month, points", max(its.wet for its in found), POINTS),
            ("Making a land, floors", max(took for _, took in trials.values()), FLOORS),
        ]
    )
    return int(missed or any(its.wrong_snow for its in found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
