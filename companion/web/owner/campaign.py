"""One campaign's name, town, clock and house rules, and any setting by its name."""

from typing import Literal

from msgspec.structs import asdict, replace
from starlette.exceptions import HTTPException
from starlette.responses import Response

from companion.campaign.edits import clock, rewind
from companion.campaign.engine import stored_game
from companion.campaign.engine.trust import clock_trouble, future_record
from companion.campaign.reports.clock import clock_status
from companion.campaign.setup import campaigns, options
from companion.errors import CompanionError
from companion.messages import Message
from companion.model import Clock
from companion.model.pace import parse_pace
from companion.sky.climate.reading import Drivers
from companion.sky.place import zone_named
from companion.text import fold
from companion.web.fields import AnyWord, Word
from companion.web.owner.choices import on_offer
from companion.web.owner.door import Visit
from companion.web.routes import Routes
from companion.web.town_fields import TownFields

routes = Routes()


@routes.page("campaign")
def campaign(owner: Visit) -> Response:
    owner.need_campaign()
    values = {each.name: each.value for each in options.everything(owner.app)}
    with stored_game(owner.app) as game:
        return owner.page(
            "campaign",
            **on_offer(owner.app),
            values=values,
            weights=asdict(game.campaign.options.tuning.drivers),
            times=game.campaign.options.times,
            place=game.campaign.place,
            clock=clock_status(game),
            trouble=clock_trouble(game),
            too_early=bool(future_record(game)),
        )


@routes.post("campaigns/rename")
def rename(owner: Visit, name: Word) -> Response:
    owner.app.campaign = campaigns.rename(owner.app, name).name
    return owner.done(Message("Renamed."), go=owner.at("campaign"))


@routes.post("campaigns/delete")
def delete(owner: Visit, name: Word) -> Response:
    with stored_game(owner.app) as game:
        doomed = game.campaign
    if fold(name) != fold(doomed.name):
        raise CompanionError(
            "That is not its name; type {campaign} to delete it.", campaign=doomed.name
        )
    backup = campaigns.delete(owner.app, doomed)
    return owner.done(
        Message(
            "Deleted {campaign}. The backup {backup} still has it.",
            campaign=doomed.name,
            backup=backup.name,
        ),
        go="./",
    )


@routes.post("town")
def set_town(owner: Visit, body: TownFields) -> Response:
    place = body.found(owner.app)
    if place is None:
        raise CompanionError("Name a town first, or give its coordinates.")
    campaigns.set_place(owner.app, place)
    return owner.done(Message("The real weather now comes from {place}.", place=place.short_name))


@routes.post("town/clear")
def clear_town(owner: Visit, value: AnyWord = None) -> Response:
    """Leaves the weather to the dice. `value` is the zone to keep time in."""
    campaigns.set_place(owner.app, None, zone_named(value) if value else None)
    return owner.done(Message("The dice alone now decide."))


@routes.post("clock/{kind}")
def set_clock(
    owner: Visit, kind: Literal["live", "table"], pace: AnyWord = None, reveal: bool = False
) -> Response:
    clock.switch(owner.app, Clock(kind), reveal, parse_pace(pace) if pace else None)
    if kind == "live":
        return owner.done(Message("Time now follows real time."))
    return owner.done(Message("Time now waits for you."))


@routes.post("downtime")
def set_downtime(owner: Visit, value: bool) -> Response:
    clock.set_downtime(owner.app, value)
    return owner.done(Message("Saved."))


@routes.post("time/{step}")
def mend_time(owner: Visit, step: Literal["pause", "roll", "skip", "rewind"]) -> Response:
    steps = {
        "pause": clock.pause,
        "roll": clock.roll_gap,
        "skip": clock.skip_gap,
        "rewind": rewind.rewind,
    }
    steps[step](owner.app)
    return owner.done(Message("Done."), go=owner.at("campaign") if step == "rewind" else None)


@routes.post("times")
def set_times(
    owner: Visit, dawn: AnyWord = None, midday: AnyWord = None, dusk: AnyWord = None
) -> Response:
    """Fixes the hours of the checks. With none, they follow the sun."""
    given = [each for each in (dawn, midday, dusk) if each]
    options.put(owner.app, "times", ",".join(given) or None)
    return owner.done(Message("Saved."))


@routes.post("weights/{name}")
def set_weight(owner: Visit, name: str, value: float) -> Response:
    """Says how much one part of the real weather counts."""
    if name not in Drivers.__struct_fields__:
        raise HTTPException(404)
    with stored_game(owner.app) as game:
        drivers = replace(game.campaign.options.tuning.drivers, **{name: value})
    if not drivers.weights():
        raise CompanionError(
            "Some part of the real weather must count. To play without it, press Use dice alone."
        )
    options.put(owner.app, "drivers", str(drivers))
    return owner.done(Message("Saved."))


@routes.post("settings/{name}")
def put_setting(owner: Visit, name: str, value: str | None = None) -> Response:
    """Saves a setting, or with no value puts its default back."""
    options.put(owner.app, name, value)
    return owner.done(Message("Saved."))
