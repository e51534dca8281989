"""A restore on a new computer, in a real browser."""

import httpx
from playwright.sync_api import expect

from companion.campaign.setup.links import link_keys
from companion.model import Role
from tests.web.owner.test_in_chromium import press, visit_page, window  # noqa: F401


def test_players_get_nothing_until_the_gm_has_looked_and_agreed(visit_page, user, new_user, port):  # noqa: F811
    old = new_user()
    old.run("init March")
    old.run("region add Crypt --secret")
    old.run("notify add json://127.0.0.1:9/hook")
    user.wait(days=9)
    page = visit_page("backups")
    press(page, "Restore from a file")
    page.get_by_label("The backup").set_input_files(old.json("backup")["file"])
    press(page, "Restore it")
    hold = page.locator("#hold")
    expect(hold).to_contain_text("every day to 5 July 2021")
    expect(hold).to_contain_text("Kept secret Crypt")
    almanac = f"http://127.0.0.1:{port}/players/{link_keys(user.app())[1][Role.PLAYERS]}/"
    assert httpx.get(almanac, trust_env=False).status_code == 503
    press(page, "Pause the game first")
    expect(hold).not_to_contain_text("every day to")
    press(page, "Share this with my players")
    expect(hold).not_to_contain_text("on hold")
    assert httpx.get(almanac, trust_env=False).status_code == 200
    assert user.json("log --players")[-1]["day"] == 0
