"""The odds of a wet track: a chart, and what it means for tyres."""

from fractions import Fraction

from msgspec import Struct

from companion.messages import Message, _, _p
from companion.page import GAP, Drawing, Line, Page, bar, percent
from companion.rallyman.odds import Odds
from companion.rallyman.rules.components import Track
from companion.rallyman.views.pages import crashes_text, race_title

# On a dry track, and on a wet one.
_ADVICE = {
    "last round": (
        Message("Dry tyres: this is the last round that you expect."),
        Message("Rain tyres: this is the last round that you expect."),
    ),
    "outrun": (
        Message("Dry tyres for now. The race has outrun its length; set a new one for advice."),
        Message("Rain tyres for now. The race has outrun its length; set a new one for advice."),
    ),
    "stays": (
        Message("Dry tyres: the track stays dry to round {last}."),
        Message("Rain tyres: the track stays wet to round {last}."),
    ),
    "plan a stop": (
        Message("Dry tyres now, and plan a stop: likely wet by round {turn}."),
        Message("Rain tyres now, and plan a stop: likely dry by round {turn}."),
    ),
    "turns": (
        Message("Likely wet by round {turn}, so rain tyres suit most rounds that are left."),
        Message("Likely dry by round {turn}, so dry tyres suit most rounds that are left."),
    ),
    "turns if long": (
        Message(
            "Likely wet by round {turn}, so rain tyres suit most rounds if the race "
            "reaches round {shortest}; if not, dry tyres."
        ),
        Message(
            "Likely dry by round {turn}, so dry tyres suit most rounds if the race "
            "reaches round {shortest}; if not, rain tyres."
        ),
    ),
    "may turn": (
        Message("Dry tyres, but be ready to stop: it may well turn wet."),
        Message("Rain tyres, but be ready to stop: it may well turn dry."),
    ),
    "likely stays": (
        Message("Dry tyres: the track will likely stay dry to round {last}."),
        Message("Rain tyres: the track will likely stay wet to round {last}."),
    ),
}
_WORTH_A_THOUGHT = 0.25  # the chance of a change from which the advice warns of a pit stop


class RoundOdds(Struct, frozen=True):
    round: int
    wet: float  # with no crashes
    exact: str
    wet_with_crashes: float


class OddsData(Struct, frozen=True):
    rounds: list[RoundOdds]
    crash_rate: float  # the three below allow for it
    wet_share: float
    change: float
    advice: str


def odds_data(odds: Odds) -> OddsData:
    return OddsData(
        rounds=[
            RoundOdds(round, float(wet), str(wet), float(odds.likely.wet[round]))
            for round, wet in odds.calm.wet.items()
        ],
        crash_rate=float(odds.crash_rate),
        wet_share=float(odds.wet_share),
        change=float(odds.likely.change),
        advice=advice(odds),
    )


def odds_page(odds: Odds, width: int) -> Page:
    likely, longest = odds.likely, max(min(width - 14, 40), 5)
    yield race_title(odds.race)
    if not likely.wet:
        yield Line(advice(odds), _("Tyres"))
        return
    yield Line(
        _(
            "Chance of a wet track as each round opens, with {crashes_text}",
            crashes_text=crashes_text(odds.crash_rate),
        )
    )
    yield GAP
    yield Drawing(
        [
            f"{round:>5} {percent(float(wet)):>4} │{bar(float(wet), longest):{longest}}│"
            for round, wet in likely.wet.items()
        ]
    )
    yield GAP
    yield Line(
        _("{share} of these, on average", share=percent(float(odds.wet_share))), _("Wet rounds")
    )
    change = (
        Message("{share} that it stops being dry")
        if odds.track is Track.DRY
        else Message("{share} that it stops being wet")
    )
    yield Line(change.given(share=percent(float(likely.change))), _("A change"))
    yield Line(advice(odds), _("Tyres"))
    if odds.open_ended:
        yield Line(
            _("Not set; give it as in `companion race plan --rounds 12`."), _p("race", "Length")
        )


def advice(odds: Odds) -> str:
    kind, values = _advice(odds)
    on_dry, on_wet = _ADVICE[kind]
    return str((on_dry if odds.track is Track.DRY else on_wet).given(**values))


def _advice(odds: Odds) -> tuple[str, dict[str, int]]:
    likely, race = odds.likely, odds.race
    if not likely.wet:
        return "last round" if race.state.round == race.plan.rounds else "outrun", {}
    is_dry = odds.track is Track.DRY
    turned = {round: wet if is_dry else 1 - wet for round, wet in likely.wet.items()}
    last = max(turned)
    if not likely.change:
        return "stays", {"last": last}
    if turn := next((round for round, chance in turned.items() if chance > 0.5), None):
        if not _mostly_turned(turned, last):
            return "plan a stop", {"turn": turn}
        if not odds.open_ended:
            return "turns", {"turn": turn}
        shortest = next(end for end in turned if _mostly_turned(turned, end))
        return "turns if long", {"turn": turn, "shortest": shortest}
    return "may turn" if likely.change >= _WORTH_A_THOUGHT else "likely stays", {"last": last}


def _mostly_turned(turned: dict[int, Fraction], end: int) -> bool:
    """Says whether the other track has most rounds up to `end`, counting the present one."""
    coming = [chance for round, chance in turned.items() if round <= end]
    return sum(coming) > Fraction(len(coming) + 1, 2)
