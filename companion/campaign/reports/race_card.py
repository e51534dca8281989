"""The daily race card, which follows from the day's first check."""

from msgspec.structs import asdict

from companion.app import App
from companion.campaign.engine import Game, Walk, read_game, turns_until
from companion.rallyman.rules.card import Card, deal_card
from companion.rules import Period, Slot, end_of


class TodaysCard(Card, frozen=True):
    campaign: str
    date: str
    day: int


def todays_card(app: App) -> TodaysCard:
    with read_game(app, sky=True) as game:
        day, card = game.clock.today, asdict(card_of(game))
        return TodaysCard(**card, campaign=game.campaign.name, date=game.dates.label(day), day=day)


def card_of(game: Game) -> Card:
    """Deals today's card. Before dawn it is provisional, like the dawn check itself."""
    from companion.rallyman.board_file import load_board

    day, region = game.clock.today, game.regions.first
    dawn = next(game.record.between(Slot(day, Period.DAWN), end_of(day), region.number), None)
    dawn = dawn or next(Walk(game, list(turns_until(game, end_of(day)))).checks(region))
    board = load_board(game.app.home)
    return deal_card(game.campaign.seed, day, dawn.inputs.modifier, dawn.inputs.weird_day, board)
