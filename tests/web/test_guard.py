"""Names such as elsewhere.example are only header values here: every request stays in process."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

MARKUP = "<img src=x onerror=alert(1)>\"'"


def statuses(visitor, hosts):
    return {visitor.get("race", headers={"Host": host}).status_code for host in hosts}


def test_only_this_machines_own_names_are_answered(user, table, visit):
    strangers = ["elsewhere.example", "127.0.0.1.elsewhere.example", "localhost.example:8712", ""]
    assert statuses(table, ["localhost:8712", "LOCALHOST", "127.0.0.1", "[::1]:8712"]) == {200}
    assert statuses(table, [*strangers, "192.168.1.7:8712"]) == {421}
    user.run("config set serve_lan true")
    on_lan = visit(user)
    assert statuses(on_lan, ["192.168.1.7:8712"]) == {200}
    assert statuses(on_lan, strangers) == {421}


def test_other_sites_can_neither_write_nor_read(user, table):
    for headers in (
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ):
        for method, route in ("POST", "next"), ("GET", "now"), ("OPTIONS", "next"):
            reply = table.client.request(method, f"{table.links['gm']}api/{route}", headers=headers)
            assert reply.status_code == 403
            assert "access-control-allow-origin" not in reply.headers
    assert len(user.json("log")) == 1


def test_a_link_can_be_followed_from_chat_but_a_form_there_cannot_post(table):
    arriving = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert table.get("players", headers=arriving).status_code == 200
    address = table.links["gm"] + "api/next"
    assert table.client.post(address, headers=arriving).status_code == 403
    own_page = {"Origin": "http://127.0.0.1:8712"}
    assert table.client.post(address, headers=own_page).status_code == 200


def test_every_reply_keeps_its_link_and_its_page_to_itself(table):
    replies = [table.client.get(path) for path in ("/", "/nowhere", "/static/table.js")]
    for reply in [*replies, table.get("gm"), table.get("gm", headers={"Host": "x"})]:
        assert reply.headers["referrer-policy"] == "no-referrer"
        assert reply.headers["cache-control"] == "no-store"
        assert reply.headers["content-security-policy"].startswith("default-src 'none'")
        assert "unsafe" not in reply.headers["content-security-policy"]


def test_odd_and_oversized_requests_get_a_sentence_and_change_nothing(user, table):
    as_json = {"Content-Type": "application/json"}
    for status, request in [
        (413, {"json": {"roll": "1" * 20_000}}),
        (413, {"params": {"x": "1" * 20_000}}),
        (411, {"content": iter([b"{}"]), "headers": as_json}),
        (415, {"data": {"roll": "6"}}),
        (422, {"content": "{", "headers": as_json}),
        (422, {"content": '{"roll": "\\ud800"}', "headers": as_json}),
        (422, {"json": {"rol": "6"}}),
        (422, {"json": [1]}),
        (422, {"content": "[" * 16_000, "headers": as_json}),
        (400, {"json": {"roll": "13"}}),
    ]:
        reply = table.client.post(table.links["gm"] + "api/next", **request)
        assert (reply.status_code, list(reply.json())) == (status, ["error", "html"]), reply.text
    assert len(user.json("log")) == 1


@pytest.mark.parametrize(
    ("route", "body", "said"),
    [
        ("parties", {}, "`name` is missing; give it a value."),
        ("next", {"rol": "6"}, "There is no field `rol`; correct or remove it."),
        ("next", {"roll": 6}, "`roll` takes text"),
        ("next", {"roll": "6" * 201}, "`roll` is too long; keep it to 200 characters."),
        ("overrides", {"modifier": 1.5}, "`modifier` takes a whole number"),
        ("overrides", {"modifier": "hot"}, "`modifier` takes a whole number, such as 3."),
        ("overrides", {"weird": "maybe"}, "`weird` takes true or false"),
        ("overrides", {"from": "tomorrow"}, "`from` takes a real date, written as 2027-06-29."),
        ("regions", {"name": "A", "latitude": "nan"}, "`latitude` takes a number"),
        ("advance", {"period": "noon"}, "'dawn', 'midday', 'dusk' or 'same'"),
        ("players-skill", {"skill": "god"}, "'untrained', 'trained', 'expert' or 'master'"),
        ("foundry/move", {"expected": "1", "step": "-1"}, "give 0 or more"),
        ("foundry/move", {"expected": "1", "step": 10**30}, "`step` is too large"),
    ],
)
def test_a_wrong_field_is_named_with_what_it_takes(table, route, body, said):
    reply = table.post("gm", route, **body)
    assert reply.status_code == 422 and said in reply.json()["error"]


def test_numbers_and_flags_may_come_as_a_form_sends_them(table):
    made = table.post("gm", "overrides", modifier="+02", weird="On", **{"for": "3d"}).json()
    assert (made["modifier"], made["weird"]) == (2, True)


def test_ranges_are_bounded(user, table):
    user.run("advance 800d --downtime")
    assert len(table.json("players", "log")) == 7
    assert len(table.json("players", "log?days=366")) == 366
    assert len(table.json("gm", "log?from=2021-07-01&to=2021-07-10")) == 10
    assert len(table.json("gm", "log?from=2022-07-01&to=1 January")) == 185
    assert len(table.post("gm", "advance", how_far="400d", downtime=True).json()) == 366
    for role, route in [
        ("players", "log?days=367"),
        ("players", "log?from=2021-07-01"),
        ("gm", "log?from=2021-07-01&to=2023-01-01"),
        ("gm", "sky?from=0001-01-01"),
        ("gm", "forecast?days=32"),
        ("gm", "prep?days=0"),
        ("race", "odds?rounds=101"),
    ]:
        assert table.get(role, f"api/{route}").status_code in (400, 422), route


def test_names_and_table_texts_stay_text(user, visit):
    words = MARKUP.replace('"', '\\"')
    entries = (
        f'[{season}.{row}{twin}]\nname = "{row}{twin}{words}"\ntext = "{words}"\n'
        f'effects = ["{words}"]\nwind = "{words}"'
        for season in ("spring", "summer", "autumn", "winter")
        for row in range(3, 11)
        for twin in ("", ".weird")
    )
    (user.folder / "marked.toml").write_text("\n".join(entries), "utf-8")
    tables = str(user.folder / "marked.toml")
    user.run(["init", MARKUP, "--clock", "table", "--tables", tables, "--region", MARKUP])
    user.run(["region", "add", MARKUP + "2"])
    user.run(["override", "set", "--weird", "--note", MARKUP])
    user.run("pin 4 --date tomorrow")
    visitor = visit(user)
    pages = [visitor.get("gm", path) for path in ("", "calendar", "prep")]
    pages += [visitor.get("players"), visitor.get("players", params={"region": MARKUP + "3"})]
    for page in pages:
        assert "&lt;img src=x onerror=alert(1)&gt;&#34;&#39;" in page.text
        assert "<img src=x" not in page.text


def test_pages_load_nothing_from_other_hosts(live):
    pages = [live.client.get("/docs"), live.get("gm"), live.get("players"), live.get("race")]
    for page in pages:
        for address in re.findall(r'(?:src|<link [^>]*href)="([^"]*)"', page.text):
            assert address.startswith("/static/")
            assert live.client.get(address).status_code == 200


TYPED = st.one_of(
    st.text(max_size=12),
    st.integers().map(str),
    st.sampled_from(["0001-01-01", "9999-12-31", "1 May 99999", "-1", "today", "3", "true", ""]),
)


@pytest.mark.parametrize("role", ["gm", "players", "race"])
def test_any_query_gives_a_result_or_a_refusal(live, role):
    asked = [
        (route, each["name"])
        for route in live.routes(role, "get")
        for each in live.document["paths"][f"/{role}/{{key}}/{route}"]["get"]["parameters"]
        if each["in"] == "query"
    ]

    @given(st.sampled_from(asked), TYPED)
    def ask(which, value):
        route, name = which
        assert live.get(role, route, params={name: value}).status_code in (200, 400, 422)

    ask()
