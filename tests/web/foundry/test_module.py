"""The Foundry module in Chromium, between the real server and a stand-in for Foundry."""

import json
import shutil
from contextlib import ExitStack
from threading import Thread

import pytest
from playwright.sync_api import expect

from companion.web.server import serving
from tests.web.foundry.stand_in import FoundryServer

HOUR, DAY = 3600, 86_400


class Session:
    """One Foundry world, and the browsers that are in it."""

    def __init__(self, user, browser, stack):
        self.user, self.browser, self.stack = user, browser, stack
        self.pages, self.faults = [], []
        self.links = user.json("serve links")
        self.companion = stack.enter_context(ExitStack())
        self.start_companion()
        self.server = stack.enter_context(FoundryServer())
        Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()
        stack.callback(self.server.shutdown)
        self.server.install(self.links["gm"].partition("/gm/")[0] + "/foundry/module.json")

    def start_companion(self):
        self.companion.enter_context(serving(self.user.app()))

    def join(self, name, link=None, beside=None, version=13, world="vale", host="localhost"):
        """Opens a browser or, `beside` a page, another tab of that one's."""
        context = beside.context if beside else self.stack.enter_context(self.browser.new_context())
        page = context.new_page()
        page.on("pageerror", self.faults.append)
        query = f"user={name}&version={version}&world={world}"
        page.goto(f"http://{host}:{self.server.server_port}/?{query}")
        page.wait_for_function("window.game?.ready")
        self.pages.append(page)
        if link:
            self.connect(page, self.links[link])
        return page

    @property
    def has_one_gm(self):
        return sum("user=gm" in page.url for page in self.pages) == 1

    def connect(self, page, text):
        page.get_by_role("textbox").fill(text)
        self.press(page, "Connect")

    def press(self, page, name, role="button"):
        page.get_by_role(role, name=name).click()
        expect(page.locator("fieldset")).not_to_have_attribute("disabled", "")
        self.settle()

    def settle(self):
        """Has every page look for new weather at the same moment, and hear of all changes."""
        for page in self.pages:
            page.evaluate("alone => standIn.alone = alone", self.has_one_gm)
            page.evaluate("void (window.round = standIn.round())")
        for page in self.pages:
            page.evaluate("round")
        for page in self.pages:
            page.wait_for_function("standIn.hasApplied", arg=len(self.server.changes))

    def run(self, *lines):
        for line in lines:
            self.user.run(line)
        self.settle()

    def set_time(self, seconds):
        self.pages[0].evaluate("standIn.setTime", seconds)
        self.settle()

    @property
    def chat(self):
        text = "html => new DOMParser().parseFromString(html, 'text/html').body.textContent"
        return self.pages[-1].evaluate(f"game.messages.map(post => post.content).map({text})")

    @property
    def effects(self):
        return self.pages[-1].evaluate("game.scenes.map(scene => scene.weather)")

    @property
    def now(self):
        scene = self.user.json("now")[0]
        return scene["day"], scene["period"]

    @property
    def all_that_players_get(self):
        return json.dumps(self.server.changes, ensure_ascii=False)


@pytest.fixture
def session(user, browser, port):
    user.run("init Vale --clock table --seed vale --row 6")
    with ExitStack() as stack:
        session = Session(user, browser, stack)
        yield session
    assert session.faults == []


def told(user, chat):
    """Says whether chat holds the record's checks, each once and in order."""
    checks = user.json("log")
    return len(chat) == len(checks) and all(
        check["text"] in post and check["weather"] in post
        for check, post in zip(checks, chat, strict=True)
    )


@pytest.mark.parametrize("version", [12, 13])
def test_a_gm_plays_and_a_player_sees_it_without_reaching_us(user, session, version):
    gm = session.join("gm1", "gm", version=version)
    player, asked = session.join("player", version=version), []
    player.on("request", lambda request: asked.append(request.url))
    session.press(gm, "Next")
    assert session.now == (0, "dawn") and told(user, session.chat)
    expect(player.locator("blockquote")).to_have_text(user.json("now")[0]["text"])
    expect(player.get_by_role("button")).to_have_count(0)
    assert not [url for url in asked if "127.0.0.1" in url]
    assert session.links["gm"].split("/")[-2] not in session.all_that_players_get
    for shown in 0, 1:
        player.evaluate("standIn.pressTool()")
        expect(player.locator("#weather-companion")).to_have_count(shown)


def test_two_gms_a_second_tab_and_a_reload_post_each_check_once(user, session):
    first, second = session.join("gm1", "gm"), session.join("gm2", "gm")
    session.join("gm1", beside=first)
    session.run("next")
    first.reload()
    first.wait_for_function("window.game?.ready")
    session.run("next", "next")
    session.press(second, "Next")
    assert session.now == (1, "dawn") and told(user, session.chat)


def test_two_gms_who_press_together_and_a_double_tap_make_one_move(session):
    gms = session.join("gm1", "gm"), session.join("gm2", "gm")
    held = []
    for page in gms:
        page.route("**/move", lambda route: held.append(route))
        with page.expect_request("**/move"):
            page.get_by_role("button", name="Next").dblclick()
    while len(held) < 2:
        gms[0].evaluate("0")
    for route in held:
        route.continue_()
    session.settle()
    assert session.now == (0, "dawn") and len(held) == 2
    assert sum("just moved on" in page.inner_text("fieldset") for page in gms) == 1


def test_another_gm_steps_in_when_the_active_one_has_no_link(user, session):
    session.join("gm1")
    second = session.join("gm2", "players")
    session.run("next")
    assert told(user, session.chat)
    expect(second.get_by_role("button", name="Next")).to_have_count(0)


def test_chat_follows_a_reroll_a_pin_and_an_undo_and_a_long_advance_is_one_post(user, session):
    gm = session.join("gm1", "gm")
    for line in "next", "reroll", "pin 3", "next", "undo", "undo", "next":
        session.run(line)
        assert told(user, session.chat), line
    gm.evaluate("game.messages.at(-1).delete()")
    session.run("reroll")
    session.run("advance 30d")
    assert len(session.chat) == 3 and user.json("now")[0]["date"] in session.chat[-1]


def test_only_outdoor_scenes_take_the_effect_and_the_gm_can_overrule_it(user, session):
    gm = session.join("gm1", "gm")
    session.run("pin --name 'Thick fog' --text 'Grey.'")
    assert session.effects == ["", ""]
    session.press(gm, "outdoors", "checkbox")
    assert session.effects == ["fog", ""]
    gm.evaluate("canvas.scene.update({weather: 'leaves'})")
    session.settle()
    assert session.effects == ["leaves", ""]
    session.run("pin --name 'Thunderstorm' --text 'Loud.'")
    assert session.effects == ["rainStorm", ""]
    session.press(gm, "outdoors", "checkbox")
    assert session.effects == ["", ""]


def test_a_users_text_stays_text(session):
    text = "<img src=x> [[/r 1d6]] [[2d6]] @UUID[Actor.a]{b} &Reference[prone] https://a.example"
    gm = session.join("gm1", "gm")
    session.run(["pin", "--name", "<b>[[1d4]]</b>", "--text", text])
    expect(gm.locator("blockquote")).to_have_text(text)
    expect(gm.locator("h4")).to_have_text("<b>[[1d4]]</b>")
    assert text in session.chat[0]
    assert gm.evaluate("standIn.enriched(game.messages[0].content)") == []


def test_the_region_outlasts_a_new_name_and_gives_way_when_it_is_secret(session):
    gm = session.join("gm1", "gm")
    session.run("next", "region add Fells --tables mountain", "region add Lair --secret")
    expect(gm.locator("option")).to_have_text(["Home", "Fells"])
    gm.get_by_role("combobox").select_option(label="Fells")
    session.run("region set Fells --name Peaks")
    expect(gm.locator(".when")).to_contain_text("Peaks")
    session.run("region set Peaks --secret")
    expect(gm.locator(".when")).to_contain_text("Home")
    assert len(session.chat) == 3 and "Lair" not in session.all_that_players_get


def test_on_the_live_clock_players_get_a_check_only_at_its_time(user, session):
    gm = session.join("gm1", "gm")
    session.press(gm, "Follow", "checkbox")
    session.run("clock live")
    before = session.chat
    session.press(gm, "Next")
    session.set_time(3 * DAY)
    expect(gm.get_by_role("status")).to_contain_text("players cannot see yet")
    expect(gm.get_by_role("checkbox", name="Follow")).to_have_count(0)
    [ahead] = [check for check in user.json("log") if check["hidden"]]
    assert session.chat == before and ahead["text"] not in session.all_that_players_get
    user.wait(hours=6)
    session.settle()
    assert ahead["text"] in session.chat[-1]


def test_the_table_clock_follows_foundrys_time_forwards_only(session):
    gm = session.join("gm1", "gm", version=12)
    session.join("gm1", beside=gm, version=12)
    session.press(gm, "Follow", "checkbox")
    for seconds, expected in (
        (5 * HOUR, (0, "start")),
        (6 * HOUR, (0, "dawn")),
        (3 * DAY + 2 * HOUR, (2, "dusk")),
        (-DAY, (2, "dusk")),
        (3 * DAY + 12 * HOUR, (3, "midday")),
    ):
        session.set_time(seconds)
        assert session.now == expected, seconds
    session.run("undo")
    assert session.now == (2, "dusk")
    assert not any("moved on" in page.inner_text("fieldset") for page in session.pages)


def test_a_party_that_waited_is_not_hurried_through_the_days_of_another(session):
    for name in "Reds", "Blues":
        session.run(f"party add {name}")
    gm = session.join("gm1", "gm")
    session.press(gm, "Follow", "checkbox")
    session.set_time(10 * DAY + 7 * HOUR)
    session.run("party use Reds")
    session.set_time(10 * DAY + 13 * HOUR)
    assert session.now == (0, "start")
    expect(gm.get_by_role("status")).to_contain_text("far ahead")
    session.press(gm, "Follow from here")
    assert session.now == (0, "midday")


def test_a_great_jump_either_way_waits_for_the_gm(session):
    gm = session.join("gm1", "gm")
    session.press(gm, "Follow", "checkbox")
    for year, word in (1492, "far ahead"), (1000, "behind"):
        session.set_time(year * 365 * DAY)
        expect(gm.get_by_role("status")).to_contain_text(word)
        session.press(gm, "Follow from here")
        assert session.now == (0, "start")
    session.set_time((1000 * 365 + 40) * DAY + 7 * HOUR)
    session.press(gm, "Roll the days between (40)")
    assert session.now == (40, "dawn")


def test_it_keeps_a_calendars_own_day_and_pathfinders_time_of_day(session):
    gm = session.join("gm1", "gm")
    gm.evaluate("game.time.calendar.days.hoursPerDay = 12")
    session.press(gm, "Follow", "checkbox")
    session.set_time(15 * HOUR)
    assert session.now == (1, "dawn")
    gm.evaluate(f"game.pf2e = {{worldClock: {{worldCreatedOn: {{toSeconds: () => {3 * HOUR}}}}}}}")
    session.settle()
    assert session.now == (1, "midday")


def test_a_lost_connection_is_named_once_and_made_up_for(user, session):
    gm = session.join("gm1", "gm")
    session.press(gm, "Follow", "checkbox")
    session.companion.close()
    session.set_time(13 * HOUR)
    expect(gm.get_by_role("status")).to_contain_text("does not answer at http://127.0.0.1")
    expect(gm.locator("blockquote")).to_be_visible()
    assert len(gm.evaluate("standIn.warnings")) == 1
    session.start_companion()
    session.settle()
    expect(gm.get_by_role("status")).to_have_count(0)
    assert session.now == (0, "midday") and told(user, session.chat)


def test_a_withdrawn_link_is_named_and_a_new_one_posts_nothing_twice(user, session):
    gm = session.join("gm1", "gm")
    session.run("serve renew gm", "next")
    expect(gm.get_by_role("status")).to_contain_text("may have been renewed")
    session.connect(gm, "http://127.0.0.1:8712/owner/abc/")
    expect(gm.locator("fieldset")).to_contain_text("neither the GM's link")
    typed = user.json("serve links")["gm"].removeprefix("http://")
    session.connect(gm, f" <{typed}calendar?month=June#top> ")
    assert told(user, session.chat)
    session.press(gm, "Forget")
    assert typed not in gm.evaluate("JSON.stringify(localStorage)")


def test_a_link_keeps_to_its_world_and_a_world_to_one_campaign(user, session):
    first = session.join("gm1", "gm")
    expect(session.join("gm1", beside=first, world="other").get_by_role("textbox")).to_be_visible()
    user.run("init Dale --clock table --seed dale")
    session.connect(session.join("gm2"), user.json("serve links")["gm"])
    session.settle()
    expect(first.get_by_role("status")).to_contain_text("another campaign")
    assert len(session.chat) == 2


def test_chromes_rules_for_a_public_site_are_named(session):
    public = f"--ip-address-space-overrides=127.0.0.1:{session.server.server_port}=public"
    flags = ["--disable-background-networking", "--no-proxy-server", public]
    flags.append("--host-resolver-rules=MAP vtt.test 127.0.0.1")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    chromium = session.browser.browser_type.launch(executable_path=program, args=flags)
    session.browser = session.stack.enter_context(chromium)
    if int(chromium.version.partition(".")[0]) < 142:
        pytest.skip("this Chromium is older than the rules")
    plain = session.join("gm1", "gm", host="vtt.test")
    expect(plain.get_by_role("status")).to_contain_text("on the internet without HTTPS")
    secure = session.join("gm1", "gm", host="vtt.localhost")  # a secure context, as HTTPS is
    expect(secure.get_by_role("status")).to_contain_text("allow that in the site settings")
    secure.context.grant_permissions(["local-network-access"])
    session.press(secure, "Connect")
    assert len(session.chat) == 1
