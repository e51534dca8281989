"""Real weather over a real socket: slow links, outages, old forecasts, keys and proxies."""

import json
import re
import time
from concurrent.futures import wait
from datetime import UTC, date, datetime, timedelta
from threading import Event

import pytest

from companion.sky.cache import unhurried
from companion.sky.cache.unhurried import Request
from tests.fake_meteo import VANCOUVER
from tests.servers import serving
from tests.sky.loopback import BRIEF, SLOW, Link, socks_proxy
from tests.waiting import eventually
from tests.web.conftest import Visitor

HOT = {"high": 41.0, "low": 27.0, "precipitation": 0.0}
INIT = "init March --place 'Vancouver, Canada' --seed s --row 6"
AT_VANCOUVER = (
    f"--lat {VANCOUVER.latitude} --lon {VANCOUVER.longitude} --timezone {VANCOUVER.timezone}"
)


@pytest.fixture
def link(user, meteo, monkeypatch):
    user.time, meteo.records_from = datetime(2021, 6, 12, 16, tzinfo=UTC), date(2011, 1, 1)
    link = Link(user, meteo)
    with serving(link.server()) as link.port:
        monkeypatch.setenv("COMPANION_OPEN_METEO_URL", f"http://127.0.0.1:{link.port}")
        yield link
        link.open.set()
        fetches_end()


def fetches_end():
    wait([fetch.outcome for fetch in unhurried._under_way.values()])


@pytest.fixture
def gm(user, link):
    user.run(INIT)
    return user


def heat_arrives(user, meteo, **after):
    """On a day for which the stored forecast has no such thing."""
    user.wait(**after)
    meteo.days[VANCOUVER.date_at(user.time)] = HOT


def latest(user):
    check = user.json("log")[-1]
    return check["real_date"], check["modifier"], check["weird_day"]


def position_on(visitor):
    """What the GM screen sends with an order."""
    return re.search(r'data-position="(\w+)"', visitor.get("gm").text)[1]


def hot_today(user):
    return str(VANCOUVER.date_at(user.time)), 2, True


def test_with_nothing_in_stock_a_command_waits_visibly_for_a_slow_link(gm, meteo, link):
    link.lag, link.brief_wait = SLOW, BRIEF
    heat_arrives(gm, meteo, days=20)
    assert "Fetching the forecast for Vancouver" in gm.attempt("now").stderr
    assert latest(gm) == hot_today(gm)
    assert {check["source"] for check in gm.json("log")[1:]} == {"sky"}
    link.waits.clear()
    assert gm.attempt("briefing").stderr == "" and link.waits == []


def test_next_on_the_table_clock_waits_for_a_slow_link(user, meteo, link):
    user.run(f"{INIT} --clock table")
    link.lag, link.brief_wait = SLOW, BRIEF
    heat_arrives(user, meteo, days=21)
    user.run("next")
    assert latest(user) == hot_today(user)


def hang(link):
    link.open.clear()
    link.brief_wait = BRIEF


def is_still_asking():
    return any(not fetch.outcome.done() for fetch in unhurried._under_way.values())


@pytest.mark.parametrize("line", ["briefing", "now", "next", "advance 2d", "prep", "sky", "pause"])
def test_with_a_forecast_in_stock_a_command_ends_before_the_service_answers(gm, link, line):
    gm.wait(days=1)
    hang(link)
    gm.run(line)
    assert is_still_asking()
    assert not gm.json("now")[0]["provisional"]
    assert {check["source"] for check in gm.json("log")[1:]} == {"sky"}


def test_many_places_share_one_wait_and_all_get_their_weather_in_the_end(gm, meteo, link):
    gm.run("region add Fells --tables mountain --lat 48.85 --lon 2.35 --timezone Europe/Paris")
    hang(link)
    visitor = Visitor(gm)
    gm.wait(days=7)
    assert all(each["shortfall"] for each in gm.json("briefing")["outside"])
    assert "It is being fetched" in visitor.get("gm").text
    assert len({fetch.outcome for fetch in unhurried._under_way.values()}) == 1
    assert is_still_asking()
    link.open.set()
    fetches_end()
    assert [each["shortfall"] for each in gm.json("briefing")["outside"]] == [None, None]


def test_a_second_campaign_at_a_place_in_stock_does_not_wait(gm, link):
    gm.wait(days=1)
    hang(link)
    gm.run(INIT.replace("March --place 'Vancouver, Canada'", "Two") + f" {AT_VANCOUVER}")
    assert is_still_asking()


def test_a_command_that_ends_leaves_its_fetch_to_another_process(user, link, station, monkeypatch):
    user.time = datetime.now(UTC) - timedelta(days=1)  # that process has the machine's clock
    station.set_up()
    user.wait(days=1)
    before = station.status().fetched
    hang(link)
    monkeypatch.setattr(Request, "fetch", lambda *_: ended.wait())  # as a thread that is cut off
    ended, today = Event(), station.today
    unhurried.fetch_within(user.app(ends_soon=True), Request([VANCOUVER], today, today), BRIEF)
    ended.set()
    link.open.set()
    assert eventually(lambda: station.status().fetched > before)


def test_a_silent_service_gets_few_full_waits_and_one_before_checks_give_up(gm, meteo, link):
    hang(link)
    link.patience = 4 * BRIEF
    heat_arrives(gm, meteo, days=20)
    waited = []
    for _ in range(15):
        result = gm.attempt("now --json")
        assert json.loads(result.stdout)[0]["provisional"]
        waited.append("Fetching the forecast" in result.stderr)
        fetches_end()
        gm.wait(minutes=1)
    assert waited == [True] + 14 * [False]

    link.patience, link.lag = 20.0, SLOW
    link.open.set()
    assert latest(gm) == hot_today(gm)


def test_a_service_that_hangs_holds_checks_only_until_its_last_try(gm, link):
    hang(link)
    link.patience = 10 * BRIEF
    gm.wait(days=7)
    held = []
    for _ in range(3):
        held.append(gm.json("now")[0]["provisional"])
        fetches_end()
        gm.wait(hours=1)
    assert held[0] and not held[-1]


def test_a_page_does_not_wait_for_a_fetch_and_its_checks_do(gm, meteo, link):
    hang(link)
    visitor, made = Visitor(gm), len(gm.json("log"))
    heat_arrives(gm, meteo, days=5)
    link.waits.clear()
    for _ in range(3):
        assert "Newer weather is on its way" in visitor.get("players").text
    assert "It is being fetched" in visitor.get("gm").text
    assert len(eventually(lambda: link.waits)) == 1
    link.open.set()
    fetches_end()
    assert not visitor.json("players", "briefing")["held"]
    assert len(gm.json("log")) == made + 15 and latest(gm) == hot_today(gm)


def test_a_failure_months_ago_is_not_the_start_of_this_outage(gm, meteo):
    meteo.fault = "down"
    gm.wait(days=1)
    gm.run("briefing")
    heat_arrives(gm, meteo, days=55)
    assert gm.json("now")[0]["provisional"]
    meteo.fault = None
    gm.wait(minutes=2)
    assert {check["source"] for check in gm.json("log")[1:]} == {"sky"}
    assert latest(gm) == hot_today(gm)


@pytest.fixture
def woken(gm, meteo):
    """After a fortnight, into a heatwave, and before the network."""
    heat_arrives(gm, meteo, days=14)
    meteo.fault = "down"
    assert gm.json("now")[0]["provisional"]
    return gm


def test_an_old_forecast_is_not_used_while_the_network_may_still_come(woken, meteo):
    meteo.fault = None
    woken.wait(minutes=2)
    assert latest(woken) == hot_today(woken)
    assert "days old" not in woken.run("briefing")


def test_an_old_forecast_serves_in_the_end_and_says_its_age_and_the_cause(woken, meteo):
    woken.wait(minutes=15)
    assert not woken.json("now")[0]["provisional"] and latest(woken) != hot_today(woken)
    notice = "The forecast for Vancouver is 14 days old. Open-Meteo could not be reached."
    visitor = Visitor(woken)
    for page in (woken.run("briefing"), woken.run("prep"), visitor.get("gm").text):
        assert notice in " ".join(page.split())
    assert notice in visitor.get("gm", "prep").text
    assert woken.json("briefing")["outside"][0]["shortfall"]["hours_old"] == 14 * 24

    meteo.fault = None
    woken.wait(minutes=30)
    briefing = " ".join(woken.run("briefing").split())
    assert "days old" not in briefing and "as forecast 14 days before" in briefing


@pytest.mark.parametrize("line", ["pause", "next", "advance 1d", "clock table"])
def test_a_move_is_refused_while_checks_are_held(woken, line):
    record = woken.json("log")
    assert "is waiting for the real sky" in woken.refused(line)
    assert woken.json("log") == record


def test_the_gm_screen_rolls_held_checks_only_by_their_own_button(woken):
    visitor, record = Visitor(woken), woken.json("log")
    assert "waiting weather checks without real weather" in visitor.get("gm").text
    assert "waiting for the real sky" in visitor.post("gm", "next").json()["error"]
    assert woken.json("log") == record
    assert visitor.post("gm", "held", expected="an old one").status_code == 409
    assert visitor.post("gm", "held", expected=position_on(visitor)).status_code == 200
    assert woken.json("log")[-1]["real_date"] == "2021-06-26"
    assert "waiting check" not in visitor.get("gm").text
    for order in "next", "reroll", "undo", "advance", "pause":
        assert visitor.post("gm", order, expected=position_on(visitor)).status_code == 200


def test_a_check_that_comes_due_overtakes_only_the_orders_that_depend_on_it(gm):
    visitor = Visitor(gm)
    expected = position_on(visitor)
    gm.wait(days=1)
    assert visitor.post("gm", "reroll", expected=expected).status_code == 409
    assert visitor.post("gm", "overrides", modifier=1, expected=expected).status_code == 200


def test_an_order_that_would_wait_past_its_deadline_is_refused_and_never_done(user, meteo, link):
    user.run(f"{INIT} --clock table")
    hang(link)
    visitor, record = Visitor(user), user.json("log")
    heat_arrives(user, meteo, days=21)
    deadline = {"Companion-Deadline": str(time.time() + BRIEF)}
    reply = visitor.client.post(f"{visitor.links['gm']}api/next", headers=deadline)
    assert "still on its way, so that was not done" in reply.json()["error"]
    link.open.set()
    fetches_end()
    assert user.json("log") == record
    assert visitor.post("gm", "next").json()[0]["modifier"] == 2


def test_the_prep_sheet_names_its_night_and_what_it_assumes(user, meteo, link):
    meteo.days[date(2021, 6, 18)] = HOT
    user.run(f"{INIT} --clock table")
    near, far = (" ".join(user.run(f"prep --on 2021-{on}").split()) for on in ("06-18", "08-01"))
    assert "For game night on Friday 18 June 2021." in near
    assert "Assumes modifier +2 and a weird day, from the real weather of Friday 18 June" in near
    assert "without real weather: there is no reading for that date" in far


@pytest.mark.parametrize(
    ("fault", "faulty", "cause"),
    [
        ("403-plan", {"archive"}, "plan lacks the archive"),
        ("400-key", {"forecast", "archive"}, "The supplied API key is invalid"),
    ],
)
def test_a_refused_key_gives_its_cause_and_a_remedy_that_works_at_once(
    user, meteo, link, fault, faulty, cause
):
    user.run("config set api_key s3cret")
    meteo.fault, meteo.faulty = fault, faulty
    for line in (INIT, "briefing", "sky", "doctor", "daemon once"):
        said = " ".join(user.attempt(line).output.split())
        assert cause in said and "companion config unset api_key" in said, line
        assert not any(words in said for words in ("by itself", "again later", "s3cret")), line
    user.run("config unset api_key")
    meteo.fault = None
    assert user.json("briefing")["outside"][0]["sky"]


def test_a_socks_proxy_carries_the_requests(gm, meteo, link, monkeypatch):
    connections = []
    with serving(socks_proxy(link.port, connections)) as port:
        use_proxy(monkeypatch, f"socks5://127.0.0.1:{port}")
        heat_arrives(gm, meteo, days=1)
        assert latest(gm) == hot_today(gm) and connections


def test_a_proxy_of_an_unknown_kind_is_named_as_the_cause(gm, link, monkeypatch):
    use_proxy(monkeypatch, f"socks4://127.0.0.1:{link.port}")
    gm.wait(days=1)
    assert "The proxy that the environment names" in " ".join(gm.run("briefing").split())


def use_proxy(monkeypatch, url):
    for name in ("all_proxy", "http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("ALL_PROXY", url)


def test_a_small_hole_is_asked_for_less_and_less_often_until_it_is_mended(
    user, meteo, link, station
):
    meteo.records_from = date.min
    station.set_up()
    hole = station.today + timedelta(3)
    meteo.days[hole] = {"high": None}
    asked = []
    for week in range(1, 15):
        user.wait(weeks=1)
        if week == 8:
            meteo.days[hole] = HOT
        station.refresh()
        if meteo.requests[-1].query["start_date"] <= str(hole):
            asked.append(week)
    assert asked == [1, 2, 3, 5, 9]  # it is first seen in the second week
    assert station.reading(hole).figures.high == 41


def test_snow_is_not_shown_on_a_warm_day(user, meteo, link):
    meteo.days[date(2021, 6, 12)] = {"high": 24, "low": 15, "precipitation": 6, "snow": 3}
    user.run(INIT)
    assert "of rain" in user.run("sky") and user.json("sky")[0]["figures"]["snow"] == 0


def test_next_on_the_gm_screen_waits_for_a_slow_link(user, meteo, link):
    user.run(f"{INIT} --clock table")
    link.lag, link.brief_wait = SLOW, BRIEF
    visitor = Visitor(user)
    heat_arrives(user, meteo, days=21)
    assert visitor.post("gm", "next").json()[0]["source"] == "sky"
