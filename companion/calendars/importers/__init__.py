"""Calendars from the tools that GMs already use, told apart by what their files hold."""

from pathlib import Path
from typing import Any

from companion.calendars.importers import (
    calendaria,
    calendarium,
    donjon,
    draft_seasons,
    fantasy_calendar,
    seasons_and_stars,
    simple_calendar,
)
from companion.calendars.importers.draft import CalendarDraft, Imported
from companion.calendars.importers.export_file import NO_EXPORT, read_export
from companion.errors import CompanionError, within
from companion.remedy import Remedy
from companion.text import fold, one_of


def import_calendar(path: Path, pick: str | None = None) -> Imported:
    """Reads an export. `pick` chooses, by name or number, in one that holds several calendars."""
    whole = read_export(path)
    with within(path):
        draft = _drafted(whole, pick, path.stem)
        if not draft.calendar.seasons:
            draft_seasons.set_from_months(draft)
        return draft.finished()


def _drafted(whole: dict[str, Any], pick: str | None, file_name: str) -> CalendarDraft:
    if "monthSettings" in whole:
        raise CompanionError("it is from Simple Calendar 1; export it again from version 2.")
    if "translations" in whole or "intercalary" in whole or "baseCalendar" in whole:
        variants = seasons_and_stars.variant_names(whole)
        variant = _picked(variants, pick) if variants and pick else None
        return seasons_and_stars.read(whole, file_name, variant)
    calendars = _calendars(whole)
    one = calendars[_picked([str(each.get("name", "unnamed"))[:80] for each in calendars], pick)]
    if "static_data" in one:
        return fantasy_calendar.read(one, file_name)
    if "static" in one:
        return calendarium.read(one, file_name)
    if "month_len" in one:
        return donjon.read(one, file_name)
    if "years" in one and "days" in one:
        return calendaria.read(one, whole, file_name)
    if "months" in one and "year" in one:
        return simple_calendar.read(one, whole.get("notes"), file_name)
    raise CompanionError(NO_EXPORT)


def _calendars(whole: dict[str, Any]) -> list[dict[str, Any]]:
    match whole:
        case {"calendars": held}:
            pass
        case {"calendar": one} | {"calendarData": one}:
            held = [one]
        case {"settings": {"customCalendars": dict(by_id)}}:
            held = list(by_id.values())
        case _:
            held = [whole]
    calendars = [one for one in held if isinstance(one, dict)] if isinstance(held, list) else []
    if not calendars:
        raise CompanionError("it holds no calendar; export it again with one selected.")
    return calendars


def _picked(names: list[str], pick: str | None) -> int:
    chosen = [
        index
        for index, name in enumerate(names)
        if pick is None or fold(pick) in (fold(name), str(index + 1))
    ]
    if len(chosen) != 1:
        choices = one_of((f"{number} ({name})" for number, name in enumerate(names[:20], 1)))
        raise CompanionError(
            "say which of its calendars you mean; use {pick} with {choices}.",
            choices=choices,
            pick=Remedy.PICK_CALENDAR,
        )
    return chosen[0]
