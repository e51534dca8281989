"""The parts of a dice table as a GM types them: totals, steps, shifts and the order of warmth."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.rules.formula import Formula, formula_in
from companion.tables.dice_model import DIRECTIONS, DiceTable, Shift, Step
from companion.tables.reading.fields import one_line, quoted
from companion.text import fold, one_of

COLD_TO_HOT, HOT_TO_COLD, NO_ORDER = ORDERS = ("cold to hot", "hot to cold", "none")
FURTHEST_SHIFT = 200  # °C


def totals_in(text: str) -> range | None:
    """Reads '3', '3-5', '96-00' or '-2 to 0'."""
    typed = re.sub(r"(?<!\d)00$", "100", re.sub("[−–—‑]", "-", fold(text[:40])))
    found = re.fullmatch(r"(-?\d{1,6})(?:[ _]?(?:-|to)[ _]?(-?\d{1,6}))?", typed)
    if not found:
        return None
    first, last = sorted((int(found[1]), int(found[2] or found[1])))
    return range(first, last + 1)


def totals_typed(text: str) -> range:
    if totals := totals_in(text.strip()):
        return totals
    raise CompanionError(
        "{text} is not a total; write a number, or a range as 3-4.", text=quoted(text)
    )


def dice_typed(text: str) -> Formula:
    if formula := formula_in(text):
        return formula
    raise CompanionError("cannot read {text} as dice; write d20, 2d6 or d12+d8.", text=quoted(text))


def totals_text(first: int, last: int) -> str:
    if first == last:
        return str(first)
    return f"{first}-{last}" if first >= 0 else f"{first} to {last}"


def steps_in(steps: object) -> tuple[Step, ...]:
    """Reads a walk's steps, such as {'2-3': 'ne', '4': '+1', '5': 'to 7', '6': 'stay'}."""
    if not isinstance(steps, Mapping):
        raise CompanionError("give steps as totals with their moves, each in quotation marks.")
    return tuple(_step(str(totals), one_line(move, "steps")) for totals, move in steps.items())


def _step(key: str, text: str) -> Step:
    totals = totals_typed(key)
    step, move = Step(totals[0], totals[-1]), fold(text).replace("−", "-")
    point = re.sub(r"(?<=[ns])o[ru]th|(?<=[ew])[ae]st|[ -]", "", move)
    if move == "stay":
        return step
    if point in DIRECTIONS:
        return replace(step, direction=point)
    if re.fullmatch(r"[+-]?\d{1,6}", move):
        return replace(step, by=int(move))
    if found := re.fullmatch(r"to (\d{1,6})", move):
        return replace(step, to=int(found[1]) - 1)
    raise CompanionError(
        "{text} is not a move; write stay, +1, -1, 'to 5', or one of n, ne, se, s, sw and nw.",
        text=quoted(text),
    )


def steps_text(steps: Iterable[Step]) -> dict[str, str]:
    return {totals_text(step.first, step.last): _move(step) for step in steps}


def _move(step: Step) -> str:
    if step.to is not None:
        return f"to {step.to + 1}"
    return step.direction or (f"{step.by:+}" if step.by else "stay")


def shift_of(amount: str, times: float, unit: str) -> Shift | None:
    """Makes a shift of dice or a whole number. Gives nothing if it is neither, or too large."""
    is_fixed = re.fullmatch(r"\d{1,4}", amount)
    formula = Formula((), int(amount)) if is_fixed else formula_in(amount)
    celsius = round(times / 1.8 if unit == "f" else times, 6)
    if formula is None or furthest(formula) * abs(celsius) > FURTHEST_SHIFT:
        return None
    return Shift(formula, celsius)


def furthest(formula: Formula) -> int:
    """Gives a bound on the size of a total, without counting the throws."""
    return abs(formula.plus) + sum(abs(sides * times) for sides, times in formula.dice)


def shift_in(text: str) -> Shift:
    """Reads '1d4 x 10 °F colder' or '5 °C warmer'."""
    found = re.fullmatch(
        r"(.+?)(?: ?[×x*] ?(\d{1,4}(?:\.\d+)?))? ?°? ?([cf]) (colder|warmer)", fold(text[:200])
    )
    if found:
        times = float(found[2] or 1) * (-1 if found[4] == "colder" else 1)
        if shift := shift_of(found[1], times, found[3]):
            return shift
    raise CompanionError(
        "cannot read {text} as a shift of up to {most} °C; write '1d4 × 10 °F colder' or '5 °C "
        "warmer'.",
        text=quoted(text),
        most=FURTHEST_SHIFT,
    )


def shift_amount(shift: Shift) -> str:
    """Writes a shift's size, such as '1d4 x 10 °F', in the unit in which it is a round figure."""
    size = abs(shift.celsius)
    is_fahrenheit = size != round(size, 2) and round(size * 1.8, 4) == round(size * 1.8, 2)
    times, unit = (round(size * 1.8, 2), "F") if is_fahrenheit else (size, "C")
    return f"{shift.formula} °{unit}" if times == 1 else f"{shift.formula} × {times:.10g} °{unit}"


def shift_text(shift: Shift) -> str:
    return f"{shift_amount(shift)} {'colder' if shift.celsius < 0 else 'warmer'}"


def ordered(table: DiceTable, order: str) -> DiceTable:
    """Gives a table's results their warmth by their places."""
    if (typed := fold(order)) not in ORDERS:
        raise CompanionError(
            "{text} is not an order; write {choices}.",
            text=quoted(order),
            choices=one_of(map(quoted, ORDERS)),
        )
    sign = -1 if typed == HOT_TO_COLD else 1
    results = (
        replace(
            result,
            warmth=None if typed == NO_ORDER or result.same or result.twice else sign * place,
        )
        for place, result in enumerate(table.results)
    )
    return replace(table, results=tuple(results))


def order_of(table: DiceTable) -> str:
    """Names the order that gives a table its warmths, if one does."""
    return next((order for order in reversed(ORDERS) if ordered(table, order) == table), "")
