"""The fields by which a form asks for a land like a real town."""

from typing import Annotated

from pydantic import BaseModel, Field

from companion.app import App
from companion.sky.place import Place
from companion.web.request_bodies import Text, optional
from companion.web.town_fields import TownFields


class LikeFields(BaseModel):
    like: Text | None = optional("A real town, whose climate is made into its tables.")
    like_place: Annotated[str, Field(max_length=1000)] | None = optional(
        "Sent by the set-up's picker."
    )

    def like_town(self, app: App) -> Place | None:
        return TownFields(town=self.like, place=self.like_place).found(app)
