"""The phrases for a check's real-world inputs, and for overrides."""

from datetime import date

from companion.campaign.overrides import OverrideNote
from companion.store.record import Inputs, Lack, Override
from companion.views.page import Grid, Line, Page, signed

LACKS = {
    Lack.NO_PLACE: "Real weather is not in play: no place is linked.",
    Lack.NO_DATA: "Real weather is not in play: there is no reading for this date.",
    Lack.USED_UP: "Real weather is not in play: this real date has covered its share of game days.",
}


def nudge(inputs: Inputs, kinds: str = "") -> str:
    """'Modifier +2 · weird day (heatwave)'."""
    override = inputs.override
    modifier = f"Modifier {signed(inputs.modifier)}"
    if override and override.modifier is not None:
        modifier += " (override)"
    if override and override.weird is not None:
        return f"{modifier} · {'weird' if inputs.weird_day else 'ordinary'} day (override)"
    if inputs.weird_day:
        return f"{modifier} · weird day" + (f" ({kinds})" if kinds else "")
    return f"{modifier} · ordinary day"


def sets(override: Override) -> str:
    modifier = [] if override.modifier is None else [f"modifier {signed(override.modifier)}"]
    weird = [] if override.weird is None else ["weird day" if override.weird else "not weird"]
    return ", ".join(modifier + weird)


def dates(override: Override) -> str:
    first, last = override.first, override.last
    return f"{first}" if first == last else f"{first} to {last}"


def real_date(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


def override_json(note: OverrideNote) -> dict[str, object]:
    override = note.override
    return {
        "from": override.first,
        "until": override.last,
        "modifier": override.modifier,
        "weird": override.weird,
        "note": override.note,
        "region": note.region,
    }


def overrides_page(notes: list[OverrideNote], if_none: str, lead: str = "") -> Page:
    if not notes:
        yield Line(if_none)
        return
    if lead:
        yield Line(lead)
    rows = [(dates(o), region or "all", sets(o), o.note) for o, region, _ in notes]
    yield Grid(("Real dates", "Regions", "Sets", "Note"), rows)


def override_set_page(note: OverrideNote) -> Page:
    where = f" in {note.region}" if note.region else ""
    yield Line(f"Override for {dates(note.override)}{where}: {sets(note.override)}.")
    if count := note.already_made:
        made = f"{count:,} checks already made on those dates stay as they are"
        made = made if count > 1 else "1 check already made on those dates stays as it is"
        yield Line(f"{made}; `companion reroll` redoes the latest.")
