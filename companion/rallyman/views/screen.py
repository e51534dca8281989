"""The one screen of `race play`."""

from companion.figures import commas
from companion.messages import Message, Offer, _, as_command, worded
from companion.page import GAP, Drawing, Line, Page, as_text
from companion.rallyman.live import LiveRace
from companion.rallyman.odds import race_odds
from companion.rallyman.rules.components import Token, Track
from companion.rallyman.views.board import board_drawing
from companion.rallyman.views.odds import advice
from companion.rallyman.views.pages import (
    banner,
    log_text,
    phase,
    plan_line,
    race_title,
    real_token_line,
    status_lines,
)
from companion.remedy import Remedy

_LARGE = {
    Track.DRY: [
        "██████    ██████    ██    ██",
        "██    ██  ██    ██   ██  ██",
        "██    ██  ██████      ████",
        "██    ██  ██  ██       ██",
        "██████    ██    ██     ██",
    ],
    Track.WET: [
        "██      ██  ████████  ████████",
        "██      ██  ██           ██",
        "██  ██  ██  ██████       ██",
        "██  ██  ██  ██           ██",
        "  ██  ██    ████████     ██",
    ],
}
_KEYS = {
    "qualifying": Message("n start the race · u undo · q quit"),
    "racing": Message("n next round · c crash · s missed check · u undo · f finish · q quit"),
    "finished": Message("u undo the finish · q quit"),
}


def screen(live: LiveRace, width: int, height: int) -> Page:
    """Picks the fullest layout that fits, so that the track and the news are never pushed off."""
    race, state, news = live.race, live.race.state, list(_news(live, width))
    racing = phase(state) == "racing"
    large = [GAP, Drawing(_LARGE[state.weather.track]), GAP]
    board = list(board_drawing(race.setup.board, race.setup.advanced, state.weather.place, width))
    plan = plan_line(race.plan)
    track, *details = (
        line for line in status_lines(race) if line not in (plan, real_token_line(race))
    )
    tyres = [plan, Line(advice(race_odds(race)), _("Tyres"))] if racing else []
    keys = [Line(_KEYS[phase(state)], style="dim")]
    tokens = commas(f"{key} {token.label}" for key, token in enumerate(Token, 1))
    more = [
        _("Real bag? First press {tokens}", tokens=tokens),
        _("For the advice: + - race length · > < crash rate"),
    ]
    more_keys = [Line(text, style="dim") for text in more] if racing else []
    for layout in (
        [*large, *board, track, *details, *tyres, *news, GAP, *keys, *more_keys],
        [*large, *board, track, *tyres, *news, GAP, *keys, *more_keys],
        [*large, *board, track, *news, GAP, *keys, *more_keys],
        [*board, track, *news, *keys],
        [track, *news, *keys],
    ):
        page = [race_title(race), *layout]
        if len(list(as_text(page, width))) < height:
            break
    return page


def _news(live: LiveRace, width: int) -> Page:
    race = live.race
    if live.undone:
        yield Line(log_text(race.setup, live.undone), _("Undone"))
    elif race.steps:
        yield Line(log_text(race.setup, race.steps[-1]), _("Last move"))
    if live.track_changed:
        yield from banner(race.state.weather.track, width)
    if token := race.real_token:
        yield Line(
            _("{label}, for the next check. Esc puts it back.", label=token.label), _("Real token")
        )
    if live.warning:
        yield Line(worded(live.warning, _as_key), _("Note"), "red")


def _as_key(offer: Offer) -> str:
    return (
        _("the key n")
        if offer.remedy in (Remedy.START_RACE, Remedy.NEXT_ROUND)
        else as_command(offer)
    )
