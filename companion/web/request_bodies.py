"""The bodies that the GM's API takes. Their fields are the commands' options."""

from datetime import date
from typing import Annotated, Literal

from companion.model.campaign import Skill
from companion.web.fields import AnyWord, Fields, Word, about

CheckTime = Literal["dawn", "midday", "dusk"]


# A misspelt field must not turn into a move with default values.
class GmBody(Fields, forbid_unknown_fields=True):
    expected: Annotated[
        AnyWord, about("The briefing's `position`. If the game has moved on, nothing happens.")
    ] = None


class ThrowBody(GmBody):
    roll: Annotated[
        AnyWord, about("What real dice showed: a d12 and its reroll, or each table's total.")
    ] = None
    region: Annotated[AnyWord, about("The region it is for. Default: the party's.")] = None


class AdvanceBody(GmBody):
    how_far: Annotated[Word, about("A span such as `3d` or `2w`, or a game date.")] = "1d"
    period: Annotated[Literal[CheckTime, "same"] | None, about("The last day's last check.")] = None
    downtime: Annotated[bool, about("One check a day.")] = False


class ClearPinsBody(GmBody):
    date: Annotated[AnyWord, about("Only this game date's.")] = None
    region: Annotated[AnyWord, about("Only this region's.")] = None
    period: Annotated[CheckTime | None, about("Only this check's.")] = None
    number: Annotated[int | None, about("Only the pin of this number.")] = None


class PinBody(GmBody, rename={"span": "for"}):
    weather: Annotated[AnyWord, about("Its name, from any season or land, or its row as text.")] = (
        None
    )
    span: Annotated[AnyWord, about("Game time to hold it for, such as `8h` or `3d`.")] = None
    until: Annotated[AnyWord, about("The last game date to hold it on.")] = None
    season: Annotated[
        AnyWord, about("The season to hold, or else the one that `weather` is from.")
    ] = None
    tables: Annotated[AnyWord, about("The land that `weather` is from. Default: any.")] = None
    name: Annotated[AnyWord, about("A weather of your own.")] = None
    text: Annotated[str | None, about("The words to read aloud when it arrives.")] = None
    like: Annotated[AnyWord, about("The weather whose figures and effects it has.")] = None
    temperature: Annotated[AnyWord, about("Such as `4`, or `-8 to -2 °C`.")] = None
    wind: Annotated[AnyWord, about("Words, a force from 0 to 12, or a speed.")] = None
    falls: Annotated[AnyWord, about("Such as `heavy snow` or `none`.")] = None
    amend: Annotated[bool, about("Correct a check that is in the record.")] = False
    weird: Annotated[bool, about("The weird twin.")] = False
    date: Annotated[AnyWord, about("A game date. Default: the latest check.")] = None
    period: Annotated[Literal[CheckTime, "all-day"] | None, about("Default: dawn.")] = None
    region: Annotated[AnyWord, about("Default: the party's.")] = None


class RealDatesBody(GmBody, rename={"first": "from", "last": "until"}):
    first: Annotated[date | None, about("A real date. Default: today.")] = None
    last: Annotated[date | None, about("The last real date.")] = None
    region: Annotated[AnyWord, about("Only this region.")] = None


class ClearOverridesBody(RealDatesBody):
    number: Annotated[int | None, about("Only the override of this number.")] = None


class OverrideBody(RealDatesBody, rename={"span": "for", "game_date": "date"}):
    span: Annotated[AnyWord, about("Game time, in place of real dates.")] = None
    game_date: Annotated[AnyWord, about("The game date on which `for` begins.")] = None
    modifier: Annotated[int | None, about("-2 (colder, wetter) to +2.")] = None
    add: Annotated[
        int | None, about("Added to the real sky's modifier, in place of `modifier`.")
    ] = None
    weird: Annotated[bool | None, about("Whether it is a weird day.")] = None
    note: Annotated[str, about("A reminder for yourself.")] = ""


class PaceBody(GmBody):
    pace: Annotated[AnyWord, about("Game days in a real day: `1` to `24`, or as `1/7`.")] = None


class UndoBody(GmBody):
    sure: Annotated[
        bool,
        about(
            "If false, another party's move stays, and so does an action that was "
            "followed by something that cannot be undone."
        ),
    ] = True


class TableClockBody(GmBody):
    reveal: Annotated[bool, about("Let players see what was played ahead.")] = False


class PartyBody(GmBody, kw_only=True):
    name: Annotated[Word, about("The party's name.")]


class NewPartyBody(PartyBody):
    region: Annotated[AnyWord, about("Where it sets out from.")] = None


class RenamePartyBody(PartyBody, kw_only=True):
    new_name: Annotated[Word, about("Its new name.")]


class RemovePartyBody(PartyBody):
    reveal: Annotated[bool, about("Let players see what only it had yet to meet.")] = False


class JourneyBody(GmBody, kw_only=True):
    region: Annotated[Word, about("Where the party goes.")]


class SkillBody(GmBody, kw_only=True):
    skill: Annotated[Skill, about("The highest that the players' link offers.")]
