"""How often the plain voice says the same thing twice in a week. It fails on a missed target.

    python -m benchmarks.voice                     every bundled set, and tables with few figures
    python -m benchmarks.voice arctic --month 3    a month, to read aloud

It needs the dev extra.
"""

import argparse
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.freshness import repeats
from companion.campaign.engine import Walk, stored_game, turns_until
from companion.home import bundled
from companion.model import Check
from companion.page import Grid, as_text
from companion.rules import end_of
from tests.conftest import User

DAYS = 1461
MOST_AGAIN = 0.10
# The hardest cases have nothing but names, in words that the program knows or does not.
BARE = {
    "names-only": "Blizzard|Snow|Rain|Overcast|Partly cloudy|Clear|Sunny|Heatwave",
    "unknown-names": "Hyrr|Skafl|Suddi|Dumbungur|Kyrrt|Blida|Molla|Breyskja",
}
WAYS = {"Three rolls": ("thrice", False), "One roll": ("daily", False), "Downtime": ("daily", True)}


def played(name: str, rolls: str, downtime: bool) -> list[Check]:
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder))
        if name in BARE:
            file = Path(folder) / f"{name}.txt"
            file.write_text(BARE[name].replace("|", "\n"))
            name = str(file)
        start = ["--clock", "table", "--date", "1 January 2001", "--seed", "voice"]
        user.run(["init", "Plain", "--tables", name, *start])
        user.run("config set voice plain")
        user.run(f"config set rolls {rolls}")
        with closing(user.app()) as app, stored_game(app) as game:
            turns = list(turns_until(game, end_of(DAYS - 1), downtime=downtime))
            return list(Walk(game, turns).checks(game.regions.first))


def share_again(checks: list[Check]) -> float:
    return len(repeats(checks, 7, lambda text: [text])) / len(checks)


def print_month(name: str, number: int, rolls: str) -> None:
    first = round((number - 1) * 365.25 / 12)
    for check in played(name, rolls, downtime=False):
        if first <= check.day < first + 30:
            figures = f"{check.weather.name}, {check.temperature} °C"
            print(f"{check.day - first + 1} {check.slot.period.key} ({figures}): {check.text}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", help="bundled names or files")
    parser.add_argument("--month", type=int, help="print this month, from 1 (January) to 48")
    parser.add_argument("--rolls", default="auto", help="for that month: daily or thrice")
    args = parser.parse_args()

    folders = (bundled("config") / name for name in ("tables", "climates"))
    lands = [path.stem for folder in folders for path in sorted(folder.iterdir())]
    names = args.sets or [*lands, *BARE]
    if args.month:
        for name in names:
            print_month(name, args.month, args.rolls)
        return
    shares = {name: [share_again(played(name, *way)) for way in WAYS.values()] for name in names}
    rows = [(name, *(f"{share:.1%}" for share in its)) for name, its in shares.items()]
    rows.append(("Under", *[f"{MOST_AGAIN:.0%}"] * len(WAYS)))
    print(*as_text([Grid(("Set", *WAYS), rows)], width=110), sep="\n")
    sys.exit(any(share >= MOST_AGAIN for its in shares.values() for share in its))


if __name__ == "__main__":
    main()
