"""A land that is made for an order, and stays only if the order is carried out."""

from contextlib import AbstractContextManager

from companion.app import App
from companion.campaign.setup.adoption import Adopted, adopted
from companion.sky.place import Place


def made_like(app: App, place: Place) -> AbstractContextManager[str]:
    """Gives the name of the tables that are made from a place's climate."""

    def make(app: App, _name: str) -> Adopted:
        from companion.campaign.setup import lands

        return lands.like(app, place)

    return adopted(app, "tables", make, place.name)
