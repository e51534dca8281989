"""Choosing a land and the kind of game, in a real browser of a phone's size."""

import json

from playwright.sync_api import expect

from tests.calendars.test_climate_zones import RIME, with_zones
from tests.fake_meteo import FakeMeteo
from tests.web.owner.test_in_chromium import press, turn_to, visit_page, window  # noqa: F401

# ruff: noqa: F811
PATIENCE = 60_000


def shown(within, words):
    expect(within.locator(".land-shown")).to_contain_text(words, timeout=PATIENCE)
    expect(within.locator(".land-shown .chart .dot")).to_have_count(12)
    expect(within.locator(".sample-days li")).to_have_count(3)


def test_the_kind_of_game_is_asked_and_can_be_changed(visit_page, user):
    page = visit_page()
    page.get_by_label("History, horror or the present day").check()
    page.get_by_role("combobox", name="Land").select_option("arctic")
    shown(page, "Tundra and sea ice")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(page, "Start the campaign")
    expect(page.locator("#now")).to_be_visible(timeout=PATIENCE)
    assert user.json("region list")[0]["tables"] == "arctic"
    turn_to(page, "Campaign")
    changes = [("voice", "plain", "table"), ("weird", "natural", "off"), ("rolls", "auto", "daily")]
    for name, was, now in changes:
        setting = page.locator(f"#set-{name}")
        expect(setting.locator("select")).to_have_value(was)
        setting.locator("select").select_option(now)
        with page.expect_response(lambda reply: "api/settings" in reply.url):
            press(setting, "Save")
        assert user.run(f"config get {name}").strip() == now


def test_a_land_like_a_town_is_shown_before_it_is_made(visit_page, user):
    user.network = FakeMeteo(user)
    page = visit_page()
    page.get_by_label("Like a real town").check()
    page.get_by_label("A climate like that of").fill("Vancouver")
    page.keyboard.press("Enter")
    page.get_by_label("Vancouver, Washington").check()
    shown(page, "Vancouver, Washington")
    assert not list(user.folder.glob("tables/*"))
    press(page, "Start the campaign")
    expect(page.locator("#now")).to_be_visible(timeout=PATIENCE)
    assert user.json("campaign list")[0]["place"] is None

    turn_to(page, "Regions")
    press(page, "Add a region")
    dialog = page.locator("#new-region")
    shown(dialog, "Four seasons")
    dialog.get_by_label("Name", exact=True).fill("South")
    dialog.get_by_label("Like a real town").check()
    dialog.get_by_label("A climate like that of").fill("Sydney")
    press(dialog, "Find that town")
    shown(dialog, "Sydney")
    press(dialog, "Add it")
    expect(page.locator(".list").first).to_contain_text("sydney tables", timeout=PATIENCE)
    assert [each["tables"] for each in user.json("region list")] == ["vancouver", "sydney"]


def test_a_calendars_climate_zone_is_offered_as_the_land(visit_page, user):
    export = json.dumps(with_zones(RIME)).encode()
    page = visit_page()
    press(page, "Upload yours")
    page.get_by_label("The file").first.set_input_files(
        {"name": "fen.json", "mimeType": "application/json", "buffer": export}
    )
    press(page, "Upload")
    shown(page, "twelve months")
    expect(page.locator("#calendar-notes")).to_contain_text("climate zone Rime")
    press(page, "Start the campaign")
    expect(page.locator("#now")).to_be_visible(timeout=PATIENCE)
    assert user.json("region list")[0]["tables"] == "fen-land-rime"
