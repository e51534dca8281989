"""The components of Dynamic Weather for Rallyman: GT: the die, the tokens, the board, the bags."""

from collections import Counter
from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from companion.errors import CompanionError
from companion.messages import Message, in_context
from companion.rules import roll
from companion.text import LONGEST_NAME, fold, one_of

D10 = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)  # in the order of the printed boards
MOST_CELLS = 40
LARGEST_BAG = 100

Face = Annotated[int, Meta(ge=0, le=9)]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


def roll_d10(seed: str, *occasion: object) -> int:
    return D10[roll(len(D10), seed, *occasion) - 1]


class Token(StrEnum):
    HOT_SUN = "hot-sun"
    SUN = "sun"
    STABLE = "stable"
    RAIN = "rain"
    STORM = "storm"

    @property
    def label(self) -> Message:
        return _LABELS[self]

    @property
    def cells(self) -> int:
        """Says how far the token moves the marker toward the stormy end."""
        return _CELLS[self]


_LABELS = {
    Token.HOT_SUN: Message("Hot Sun"),
    Token.SUN: in_context("weather token", "Sun"),
    Token.STABLE: Message("Stable"),
    Token.RAIN: in_context("weather token", "Rain"),
    Token.STORM: in_context("weather token", "Storm"),
}
_CELLS = {Token.HOT_SUN: -2, Token.SUN: -1, Token.STABLE: 0, Token.RAIN: 1, Token.STORM: 2}


def token_named(text: str) -> Token:
    """Finds a token however it is typed, such as 'Hot Sun', 'hot_sun' or 'hotsun'."""
    letters = "".join(filter(str.isalnum, fold(text)))
    for token in Token:
        if letters == token.replace("-", ""):
            return token
    raise CompanionError(
        "There is no '{text}' token; choose {choices}.", text=text, choices=one_of(Token)
    )


class Track(StrEnum):
    DRY = "dry"
    WET = "wet"


class Cell(Struct, frozen=True):
    condition: Name
    track: Track  # on the basic board, and at the start on either
    advanced: Track | None  # on arriving, on the advanced board; None leaves it as it was
    start: Face | None = None  # the number printed on it


class RaceForecast(Struct, frozen=True):
    roll: Face
    name: Name
    bag: Annotated[tuple[Token, ...], Meta(min_length=1, max_length=LARGEST_BAG)]

    def counts(self) -> dict[Token, int]:
        return dict(Counter(self.bag))

    def draw(self, seed: str, *occasion: object) -> Token:
        return self.bag[roll(len(self.bag), seed, *occasion) - 1]


class RaceWeather(NamedTuple):
    """Where the Current Weather marker lies, and which of its faces is up."""

    place: int  # counted from 0 at the sunny end
    track: Track


class Board(Struct, frozen=True):
    cells: tuple[Cell, ...]  # sunniest first
    forecasts: tuple[RaceForecast, ...]

    def __post_init__(self) -> None:
        if len(self.cells) > MOST_CELLS:
            raise CompanionError(
                "A board can have {most_cells} cells; take some out.", most_cells=MOST_CELLS
            )
        _each_face_once(
            self.starts(),
            Message(
                "One cell should have start = {face}, but there are {found}; give each of 0 to 9 "
                "to one cell."
            ),
        )
        _each_face_once(
            [forecast.roll for forecast in self.forecasts],
            Message(
                "One forecast should have roll = {face}, but there are {found}; give each of 0 to "
                "9 to one forecast."
            ),
        )

    def starts(self) -> list[int]:
        """Lists the printed numbers, sunniest first."""
        return [cell.start for cell in self.cells if cell.start is not None]

    def start(self, face: int) -> RaceWeather:
        place = [cell.start for cell in self.cells].index(_on_the_die(face))
        return RaceWeather(place, self.cells[place].track)

    def forecast(self, face: int) -> RaceForecast:
        return {forecast.roll: forecast for forecast in self.forecasts}[_on_the_die(face)]

    def moved(self, weather: RaceWeather, token: Token, advanced: bool) -> RaceWeather:
        """Makes one weather check. Play and odds both come from here."""
        place = min(max(weather.place + token.cells, 0), len(self.cells) - 1)
        cell = self.cells[place]
        return RaceWeather(place, (cell.advanced or weather.track) if advanced else cell.track)


def _on_the_die(face: int) -> int:
    if face not in D10:
        raise CompanionError(
            "The die has no {face}; give 0 to 9, with 0 for a die's 10.", face=face
        )
    return face


def _each_face_once(faces: list[int], fault: Message) -> None:
    counts = Counter(faces)
    for face in D10:
        if counts[face] != 1:
            raise CompanionError(fault.given(face=face, found=counts[face]))
