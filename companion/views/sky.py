"""A reading of the real sky in words and as JSON."""

from collections.abc import Iterable, Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import asdict

from companion.figures import commas, number, percentage
from companion.messages import Message, _, _n, _p, plural
from companion.page import Line, Link, Page, percent, signed
from companion.sky.cache.freshness import Shortfall
from companion.sky.climate.reading import DRY, Figures, Reading, Reason, WeirdKind, modifier_at
from companion.sky.place import Place
from companion.text import capitalised, listed
from companion.units import Units

_COMPARISONS = {  # with the pool, for a day that ranks low and for one that ranks high
    "temperature": (Message("colder than {share}"), Message("warmer than {share}")),
    "precipitation": (Message("wetter than {share}"), Message("drier than {share}")),
    "humidity": (Message("more humid than {share}"), Message("less humid than {share}")),
    "cloud": (Message("cloudier than {share}"), Message("clearer than {share}")),
    "wind": (Message("windier than {share}"), Message("calmer than {share}")),
}

_FIGURES = {
    "temperature": Message("temperature"),
    "precipitation": Message("precipitation"),
    "humidity": Message("humidity"),
    "cloud": Message("cloud"),
    "wind": Message("wind"),
    "high": Message("high"),
    "low": Message("low"),
    "snow": Message("snow"),
    "gusts": Message("gusts"),
}


OPEN_METEO = Link(Message("Weather data by Open-Meteo.com"), "https://open-meteo.com/")


def outside(reading: Reading, place: Place, units: Units) -> str:
    """Words a day, as in 'Vancouver 32° / 21°, dry: 11° above normal, the hottest of 930...'."""
    line = f"{place.short_name} {conditions(reading.figures, units)}".rstrip()
    high, normal = reading.figures.high, reading.normal.high
    if reading.days_ahead > 1:
        line = _n(
            "{day} (as forecast {count} day before)",
            "{day} (as forecast {count} days before)",
            reading.days_ahead,
            day=line,
        )
    if high is None or normal is None:
        return line
    line = f"{line}: {_against_normal(high, normal, units)}"
    if reading.record > 0:
        return _n(
            "{day}, the hottest of {count} such day",
            "{day}, the hottest of {count} such days",
            reading.pool,
            day=line,
        )
    if reading.record < 0:
        return _n(
            "{day}, the coldest of {count} such day",
            "{day}, the coldest of {count} such days",
            reading.pool,
            day=line,
        )
    return line


def shortfall_text(short: Shortfall) -> Message:
    """Says how old a place's forecast is, and why."""
    if short.hours_old is None:
        said = Message("{place} has no real weather yet. {cause}.")
    elif (days := short.hours_old // 24) > 1:
        said = plural(
            "The forecast for {place} is {count} day old. {cause}.",
            "The forecast for {place} is {count} days old. {cause}.",
            days,
        )
    else:
        said = plural(
            "The forecast for {place} is {count} hour old. {cause}.",
            "The forecast for {place} is {count} hours old. {cause}.",
            short.hours_old,
        )
    return said.given(place=short.place, cause=short.cause)


def conditions(figures: Figures, units: Units) -> str:
    return commas([temperatures(figures, units), wetness(figures, units)])


def temperatures(figures: Figures, units: Units) -> str:
    known = (value for value in (figures.high, figures.low) if value is not None)
    return " / ".join(f"{units.degrees(value)}°" for value in known)


def wetness(figures: Figures, units: Units) -> str:
    if figures.snow and figures.snow >= 1:
        return _("{amount} of snow", amount=units.snow(figures.snow))
    if figures.precipitation is None:
        return ""
    if figures.precipitation < DRY:
        return _p("no rain", "dry")
    amount = units.rain(figures.precipitation)
    if figures.snow:
        return _("{amount} of sleet", amount=amount)
    return _("{amount} of rain", amount=amount)


def _against_normal(value: float, normal: float, units: Units) -> str:
    # Subtracted after rounding, so that it agrees with the two figures as they are shown.
    gap = units.degrees(value) - units.degrees(normal)
    if gap > 0:
        return _("{degrees}° above normal", degrees=gap)
    return _("{degrees}° below normal", degrees=-gap) if gap else _("a normal high")


def reason_text(reason: Reason, units: Units) -> str:
    value, usual = reason.value, reason.usual
    rarity = _n("unmatched in {count} such day", "unmatched in {count} such days", reason.pool)
    if reason.rivals:
        rarity = _n(
            "matched on {rivals} of {count} such day",
            "matched on {rivals} of {count} such days",
            reason.pool,
            rivals=reason.rivals,
        )
    match reason.kind:
        case WeirdKind.HEATWAVE | WeirdKind.COLD_SNAP:
            said = (
                Message("A high of {degrees}, {gap}, {rarity}.")
                if reason.figure == "high"
                else Message("A low of {degrees}, {gap}, {rarity}.")
            )
            gap = _against_normal(value, usual, units)
            return str(said.given(degrees=units.temperature(value), gap=gap, rarity=rarity))
        case WeirdKind.DELUGE:
            return _(
                "{amount} of precipitation in a day, {rarity}.",
                amount=units.rain(value),
                rarity=rarity,
            )
        case WeirdKind.GALE:
            return _(
                "Gusts of {speed} against a normal {usual}, {rarity}.",
                speed=units.speed(value),
                usual=units.speed(usual),
                rarity=rarity,
            )
        case WeirdKind.SNOW:
            return _("{amount} of snow, {rarity}.", amount=units.snow(value), rarity=rarity)
        case WeirdKind.HAIL:
            return _(
                "A thunderstorm with hail and {amount} of precipitation.", amount=units.rain(value)
            )
        case WeirdKind.ICE_STORM:
            return _(
                "Freezing rain, on a day with {amount} of precipitation.", amount=units.rain(value)
            )
        case WeirdKind.DUST:
            return _(
                "Dust in the air reaches {dust} µg/m³, against {usual} of late.",
                dust=round(value),
                usual=round(usual),
            )
        case WeirdKind.ECLIPSE:
            if reason.figure == "sun":
                whole = _("An eclipse darkens all of the sun.")
                part = _("An eclipse darkens {share} of the sun.", share=percent(value))
            else:
                whole = _("An eclipse darkens all of the moon.")
                part = _("An eclipse darkens {share} of the moon.", share=percent(value))
            return whole if value >= 1 else part


class SkyReason(Struct, frozen=True):
    kind: WeirdKind
    text: str


class SkyDay(Struct, frozen=True):
    """The figures are metric, whatever the units setting."""

    date: date
    modifier: int
    weird: bool
    reasons: list[SkyReason]
    figures: dict[str, float | None]
    normal: dict[str, float | None]
    band: tuple[float, float] | None
    rank: float
    pool: int
    left_out: tuple[str, ...]


def sky_day(reading: Reading, units: Units) -> SkyDay:
    return SkyDay(
        date=reading.date,
        modifier=reading.modifier,
        weird=reading.weird,
        reasons=[SkyReason(reason.kind, reason_text(reason, units)) for reason in reading.reasons],
        figures=asdict(reading.figures),
        normal=asdict(reading.normal),
        band=reading.band,
        rank=reading.rank,
        pool=reading.pool,
        left_out=reading.left_out,
    )


def reading_lines(reading: Reading, place: Place, units: Units) -> Page:
    """Leads from the real figures to the modifier and the weird day."""
    yield Line(outside(reading, place, units), _("Outside"))
    if normal := temperatures(reading.normal, units):
        if reading.band:
            least, most = map(units.degrees, reading.band)
            normal = _(
                "{normal}, with a high of {least}° to {most}° on 8 days in 10",
                normal=normal,
                least=least,
                most=most,
            )
        yield Line(normal, _("Normal"))
    if reading.ranks:
        among = plural(
            "Among {count} day at this time of year: {compared}",
            "Among {count} days at this time of year: {compared}",
            reading.pool,
            compared=listed(_compared(reading, units)),
        )
        yield Line(among, _("Compared"))
    yield Line(_verdict(reading), _("Modifier"))
    for reason in reading.reasons:
        yield Line(
            f"{capitalised(reason.kind.label)}. {reason_text(reason, units)}", _("Weird day")
        )
    if reading.left_out:
        yield left_out_line(reading.left_out)


def left_out_line(figures: Iterable[str]) -> Line:
    names = listed(_FIGURES.get(figure, figure) for figure in figures)
    return Line(capitalised(_("{figures}, for lack of data", figures=names)), _("Left out"))


def _compared(reading: Reading, units: Units) -> Iterator[str]:
    day, weights = reading.figures, reading.drivers.weights()
    figures = {
        "humidity": _("{share}% humidity", share=round(day.humidity or 0)),
        "cloud": _("{share}% cloud", share=round(day.cloud or 0)),
        "wind": _("gusts of {speed}", speed=units.speed(day.gusts or 0)),
    }
    for driver, rank in reading.ranks:
        weight = _("weight {weights}", weights=number(weights[driver], "g"))
        notes = commas([figures.get(driver), None if weights[driver] == 1 else weight])
        less, more = _COMPARISONS[driver]
        phrase = str((more if rank >= 0.5 else less).given(share=_most(rank)))
        yield f"{phrase} ({notes})" if notes else phrase


def _most(rank: float) -> str:
    """Gives the larger side of the pool."""
    share = max(rank, 1 - rank)
    return percentage(100 * share) if share < 0.99 else percentage(min(100 * share, 99.9), ".1f")


def _verdict(reading: Reading) -> Message:
    above, by_rank = reading.rank >= 0.5, reading.modifier == modifier_at(reading.rank)
    if not reading.ranks:
        said = Message("{modifier}, since none of the drivers has data")
    elif by_rank and above:
        said = Message("{modifier}: in all, it ranks above {share} of those days")
    elif by_rank:
        said = Message("{modifier}: in all, it ranks below {share} of those days")
    elif above:
        said = Message(
            "{modifier}: it ranks above {share} of those days, but what makes it weird sets the "
            "sign"
        )
    else:
        said = Message(
            "{modifier}: it ranks below {share} of those days, but what makes it weird sets the "
            "sign"
        )
    return said.given(modifier=signed(reading.modifier), share=_most(reading.rank))


def credit(readings: Iterable[Reading]) -> Page:
    """Shows what the data's licences ask for wherever it is shown."""
    shown = list(readings)
    if shown:
        yield OPEN_METEO
    if any(reason.kind is WeirdKind.DUST for reading in shown for reason in reading.reasons):
        yield Link(
            _("Dust data by the Copernicus Atmosphere Monitoring Service (CAMS)"),
            "https://atmosphere.copernicus.eu/",
        )
