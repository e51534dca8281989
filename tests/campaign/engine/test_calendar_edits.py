import pytest


def months(user, *named):
    """Writes the campaign's calendar: a name and a number of days for each month."""
    listed = ", ".join(f'{{name = "{name}", days = {days}}}' for name, days in named)
    user.write("calendars/own.toml", f'week = ["Work", "Rest"]\nmonths = [{listed}]')


@pytest.fixture
def gm(user):
    months(user, ("Gale", 30), ("Thaw", 30), ("Feast", 1), ("Rime", 30))
    user.run("init Own --calendar own --date '20 Thaw 412'")
    return user


@pytest.mark.parametrize(
    ("edited", "today"),
    [
        ([("Gale", 35), ("Thawe", 30), ("Feast", 1), ("Rime", 30)], "20 Thawe 412"),
        ([("Gale", 35), ("Melt", 30), ("Feast", 1), ("Rime", 30)], "20 Melt 412"),
        ([("New", 9), ("Gale", 30), ("Thawe", 30), ("Feast", 1), ("Rime", 30)], "20 Thawe 412"),
        ([("Gale", 30), ("Thaw", 15), ("Feast", 1), ("Rime", 30)], "15 Thaw 412"),
    ],
)
def test_today_keeps_its_place_and_a_new_name_for_it_is_told_once(gm, edited, today):
    months(gm, *edited)
    assert f"20 Thaw 412 is now {today}" in gm.attempt("clock").stderr
    assert (gm.json("clock")["date"], gm.attempt("clock").stderr) == (today, "")


def test_today_stays_when_the_party_is_in_the_next_month(gm):
    gm.run("advance 20d")
    months(gm, ("Gale", 30), ("Thaw", 35), ("Feast", 1), ("Rime", 30))
    assert gm.json("clock")["date"] == "20 Thaw 412"


def test_a_pin_stays_on_its_festival(gm):
    [pin] = gm.json("pin 3 --weird --date Feast")
    months(gm, ("Gale", 30), ("Thaw", 35), ("Feast", 1), ("Rime", 30))
    [moved] = gm.json("pin --list")
    assert (moved["date"], moved["day"]) == (pin["date"], pin["day"] + 5)
    assert gm.json("advance to Feast")[-1]["why"] == "pin"


def test_a_pin_whose_date_is_now_played_is_dropped_aloud(gm):
    gm.run("pin 3 --date Feast")
    gm.run("advance 8d")
    months(gm, ("Gale", 30), ("Thaw", 22), ("Feast", 1), ("Rime", 30))
    assert "is dropped" in gm.attempt("now").stderr
    assert gm.json("pin --list") == []
