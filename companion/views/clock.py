"""The clock, and what the GM's hand has done."""

from companion.campaign.clock import ClockFace
from companion.campaign.pins import PinNote
from companion.store.campaigns import Clock
from companion.views.page import Grid, Line, Page

_HOW = {
    Clock.LIVE: "The live clock is running",
    Clock.PAUSED: "The live clock is paused until `companion resume`",
    Clock.TABLE: "The table clock moves with `companion next` and `advance`",
}


def clock_page(face: ClockFace) -> Page:
    cadence = "one check a day (downtime)" if face.downtime else "three checks a day"
    yield Line(f"{face.campaign}: {face.date}, {cadence}.")
    yield Line(f"{_HOW[face.clock]}.")
    if face.played_ahead_to:
        yield Line(f"Played ahead to {face.played_ahead_to}; players see each check at its time.")
    if at := face.next_at:
        yield Line(
            f"Next check: {face.next_period.word}, {at:%a} {at.day} {at:%b %H:%M} {face.zone}."
        )


def clock_json(face: ClockFace) -> dict[str, object]:
    return face._asdict() | {"next_period": face.next_period.word}


def pins_page(pins: list[PinNote], lead: str = "") -> Page:
    if not pins:
        yield Line("No pins are still to come.")
        return
    if lead:
        yield Line(lead)
    rows = [
        (pin.date, pin.period.word, pin.region, str(row), pin.weather + " (weird)" * weird)
        for pin in pins
        for row, weird in [pin.marker]
    ]
    yield Grid(("Date", "Time", "Region", "Row", "Weather"), rows)


def pin_json(pin: PinNote) -> dict[str, object]:
    return {
        "region": pin.region,
        "day": pin.day,
        "date": pin.date,
        "period": pin.period.word,
        "row": pin.marker.row,
        "weird": pin.marker.weird,
        "weather": pin.weather,
    }
