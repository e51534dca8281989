import logging
import shutil
import socket
import subprocess
import sys
from os import environ

import httpx
import pytest

from companion.errors import CompanionError
from companion.web import links, running
from companion.web.lan import likeliest
from companion.web.server import serving
from tests.platforms import INTERRUPTIBLE, press_ctrl_c
from tests.waiting import eventually

ROLES = "gm", "players", "race"


def test_links_stay_the_same_until_renewed(user, table):
    before = user.json("serve links")
    assert user.json("serve links") == before
    after = user.json("serve renew players")
    assert [role for role in ROLES if after[role] != before[role]] == ["players"]
    assert table.get("players").status_code == 404
    assert table.get("gm").status_code == 200


def test_renewing_all_closes_every_old_link_and_opens_the_new(table):
    old = table.links
    table.take_links("serve renew ALL")
    assert {table.client.get(link).status_code for link in old.values()} == {404}
    assert {table.get(role).status_code for role in ROLES} == {200}


def test_no_key_opens_another_roles_routes(user, table):
    keys = {role: link.split("/")[2] for role, link in table.links.items()}
    before = user.json("log"), user.json("race status")
    for role in ROLES:
        wrong = [key for other, key in keys.items() if other != role] + [keys[role][:-1], "é"]
        for method in ("get", "post"):
            for route in table.routes(role, method):
                for key in wrong:
                    reply = table.client.request(method, f"/{role}/{key}/{route}")
                    assert reply.status_code == 404, (role, method, route)
    assert (user.json("log"), user.json("race status")) == before


def test_no_page_holds_any_key(table):
    keys = [link.split("/")[2] for link in table.links.values()]
    for role in ROLES:
        for route in table.routes(role, "get"):
            text = table.get(role, route).text
            assert not any(key in text for key in keys)


def test_a_link_stays_with_its_campaign_through_a_switch_and_a_rename(user, table):
    user.run("campaign rename Dale")
    user.run("init Other --clock table")
    assert table.json("players", "briefing")["campaign"] == "Dale"
    table.post("gm", "next")
    assert [len(user.json(f"--campaign {name} log")) for name in ("Dale", "Other")] == [2, 1]
    assert user.json("serve links")["campaign"] == "Other"


def test_a_deleted_campaigns_links_open_nothing(user, table):
    user.run("campaign delete Vale --yes")
    user.run("init Vale --clock table")
    assert [table.get(role).status_code for role in ROLES] == [404, 404, 200]


def test_the_race_board_needs_no_campaign(user, visit):
    visitor = visit(user)
    assert list(visitor.links) == ["race"]
    assert "Set up a race" in visitor.get("race").text
    assert visitor.post("race", "new").json()["round"] == 1
    assert "no campaign yet" in user.refused("serve renew gm")


def test_lan_prints_codes_for_the_players_and_the_race_only(user, table, monkeypatch):
    monkeypatch.setattr(running, "lan_address", lambda: "192.168.100.200")
    drawn, draw = [], links._code
    monkeypatch.setattr(links, "_code", lambda link: drawn.append(link) or draw(link))
    printed = user.run("serve links --lan --port 65000")
    assert drawn == [f"http://192.168.100.200:65000{table.links[role]}" for role in ROLES[1:]]
    assert "▄" in printed
    assert max(map(len, printed.splitlines())) <= 80


def test_the_home_network_is_preferred_to_containers_and_virtual_machines():
    assert likeliest(["192.168.56.1", "192.168.137.1", "10.0.0.23"]) == "10.0.0.23"
    assert likeliest(["172.17.0.1", "192.168.4.1"]) == "192.168.4.1"
    assert likeliest(["127.0.0.1", "172.17.0.1", "10.8.0.2", "192.168.1.7"]) == "192.168.1.7"
    with pytest.raises(CompanionError, match="no network"):
        likeliest(["127.0.0.1", "169.254.3.3"])


def test_serving_listens_on_loopback_logs_no_link_and_frees_its_port(
    user, table, port, caplog, capfd, monkeypatch
):
    bound, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda at: bound.append(at) or create(at))
    caplog.set_level(logging.DEBUG, "uvicorn")
    link = user.json("serve links")["gm"]
    for _ in range(2):
        with serving(user.app()):
            assert httpx.get(link, trust_env=False).status_code == 200
    assert set(bound) == {("127.0.0.1", port)}
    assert table.links["gm"] not in caplog.text + "".join(capfd.readouterr())


def test_a_taken_port_is_one_sentence(user, port):
    with socket.create_server(("127.0.0.1", port)):
        assert f"Port {port} is taken" in user.refused("serve")


def test_serve_prints_a_working_link_backs_up_and_leaves_quietly(user, port):
    user.run("race new")
    backups = user.folder / "backups"
    shutil.rmtree(backups)
    with subprocess.Popen(
        [sys.executable, "-m", "companion", "serve"],
        env=environ | {"COMPANION_HOME": str(user.folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **INTERRUPTIBLE,
    ) as server:
        try:
            link = next(line.split()[1] for line in server.stdout if line.startswith("Race"))
            assert httpx.get(link, trust_env=False).status_code == 200
            assert eventually(lambda: list(backups.glob("daily-*.db")))
        finally:
            press_ctrl_c(server)
        assert server.wait(60) == 0
        assert server.stderr.read() == "Serving until you press Ctrl+C.\n"


def test_printing_links_loads_no_web_server():
    code = "import sys, companion.cli.serve; print({'starlette', 'uvicorn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
