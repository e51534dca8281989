"""Fantasy-Calendar's seasons, two of which are peaks that its weather blends between."""

from itertools import pairwise

from companion.calendars.importers import draft_seasons
from companion.calendars.importers import fantasy_calendar_fields as fields
from companion.calendars.importers.draft import CalendarDraft, Yearly
from companion.calendars.importers.draft_seasons import Lasting, table_kind
from companion.calendars.importers.draft_sun import ToolSun, set_sun
from companion.calendars.importers.fields import fitting
from companion.calendars.season_tables import kind_of
from companion.messages import Message

_PRESET_SEASONS = {2: ("winter", "summer"), 4: ("winter", "spring", "summer", "autumn")}


def set_seasons(draft: CalendarDraft, seasons: fields.FantasySeasons, zero: int) -> None:
    settings, count = seasons.global_settings, len(seasons.data)
    kinds = [""] * count
    if count in _PRESET_SEASONS and len(settings.preset_order) == count:
        order = [place for place in settings.preset_order if place is not None]
        if sorted(order) == list(range(count)):
            kinds = [_PRESET_SEASONS[count][place] for place in order]
    pairs = list(zip(seasons.data, kinds, strict=True))
    if settings.periodic_seasons:
        lengths = [Lasting(s.name, k, (s.transition_length or 90) + s.duration) for s, k in pairs]
        since = zero + settings.season_offset
    else:
        draft_seasons.set_dated(
            draft, (Yearly(s.name, s.timespan or 0, s.day, k) for s, k in pairs)
        )
        lengths, since = _as_lengths(draft)
    peaks = _peaks(lengths)
    if peaks:
        held = [season.duration if settings.periodic_seasons else 0 for season in seasons.data]
        _set_around_peaks(draft, peaks, held, since + settings.weather_offset)
    elif settings.periodic_seasons:
        draft_seasons.set_periodic(draft, lengths, since)


def add_sun(draft: CalendarDraft, static: fields.FantasyStatic, zero: int) -> None:
    """Sets the sun. A season's times hold from its first day for its duration, and then blend."""
    clock = next(fitting([static.clock], fields.FantasyClock), fields.FantasyClock())
    seasons, settings = static.seasons.data, static.seasons.global_settings
    lengths = [(season.transition_length or 90) + season.duration for season in seasons]
    cycle = max(sum(lengths), 1)
    begins = draft.today - (draft.today - zero - settings.season_offset) % cycle
    found = []
    for season, length in zip(seasons, lengths, strict=True):
        days: list[Yearly | float] = [begins, begins + season.duration]
        if not settings.periodic_seasons:
            days = [Yearly("", season.timespan or 0, season.day)]
        for sun in fitting([season.time], fields.FantasySun):
            rises, sets = (
                (time.hour or 0) + (time.minute or 0) / max(clock.minutes, 1)
                for time in (sun.sunrise, sun.sunset)
            )
            found += [ToolSun(day, rises, sets) for day in days]
        begins += length
    if clock.enabled:  # without its clock, the tool shows no sunrise
        set_sun(draft, found, clock.hours)


def _as_lengths(draft: CalendarDraft) -> tuple[list[Lasting], float]:
    """Measures the draft's dated seasons in this year, and gives the first one's first day."""
    calendar, year = draft.calendar, draft.year.ordinal
    if not calendar.seasons:
        return [], 0
    starts = [calendar.anniversary(season.begins, year) for season in calendar.seasons]
    spans = zip(calendar.seasons, pairwise([*starts, starts[0] + calendar.mean_year]), strict=True)
    return [Lasting(s.name, s.table, end - start) for s, (start, end) in spans], starts[0]


def _peaks(lengths: list[Lasting]) -> list[Lasting]:
    """Reads two seasons as a winter and a summer, unless they are others, such as wet and dry."""
    kinds = [table_kind(name, kind) or kind_of(str(name), guess=True) for name, kind, _ in lengths]
    for order in (["winter", "summer"], ["summer", "winter"]):
        if len(kinds) == 2 and all(kind in ("", it) for kind, it in zip(kinds, order, strict=True)):
            return [each._replace(kind=it) for each, it in zip(lengths, order, strict=True)]
    return []


def _set_around_peaks(
    draft: CalendarDraft, peaks: list[Lasting], held: list[float], since: float
) -> None:
    """Sets the seasons where the weather holds at each peak, and then blends into the next.

    So the peaks are the middles of two seasons, and the middle half of each blend is another.
    """
    blends = [peak.days - days for peak, days in zip(peaks, held, strict=False)]
    lengths = []
    for peak, days, blend in zip(peaks, held, blends, strict=False):
        between = "Spring" if peak.kind == "winter" else "Autumn"
        lengths += [peak._replace(days=days + sum(blends) / 4), Lasting(between, "", blend / 2)]
    draft.notes.append(
        Message(
            "Its two seasons are the peaks of the year's weather, so each lies around its date, "
            "with a spring and an autumn between."
        )
    )
    draft_seasons.set_periodic(draft, lengths, since - blends[-1] / 4)
