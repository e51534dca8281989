"""The almanac, its panel and its API, as players and other sites use them."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.servers import serving
from tests.web.browsing import DESKTOP, PHONE, later


def test_a_tapped_day_is_told_in_full_and_a_date_can_be_typed(user, open_link):
    user.run("advance 9d")
    page = open_link("players")
    page.click("#day-7")
    checks = [check for check in user.json("log --days 9") if check["day"] == 7]
    expect(page.locator("#picked blockquote")).to_have_text([check["text"] for check in checks])
    expect(page.locator("#picked")).to_contain_text(f"Midday: {checks[1]['weather']}")
    expect(page.locator("#picked")).to_contain_text(f"{checks[1]['temperature_c']} °C")
    page.fill(".seek [name=month]", "27 june")
    page.keyboard.press("Enter")
    expect(page.locator("#picked h3")).to_contain_text("27 June")
    page.get_by_text("This month").click()
    expect(page.locator("#picked h3")).to_contain_text("5 July")


def test_open_pages_outlast_a_new_name_and_a_new_calendar(user, open_link):
    user.run("region add Fells --tables mountain")
    asked = [("players", "?month=June&"), ("gm", "calendar?month=June&"), ("gm", "?")]
    asked += [("gm", "prep?"), ("players", "panel?")]
    pages = [open_link(role, f"{path}region=Fells") for role, path in asked]
    user.run("region set Fells --name Peaks")
    user.run("calendar use tidewheel")
    for page in pages:
        page.clock.fast_forward(10_000)
        expect(page.locator("main")).to_contain_text("Peaks")
        expect(page.locator("#offline")).to_be_hidden()


def test_chart_labels_keep_apart_on_the_narrowest_phone(user, open_link):
    user.run("advance '28 September'")
    page = open_link("players")
    page.set_viewport_size({"width": 320, "height": 700})
    labels = page.locator("#past text[y='100%']").filter(visible=True).all()
    boxes = sorted((label.bounding_box() for label in labels), key=lambda box: box["x"])
    assert len(boxes) > 1
    assert all(one["x"] + one["width"] < other["x"] for one, other in pairwise(boxes))


def test_the_gms_calendar_marks_what_players_have_yet_to_see_on_paper_too(user, open_link):
    for line in "clock live", "advance 2d", "calendar use tidewheel":
        user.run(line)
    page = open_link("gm", "calendar")
    page.emulate_media(media="print")
    expect(page.locator("td.unseen")).to_have_count(3)
    expect(page.locator("#month-heading")).to_contain_text("Home")
    expect(page.locator("td .moon span").first).to_be_visible()


@pytest.fixture
def other_site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with serving(ThreadingHTTPServer(("127.0.0.1", 0), Blank)) as port:
        yield f"http://localhost:{port}/"


def test_another_site_frames_the_panel_and_reads_only_the_players_api(
    user, open_link, browser, other_site
):
    user.run("pin --name '<b>Ash</b>' --text 'It falls & falls.'")
    links = user.json("serve links")
    with browser.new_page() as page:
        page.goto(other_site)
        page.set_content(f"<iframe src='{links['players']}panel?transparent=true'></iframe>")
        panel = page.frame_locator("iframe")
        expect(panel.locator("h2")).to_have_text("<b>Ash</b>")
        expect(panel.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        reach = "link => fetch(link).then(() => 'read', () => 'refused')"
        assert page.evaluate(reach, f"{links['players']}api/now") == "read"
        assert page.evaluate(reach, f"{links['gm']}api/now") == "refused"
        assert page.evaluate(reach, f"{links['race']}api/list") == "refused"


def test_the_almanac_leads_to_an_api_page_of_its_own_shapes(open_link):
    page = open_link("players")
    page.get_by_role("link", name="API").click()
    expect(page.locator("pre")).to_contain_text("api/now")
    expect(page.locator("#PlayerScene")).to_be_visible()
    expect(page.locator("#GmCheck")).to_have_count(0)


def seek(page, text):
    page.fill(".seek [name=month]", text)
    with page.expect_navigation():
        page.get_by_role("button", name="Go", exact=True).click()


@pytest.mark.parametrize("size", [PHONE, {"width": 700, "height": 360}, DESKTOP])
def test_go_lands_on_the_day_that_was_played(user, open_link, size):
    user.run("advance '20 March'")
    page = open_link("players")
    page.set_viewport_size(size)
    seek(page, "6 July")
    expect(page.locator("#picked h3")).to_contain_text("6 July 2021")
    expect(page.locator("#picked .time-of-day").first).to_be_in_viewport(ratio=1)
    seek(page, "August")
    expect(page.locator("#month h2")).to_contain_text("August 2021")
    seek(page, "25 March")
    expect(page.locator("#picked")).to_contain_text("still to come")


@pytest.mark.parametrize(("role", "path"), [("players", ""), ("gm", "calendar")])
def test_a_mistyped_date_is_answered_beside_its_box(user, open_link, role, path):
    user.run("advance 40d")
    page = open_link(role, path)
    seek(page, "26 June")
    seek(page, "<b>31 Smarch")
    later(page)
    box = page.locator(".seek [name=month]")
    expect(box).to_have_value("<b>31 Smarch")
    expect(box).to_be_focused()
    expect(box).to_have_accessible_description(re.compile("'<b>31 Smarch' is no date"))
    expect(page.locator("#no-date")).to_be_in_viewport(ratio=1)
    expect(page.locator("#picked h3")).to_contain_text("26 June")
    seek(page, "1 July")
    expect(page.locator("#no-date")).to_have_count(0)


@pytest.mark.parametrize("line", ["region set Fells --secret", "region remove Fells --yes"])
def test_open_pages_move_on_from_a_region_that_has_gone(user, open_link, line):
    user.run("region add Fells --tables mountain")
    almanac, panel = (open_link("players", f"{path}?region=Fells") for path in ("", "panel"))
    user.run(line)
    for page in almanac, panel:
        page.clock.fast_forward(10_000)
        expect(page.locator(".vista .when")).to_contain_text("Home")
        expect(page.locator("#offline")).to_be_hidden()
        assert not re.search("Fells|secret|@", page.inner_text("body"))
        assert "Fells" not in page.content()
    expect(almanac.locator("#moved-on")).to_contain_text("this page shows Home")
    almanac.click("#month-before")
    expect(almanac.locator("#moved-on")).to_be_hidden()


def test_an_open_almanac_takes_the_best_skill_that_is_left(user, open_link):
    page = open_link("players")
    page.get_by_role("link", name="Master").click()
    expect(page.locator("#lore [aria-current]")).to_have_text("Master")
    user.run("config set players_skill expert")
    later(page)
    expect(page.locator("#lore [aria-current]")).to_have_text("Expert")
    expect(page.locator("#offline")).to_be_hidden()
    assert "master" not in page.url


def test_the_tabs_of_a_deleted_campaign_say_so_and_show_no_weather(user, open_link):
    asked = [("players", ""), ("players", "panel"), ("gm", ""), ("gm", "calendar")]
    pages = [open_link(*each) for each in asked]
    user.run("init Other --clock table")
    user.run("campaign delete Vale --yes")
    for page in pages:
        page.clock.fast_forward(10_000)
        expect(page.locator("#sentence")).to_contain_text("campaign may have been deleted")
        expect(page.locator(".vista, #month")).to_have_count(0)


def test_a_day_tells_of_its_sunrise_once_and_ends_with_the_night(user, open_link):
    user.run("advance 3d")
    page = open_link("players", "?day=2")
    expect(page.locator("#picked .time-of-day")).to_have_count(3)
    expect(page.locator("#picked .hours")).to_have_text(
        [re.compile("^Sunrise"), re.compile("Night")]
    )


def test_a_day_has_one_season_on_the_almanac_the_site_and_the_notes(user, open_link, tmp_path):
    for line in "calendar use tidewheel", "advance 1d":
        user.run(line)
    user.run(f"publish {tmp_path / 'site'}")
    user.run(f"publish {tmp_path / 'notes'} --markdown")
    season = user.json("briefing --players")["today"]["season"]
    assert season != user.json("now")[0]["season"]
    page = open_link("players")
    expect(page.locator("#picked h3 small")).to_contain_text(season)
    page.goto(max((tmp_path / "site").glob("almanac/*/*/[0-9]*.html")).as_uri())
    expect(page.locator(".in-full h3 small").last).to_have_text(season)
    note = max((tmp_path / "notes").glob("*/*.md")).read_text("utf-8")
    assert re.search(f'^season: "?{season}"?$', note, re.MULTILINE)


@pytest.mark.parametrize("size", [(360, 640), (320, 568), (640, 360)])
def test_the_race_boards_first_screen_leads_to_what_is_below(user, open_link, size):
    user.run("race new --start 4 --forecast 8 --seed lap")
    page = open_link("race")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    for name, part in ("Tyre advice", ".advice"), ("The bag", ".tokens"), ("Finish", "#finish"):
        page.evaluate("scrollTo(0, 0)")
        link = page.get_by_role("link", name=name)
        expect(link).to_be_in_viewport(ratio=1)
        page.clock.fast_forward(2000)
        link.click()
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
