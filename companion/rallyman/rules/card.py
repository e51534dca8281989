"""The daily race card, a house rule: a day's real weather leans on the two set-up rolls."""

from msgspec import Struct

from companion.rallyman.rules.components import Board, Track, roll_d10

VERY_UNSTABLE = 6


class Card(Struct, frozen=True):
    start: int
    condition: str
    track: Track
    forecast: int
    forecast_name: str
    rolled: int  # the start, before the modifier
    modifier: int
    weird_day: bool


def deal_card(seed: str, day: int, modifier: int, weird_day: bool, board: Board) -> Card:
    """Rolls a day's card. The modifier moves the start by numbered cells, and plus is sunnier."""
    starts = board.starts()
    rolled = roll_d10(seed, "race card", day, "start")
    start = starts[min(max(starts.index(rolled) - modifier, 0), len(starts) - 1)]
    forecast = VERY_UNSTABLE if weird_day else roll_d10(seed, "race card", day, "forecast")
    cell = board.cells[board.start(start).place]
    return Card(
        start=start,
        condition=cell.condition,
        track=cell.track,
        forecast=forecast,
        forecast_name=board.forecast(forecast).name,
        rolled=rolled,
        modifier=modifier,
        weird_day=weird_day,
    )
