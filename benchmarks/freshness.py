"""How fresh and how smooth each table set is over ten years of play. It fails on a missed target.

    python -m benchmarks.freshness                     every bundled set
    python -m benchmarks.freshness fen.toml --worst    and what repeats most
    python -m benchmarks.freshness arctic --month 3    a month, as a player reads it

It needs the dev extra, and takes about half a second a set.
"""

import argparse
import re
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from companion.campaign.engine import Game, Walk, stored_game, turns_until
from companion.campaign.reports.scene import SceneShaper
from companion.home import bundled
from companion.model import Check
from companion.page import GAP, Grid, Line, Page, Title, as_text
from companion.rules import Period, end_of
from companion.tables.reading.draft import row_label
from companion.units import Units
from companion.views.weather import scene_lines
from tests.conftest import User

DAYS = 3652
MOST_WHOLE, MOST_SENTENCES, MOST_JUMP = 0.02, 0.10, 5
LISTED = 12


class Freshness(NamedTuple):
    checks: list[Check]
    wholes: list[tuple[Check, list[str]]]  # with a description of the last 30 days
    sentences: list[tuple[Check, list[str]]]  # with sentences of the last 7 days
    jumps: dict[str, list[int]]  # in °C, at each season's edge

    @property
    def figures(self) -> tuple[float, float, float]:
        jumps = [jump for edge in self.jumps.values() for jump in edge] or [0]
        count = len(self.checks)
        return len(self.wholes) / count, len(self.sentences) / count, statistics.median(jumps)

    @property
    def misses(self) -> list[bool]:
        targets = MOST_WHOLE, MOST_SENTENCES, MOST_JUMP
        return [figure > most for figure, most in zip(self.figures, targets, strict=True)]


def measure(checks: list[Check]) -> Freshness:
    jumps = defaultdict(list)
    middays = [check for check in checks if check.slot.period in (Period.MIDDAY, Period.DAILY)]
    for eve, day in pairwise(middays):
        mundane = not (eve.marker.weird or day.marker.weird)
        known = eve.temperature is not None and day.temperature is not None
        if eve.weather.season != day.weather.season and mundane and known:
            edge = f"{eve.weather.season} to {day.weather.season}"
            jumps[edge].append(abs(day.temperature - eve.temperature))
    wholes = repeats(checks, 30, lambda text: [text])
    return Freshness(checks, wholes, repeats(checks, 7, re.compile(r"(?<=[.!?]) ").split), jumps)


def repeats(
    checks: Iterable[Check], days: int, parts: Callable[[str], list[str]]
) -> list[tuple[Check, list[str]]]:
    """A check with nothing to read counts as saying the same as the last such."""
    heard: dict[str, int] = {}
    found = []
    for check in checks:
        said = parts(check.text)
        if again := [part for part in said if part in heard and check.day - heard[part] <= days]:
            found.append((check, again))
        heard.update(dict.fromkeys(said, check.day))
    return found


def summary(results: dict[str, Freshness]) -> Page:
    rows = []
    for name, result in results.items():
        whole, sentences, jump = result.figures
        cells = zip(
            (f"{whole:.1%}", f"{sentences:.1%}", f"{jump:g} °C"), result.misses, strict=True
        )
        rows.append((name, *(cell + (" MISSED" if missed else "") for cell, missed in cells)))
    rows.append(("At most", f"{MOST_WHOLE:.0%}", f"{MOST_SENTENCES:.0%}", f"{MOST_JUMP} °C"))
    yield Grid(("Set", "Description in 30 days", "Sentence in 7 days", "Season's edge"), rows)


def worst(name: str, result: Freshness) -> Page:
    def label(check: Check) -> str:
        return f"{row_label(check.weather.season, check.marker)}: {check.weather.name}"

    read = Counter(map(label, result.checks))
    wholes = Counter(label(check) for check, _ in result.wholes)
    sentences = Counter(label(check) for check, _ in result.sentences)
    entries = [
        (str(read[entry]), str(wholes[entry]), str(sentences[entry]), entry)
        for entry, _ in (wholes + sentences).most_common(LISTED)
    ]
    again = Counter(sentence for _, said in result.sentences for sentence in said)
    yield from (GAP, Title(f"{name}: what repeats most"))
    yield Grid(("Checks", "Description", "Sentence", "Entry"), entries)
    yield GAP
    yield Grid(("Repeats", "Sentence"), [(str(n), text) for text, n in again.most_common(LISTED)])
    yield GAP
    for edge, jumps in result.jumps.items():
        yield Line(f"{edge}: median {statistics.median(jumps):g} °C, at most {max(jumps)} °C")


def month(game: Game, checks: list[Check], number: int) -> Page:
    first = round((number - 1) * 365.25 / 12)
    for check in checks:
        if first <= check.day < first + 30:
            scene = replace(SceneShaper(game).for_gm(check, unstored=checks), provisional=False)
            if check.slot.period in (Period.DAWN, Period.DAILY):
                yield from (GAP, Title(f"{scene.date} · {scene.season}"))
            yield from (line._replace(label=None) for line in scene_lines(scene, Units.METRIC))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", help="bundled names or files")
    parser.add_argument("--worst", action="store_true", help="list what repeats most")
    parser.add_argument("--month", type=int, help="print this month, from 1 (January) to 120")
    parser.add_argument("--system", default="none", help="whose rules the month comes with")
    parser.add_argument("--seed", default="freshness", help="for another ten years")
    parser.add_argument("--downtime", action="store_true", help="one check a day")
    parser.add_argument("--weird", default="magical", help="magical, natural or off")
    args = parser.parse_args()

    results, pages = {}, []
    names = args.sets or sorted(path.stem for path in (bundled("config") / "tables").iterdir())
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            user = User(Path(folder))
            start = ["--clock", "table", "--date", "1 January 2001", "--seed", args.seed]
            for line in (
                ["init", "Fresh", "--tables", name, *start],
                ["config", "set", "system", args.system],
                ["config", "set", "weird", args.weird],
            ):
                if (result := user.attempt(line)).exit_code:
                    sys.exit(result.output)
            app = user.app()
            with stored_game(app) as game:
                turns = list(turns_until(game, end_of(DAYS - 1), downtime=args.downtime))
                checks = list(Walk(game, turns).checks(game.regions.first))
                results[name] = measure(checks)
                pages += month(game, checks, args.month) if args.month else ()
            app.close()
        pages += worst(name, results[name]) if args.worst else ()
    print(*as_text([*pages, GAP, *summary(results)], width=110), sep="\n")
    sys.exit(any(any(result.misses) for result in results.values()))


if __name__ == "__main__":
    main()
