import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import unquote

import msgspec

from companion.messages import Message
from companion.web.site import ROUTES
from tests.fake_meteo import FakeMeteo

SAME_AS_COMMAND = {
    ("gm", "now"): "now",
    ("gm", "log?days=2&region=fells"): "log --days 2 --region fells",
    ("gm", "explain?period=dawn"): "explain --period dawn",
    ("gm", "sky"): "sky",
    ("gm", "sky?from=2021-06-20"): "sky --from 2021-06-20",
    ("gm", "forecast?days=3"): "forecast --days 3",
    ("gm", "prep"): "prep",
    ("gm", "calendar"): "calendar",
    ("gm", "clock"): "clock",
    ("gm", "pins"): "pin --list",
    ("gm", "overrides"): "override list",
    ("gm", "phase?round=2"): "phase --round 2",
    ("players", "briefing"): "briefing --players",
    ("players", "now"): "now --players",
    ("players", "log"): "log --players",
    ("players", "forecast?skill=expert"): "forecast --skill expert",
    ("players", "calendar"): "calendar --players",
    ("race", "status"): "race status",
    ("race", "list"): "race list",
    ("race", "odds?crash_rate=0.2"): "race odds --crash-rate 0.2",
}
# In an order that the rules allow.
ORDERS = [
    ("gm", "overrides", {"modifier": 2, "weird": True, "until": "2021-07-04", "note": "Dragon"}),
    ("gm", "overrides/clear", {"from": "2021-07-04"}),
    ("gm", "pins", {"weather": "9", "date": "2021-07-20", "period": "all-day"}),
    ("gm", "pins", {"weather": "4", "date": "2021-07-21", "region": "Fells"}),
    ("gm", "pins/clear", {"date": "2021-07-21"}),
    ("gm", "reroll", {}),
    ("gm", "next", {"roll": "1"}),
    ("gm", "advance", {"how_far": "1d", "period": "dusk"}),
    ("gm", "undo", {}),
    ("gm", "held", {}),
    ("gm", "pause", {}),
    ("gm", "resume", {}),
    ("gm", "live", {"pace": "2"}),
    ("gm", "regions", {"name": "Lair", "secret": True, "follows": "Fells", "lag": 2}),
    ("gm", "regions/set", {"name": "Lair", "secret": False}),
    ("gm", "players-skill", {"skill": "expert"}),
    ("gm", "parties", {"name": "Reds"}),
    ("gm", "parties", {"name": "Blues", "region": "Lair"}),
    ("gm", "parties/use", {"name": "Reds"}),
    ("gm", "parties/go", {"region": "Fells"}),
    ("gm", "parties/rename", {"name": "Blues", "new_name": "Greens"}),
    ("gm", "parties/remove", {"name": "Greens"}),
    ("gm", "table", {"reveal": True}),
    ("race", "finish", {}),
    ("race", "new", {"qualifying": True, "advanced": True, "start": 6}),
    ("race", "start", {"forecast": 8}),
    ("race", "round", {}),
    ("race", "crash", {"token": "storm", "weather_damage": 2}),
    ("race", "round", {"skip": True}),
    ("race", "undo", {}),
    ("race", "token", {"token": "storm"}),
    ("race", "plan", {"rounds": 12, "crash_rate": 0.2}),
    ("race", "resume", {"number": 2}),
]


def test_replies_are_what_the_commands_print(user, live):
    user.run("pin 9 --date 2021-07-20")
    user.run("override set --modifier 1")
    for (role, route), line in SAME_AS_COMMAND.items():
        assert live.json(role, route) == user.json(line), route
    assert live.json("race", "log") == user.json("race log")["moves"]  # and so no seed
    briefing = live.json("gm", "briefing")
    assert briefing.pop("position")
    assert briefing == user.json("briefing")


def test_every_reply_has_exactly_its_documented_shape(user, live):
    user.run("config set race_card true")
    shapes = {
        (f"/{role}/{{key}}{route.path}", route.method.lower()): route.reply
        for role, its_routes in ROUTES.items()
        for route in its_routes
        if route.reply
    }
    replies = [
        ((f"/{role}/{{key}}/api/{route}", "post"), live.post(role, route, **body))
        for role, route, body in ORDERS
    ]
    moved = live.post("gm", "foundry/move", expected=live.json("gm", "briefing")["position"])
    replies.append((("/gm/{key}/api/foundry/move", "post"), moved))
    for path, method in shapes:
        if method == "get":
            _, role, _, route = path.split("/", 3)
            replies.append(((path, method), live.get(role, route)))
    assert {route for route, _ in replies} == set(shapes)
    for route, reply in replies:
        assert reply.status_code == 200, (route, reply.text)
        typed = msgspec.json.decode(
            reply.content, type=shapes[route], dec_hook=lambda kind, text: Message(text)
        )
        assert msgspec.json.decode(msgspec.json.encode(typed, enc_hook=str)) == reply.json(), route


def test_the_openapi_document_is_whole(table):
    named = table.document["components"]["schemas"]
    used = re.findall(r'"\$ref":"([^"]*)"', table.client.get("/openapi.json").text)
    assert {ref.removeprefix("#/components/schemas/") for ref in used} == set(named)
    page = table.client.get("/docs").text
    assert all(f'id="{name}"' in page for name in named)
    assert "api/advance" in page
    assert "api/advance" not in table.get("players", "api/").text


def test_every_page_opens_on_a_campaign_that_has_just_begun(table):
    for role in table.links:
        for route in set(table.routes(role, "get")) - {"api/sky"}:
            assert table.get(role, route).status_code == 200, route
    assert "no real place" in table.get("gm", "api/sky").json()["error"]


def test_orders_that_quote_one_position_are_carried_out_once(user, table):
    def four_at_once(role, route, reading):
        position = table.json(role, reading)["position"]
        with ThreadPoolExecutor(4) as phones:
            replies = phones.map(lambda _: table.post(role, route, expected=position), range(4))
            assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]

    for route, checks in ("next", 2), ("next", 3), ("reroll", 3), ("undo", 3), ("undo", 2):
        four_at_once("gm", route, "briefing")
        assert len(user.json("log")) == checks
    four_at_once("race", "round", "status")
    assert user.json("race status")["round"] == 2


def test_a_refusal_is_the_commands_own_sentence(user, table):
    reply, refusal = table.post("gm", "parties/go", region="Moon"), user.refused("party go Moon")
    assert (reply.status_code, f"Error: {reply.json()['error']}") == (400, refusal)
    page = table.get("gm", "?region=Moon")
    assert page.status_code == 400
    assert "Vale has no region &#39;Moon&#39;; choose Home." in page.text


def test_the_races_refusals_name_no_command(user, visit):
    visitor = visit(user)
    assert visitor.post("race", "round").json()["error"].endswith("set one up with New race.")
    user.run("race new --qualifying")
    for route, body in ("round", {}), ("undo", {}), ("resume", {"number": 9}):
        reply = visitor.post("race", route, **body)
        assert (reply.status_code, "`" in reply.text) == (400, False)


def test_a_warning_comes_with_the_result(table):
    reply = table.post("gm", "next", roll="1,5")
    assert reply.json()[0]["rolls"] == [1]
    assert "second die (5) was not needed" in unquote(reply.headers["companion-note"])


def test_the_screen_marks_the_table_and_credits_the_real_sky(user, live):
    [pin] = user.json("pin 4 --weird")
    user.run("config set units imperial")
    page = live.get("gm").text
    assert re.findall(r'id="(cell-[\d-]+)"[^>]*aria-current', page) == ["cell-4-1"]
    assert f"<h2>{pin['weather']}</h2>" in page
    assert "°F" in page
    assert "Weather data by Open-Meteo.com" in page


def test_following_the_game_fetches_nothing_more(user, live):
    live.get("gm")
    asked = len(user.network.requests)
    for role in ("gm", "players") * 3:
        user.wait(seconds=3)
        assert live.get(role).status_code == 200
    assert len(user.network.requests) == asked


def test_the_screen_works_through_an_outage(user, visit):
    user.network = FakeMeteo(user)
    user.network.fault = "500"
    user.run("init March --lat 49.25 --lon -123.12 --timezone America/Vancouver")
    user.wait(hours=14)
    visitor = visit(user)
    assert "no reading for this date" in visitor.get("gm").text
    assert visitor.get("players").status_code == 200


def test_a_region_can_be_made_secret_while_checks_wait_for_real_weather(user):
    user.network = FakeMeteo(user)
    user.run("init March --lat 49.25 --lon -123.12 --timezone America/Vancouver")
    user.run("region add Crypt")
    user.network.fault = "500"
    user.wait(days=7)
    assert "waiting for the real sky" in user.refused("region set Crypt --tables arctic")
    assert user.json("region set Crypt --secret")["secret"]
