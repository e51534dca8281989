"""The panel in frames of many sizes, and when something is wrong."""

from msgspec.structs import replace
from playwright.sync_api import expect

from companion.markup.rendering import render
from companion.units import Units
from tests.web.scenes import NOON, TODAY, bundled_scenes, named, show

FRAMES = (320, 260), (300, 150), (160, 600), (900, 60), (120, 90), (80, 30), (1280, 720)
FOREIGN = (
    replace(
        NOON,
        region="Donaudampfschifffahrtsgesellschaftsland",
        weather="Schneeregenschauerwetterlagenumschwung",
        text="Höchstwahrscheinlich gibt es Niederschlagswahrscheinlichkeitsänderungen. " * 25,
        effects=("Geschwindigkeitsbeschränkungsmaßnahmenverordnung",) * 6,
    ),
    replace(NOON, weather="雷を伴う激しい雨と強い北西の風", text="冷たい雨が降り続いている。" * 20),
)
# Puts each panel in the page in turn, as table.js does, and lists the words that leave the frame.
OVERFLOWS = """(pages) => pages.flatMap((html) => {
  const panel = new DOMParser().parseFromString(html, "text/html").querySelector("#now");
  document.querySelector("#now").replaceWith(panel);
  document.dispatchEvent(new Event("redrawn"));
  const parts = [...panel.querySelectorAll("h2, p, li, blockquote")];
  const isOut = (part) => {
    const { top, right, bottom } = part.getBoundingClientRect();
    const spills = part.scrollWidth > part.clientWidth && !part.matches(".when");
    return top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1 || spills;
  };
  const isFault = (part) => (part.checkVisibility() ? isOut(part) : part.matches("h2"));
  return parts.filter(isFault).map((part) => part.textContent);
})"""


def panel(scene, transparent=False):
    shown = {"campaign": "Vale", "today": TODAY, "units": Units.METRIC, "rules_credit": ["Ours"]}
    return render("panel.html", scene=scene, transparent=transparent, **shown)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def test_every_weather_fits_every_frame(browser):
    pages = [panel(scene) for scene in (*list(bundled_scenes().values())[::40], *FOREIGN)]
    with browser.new_page() as page:
        page.clock.install()
        page.clock.pause_at(2e9)  # so that it does not look at the server
        for transparent in False, True:
            show(page, panel(NOON, transparent))
            for frame in FRAMES:
                resize(page, *frame)
                assert page.evaluate(OVERFLOWS, pages) == [], (frame, transparent)


def test_detail_goes_in_order_and_comes_back(browser):
    scene = replace(named("Thunderstorms"), rules=("Flames go out.",))
    kept_longest = ["h2", ".when", ".picture", "blockquote", ".effects", ".air", ".today", ".rule"]
    with browser.new_page() as page:
        show(page, panel(scene))
        for height, last in (700, ".rule"), (200, "blockquote"), (76, ".when"), (700, ".rule"):
            resize(page, 320, height)
            for number, part in enumerate(kept_longest):
                expect(page.locator(part)).to_be_visible(visible=number <= kept_longest.index(last))


def test_an_error_fits_the_frame_and_gives_way_to_the_weather(user, open_link):
    page = open_link("players", "panel?region=Fells&transparent=true")
    resize(page, 200, 80)
    expect(page.locator("#sentence")).to_contain_text("Fells")
    expect(page.locator("#sentence")).to_be_in_viewport(ratio=1)
    expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.get_by_role("link")).to_have_count(0)
    user.run("region add Fells --tables mountain")
    page.clock.fast_forward(5000)
    expect(page.locator("h2")).to_have_text(user.json("now --region Fells")[0]["weather"])
    expect(page.locator("#offline")).to_be_hidden()


def test_a_dead_link_s_page_may_be_framed(open_link):
    page = open_link("players", "../renewed/panel")
    expect(page.locator("#sentence")).to_contain_text("ask for the new one")
    assert "frame-ancestors" not in page.reload().headers["content-security-policy"]


def test_a_transparent_panel_says_when_it_is_stale(open_link):
    page = open_link("players", "panel?transparent=true")
    resize(page, 320, 120)
    page.route("**/panel?*", lambda route: None)  # the server falls silent
    page.clock.run_for(8000)
    expect(page.locator("#offline")).to_be_in_viewport(ratio=1)
    expect(page.locator(".vista")).to_have_css("opacity", "0.6")
    expect(page.locator("h2")).to_be_in_viewport(ratio=1)


def test_a_rule_leads_to_its_licence_notice(user, open_link):
    (user.folder / "systems").mkdir()
    system = "credit = 'From the Book of Cold.'\n[[all]]\ntext = 'Save or shiver.'"
    (user.folder / "systems" / "own.toml").write_text(system, "utf-8")
    user.run("config set system own")
    page = open_link("players", "panel")
    expect(page.locator(".rule")).to_be_visible()
    with page.expect_popup() as almanac:
        page.get_by_role("link", name="The source of the game's rules").click()
    expect(almanac.value.get_by_text("From the Book of Cold.")).to_be_visible()
