"""The lines that a region's latest checks read aloud.

One query finds them all, where reading the whole checks would take one for each line.
"""

import msgspec
from sqlalchemy import Connection

from companion.rules import Period, Slot

_HEARD = """
    SELECT day, period, coalesce(first.json, first_line), coalesce(second.json, second_line)
    FROM checks
    LEFT JOIN snapshots AS first ON first.campaign = checks.campaign AND first.digest = first_line
    LEFT JOIN snapshots AS second ON second.campaign = checks.campaign
        AND second.digest = second_line
    WHERE checks.campaign = ? AND region = ? AND day >= ? AND (day, period) <= (?, ?)
        AND first_line IS NOT NULL
    ORDER BY day, period
"""
_PERIODS = tuple(Period)
_decode = msgspec.json.Decoder(str).decode


def heard_lines(
    db: Connection, campaign: int, region: int, first_day: int, last: Slot
) -> list[tuple[Slot, tuple[str | int, ...]]]:
    """Gives a table's own lines as text, and the plain voice's as their numbers."""
    rows = db.exec_driver_sql(_HEARD, (campaign, region, first_day, last.day, int(last.period)))
    return [
        (Slot(day, _PERIODS[period]), tuple(_line(line) for line in lines if line))
        for day, period, *lines in rows.all()
    ]


def _line(stored: str | int) -> str | int:
    return stored if isinstance(stored, int) else _decode(stored)
