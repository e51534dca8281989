import pytest

from companion.daemon.journal import Journal
from companion.daemon.keeper import Keeper
from tests.fake_meteo import FakeMeteo


@pytest.fixture
def keeper(user):
    """The resident daemon's ticks, without its scheduler."""
    app = user.app()
    return Keeper(app, Journal(app, lambda line: None), resident=True)


@pytest.fixture
def meteo(user):
    meteo = user.network = FakeMeteo(user)
    meteo.records_from = user.time.date().replace(year=2009)  # quicker to fit
    return meteo
