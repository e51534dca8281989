"""What the editor shows beside its boxes while the GM types: the odds, and a weather's sky."""

from contextlib import suppress

from companion.errors import CompanionError
from companion.tables.boxes import Boxes, values_in
from companion.tables.condition import SkyCondition
from companion.tables.derived_condition import condition_of
from companion.tables.dice_checks import check_dice
from companion.tables.dice_form import DiceForm, steps_typed
from companion.tables.dice_model import DiceResult, DiceTable
from companion.tables.dice_text import dice_typed, totals_typed
from companion.tables.entry import Entry
from companion.tables.reading.entry_draft import EntryDraft
from companion.units import Units


def derived_condition(boxes: Boxes, units: Units) -> SkyCondition | None:
    """Finds the condition that a weather has if the GM sets none. Half-typed boxes give none."""
    draft = EntryDraft()
    with suppress(CompanionError):
        for heading, value in values_in(boxes | {"condition": ""}, units):
            draft.add(heading, value)
        return condition_of(draft.finished("c", needs_name=False))
    return None


def outline(form: DiceForm) -> DiceTable:
    """Reads a table's dice, totals and steps, and leaves out its weather and its sub-tables."""
    results = []
    for each in form.results:
        totals = range(1) if form.walk else totals_typed(each.roll)
        steps = steps_typed(each.steps)
        results.append(DiceResult(Entry(""), totals[0], totals[-1], steps=steps))
    dice, steps = dice_typed(form.dice), steps_typed(form.steps)
    return DiceTable(form.title, dice, tuple(results), form.walk, steps, form.wraps, form.start)


def odds(table: DiceTable, place: int) -> list[float]:
    """Gives each result's chance. On a walk, it is that of the step from `place`."""
    if not table.walk:
        return [table.formula.chance(each.first, each.last) for each in table.results]
    check_dice([table])
    landings = table.landings(place % len(table.results))
    return [landings[at] / table.formula.throws for at in range(len(table.results))]
