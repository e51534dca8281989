"""Gives each stored pin, which had only a row, the name that the undo history has for it.

The weather of that name takes the product's model to find, so `store/old_pins.py` does the rest.
"""

import json
from collections import defaultdict

from alembic import op

revision, down_revision = "0009", "0008"

_PINS = 'SELECT region, day, period, "row", weird FROM pins WHERE campaign = ? AND own IS NULL'
_NAME_PIN = "UPDATE pins SET weather = ? WHERE (campaign, region, day, period) = (?, ?, ?, ?)"
_ACTIONS = "SELECT number, action FROM actions WHERE campaign = ? ORDER BY number DESC"
_LANDS = "SELECT number, tables FROM regions WHERE campaign = ?"


def upgrade():
    sql = op.get_bind().exec_driver_sql
    for campaign in sql("SELECT id FROM campaigns").scalars().all():
        pins = [
            {"region": region, "slot": [day, period], "marker": [row, bool(weird)]}
            for region, day, period, row, weird in sql(_PINS, (campaign,))
        ]
        actions = {number: json.loads(text) for number, text in sql(_ACTIONS, (campaign,))}
        lands = dict(sql(_LANDS, (campaign,)).all())
        for pin, name in _with_names(pins, actions.values()):
            pin["weather"] = name and [name, lands[pin["region"]], "", None]
        for pin in pins:
            if pin["weather"]:
                sql(_NAME_PIN, (json.dumps(pin["weather"]), campaign, pin["region"], *pin["slot"]))
        for number, action in actions.items():
            if action.get("pins"):
                values = json.dumps(action), campaign, number
                sql("UPDATE actions SET action = ? WHERE campaign = ? AND number = ?", values)


def _with_names(pins, actions):
    """Yields the pins, and those that undo would put back, each with its name if that is known.

    The actions come latest first. Each holds the pins as they were, so it made those that it lacks.
    """
    unnamed = defaultdict(list, {_key(pin): [pin] for pin in pins})
    for action in actions:
        if action.get("pins") is None:
            continue
        before = {_key(pin): pin for pin in action["pins"] if not pin.get("own")}
        days, words = action.get("pin_days"), action["words"]
        if words.startswith("pin ") and words != "pin --clear":
            made = [key for key in unnamed.keys() - before.keys() if not days or key[0] in days]
            for key in made:
                yield from ((pin, words.removeprefix("pin ")) for pin in unnamed.pop(key))
        for key, pin in before.items():
            unnamed[key].append(pin)
    yield from ((pin, None) for same in unnamed.values() for pin in same)


def _key(pin):
    return (*pin["slot"], pin["region"], *pin["marker"])
