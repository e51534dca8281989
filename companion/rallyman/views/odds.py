"""The odds of a wet track: a chart, and what it means for tyres."""

from fractions import Fraction

from msgspec import Struct

from companion.messages import Message, _
from companion.page import GAP, Drawing, Line, Page, bar, percent
from companion.rallyman.odds import Odds
from companion.rallyman.rules.components import Track
from companion.rallyman.views.pages import crashes_text, race_title
from companion.rallyman.views.words import TRACKS
from companion.text import capitalised

_TYRES = {Track.DRY: Message("dry tyres"), Track.WET: Message("rain tyres")}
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
    yield Line(
        _(
            "{share} that it stops being {track}",
            share=percent(float(likely.change)),
            track=TRACKS[odds.track],
        ),
        _("A change"),
    )
    yield Line(advice(odds), _("Tyres"))
    if odds.open_ended:
        yield Line(_("Not set; give it as in `companion race plan --rounds 12`."), _("Length"))


def advice(odds: Odds) -> str:
    now, other = odds.track, Track.DRY if odds.track is Track.WET else Track.WET
    said = _advice(odds, other).given(
        now=TRACKS[now], other=TRACKS[other], tyres=_TYRES[now], other_tyres=_TYRES[other]
    )
    return capitalised(said)


def _advice(odds: Odds, other: Track) -> Message:
    likely, race = odds.likely, odds.race
    if not likely.wet:
        if race.state.round == race.plan.rounds:
            return Message("{tyres}: this is the last round that you expect.")
        return Message("{tyres} for now. The race has outrun its length; set a new one for advice.")
    turned = {round: wet if other is Track.WET else 1 - wet for round, wet in likely.wet.items()}
    last = max(turned)
    if not likely.change:
        return Message("{tyres}: the track stays {now} to round {last}.", last=last)
    if turn := next((round for round, chance in turned.items() if chance > 0.5), None):
        if not _mostly_turned(turned, last):
            return Message(
                "{tyres} now, and plan a stop: likely {other} by round {turn}.", turn=turn
            )
        if not odds.open_ended:
            return Message(
                "Likely {other} by round {turn}, so {other_tyres} suit most rounds that are left.",
                turn=turn,
            )
        return Message(
            "Likely {other} by round {turn}, so {other_tyres} suit most rounds if the race "
            "reaches round {shortest}; if not, {tyres}.",
            turn=turn,
            shortest=next(end for end in turned if _mostly_turned(turned, end)),
        )
    if likely.change >= _WORTH_A_THOUGHT:
        return Message("{tyres}, but be ready to stop: it may well turn {other}.")
    return Message("{tyres}: the track will likely stay {now} to round {last}.", last=last)


def _mostly_turned(turned: dict[int, Fraction], end: int) -> bool:
    """Whether the other track has most rounds up to `end`. The present one has yet to be driven."""
    coming = [chance for round, chance in turned.items() if round <= end]
    return sum(coming) > Fraction(len(coming) + 1, 2)
