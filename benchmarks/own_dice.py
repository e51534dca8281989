"""Times a check on tables with dice of their own, against one on the ladder.

Each campaign plays ten years in memory, with words and temperatures, and stores nothing.
"""

import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.app import App
from companion.campaign.engine import Walk, read_game, turns_until
from companion.campaign.setup import campaigns
from companion.home import Home
from companion.model import Clock
from companion.rules import end_of


def dice_table(title, results):
    lines = (
        f'{n} = {{ name = "{title} {n}", text = "It is {n}." }}' for n in range(1, results + 1)
    )
    return f'[[dice]]\ntitle = "{title}"\nroll = "d{results}"\n' + "\n".join(lines) + "\n"


SETS = {
    "d20": dice_table("Sky", 20),
    "d1000": dice_table("Sky", 1000),
    "three d6 rolled together": "".join(dice_table(title, 6) for title in ("Sky", "Wind", "Air")),
}


def seconds(home, tables):
    with closing(App(home, campaign=tables, offline=True)) as app, read_game(app) as game:
        walk = Walk(game, list(turns_until(game, end_of(3650))))
        begun = time.process_time()
        list(walk.checks(game.regions.first))
        return time.process_time() - begun


def main():
    with TemporaryDirectory() as folder:
        home = Home(Path(folder), Path(folder))
        Path(folder, "tables").mkdir()
        names = {f"set{number}": kind for number, kind in enumerate(SETS)}
        for name, kind in names.items():
            Path(folder, "tables", f"{name}.toml").write_text(SETS[kind])
        for name in ("temperate", *names):
            with closing(App(home, offline=True)) as app:
                plan = campaigns.Plan(name, zone="UTC", clock=Clock.TABLE, tables=name)
                campaigns.start(app, plan)
        rounds = [{name: seconds(home, name) for name in ("temperate", *names)} for _ in range(7)]
    best = {name: min(each[name] for each in rounds) for name in rounds[0]}
    ratios = {kind: best[name] / best["temperate"] for name, kind in names.items()}
    for kind, ratio in ratios.items():
        print(f"A check on {kind}, over one on the ladder: {ratio:.2f} (target 1)")
    return max(ratios.values()) > 1


if __name__ == "__main__":
    sys.exit(main())
