"""The options that choose a land, and the --pick that they share with --place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, Self

import click

from companion.app import App
from companion.campaign.setup import table_installs, tables
from companion.campaign.setup.adoption import adopted
from companion.campaign.setup.chosen_land import made_like
from companion.campaign.setup.user_files import is_file
from companion.cli import options
from companion.cli.where import Where
from companion.errors import CompanionError
from companion.sky.place import Place
from companion.tables.reading.choices import ReadingChoices

land_options = options.together(
    click.option("--tables", metavar="NAME|FILE", help="Its weather tables."),
    click.option("--like", metavar="TOWN", help="Make its tables from a real town's climate."),
    click.option(
        "--pick",
        "picks",
        multiple=True,
        metavar="NUMBER|WORDS",
        help="Which of several towns found, and then which of a file's tables. May be repeated.",
    ),
)


class LandChoice(NamedTuple):
    tables: str | None
    like: str | None
    picks: list[str]  # those that no town has taken yet

    @classmethod
    def taken_from(cls, given: dict[str, Any]) -> Self:
        """Removes its own options from a command's."""
        choice = cls(given.pop("tables"), given.pop("like"), list(given.pop("picks")))
        if choice.tables is not None and choice.like is not None:
            raise CompanionError("Both --tables and --like choose the land; give only one.")
        return choice

    @property
    def is_given(self) -> bool:
        return self.tables is not None or self.like is not None

    def towns(self, app: App, where: Where) -> tuple[Place | None, Place | None]:
        """Finds the town of the real sky, and the town that the land is like."""
        is_same = self.like == where.place and where.lat is None
        sky = where.found(app, self._pick)
        return sky, sky if is_same else Where(self.like).found(app, self._pick)

    @contextmanager
    def installed(self, app: App, like: Place | None, usual: str = "") -> Iterator[str]:
        """Gives the tables' name. New ones are taken out again if the order inside is refused."""
        source = self.tables or usual or tables.USUAL_TABLES
        # A script may say --pick 1 whether or not its town has namesakes.
        picks = tuple(self.picks) if is_file(app.home, "tables", source) else ()
        if unused := [pick for pick in self.picks if not picks and pick != "1"]:
            raise CompanionError(
                "There is nothing for --pick {pick} to choose; leave it out.", pick=unused[0]
            )
        if like:
            adoption = made_like(app, like)
        else:
            adopt = partial(table_installs.adopt, choices=ReadingChoices(picks))
            adoption = adopted(app, "tables", adopt, source)
        with adoption as name:
            yield name

    def _pick(self, certain: bool) -> int | None:
        """Takes the next number for a town. One that is certain leaves it for what follows."""
        numbers = [pick for pick in self.picks if re.fullmatch("[1-9][0-9]{0,2}", pick)]
        if certain or not numbers:
            return None
        self.picks.remove(numbers[0])
        return int(numbers[0])
