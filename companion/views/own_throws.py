"""A check on a table's own dice, told throw by throw."""

from collections.abc import Iterator

from companion.campaign.engine.own_throw import ChainThrow
from companion.messages import Message, _
from companion.rules.check import Pick

_SECOND_THROWS = {
    "hotter": Message("The real sky throws again ({second}) and keeps the hotter: {kept}."),
    "colder": Message("The real sky throws again ({second}) and keeps the colder: {kept}."),
    "rarer": Message("The weird day throws again ({second}) and keeps the rarer: {kept}."),
    "weird": Message("The weird day brings {kept} in its place."),
}


def told(throw: ChainThrow) -> Iterator[str]:
    chain, thrown = throw.chain, throw.thrown

    def name(pick: Pick) -> str:
        return chain.entry(pick).name if pick else _("the same as before")

    *earlier, (table, total) = throw.totals
    for each, shown in earlier:
        yield _("{table}: {dice} shows {total}.", table=each.title, dice=each.formula, total=shown)
    yield _(
        "{table}: {dice} shows {total}, which gives {weather}.",
        table=table.title,
        dice=table.formula,
        total=total,
        weather=name(thrown.first),
    )
    if thrown.kept:
        said = _SECOND_THROWS[thrown.kept]
        yield str(said.given(second=name(thrown.second or ()), kept=name(thrown.pick)))
    for shift, shown in throw.shifts:
        if shift.formula.dice:
            yield _("For the temperature, {dice} shows {total}.", dice=shift.formula, total=shown)
