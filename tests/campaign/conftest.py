import pytest


@pytest.fixture
def table(user):
    """A GM on the table clock, with no place, on 26 June 2021."""
    user.run("init Table --clock table --seed s --row 6")
    return user


@pytest.fixture
def live(user):
    """A GM on the live clock, with no place, at 01:00 UTC on 26 June 2021."""
    user.run("init Live --seed s --row 6")
    return user
