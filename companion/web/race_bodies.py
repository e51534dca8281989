"""The bodies that the race API takes. Their fields are the race commands' options."""

from typing import Annotated

from companion.rallyman.rules.components import Token
from companion.web.fields import AnyWord, Fields, about

Forecast = Annotated[int | None, about("A real die's forecast, 0 to 9.")]


# A misspelt field must not turn into a move with default values.
class RaceBody(Fields, forbid_unknown_fields=True):
    numbers_are_text = True

    expected: Annotated[
        int | None,
        about(
            "The status's `position`, or 0 for no race. If the race has moved on, nothing happens."
        ),
    ] = None


class StartRaceBody(RaceBody):
    forecast: Forecast = None


class ResumeRaceBody(RaceBody):
    number: Annotated[int | None, about("Default: the unfinished race that was played last.")] = (
        None
    )


class RacePlanBody(RaceBody):
    rounds: Annotated[int | None, about("How many you expect in all, 1 to 100.")] = None
    crash_rate: Annotated[AnyWord, about("The chance of a crash check in a round: `20%`.")] = None


class NewRaceBody(RacePlanBody):
    forecast: Forecast = None
    start: Annotated[int | None, about("A real die's start, 0 to 9.")] = None
    advanced: Annotated[bool, about("Use the board on which grip changes late.")] = False
    qualifying: Annotated[bool, about("Keep the weather fixed until the start.")] = False
    seed: Annotated[AnyWord, about("The same seed gives the same rolls and draws.")] = None


class TokenBody(RaceBody):
    token: Annotated[Token | None, about("Drawn from a real bag. Leave it out to put it back.")] = (
        None
    )


class RoundBody(RaceBody):
    token: Annotated[Token | None, about("Drawn from a real bag.")] = None
    skip: Annotated[bool, about("Log the check as missed.")] = False


class CrashBody(RoundBody):
    weather_damage: Annotated[int, about("Tokens drawn. Any number but 0 gives one check.")] = 1
