"""The weather's turn in a combat round. Nothing is stored."""

import random

from msgspec import Struct

from companion.app import App
from companion.campaign.engine import read_game
from companion.campaign.reports.checks import CheckShaper
from companion.campaign.reports.in_force import Referee
from companion.campaign.reports.lookup import check_meant
from companion.rules import roll
from companion.rules.slots import Period


class Phase(Struct, frozen=True):
    """The weather's turn in a combat round."""

    region: str
    weather: str
    round: int | None
    action: str
    effects: tuple[str, ...]
    rules: tuple[str, ...]


def phase(
    app: App,
    round_number: int | None = None,
    region: str | None = None,
    date: str | None = None,
    period: Period | None = None,
) -> Phase:
    """Picks the weather's action. Numbered rounds take them in turn; otherwise one is drawn."""
    with read_game(app) as game:
        where = game.regions.named(region)
        check = check_meant(game, where, date, period)
        referee = Referee(game)
        shown, around = CheckShaper(game).for_players(check), referee.around(check)
        weather = referee.words.weather(check.weather)
    actions = around.true_of(weather.phase) or (shown.text or weather.name,)
    if round_number is None:
        action = random.choice(actions)
    else:
        action = actions[(roll(len(actions), "phase", *check.slot) + round_number) % len(actions)]
    return Phase(where.name, weather.name, round_number, action, shown.effects, shown.rules)
