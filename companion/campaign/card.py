"""The daily race card, which follows from the day's first check."""

from typing import NamedTuple

from companion.app import App
from companion.campaign.catch_up import watching
from companion.campaign.game import Game
from companion.campaign.turns import turns_until
from companion.campaign.walk import Walk
from companion.rules.rallyman_card import Card, deal_card
from companion.rules.slots import Period, Slot, end_of
from companion.world.board import load_board


class TodaysCard(NamedTuple):
    campaign: str
    date: str
    day: int
    card: Card


def todays_card(app: App) -> TodaysCard:
    with watching(app, sky=True) as game:
        return TodaysCard(game.campaign.name, game.label(game.today), game.today, card_of(game))


def card_of(game: Game) -> Card:
    """Before dawn it is provisional, like the dawn check itself."""
    day, region = game.today, game.regions[0]
    dawn = next(game.record.between(Slot(day, Period.DAWN), end_of(day), region.number), None)
    dawn = dawn or next(Walk(game, list(turns_until(game, end_of(day)))).checks(region))
    board = load_board(game.app.home)
    return deal_card(game.campaign.seed, day, dawn.inputs.modifier, dawn.inputs.weird_day, board)
