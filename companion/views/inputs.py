"""The phrases for a check's real-world inputs, and for overrides."""

from companion.campaign.edits.overrides import OverrideInfo, OverrideSet
from companion.messages import Message, _, _n
from companion.model import Inputs, Lack, Override
from companion.page import Grid, Line, Page, signed
from companion.text import dotted

LACKS = {
    Lack.NO_PLACE: Message("Real weather is not in play: no place is linked."),
    Lack.NO_DATA: Message("Real weather is not in play: there is no reading for this date."),
    Lack.USED_UP: Message(
        "Real weather is not in play: this real date has covered its share of game days."
    ),
}


def nudge(inputs: Inputs, kinds: str = "") -> str:
    """Words a check's inputs, as in 'Modifier +2 · weird day (heatwave)'."""
    override, modifier = inputs.override, Message("Modifier {modifier}")
    if override and override.modifier is not None:
        modifier = Message("Modifier {modifier} (override)")
    elif override and override.add is not None:
        modifier = Message(
            "Modifier {modifier} (sky {sky}, override {added})",
            sky=signed(inputs.sky_modifier),
            added=signed(override.add),
        )
    if override and override.weird is not None:
        day = _("weird day (override)") if inputs.weird_day else _("ordinary day (override)")
    elif inputs.weird_day:
        day = _("weird day ({kinds})", kinds=kinds) if kinds else _("weird day")
    else:
        day = _("ordinary day")
    return dotted(modifier.given(modifier=signed(inputs.modifier)), day)


def sets(override: Override | OverrideInfo) -> str:
    modifier = (
        []
        if override.modifier is None
        else [_("modifier {modifier}", modifier=signed(override.modifier))]
    )
    if override.add is not None:
        modifier = [_("{modifier} on the real sky", modifier=signed(override.add))]
    weird = [] if override.weird is None else [_("weird day") if override.weird else _("not weird")]
    return ", ".join(modifier + weird)


def dates(override: Override | OverrideInfo) -> str:
    first, last = override.first, override.last
    return f"{first}" if first == last else _("{first} to {last}", first=first, last=last)


def overrides_page(overrides: list[OverrideInfo], if_none: str, lead: str = "") -> Page:
    if not overrides:
        yield Line(if_none)
        return
    if lead:
        yield Line(lead)
    rows = [
        (str(each.number), dates(each), each.region or _("all"), sets(each), each.note)
        for each in overrides
    ]
    yield Grid(("#", _("Real dates"), _("Regions"), _("Sets"), _("Note")), rows)


def override_set_page(made: OverrideSet) -> Page:
    said = (
        Message("Override for {dates} in {region}: {sets}.")
        if made.region
        else Message("Override for {dates}: {sets}.")
    )
    yield Line(said.given(dates=dates(made), region=made.region, sets=sets(made)))
    yield Line(made.reach)
    if made.already_made:
        yield Line(
            _n(
                "{count} check already made on those dates stays as it is.",
                "{count} checks already made on those dates stay as they are.",
                made.already_made,
            )
        )
