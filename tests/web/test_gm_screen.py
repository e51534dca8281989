"""The GM screen, calendar and prep sheet say whose days they show, and what a button will do."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, later, press, settled, stop_time


def two_parties(user):
    """Blues have played on into August, and Reds, who are playing now, are still in June."""
    for line in (
        "calendar date 20 June 2021",
        "region add Lair --tables arctic --secret",
        "party add Reds",
        "party add Blues",
        "advance 50d",
        "party use Reds",
    ):
        user.run(line)


def test_a_party_that_is_behind_has_its_own_days_on_every_page(user, open_link):
    two_parties(user)
    user.run("next")
    gm = open_link("gm")
    expect(gm.locator("#masthead")).to_contain_text("Reds · Sunday 20 June")
    assert set(re.findall("June|July|August", gm.inner_html("#past"))) == {"June"}
    tomorrow = user.json("prep --region Home")["days"][1]["checks"][1]
    expect(gm.locator(".likely dt").nth(1)).to_have_text("Monday 21 June")
    expect(gm.locator(".likely dd").nth(1)).to_have_text(f"{tomorrow['weather']} already rolled")
    gm.click("#to-calendar")
    expect(gm.locator("#masthead")).to_contain_text("Reds")
    expect(gm.locator("#month h2")).to_contain_text("June")
    gm.click("#to-prep")
    expect(gm.locator("#sheet h2").first).to_contain_text("20 June · Reds")


def test_a_secret_region_is_marked_on_every_page(user, open_link):
    two_parties(user)
    gm = open_link("gm")
    for page in "#to-screen", "#to-calendar", "#to-prep":
        gm.click(page)
        expect(gm.locator("#lands b, .land > h3").nth(1)).to_have_text("Lair (secret)")


def test_undo_names_a_new_party_and_takes_that_back(user, open_link):
    for line in "party add Reds", "next":
        user.run(line)
    gm, record, parties = open_link("gm"), user.json("log"), user.json("party list")
    gm.click("#open-parties")
    gm.keyboard.type("Blues\n")
    expect(gm.locator("#undo")).to_contain_text("Undo the new party Blues")
    assert [party["name"] for party in user.json("party list")] == ["Blues", "Reds"]
    settled(gm)
    press(gm, "Undo")
    expect(gm.locator("#toast")).to_have_text("Took back the new party Blues.")
    assert (user.json("log"), user.json("party list")) == (record, parties)
    expect(gm.locator("#undo")).to_contain_text("Undo the move of Reds to dawn on")


@pytest.mark.parametrize("since", ["party use Reds", "party rename Reds Rooks", "region add Fells"])
def test_undo_asks_first_when_something_else_came_after(user, open_link, since):
    for line in "party add Reds", "party add Blues", "next", since:
        user.run(line)
    gm, record = open_link("gm"), user.json("log")
    gm.keyboard.press("u")
    expect(gm.locator("#sure")).to_contain_text("Undo the move of Blues to dawn on")
    assert user.json("log") == record
    press(gm, "Take it back")
    expect(gm.locator("#toast")).to_contain_text("Took back the move of Blues to dawn on")


def test_a_second_quick_undo_stops_at_another_party_s_move(user, open_link):
    for line in "party add Reds", "next", "party add Blues", "party use Reds", "next":
        user.run(line)
    for line in "party use Blues", "next":
        user.run(line)
    gm = open_link("gm")
    stop_time(gm)
    gm.evaluate(
        "for (const key of 'uu') "
        "document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"
    )
    expect(gm.locator("#toast")).to_contain_text("This would take back the move of Reds")
    assert [party["period"] for party in user.json("party list")] == ["dawn", "midday"]


def test_following_real_time_has_a_way_back(user, open_link):
    gm = open_link("gm")
    gm.click("#open-pace")
    press(gm, "Run at this pace")
    press(gm, "Next")
    gm.click("#open-wait")
    gm.click("#wait .main")
    expect(gm.locator("#wait .error")).to_contain_text("Players would see")
    settled(gm)
    gm.check("#wait [name=reveal]")
    gm.click("#wait .main")
    expect(gm.locator("#time")).to_contain_text("Time waits for you")
    assert user.json("clock")["clock"] == "table"


def test_a_region_s_latitude_is_set_and_emptied(user, open_link):
    gm = open_link("gm")
    for typed, expected in ("61,5 N", (61.5, True)), ("", (50, False)):
        gm.click("#open-regions")
        gm.locator("#regions summary").first.click()
        gm.get_by_label("Latitude in your world").first.fill(typed)
        press(gm, "Save")
        [region] = user.json("region list")
        assert (region["latitude"], region["own_latitude"]) == expected


def test_the_words_to_read_aloud_are_on_a_phone_s_first_screen(user, open_link):
    two_parties(user)
    user.run("party add 'The Company of the Long Road'")
    user.run("next")
    words = open_link("gm").locator("#now blockquote").bounding_box()
    assert words["y"] + words["height"] <= PHONE["height"]


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {selector}")


def test_the_whole_screen_works_by_keyboard_alone(user, open_link):
    user.run("region add Fells --tables mountain")
    gm = open_link("gm")

    def use(control, typed=None, then=None):
        """Presses a control, types in its dialog, and checks where the focus is left."""
        tab_to(gm, control)
        gm.keyboard.press("Enter")
        if typed is not None:
            expect(gm.locator("dialog[open]")).to_be_visible()
            gm.keyboard.type(typed)
            expect(gm.locator("dialog[open]")).to_have_count(0)
        settled(gm)
        expect(gm.locator(then or control)).to_be_focused()

    use("#next")
    use("#open-advance", "2 days\n")
    use("#open-throw", "12\n")
    use("#reroll")
    use("#undo")
    use("#open-pin", "Baking Sun\t\n")
    use("#cell-4-0", "\n")
    assert user.json("now --region Home")[0]["row"] == 4
    tab_to(gm, "#open-override")
    gm.keyboard.press("Enter")
    gm.keyboard.press("ArrowDown")
    use("#override .main", then="#open-override")
    use(".set button", then="#set")
    assert user.json("override list") == []
    use("#open-parties", "Reds\n")
    use("#open-parties", "Blues\n")
    use("#party-2")
    use("#open-pace", "2\n")
    use("#pause")
    use("#open-wait", "\n", then="#open-pace")
    for opener in "#open-regions", "#open-skill", "#open-help":
        tab_to(gm, opener)
        gm.keyboard.press("Enter")
        gm.keyboard.press("Escape")
        expect(gm.locator(opener)).to_be_focused()

    tab_to(gm, "#land-2")
    gm.keyboard.press("Enter")
    gm.wait_for_selector("#go")
    gm.wait_for_load_state()
    use("#go", then="#party-1")
    assert user.json("party list")[0]["region"] == "Fells"


def test_a_move_from_elsewhere_leaves_the_focus_and_the_hour_being_typed(user, open_link):
    gm = open_link("gm")
    tab_to(gm, "#open-hour")
    gm.keyboard.press("Enter")
    gm.keyboard.press("Tab")
    gm.keyboard.type("10:")
    user.run("next")
    later(gm)
    expect(gm.locator("#next")).to_contain_text("midday")
    gm.keyboard.type("30\n")
    expect(gm.locator("#hour")).to_contain_text("10:30")
    expect(gm.locator("#hour")).to_be_focused()
    tab_to(gm, "#hour-back")
    gm.keyboard.press("Enter")
    expect(gm.locator("#hour")).to_have_count(0)
