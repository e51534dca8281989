"""The GM's overrides and pins, in words and as lists."""

from companion.campaign.edits.overrides import OverrideInfo, OverrideSet
from companion.campaign.edits.pins import PinInfo
from companion.figures import commas
from companion.messages import Message, _, _n, _p
from companion.model import Override
from companion.page import Grid, Line, Page, signed
from companion.phrases import time_on_date
from companion.views import weather


def sets(override: Override | OverrideInfo) -> str:
    parts = []
    if override.modifier is not None:
        parts.append(_("modifier {modifier}", modifier=signed(override.modifier)))
    if override.add is not None:
        parts.append(_("{modifier} on top of the real weather", modifier=signed(override.add)))
    if override.weird is not None:
        parts.append(_("weird day") if override.weird else _("not weird"))
    return commas(parts)


def dates(override: Override | OverrideInfo) -> str:
    if isinstance(override, OverrideInfo) and (days := override.game_days):
        return _("game days {first} to {last}", first=days.date, last=days.until)
    first, last = override.first, override.last
    return f"{first}" if first == last else _("{first} to {last}", first=first, last=last)


def labelled_dates(override: OverrideInfo) -> str:
    """Says which kind of dates they are, since the two are easily mistaken."""
    if override.game_days:
        return dates(override)
    return _("{dates} in real time", dates=dates(override))


def overrides_page(overrides: list[OverrideInfo], if_none: str, lead: str = "") -> Page:
    if not overrides:
        yield Line(if_none)
        return
    if lead:
        yield Line(lead)
    rows = [
        (str(each.number), dates(each), each.region or _p("regions", "all"), sets(each), each.note)
        for each in overrides
    ]
    heading = _("Dates") if any(each.game_days for each in overrides) else _("Real dates")
    yield Grid(("#", heading, _("Regions"), _("Sets"), _("Note")), rows)


def override_set_page(made: OverrideSet) -> Page:
    said = (
        Message("Override for {dates} in {region}: {sets}.")
        if made.region
        else Message("Override for {dates}: {sets}.")
    )
    yield Line(said.given(dates=labelled_dates(made), region=made.region, sets=sets(made)))
    yield Line(made.reach)
    if made.already_made:
        yield Line(
            _n(
                "{count} check already made on those dates stays as it is.",
                "{count} checks already made on those dates stay as they are.",
                made.already_made,
            )
        )


def pinned_when(pin: PinInfo) -> str:
    first, last = time_on_date(pin.period, pin.date), time_on_date(pin.until_period, pin.until)
    if (pin.day, pin.period) == (pin.last_day, pin.until_period):
        return str(first)
    if (pin.period, pin.until_period) != ("dawn", "dusk"):
        return _("{first} to {last}", first=first, last=last)
    if pin.day == pin.last_day:
        return _("all day on {date}", date=pin.date)
    return _("{first} to {last}", first=pin.date, last=pin.until)


def pinned_what(pin: PinInfo) -> str:
    return _("{season} (season)", season=pin.season) if pin.season else weather.name(pin)


def pins_page(pins: list[PinInfo], lead: str = "") -> Page:
    if not pins:
        yield Line(_("No pins are still to come."))
        return
    if lead:
        yield Line(lead)
    rows = [
        (str(pin.number or ""), pinned_when(pin), pin.region, str(pin.row or ""), pinned_what(pin))
        for pin in pins
    ]
    yield Grid(("#", _("When"), _("Region"), _("Warmth"), _("Weather")), rows)
