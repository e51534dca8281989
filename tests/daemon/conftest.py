import pytest


@pytest.fixture
def meteo(meteo, user):
    meteo.records_from = user.time.date().replace(year=2009)  # quicker to fit
    return meteo
