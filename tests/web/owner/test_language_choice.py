"""Choosing the language on the set-up pages, in a browser."""

from companion.web.owner.key import owner_path
from tests.web.conftest import serving


def test_the_browsers_language_is_suggested_and_a_change_shows_at_once(browser, user, port):
    window = browser.new_context(locale="de-AT", viewport={"width": 390, "height": 800})
    start = f"http://127.0.0.1:{port}{owner_path(user.home)}"
    with serving(user.app()), window:
        page = window.new_page()
        page.goto(start)
        assert page.input_value("[name=language]") == "de"
        with page.expect_navigation():
            page.click(".finish button")
        assert user.json("config get language") == {"language": "de"}
        page.goto(start + "campaign")
        for code, tag in [("en", "en"), ("pt_BR", "pt-BR")]:
            page.select_option("#set-language select", code)
            with page.expect_navigation():
                page.click("#set-language button")
            assert page.get_attribute("html", "lang") == tag
