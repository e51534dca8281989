"""A dice table while it is being read. Every format fills it, by range and heading."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from companion.errors import CompanionError, within
from companion.messages import Message
from companion.rules.formula import Formula, formula_in
from companion.tables.dice_checks import MOST_TABLES, check_dice
from companion.tables.dice_model import FLOWER, DiceResult, DiceTable, Shift, Step
from companion.tables.dice_text import ordered, totals_text
from companion.tables.reading import degrees, fields
from companion.tables.reading.entry_draft import EntryDraft
from companion.tables.reading.fields import Heading
from companion.text import fold

MOST_RESULTS = 2000  # of one table
_USUAL_SUMS = ("2d4", "2d6", "2d8", "2d10", "2d12", "2d20", "3d6", "4d6", "d66")


class ResultDraft:
    def __init__(self) -> None:
        self.entry = EntryDraft()
        self.words = ""  # under the name's heading, where there may be far more than a name
        self.literal = False  # its words are its name, and ask for nothing
        self.weird = self.same = self.twice = False
        self.then = ""  # the title of the sub-table
        self.shift: Shift | None = None
        self.warmth: float | None = None
        self.steps: tuple[Step, ...] = ()

    def add(self, heading: Heading, value: object) -> None:
        if not fields.says_something(value):
            return
        if heading.field != "name":
            self.entry.add(heading, value)
        elif self.words:
            raise CompanionError("it has two weathers; give each number one.")
        else:
            fields.one_line(value, heading.field)  # refuses what is not text, or is too long
            self.words = "\n".join(fields.lines(str(value).splitlines(), heading.field))


class DiceDraft:
    def __init__(self, title: str, formula: Formula | None) -> None:
        self.title = fields.one_line(title, "title")
        self.formula = formula
        self.order = ""  # one of ORDERS, or else it comes from the results
        self.walk: Literal["flower", "ladder"] | None = None
        self.steps: tuple[Step, ...] = ()
        self.wraps = False
        self.start: int | None = None  # by its place, and the middle unless it is given
        self.results: dict[range, ResultDraft] = defaultdict(ResultDraft)

    def result(self, totals: range) -> ResultDraft:
        """Finds or starts the result of some totals. A walk's results are numbered from 1."""
        if totals not in self.results and len(self.results) == MOST_RESULTS:
            raise CompanionError(
                "a table can have {most:,} results; take some out.", most=MOST_RESULTS
            )
        return self.results[totals]

    def add(self, totals: range, heading: Heading, value: object) -> None:
        with within(totals_text(totals[0], totals[-1])):
            self.result(totals).add(heading, value)

    def temperatures(self) -> list[degrees.Stated]:
        return [
            degrees.Stated(each.entry.temperatures, each.weird, each.entry.is_snowy(each.words))
            for each in self.results.values()
            if each.entry.temperatures
        ]

    def finished(self, places: dict[str, int], unit: str) -> DiceTable:
        """Makes the table. `places` has those of its season, by their folded titles."""
        from companion.tables.reading.dice_warmth import with_warmth

        if not self.results:
            raise CompanionError("it has no results; give each total a weather.")
        spans = sorted(self.results, key=lambda totals: totals.start)
        if self.walk and spans != [range(n, n + 1) for n in range(1, len(spans) + 1)]:
            raise CompanionError("number a walk's results 1, 2, 3 and so on, with none left out.")
        results = []
        for totals in spans:
            with within(totals_text(totals[0], totals[-1])):
                results.append(self._finished(totals, places, unit))
        middle = (len(FLOWER if self.walk == "flower" else spans) - 1) // 2 if self.walk else 0
        table = DiceTable(
            self.title,
            self.formula or self._dice_for(spans),
            tuple(results),
            self.walk,
            self.steps,
            self.wraps,
            middle if self.start is None else self.start,
        )
        if self.order:
            return ordered(table, self.order)
        return table if any(each.warmth is not None for each in results) else with_warmth(table)

    def _finished(self, totals: range, places: dict[str, int], unit: str) -> DiceResult:
        draft = self.results[totals]
        if draft.then and fold(draft.then) not in places:
            raise CompanionError(
                "it leads to {title}, and this season has no such table; add it, or correct the "
                "title.",
                title=fields.quoted(draft.then),
            )
        if draft.same + draft.twice + bool(draft.then) > 1:
            raise CompanionError("it can have only one of same, twice and then; remove the others.")
        if (draft.steps or self.steps) and not self.walk:
            raise CompanionError("only a walk has steps; set walk to flower or ladder.")
        draft.entry.said["name"] = fields.short_name(draft.words, "name")
        return DiceResult(
            draft.entry.finished(unit, needs_name=not (draft.same or draft.twice or draft.then)),
            first=0 if self.walk else totals[0],
            last=0 if self.walk else totals[-1],
            warmth=draft.warmth,
            weird=draft.weird,
            then=places[fold(draft.then)] if draft.then else None,
            same=draft.same,
            twice=draft.twice,
            shift=draft.shift,
            steps=draft.steps,
        )

    def _dice_for(self, spans: list[range]) -> Formula:
        """Finds the dice that show just these totals."""
        lowest, highest = spans[0][0], spans[-1][-1]
        for dice in filter(None, map(formula_in, (f"d{highest}", *_USUAL_SUMS))):
            if (min(dice.ways), max(dice.ways)) == (lowest, highest) and not self.walk:
                return dice
        raise CompanionError("it does not say which dice to roll; name them, such as 2d6.")


def finished_dice(
    drafts: Sequence[DiceDraft], unit: str, shift_unit: str, notes: list[Message]
) -> tuple[DiceTable, ...]:
    """Makes one season's tables. The units serve temperatures and shifts that give none."""
    from companion.tables.reading.dice_meanings import understand

    drafts = understand(drafts[: MOST_TABLES + 1], shift_unit, notes)
    places = {fold(draft.title): place for place, draft in reversed(list(enumerate(drafts)))}
    tables: list[DiceTable] = []
    for draft in drafts:
        with within(draft.title or Message("table {number}", number=len(tables) + 1)):
            tables.append(draft.finished(places, unit))
    check_dice(tables)
    return tuple(tables)
