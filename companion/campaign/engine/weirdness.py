"""A campaign's `weird` setting: the twins that its tables have, and the orders that it rules out.

The dice under `off` are a house rule, in `rules.check`.
"""

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.model.campaign import Options, Weirdness
from companion.rules.check import ROWS
from companion.tables.dice_model import DiceTable
from companion.tables.model import Table, TableSet


def as_played(tables: TableSet, weirdness: Weirdness) -> TableSet:
    """Gives a set whose `weird` column holds the twins that the setting calls for."""
    if weirdness is Weirdness.MAGICAL:
        return tables
    return replace(tables, tables=tuple(_as_played(each, weirdness) for each in tables.tables))


def _as_played(table: Table, weirdness: Weirdness) -> Table:
    if table.dice:
        is_off = weirdness is Weirdness.OFF
        return replace(table, dice=tuple(map(_unmarked, table.dice))) if is_off else table
    # A twin that is not known to be natural may be magical, so the row's own weather serves.
    has_twins = weirdness is Weirdness.NATURAL and table.natural
    if drift := table.drift:
        own = drift.leeway[: len(ROWS)]
        drift = replace(drift, leeway=own + (drift.natural if has_twins else own))
    return replace(table, weird=table.natural if has_twins else table.mundane, drift=drift)


def _unmarked(table: DiceTable) -> DiceTable:
    """Makes every result an ordinary one. Leaving any out would change the author's odds."""
    return replace(table, results=tuple(replace(each, weird=False) for each in table.results))


def lacks_natural_twins(tables: TableSet) -> bool:
    """Says whether a set has a weird twin with no natural one to take its place."""
    return any(
        natural == mundane != weird
        for table in tables.tables
        for mundane, weird, natural in zip(
            table.mundane, table.weird, table.natural or table.mundane, strict=True
        )
    )


def refuse_if_off(options: Options) -> None:
    """Refuses an order for weird weather in a campaign that has none."""
    if options.weird is Weirdness.OFF:
        raise CompanionError(
            "This campaign has no weird weather; change its setting 'weird' to natural or magical "
            "first."
        )
