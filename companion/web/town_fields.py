"""The fields by which a form names a real place."""

from contextlib import suppress
from typing import Annotated

import msgspec
from pydantic import BaseModel, Field

from companion.app import App
from companion.errors import CompanionError
from companion.sky.cache.places import search
from companion.sky.place import Place, place_at, zone_named
from companion.web.request_bodies import Text, optional


class TownFields(BaseModel):
    town: Text | None = optional("A real town, whose sky it gets.")
    place: Annotated[str, Field(max_length=1000)] | None = optional("Sent by the set-up's picker.")
    latitude: float | None = optional("In place of a town.")
    longitude: float | None = optional("With `latitude`.")
    timezone: Text | None = optional("With `latitude`.")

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
