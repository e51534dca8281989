"""The owner's pages in a real browser."""

from contextlib import ExitStack
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from companion.tables.reading.file import read_tables
from companion.web.owner.key import owner_path
from companion.web.server import serving
from tests.fake_meteo import FakeMeteo
from tests.web.browsing import PHONE
from tests.web.owner.conftest import MOONREACH, linux_desktop

CALENDAR = {"name": "Moonreach.json", "mimeType": "application/json", "buffer": MOONREACH}


def is_harmless(line):
    return line.type == "verbose" or "Failed to load" in line.text  # a hint, or a refusal


@pytest.fixture
def window(browser):
    """A script error or a breach of the CSP fails the test."""
    faults = []
    with browser.new_page(viewport=PHONE, locale="en-GB") as page:
        page.on("pageerror", faults.append)
        page.on("console", lambda line: is_harmless(line) or faults.append(line.text))
        yield page
    assert faults == []


@pytest.fixture
def visit_page(window, user, port):
    with ExitStack() as running:

        def go(path=""):
            running.enter_context(serving(user.app()))
            window.goto(f"http://127.0.0.1:{port}{owner_path(user.home)}{path}")
            return window

        yield go


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def turn_to(page, name):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def test_from_an_empty_home_to_a_post_with_no_command_but_open(window, computer, receiver):
    page = window
    page.goto(computer.open())
    page.get_by_label("The campaign's name").fill("The Sunken March")
    page.get_by_label("It waits for you").check()
    press(page, "Upload yours")
    page.get_by_label("The file", exact=False).first.set_input_files(CALENDAR)
    press(page, "Upload")
    expect(page.locator("#seasons")).to_contain_text("Blaze")
    press(page, "Start the campaign")
    expect(page.locator("#now")).to_contain_text("1 Thaw")

    turn_to(page, "Tables")
    page.get_by_role("link", name="Edit temperate").click()
    for season in ("spring", "summer", "autumn", "winter"):
        press(page, season)
        for row in range(3, 11):
            page.get_by_label(f"Row {row}, ordinary").fill(f"Frogfall {row}")
            page.get_by_label(f"Row {row}, weird").fill(f"Frogfall of Doom {row}")
    press(page, "Roll a sample week")
    expect(page.locator("#week b", has_text="Frogfall")).to_have_count(21)
    press(page, "Save")
    expect(page.locator("#news")).to_contain_text("my-temperate")
    press(page, "Use them")
    expect(page.locator("#use")).to_contain_text("In use in The Sunken March (Home)")

    turn_to(page, "Home")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the GM screen").click()
    screen = opened.value
    screen.locator("#next").click()
    expect(screen.locator("#now h2")).to_contain_text("Frogfall")
    assert "/owner/" not in screen.content() + screen.evaluate("document.referrer")
    screen.close()

    turn_to(page, "Posts")
    page.get_by_label("Webhook address").fill(receiver.url)
    press(page, "Add")
    press(page, "Test")
    expect(page.locator("#toast")).to_have_text("The test post was delivered.")
    [post] = receiver.take()
    assert "The Sunken March" in post
    assert "FROGFALL" in post
    assert "s3cret" not in page.content()


def test_five_actions_give_first_weather_under_a_real_sky(visit_page, user):
    user.network = FakeMeteo(user)
    page = visit_page()
    page.keyboard.type("March")
    page.get_by_label("Your town").fill("Vancouver")
    page.keyboard.press("Enter")
    page.get_by_label("Vancouver, Washington").check()
    press(page, "Start the campaign")
    expect(page.locator("#now blockquote")).to_be_visible(timeout=60_000)
    [campaign] = user.json("campaign list")
    assert (campaign["name"], campaign["place"]["timezone"]) == ("March", "America/Los_Angeles")


def test_a_southern_town_turns_the_seasons_shown(visit_page, user):
    user.network = FakeMeteo(user)
    page = visit_page()
    summer = page.locator("#seasons li", has_text="summer")
    expect(summer).to_contain_text("21 June")
    page.get_by_label("Your town").fill("Sydney")
    press(page, "Find")
    expect(summer).to_contain_text("21 December")


def test_the_editor_changes_only_what_was_typed(visit_page, user):
    user.run("tables new fen --from temperate")
    file = user.folder / "tables" / "fen.toml"
    before = read_tables(file)
    page = visit_page("editor?name=fen")
    press(page, "summer")
    page.get_by_label("Row 5, weird").click()
    page.get_by_label("To read aloud").fill("Frogs <b>fall</b>.\n\nThey sing.")
    page.get_by_label("Temperature at dawn").fill("hot")
    press(page, "Save")
    expect(page.locator("#fault")).to_contain_text("summer, weird row 5: cannot read 'hot'")
    page.get_by_label("Temperature at dawn").fill("41 °F")
    press(page, "Save")
    expect(page.locator("#news")).to_have_text("Saved.")
    after = read_tables(file)
    edited = after.tables[1].weird[2]
    assert (edited.text, edited.temperature[0]) == (("Frogs <b>fall</b>.", "They sing."), 5)
    assert edited.effects == before.tables[1].weird[2].effects
    for old, new in zip(before.tables, after.tables, strict=True):
        assert (old.mundane, old.shared, old.weird[3:]) == (new.mundane, new.shared, new.weird[3:])


def test_cells_pasted_into_the_grid_fill_it_downwards(visit_page):
    page = visit_page("editor?name=temperate")
    paste = """(input, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    page.get_by_label("Row 9, ordinary").evaluate(paste, "Warm\tOdd\r\nHot\tOdder\r\n")
    expect(page.get_by_label("Row 10, weird")).to_have_value("Odder")
    page.get_by_label("Row 10, ordinary").evaluate(paste, "One\nToo many")
    expect(page.locator("#fault")).to_contain_text("does not fit")
    expect(page.get_by_label("Row 10, ordinary")).to_have_value("Hot")


def test_a_house_rule_is_saved_and_a_refusal_keeps_what_was_typed(visit_page, user):
    user.run("init Vale --clock table")
    page = visit_page("campaign")
    page.get_by_label("Game system").select_option("5e")
    press(page, "Save")
    expect(page.locator("#set-system button")).to_be_hidden()
    assert user.json("config get system") == {"system": "5e"}
    zone = page.locator("#set-zone").get_by_label("Time zone")
    zone.fill("Atlantis")
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("Atlantis")
    expect(zone).to_have_value("Atlantis")


def test_an_export_is_downloaded_and_imported(visit_page, user):
    user.run("init Vale --clock table")
    page = visit_page("backups")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Export Vale").click()
    page.get_by_label("An exported campaign").set_input_files(saved.value.path())
    press(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("give this one another name")
    page.get_by_label("Call it").fill("Dale")
    press(page, "Import")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dale")


def test_the_site_is_published_downloaded_and_kept(visit_page, user):
    user.run("init Vale --clock table")
    page = visit_page("publish")
    page.locator("#site").get_by_role("button", name="Publish now").click()
    expect(page.locator("#news")).to_contain_text("Published Vale")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download as a zip").click()
    with ZipFile(saved.value.path()) as archive:
        assert b"Vale" in archive.read("index.html")
    page.get_by_role("switch", name="Keep the site").click()
    expect(page.get_by_role("switch", name="Keep the site")).to_be_checked()
    [kept] = user.json("publish --list")
    expect(page.get_by_label("Its folder")).to_have_value(kept["folder"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_region_is_added_from_its_dialog_with_a_town_of_its_own(visit_page, user):
    user.network = FakeMeteo(user)
    user.run("init Vale --clock table")
    page = visit_page("regions")
    press(page, "Add a region")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("home")
    press(page, "Add it")
    expect(dialog.get_by_role("alert")).to_contain_text("already a region")
    dialog.get_by_label("Name").fill("Fjords")
    dialog.get_by_text("A real town of its own").click()
    dialog.get_by_label("Town", exact=True).fill("Reykjavik")
    press(page, "Find")
    expect(dialog.get_by_role("radio", name="Reykjavik")).to_be_checked()
    press(page, "Add it")
    expect(page.get_by_role("main")).to_contain_text("weather of Reykjavik", timeout=60_000)


@linux_desktop
def test_the_page_lives_through_keep_running_and_back(window, computer):
    window.goto(f"{computer.open()}running")
    close = window.get_by_role("button", name="Close Weather Companion")
    window.get_by_role("switch").click()
    expect(window.locator("#keep")).to_contain_text("It is running, and starts", timeout=60_000)
    expect(close).to_be_hidden(timeout=60_000)  # the daemon has drawn this
    window.get_by_role("switch").click()
    expect(close).to_be_visible(timeout=60_000)
    expect(window.get_by_role("switch")).not_to_be_checked()
    expect(window.locator("#offline")).to_be_hidden()


def test_a_server_that_was_closed_on_purpose_is_not_reported_as_lost(window, computer):
    window.goto(f"{computer.open()}running")
    window.get_by_role("button", name="Close Weather Companion").click()
    expect(window.locator("#news")).to_contain_text("has stopped")
    assert computer.started[0].wait(120) == 0
    window.wait_for_timeout(6000)  # the next look, and its patience
    expect(window.locator("#offline")).to_be_hidden()


def test_a_pasted_list_opens_in_the_editor(visit_page):
    page = visit_page("tables")
    page.get_by_label("What to call them").fill("Fen Lands")
    names = "Blizzard", "Sleet", "Drizzle", "Grey", "Fair", "Sunny", "Sultry", "Brûlant"
    page.get_by_label("Your table").fill("\n".join(f"- {name}" for name in names))
    press(page, "Read them")
    press(page, "Keep these tables")
    expect(page.get_by_role("heading", level=1)).to_have_text("Fen Lands")
    expect(page.get_by_label("Row 10, ordinary")).to_have_value("Brûlant")
    page.get_by_label("Row 3, weird").fill("Black Snow")
    press(page, "Save")
    expect(page.locator("#news")).to_have_text("Saved.")
    expect(page.get_by_label("Row 3, weird")).to_have_value("Black Snow")


def test_a_column_is_given_to_players_with_one_button(user, visit_page, tmp_path):
    (tmp_path / "fen.csv").write_text(
        "Weather,Travel,Spoilers\nRain,slow,hag\nSun,slow,hag", "utf-8"
    )
    user.run(f"init Vale --clock table --tables {tmp_path / 'fen.csv'}")
    user.run("init Isles --clock table --tables fen")
    page = visit_page("editor?campaign=Isles&name=fen")
    page.get_by_label("Your notes, which players never see").fill("ogre")
    press(page, "Give “Travel” to players")
    expect(page.locator("#fault")).to_contain_text("Save your changes first")
    page.get_by_label("Change them in Vale too").check()
    press(page, "Save")
    expect(page.locator("#news")).to_contain_text("Vale (Home)")
    expect(page.get_by_label("Your notes, which players never see")).to_have_value("ogre")
    press(page, "Give “Travel” to players")
    expect(page.locator("#news")).to_contain_text("fen-isles")
    [isles], [vale] = (user.json(f"--campaign {name} next") for name in ("Isles", "Vale"))
    assert (isles["effects"], vale["effects"]) == (["Travel: slow"], [])
    assert "Spoilers: hag" in isles["gm_notes"]
