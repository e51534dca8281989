from datetime import date

import pytest

from companion.app import Waiting
from companion.sky.cache import stock
from companion.sky.climate.reading import Tuning
from tests.fake_meteo import VANCOUVER


class Station:
    """One user's stock of real weather. Each call is a new command, with only the file to go by."""

    def __init__(self, user, meteo):
        self.user, self.meteo = user, meteo
        self.warnings = []

    @property
    def today(self):
        return VANCOUVER.date_at(self.user.time)

    def set_up(self, place=VANCOUVER, **fields):
        app = self.user.app(**fields)
        stock.set_up(app, place)
        self.warnings += map(str, app.notices)

    def refresh(self, first=None, place=VANCOUVER, **fields):
        """Returns the APIs that it asked."""
        before, today = len(self.meteo.requests), place.date_at(self.user.time)
        stock.refresh(
            self.user.app(waiting=Waiting.UNSEEN, **fields), [place], first or today, today
        )
        return [request.api for request in self.meteo.requests[before:]]

    def readings(self, first, last, place=VANCOUVER):
        with self.user.app().db.read() as db:
            return stock.readings(db, place, first, last, Tuning())

    def reading(self, day=None, place=VANCOUVER):
        day = day or self.today
        return self.readings(day, day, place).get(day)

    def status(self, place=VANCOUVER):
        with self.user.app().db.read() as db:
            return stock.status(db, place)


@pytest.fixture
def station(user, meteo):
    meteo.records_from = date(2011, 1, 1)  # ten years fit sooner than thirty
    return Station(user, meteo)
