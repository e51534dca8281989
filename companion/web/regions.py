"""Regions, for the GM's link and the owner's. Nothing here takes a file."""

from collections.abc import Callable
from typing import Annotated, Any

from companion.app import App
from companion.campaign.setup import regions
from companion.campaign.setup.chosen_land import made_like
from companion.campaign.setup.regions import RegionInfo
from companion.home import file_name
from companion.messages import Message
from companion.model import Hemisphere
from companion.web.fields import AnyWord, Word, about
from companion.web.orders import Orders, done
from companion.web.replies import JsonResponse
from companion.web.town_fields import TownFields

routes = Orders()


class RegionChoices(TownFields, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[Word, about("The region's name.")]
    tables: Annotated[AnyWord, about("The name of a set that is installed.")] = None
    hemisphere: Annotated[Hemisphere | None, about("Whose seasons it has.")] = None
    game_latitude: Annotated[
        Word | float | None,
        about(
            "Where it lies in the game's world, for the length of its days: 52, 33.9S or `auto`. "
            "Unlike `latitude`, it links no real weather."
        ),
    ] = None
    secret: Annotated[bool | None, about("Whether it is kept from players.")] = None
    follows: Annotated[AnyWord, about("The region whose fronts it shares, or `none`.")] = None
    lag: Annotated[int | None, about("How many checks later it gets them.")] = None

    def choices(self, app: App) -> dict[str, Any]:
        chosen = {
            "tables": self.tables and file_name(self.tables),  # a name, and never a path
            "place": self.found(app),
            "latitude": None if self.game_latitude is None else str(self.game_latitude),
            "hemisphere": self.hemisphere,
            "secret": self.secret,
            "follows": self.follows,
            "lag": self.lag,
        }
        return {name: value for name, value in chosen.items() if value is not None}

    def carry_out(
        self, app: App, order: Callable[..., RegionInfo], choices: dict[str, Any]
    ) -> RegionInfo:
        """Gives the order, after making the land if it is to be like a town."""
        if town := self.like_town(app):
            with made_like(app, town) as tables:
                return order(app, self.name, **choices | {"tables": tables})
        return order(app, self.name, **choices)


class RegionBody(RegionChoices):
    new_name: Annotated[AnyWord, about("Its new name.")] = None
    no_town: Annotated[bool, about("Go back to the campaign's town.")] = False


class NewRegionBody(RegionChoices, kw_only=True):
    tables: Annotated[Word, about("The name of a set that is installed.")] = "temperate"


@routes.get("regions", list[RegionInfo])
def all_regions(app: App) -> JsonResponse:
    """The campaign's regions."""
    return JsonResponse(regions.show(app))


@routes.post("regions", RegionInfo)
def add(app: App, body: NewRegionBody) -> JsonResponse:
    """Add a region, starting today."""
    added = body.carry_out(app, regions.add, body.choices(app))
    said = Message("Added {region}. Its weather is {weather}.")
    return done(app, added, said.given(region=added.name, weather=added.weather))


@routes.post("regions/set", RegionInfo)
def change(app: App, body: RegionBody) -> JsonResponse:
    """Change a region: its name, its tables, its latitude, town, neighbour or secrecy."""
    changes = body.choices(app)
    if body.new_name is not None:
        changes["name"] = body.new_name
    if body.follows == "none":
        changes["lag"] = 0  # a form sends its box for the lag all the same
    if body.no_town:
        changes["place"] = None
    changed = body.carry_out(app, regions.change, changes)
    said = Message("Saved {region}. Any change to its weather begins with its next check.")
    return done(app, changed, said.given(region=changed.name))
