"""The fields by which a form names a real place, for its sky or for its climate."""

from contextlib import suppress
from typing import Annotated

import msgspec

from companion.app import App
from companion.errors import CompanionError
from companion.sky.cache.places import search
from companion.sky.place import Place, place_at, zone_named
from companion.web.fields import AnyWord, about
from companion.web.request_bodies import GmBody

PickedTown = Annotated[str, msgspec.Meta(max_length=1000)]  # a Place, as JSON


class TownFields(GmBody, forbid_unknown_fields=False):
    """Passes over the rest of a set-up form, which the page sends whole."""

    town: Annotated[AnyWord, about("A real town, whose sky it gets.")] = None
    place: Annotated[PickedTown | None, about("Sent by the set-up's picker.")] = None
    latitude: Annotated[float | None, about("In place of a town.")] = None
    longitude: Annotated[float | None, about("With `latitude`.")] = None
    timezone: Annotated[AnyWord, about("With `latitude`.")] = None
    like: Annotated[AnyWord, about("A real town, whose climate is made into its tables.")] = None
    like_place: Annotated[PickedTown | None, about("Sent by the set-up's picker.")] = None

    def like_town(self, app: App) -> Place | None:
        return TownFields(town=self.like, place=self.like_place).found(app)

    def found(self, app: App) -> Place | None:
        if self.latitude is not None or self.longitude is not None:
            if self.latitude is None or self.longitude is None or self.timezone is None:
                raise CompanionError("Coordinates need a latitude, a longitude and a time zone.")
            return place_at(self.latitude, self.longitude, self.timezone, self.town or "")
        if self.place:
            try:
                chosen = msgspec.json.decode(self.place, type=Place)
            except msgspec.DecodeError:
                raise CompanionError("That is not one of the towns found; search again.") from None
            return place_at(chosen.latitude, chosen.longitude, chosen.timezone, chosen.name)
        if not (self.town or "").strip():
            return None
        places, certain = search(app, self.town or "")
        if not certain:
            raise CompanionError(
                "More than one place may be '{town}'; choose yours.", town=self.town
            )
        return places[0]

    @property
    def zone(self) -> str | None:
        """Gives the browser's own zone, if the server knows it by that name."""
        with suppress(CompanionError):
            return zone_named(self.timezone or "")
        return None
