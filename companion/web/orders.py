"""The bodies that the API takes. Their fields are the commands' options."""

from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from companion.rules.rallyman import Token
from companion.web.queries import LONGEST_TEXT

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
CheckTime = Literal["dawn", "midday", "dusk"]


class _Body(BaseModel):
    # A misspelt field must not turn into a move with default values.
    model_config = ConfigDict(extra="forbid", frozen=True)


class Order(_Body):
    expected: Text | None = Field(
        default=None,
        description="The briefing's `position`. If the game has moved on, nothing happens.",
    )


class Throw(Order):
    roll: Text | None = Field(
        default=None, description="A real d12, and its reroll if any: `6,12`."
    )
    region: Text | None = Field(
        default=None, description="The region it is for. Default: the first."
    )


class Advance(Order):
    how_far: Text = Field(default="1d", description="A span such as `3d` or `2w`, or a game date.")
    period: CheckTime | None = Field(
        default=None, description="Stop at this check of the last day."
    )
    downtime: bool = Field(default=False, description="One check a day.")


class ClearPins(Order):
    date: Text | None = Field(default=None, description="Only this game date's.")
    region: Text | None = Field(default=None, description="Only this region's.")


class SetPin(Order):
    weather: Text = Field(description="Its name, or its row as text.")
    weird: bool = Field(default=False, description="The weird twin.")
    date: Text | None = Field(default=None, description="A game date. Default: the latest check.")
    period: Literal[CheckTime, "all-day"] | None = Field(default=None, description="Default: dawn.")
    region: Text | None = Field(default=None, description="Default: the first.")


class RealDates(Order):
    first: date | None = Field(
        default=None, alias="from", description="A real date. Default: today."
    )
    last: date | None = Field(default=None, alias="until", description="The last real date.")
    region: Text | None = Field(default=None, description="Only this region.")


class SetOverride(RealDates):
    modifier: int | None = Field(default=None, description="-2 (colder, wetter) to +2.")
    weird: bool | None = Field(default=None, description="Whether it is a weird day.")
    note: str = Field(default="", description="A reminder for yourself.")


class RaceOrder(_Body):
    expected: int | None = Field(
        default=None,
        description="The status's `position`. If the race has moved on, nothing happens.",
    )


class StartRace(RaceOrder):
    forecast: int | None = Field(default=None, description="A real die's forecast, 0 to 9.")


class NewRace(StartRace):
    start: int | None = Field(default=None, description="A real die's start, 0 to 9.")
    advanced: bool = Field(default=False, description="Use the board on which grip changes late.")
    qualifying: bool = Field(default=False, description="Keep the weather fixed until the start.")
    seed: Text | None = Field(
        default=None, description="The same seed gives the same rolls and draws."
    )


class Round(RaceOrder):
    token: Token | None = Field(default=None, description="Drawn from a real bag.")
    skip: bool = Field(default=False, description="Log the check as missed.")


class Crash(Round):
    weather_damage: int = Field(
        default=1, description="Tokens drawn. Any number but 0 gives one check."
    )
