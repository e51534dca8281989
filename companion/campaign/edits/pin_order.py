"""What the GM asks of a pin, as she typed it, and which checks and figures that means."""

from collections.abc import Sequence

from msgspec import Struct

from companion.campaign.edits.spans import last_on, last_within
from companion.campaign.engine.game import Game
from companion.errors import CompanionError
from companion.messages import Message
from companion.model.edits import OwnWeather
from companion.remedy import Remedy
from companion.rules.slots import CHECK_TIMES, Period, Slot
from companion.tables.precipitation import means_nothing
from companion.text import fold, plain, sentences, valid_name
from companion.units import Units

LONGEST_OWN_TEXT = 2000
LONGEST_FIGURE = 80  # characters, of a wind or of what falls


class PinOrder(Struct, frozen=True, kw_only=True):
    weather: str | None = None  # a name or a row
    weird: bool = False
    season: str | None = None  # the one to hold, or else the one that `weather` is from
    tables: str | None = None  # the land that `weather` is from
    region: str | None = None
    date: str | None = None
    periods: Sequence[Period] = ()
    span: str | None = None
    until: str | None = None
    amend: bool = False
    # A weather of her own
    name: str | None = None
    text: str | None = None
    like: str | None = None
    temperature: str | None = None
    wind: str | None = None
    falls: str | None = None

    @property
    def sets_something(self) -> bool:
        """Says whether it has more than the region and the time, by which pins are cleared too."""
        return self != PinOrder(region=self.region, date=self.date, periods=self.periods)

    @property
    def has_figures(self) -> bool:
        return bool(self.temperature or self.wind or self.falls)

    @property
    def holds_season(self) -> bool:
        return bool(self.season) and not (self.weather or self.like)


def periods_named(key: str | None) -> list[Period]:
    """Reads the time that a form or a slash command has chosen, which may be 'all-day'."""
    return [period for period in CHECK_TIMES if key in (period.key, "all-day")]


def refuse_if_unclear(order: PinOrder) -> None:
    is_own = order.name is not None or order.text or order.has_figures
    if order.name is None and order.text:
        raise CompanionError("Words of your own need a weather of your own; give it a name.")
    if not (order.weather or order.like or order.season or order.name is not None):
        raise CompanionError("Name the weather to pin, or its row, or a weather of your own.")
    if order.weather and order.like:
        raise CompanionError("Give either a weather to pin or one that yours is like, not both.")
    if order.span and order.until:
        raise CompanionError("Give either how long it lasts or its last date, not both.")
    if order.amend and (order.span or order.until or order.holds_season):
        raise CompanionError("A correction changes the weather of one date, and holds nothing.")
    if order.tables and not (order.weather or order.like):
        raise CompanionError("A land only says where a weather is from; name that weather too.")
    if order.holds_season and (is_own or order.weird or order.periods):
        raise CompanionError("A season is held for whole days, and its dice choose the weather.")
    if order.holds_season and not (order.span or order.until):
        raise CompanionError("Say how long the season lasts, such as 60d, or give its last date.")


def stretches_meant(game: Game, order: PinOrder) -> list[tuple[Slot, Slot]]:
    """Gives the first and last check of each pin. Only dawn and dusk alone make two."""
    slots = _slots_meant(game, order.date, order.periods)
    if is_downtime := slots[0].period is Period.DAILY:
        slots = [Slot(slots[0].day, period) for period in CHECK_TIMES]
    first = slots[0]
    if order.until:
        return [(first, last_on(game, first, order.until))]
    if order.span and (order.holds_season or is_downtime):  # both go by whole days
        last = last_within(game, Slot(first.day, Period.DAWN), order.span)
        return [(first, Slot(last.day, Period.DUSK))]
    if order.span:
        return [(first, last_within(game, first, order.span))]
    if [slot.period for slot in slots] == [Period.DAWN, Period.DUSK]:
        return [(slot, slot) for slot in slots]
    return [(first, slots[-1])]


def _slots_meant(game: Game, date: str | None, periods: Sequence[Period]) -> list[Slot]:
    here = game.clock.here
    if date is None and not periods:
        return [here]
    day = game.clock.party_day if date is None else _day_meant(game, date)
    begun = day == here.day and here.period is not Period.START
    if begun and (not periods or here.period is Period.DAILY):
        return [here]
    slots = [Slot(day, period) for period in sorted(set(periods)) or [Period.DAWN]]
    if set(periods) == set(CHECK_TIMES):  # all day, or what is left of it
        slots = [slot for slot in slots if slot >= here] or slots
    if slots[0] < here:
        raise CompanionError(
            "The record has passed {when}; pin the latest check or a later one, or change the "
            "past with {amend}.",
            when=game.dates.when(slots[0]),
            amend=Remedy.AMEND,
        )
    return slots


def _day_meant(game: Game, date: str) -> int:
    today = game.clock.party_day
    try:
        return game.dates.coming(date, today)
    except CompanionError as error:
        if not 0 <= game.dates.parse(date, today) < today:
            raise
        advice = Message("To correct the record, use {amend}.", amend=Remedy.AMEND)
        raise CompanionError(sentences(error.message, advice)) from None


def own_weather(order: PinOrder, base_name: str, units: Units) -> OwnWeather | None:
    """Reads the GM's own weather. Figures with no name are changes to the weather she named."""
    if order.name is None and not order.has_figures:
        return None
    if len(order.text or "") > LONGEST_OWN_TEXT:
        raise CompanionError(
            "The text can have {longest_own_text:,} characters; shorten it.",
            longest_own_text=LONGEST_OWN_TEXT,
        )
    figures = order.temperature, order.wind, order.falls
    if any(len(each or "") > LONGEST_FIGURE for each in figures):
        raise CompanionError(
            "The temperature, the wind and what falls can each have {longest} characters; shorten "
            "it.",
            longest=LONGEST_FIGURE,
        )
    wind, falls = _one_line(order.wind), fold(_one_line(order.falls))
    return OwnWeather(
        name=base_name if order.name is None else valid_name(order.name),
        text=_one_line(order.text),
        like=bool(order.like) or order.name is None,
        temperature=_temperature(order.temperature, units) if order.temperature else None,
        wind="" if wind.isdecimal() else wind,
        force=_force(wind) if wind else None,
        precipitation="none" if means_nothing(falls) else falls,
    )


def _one_line(text: str | None) -> str:
    return " ".join(plain(text or "").split())


def _temperature(text: str, units: Units) -> tuple[float, float]:
    from companion.tables.reading import degrees

    unit = "f" if units is Units.IMPERIAL else "c"
    figures = degrees.typed_figures(text.strip(), unit, may_be_pair=True)
    celsius = [figure.celsius() for figure in figures]
    if not celsius or not degrees.COLDEST <= min(celsius) <= max(celsius) <= degrees.HOTTEST:
        raise CompanionError(
            "'{text}' is not a temperature; write 4, -8 to -2, or 32 to 40 °F.", text=text
        )
    return min(celsius), max(celsius)


def _force(wind: str) -> int | None:
    """Reads a force or a speed. Any other wind is words, which are read as a table's are."""
    from companion.tables.reading import measures

    try:
        return measures.force(wind)
    except CompanionError:
        if wind.isdecimal():
            raise CompanionError(
                "'{wind}' is not a wind; give words, a force from 0 to 12, or a speed such as 25 "
                "mph.",
                wind=wind,
            ) from None
        return None
