"""The bodies that the race API takes. Their fields are the race commands' options."""

from pydantic import BaseModel, ConfigDict, Field

from companion.rallyman.rules.components import Token
from companion.web.request_bodies import Text, optional


class RaceBody(BaseModel):
    # A misspelt field must not turn into a move with default values.
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    expected: int | None = optional(
        "The status's `position`, or 0 for no race. If the race has moved on, nothing happens."
    )


class StartRaceBody(RaceBody):
    forecast: int | None = optional("A real die's forecast, 0 to 9.")


class ResumeRaceBody(RaceBody):
    number: int | None = optional("Default: the unfinished race that was played last.")


class RacePlanBody(RaceBody):
    rounds: int | None = optional("How many you expect in all, 1 to 100.")
    crash_rate: Text | None = optional("The chance of a crash check in a round: `20%`.")


class NewRaceBody(StartRaceBody, RacePlanBody):
    start: int | None = optional("A real die's start, 0 to 9.")
    advanced: bool = Field(default=False, description="Use the board on which grip changes late.")
    qualifying: bool = Field(default=False, description="Keep the weather fixed until the start.")
    seed: Text | None = optional("The same seed gives the same rolls and draws.")


class TokenBody(RaceBody):
    token: Token | None = optional("Drawn from a real bag. Leave it out to put it back.")


class RoundBody(RaceBody):
    token: Token | None = optional("Drawn from a real bag.")
    skip: bool = Field(default=False, description="Log the check as missed.")


class CrashBody(RoundBody):
    weather_damage: int = Field(
        default=1, description="Tokens drawn. Any number but 0 gives one check."
    )
