"""Small dice tables and walks that a GM starts from, with names for her to replace."""

from companion.messages import _
from companion.rules.formula import Formula
from companion.tables.dice_model import FLOWER, DiceResult, DiceTable, Step
from companion.tables.entry import Entry

_D6, _2D6 = Formula(((6, 1),)), Formula(((6, 1), (6, 1)))


def blank_tables() -> dict[str, DiceTable]:
    title = _("Weather")
    names = [_("Storm"), _("Rain"), _("Drizzle"), _("Grey skies"), _("Fair"), _("Sunny")]
    rungs = tuple(DiceResult(Entry(name), warmth=at) for at, name in enumerate(names))
    faces = tuple(DiceResult(Entry(name), n, n, warmth=n - 1) for n, name in enumerate(names, 1))
    along = (Step(1, 2, by=-1), Step(3, 4), Step(5, 6, by=1))
    # The flower is fair at the top and foul at the bottom, in bands.
    heights = [4 - q - 2 * r for q, r in FLOWER]  # from 0 to 8
    cells = tuple(DiceResult(Entry(names[up * len(names) // 9]), warmth=up) for up in heights)
    across = (
        Step(2, 3, "nw"),
        Step(4, 5, "sw"),
        Step(6, 6, "s"),
        Step(7, 7),
        Step(8, 8, "n"),
        Step(9, 10, "ne"),
        Step(11, 12, "se"),
    )
    return {
        "dice": DiceTable(title, _D6, faces),
        "flower": DiceTable(title, _2D6, cells, "flower", across, start=FLOWER.index((0, 0))),
        "ladder": DiceTable(title, _D6, rungs, "ladder", along, start=3),
    }
