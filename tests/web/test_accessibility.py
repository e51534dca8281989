"""Runs axe on every page and every dialog, in light and dark."""

import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from jinja2 import Environment
from playwright.sync_api import expect

from companion import markup
from companion.markup import rendering
from companion.markup.rendering import render
from companion.model import Role
from companion.web.owner.key import owner_path
from companion.web.server import serving
from companion.web.site import OWNER_ROUTES, ROUTES
from tests.fake_meteo import FakeMeteo
from tests.web.browsing import DESKTOP, PHONE

TEMPLATES = Path(markup.__file__).parent / "templates"
NEEDS = {"editor": "?name=temperate"}  # the pages that do not open without a query
PATIENCE = 60_000  # ms
COLOURS = ["color-contrast", "link-in-text-block"]
SHEET = "d6,Weather,Effects,Spoilers\n1,Snow,slow,hag\n2-5,Cloud,,\n6,Sun,thirst,\n"
WORLD = (
    "init March --place Vancouver --pick 1 --seed march --row 6",
    "config set system 5e",
    "region add Fells --tables mountain",
    "region add Lair --tables arctic --secret",
    "party add Scouts",
    "notify add json://127.0.0.1:9/hook",
    "race new --start 4 --forecast 8 --seed old",
    "backup",
)
# Checks the page with all that is folded away, and then each of the dialogs.
VIOLATIONS = """async ([dialogs, runOnly]) => {
  const options = { resultTypes: ["violations"], preload: false, ...(runOnly && { runOnly }) };
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  const { violations } = await axe.run(document, options);
  for (const dialog of dialogs.map((id) => document.getElementById(id))) {
    dialog.showModal();
    violations.push(...(await axe.run(dialog, options)).violations);
    dialog.close();
  }
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def pages_of(routes):
    """Lists the pages that the site has, so that a new one is checked without being named here.

    The owner's `screen` only leads to the GM's link.
    """
    paths = (route.path[1:] for route in routes)
    return [path for path in paths if not re.match(r"api/.|download/|screen$", path)]


def kind_of(dialog):
    """Gives a dialog's id, less what tells one line of a list from the next."""
    return re.sub(r"-(\d+|site|notes|gm|players|race)?$", "", dialog)


class Audit:
    def __init__(self, page):
        self.page, self.faults, self.dialogs = page, [], set()

    def visit(self, address, status=200):
        assert self.page.goto(address).status == status, address
        self.check()

    def check(self):
        """Runs the rules for colour on a dark desktop, and every rule on a light phone."""
        page = self.page
        expect(page.locator("[aria-busy=true]")).to_have_count(0, timeout=PATIENCE)
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
        ids = page.locator("dialog").evaluate_all("all => all.map((dialog) => dialog.id)")
        new = {kind_of(each): each for each in ids if kind_of(each) not in self.dialogs}
        self.dialogs.update(new)
        for scheme, size, rules in ("dark", DESKTOP, COLOURS), ("light", PHONE, None):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            for fault in page.evaluate(VIOLATIONS, [list(new.values()), rules]):
                said = " ".join(fault.split())
                self.faults.append(f"{page.title()} ({scheme}): {said}")


@pytest.fixture
def drawn(monkeypatch):
    """The names of the templates that have been used."""
    names, get_template = set(), Environment.get_template

    def noting(environment, name, *others):
        names.add(name)
        return get_template(environment, name, *others)

    rendering._TEMPLATES.cache.clear()  # or a template would not ask again for what it imports
    monkeypatch.setattr(Environment, "get_template", noting)
    return names


def every_route(audit, links):
    for role, routes in (*ROUTES.items(), ("owner", OWNER_ROUTES)):
        for path in pages_of(routes):
            if path != "api/" or role is Role.PLAYERS:  # the others' are longer lists of the same
                audit.visit(links[role] + path + NEEDS.get(path, ""))


def what_is_fetched_on_demand(audit, owner):
    page = audit.page
    page.goto(f"{owner}new")
    page.locator("[name=town]").fill("Vancouver")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Vancouver, Washington")).to_be_attached()
    expect(page.locator(".land-shown .chart")).to_be_attached(timeout=PATIENCE)
    audit.check()

    page.goto(f"{owner}tables")
    page.locator("#paste [name=name]").fill("Fen")
    page.locator("#paste [name=text]").fill(SHEET)
    page.locator("#paste button.main").click()
    expect(page.locator("#keep")).to_be_enabled()
    audit.check()
    page.click("#keep")
    expect(page.locator("#news")).to_contain_text("fen")
    page.click("#sample")
    expect(page.locator("#week li")).to_have_count(7)
    audit.check()
    audit.visit(f"{owner}tables")


def other_states(audit, user, links):
    user.run("region add Fen --tables fen")
    audit.visit(f"{links['gm']}?region=Fen")
    audit.visit(f"{links['players']}?month=Smarch")
    audit.visit(f"{links['players']}panel?transparent=true")
    audit.visit(f"{links['players']}../renewed/", 404)
    audit.visit(f"{links['players']}../renewed/panel", 404)
    user.run("race finish")
    audit.visit(links["race"])
    user.run("race new --start 9 --advanced --qualifying --seed new")
    audit.visit(links["race"])


def with_a_folder_taken(audit, user, links):
    audit.page.goto(f"{links['owner']}publish")
    audit.page.locator("#site button.main").click()
    folder = Path(audit.page.locator("#site input[readonly]").input_value())
    user.run("init Other --clock table")
    user.run(f"--campaign Other publish {folder.with_name('other')}")
    shutil.copytree(folder.with_name("other"), folder, dirs_exist_ok=True)
    audit.visit(f"{links['owner']}publish?campaign=March")


def published(audit, user, folder):
    user.run(f"--campaign March publish {folder}")
    for name in "index.html", "almanac/fells/2021/index.html", "almanac/fells/2021/06.html":
        audit.visit((folder / name).as_uri())


def test_no_page_or_dialog_has_a_fault_and_none_is_left_out(browser, user, port, drawn, tmp_path):
    user.network = FakeMeteo(user)
    for line in WORLD:
        user.run(line)
    user.wait(days=2, hours=14)
    user.run("briefing")
    links = user.json("serve links") | {"owner": f"http://127.0.0.1:{port}{owner_path(user.home)}"}
    with browser.new_page(reduced_motion="reduce") as page:
        audit = Audit(page)
        with closing(user.app()) as app, serving(app):
            every_route(audit, links)
            what_is_fetched_on_demand(audit, links["owner"])
            other_states(audit, user, links)
            with_a_folder_taken(audit, user, links)
        published(audit, user, tmp_path / "site")
        user.home.database.write_bytes(b"")
        with serving(user.app()):
            audit.visit(f"{links['owner']}backups")
        page.goto("about:blank")
        page.set_content(render("could_not_start.html", heading="It stopped", lines=["Why."]))
        audit.check()

    assert not audit.faults, "\n".join(dict.fromkeys(audit.faults))
    templates = list(TEMPLATES.rglob("*.html"))
    assert {each.relative_to(TEMPLATES).as_posix() for each in templates} - drawn == set()
    source = "".join(each.read_text("utf-8") for each in templates)
    dialogs = re.findall(r'(?:dialog\(|<dialog id=)"([\w-]+)"', source)
    assert set(map(kind_of, dialogs)) - audit.dialogs == set()
