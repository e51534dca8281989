import re

from playwright.sync_api import expect

from tests.web.owner.test_in_chromium import press, visit_page, window  # noqa: F401


def first_days(user):
    return {each["name"]: each["first"] for each in user.json("calendar seasons")["seasons"]}


def test_a_new_season_never_moves_one_of_that_name(owner, user):
    before = first_days(user)
    form = {"name": "Summer", "region": "Home", "begins": "1 May", "table": "spring"}
    assert "already a season called summer" in owner.refused("calendars/new-season", **form)
    assert first_days(user) == before


def test_a_page_that_is_out_of_date_changes_nothing(owner, user):
    user.run("calendar seasons summer=none")
    form = {"name": "summer", "region": "Home", "was": "21 June", "table": "summer"}
    assert "load the page again" in owner.refused("calendars/season", begins="1 June", **form)
    assert "summer" not in first_days(user)


def test_seasons_are_changed_here_or_in_the_campaigns_named(user, visit_page):  # noqa: F811
    for name in "Moors", "Vale":
        user.run(f"init {name} --clock table --calendar tidewheel")
    user.run("region add Isles --tables tropical")
    page = visit_page("calendars?region=Isles")
    dialog = page.locator("dialog[open]")
    press(page, "Change wet")
    dialog.get_by_label("Begins on").fill("9 Thawmere")
    dialog.get_by_label("Change it in Moors too").check()
    press(page, "Save")
    expect(page.get_by_text("The calendar has also changed in Moors.")).to_be_visible()
    expect(page.get_by_text("9 Thawmere to").first).to_be_visible()
    press(page, "Add a season")
    dialog.get_by_label("Name").fill("Lull")
    dialog.get_by_label("Begins on").fill("20 Thawmere")
    press(page, "Add it")
    expect(page.get_by_text("Nothing has changed in Moors.")).to_be_visible()
    assert "Lull" in user.run("calendar seasons --region Isles")
    user.run("campaign use Moors")
    user.run("region add Isles --tables tropical")
    said = user.run("calendar seasons --region Isles")
    assert "9 Thawmere" in said and "Lull" not in said


def test_bundled_seasons_are_shown_and_changed_in_the_language(user, visit_page):  # noqa: F811
    user.run("init Tal --clock table")
    user.run("config set language de")
    page = visit_page("calendars")
    page.locator("button[aria-label*=Herbst]").click()
    dialog = page.locator("dialog[open]")
    dialog.locator("[name=begins]").fill("1. Oktober")
    dialog.locator("[name=table]").select_option(label="Sommer")
    press(page, "Speichern")
    autumn = page.locator("main .list > li", has_text="Herbst").first
    expect(autumn).to_contain_text(re.compile("1. Oktober.*Sommer"))
    user.run("config set language en")
    assert first_days(user)["autumn"] == "1 October"
