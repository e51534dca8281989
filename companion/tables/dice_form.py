"""A season's dice tables as the editor has them, and back again with nothing lost."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from companion.errors import CompanionError, within
from companion.messages import Message
from companion.tables.boxes import Boxes, as_boxes, values_in
from companion.tables.dice_model import DiceResult, DiceTable, Step
from companion.tables.dice_text import (
    NO_ORDER,
    dice_typed,
    shift_in,
    shift_text,
    totals_text,
    totals_typed,
)
from companion.tables.reading.dice_draft import ResultDraft
from companion.tables.reading.draft import SeasonDraft
from companion.text import fold
from companion.units import Units


class StepForm(Struct):
    roll: str
    direction: str = ""
    by: int = 0
    to: int | None = None


class ResultForm(Struct):
    boxes: Boxes
    roll: str = ""  # its totals, such as 3-5
    warmth: float | None = None
    weird: bool = False
    then: int | None = None
    same: bool = False
    twice: bool = False
    shift: str = ""
    steps: list[StepForm] = []


class DiceForm(Struct):
    title: str
    dice: str
    results: list[ResultForm]
    walk: Literal["flower", "ladder"] | None = None
    steps: list[StepForm] = []
    wraps: bool = False
    start: int = 0


def dice_form(table: DiceTable) -> DiceForm:
    results = [_result_form(result, table) for result in table.results]
    steps = _step_forms(table.steps)
    return DiceForm(
        table.title, str(table.formula), results, table.walk, steps, table.wraps, table.start
    )


def _result_form(result: DiceResult, table: DiceTable) -> ResultForm:
    return ResultForm(
        boxes=as_boxes(result.entry),
        roll="" if table.walk else totals_text(result.first, result.last),
        warmth=result.warmth,
        weird=result.weird,
        then=result.then,
        same=result.same,
        twice=result.twice,
        shift=shift_text(result.shift) if result.shift else "",
        steps=_step_forms(result.steps),
    )


def _step_forms(steps: Sequence[Step]) -> list[StepForm]:
    return [StepForm(totals_text(s.first, s.last), s.direction, s.by, s.to) for s in steps]


def fill_dice(season: SeasonDraft, forms: Sequence[DiceForm], units: Units) -> None:
    for number, form in enumerate(forms, 1):
        with within(form.title or Message("table {number}", number=number)):
            table = season.dice(form.title, dice_typed(form.dice))
            table.walk, table.steps = form.walk, steps_typed(form.steps)
            table.wraps, table.start = form.wraps, form.start
            if all(result.warmth is None for result in form.results):
                table.order = NO_ORDER  # or it would be guessed from the names
            for place, result in enumerate(form.results, 1):
                with within(Message("result {number}", number=place)):
                    totals = range(place, place + 1) if form.walk else totals_typed(result.roll)
                    if totals in table.results:
                        raise CompanionError(
                            "{total} has two results; give it one.", total=totals[0]
                        )
                    _fill_result(table.result(totals), result, forms, units)


def _fill_result(
    draft: ResultDraft, form: ResultForm, tables: Sequence[DiceForm], units: Units
) -> None:
    draft.literal = True
    draft.warmth, draft.weird = form.warmth, form.weird
    draft.same, draft.twice = form.same, form.twice
    draft.shift = shift_in(form.shift) if form.shift.strip() else None
    draft.steps = steps_typed(form.steps)
    if form.then is not None:
        draft.then = _sub_table_title(tables, form.then)
    for heading, value in values_in(form.boxes, units):
        draft.add(heading, value)


def _sub_table_title(tables: Sequence[DiceForm], place: int) -> str:
    titles = [fold(table.title) for table in tables]
    if place not in range(len(titles)) or not titles[place] or titles.count(titles[place]) > 1:
        raise CompanionError("its sub-table needs a name that no other table has; give it one.")
    return " ".join(tables[place].title.split())


def steps_typed(forms: Sequence[StepForm]) -> tuple[Step, ...]:
    steps: list[Step] = []
    for form in forms:
        totals = totals_typed(form.roll)
        if any(step.first <= totals[-1] and totals[0] <= step.last for step in steps):
            raise CompanionError(
                "two steps share a total in {totals}; give each total one step.", totals=form.roll
            )
        steps.append(Step(totals[0], totals[-1], form.direction, form.by, form.to))
    return tuple(steps)
