"""Who the owner's link lets in, and what a request can name."""

import asyncio
import re

import httpx
import pytest

from companion.web.site import OWNER_ROUTES, WORLD_ROUTES, site
from tests.platforms import is_private
from tests.web.conftest import Visitor
from tests.web.owner.conftest import MOONREACH, Owner


def ask(application, path, client="127.0.0.1", method="GET", **options):
    async def one():
        transport = httpx.ASGITransport(application, client=(client, 50000))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as visitor:
            return await visitor.request(method, path, **options)

    return asyncio.run(one())


def test_no_other_links_key_opens_any_route(owner, user):
    keys = [link.split("/")[2] for link in Visitor(user).links.values()]
    every = [*OWNER_ROUTES, *WORLD_ROUTES]
    assert len(every) > 40
    for route in every:
        for key in (*keys, "é"):
            path = re.sub(r"\{\w+\}", "x", f"/owner/{key}{route.path}")
            reply = owner.client.request(route.method, path)
            assert reply.status_code == 404, path
            assert "opens nothing here" in reply.text


@pytest.mark.parametrize(
    "stranger",
    [
        {"client": "192.168.1.9"},
        {"headers": {"Host": "192.168.1.2:8712"}},
        {"headers": {"Host": "weather.example"}},
        {"headers": {"Forwarded": "for=192.168.1.9"}},
        {"headers": {"X-Forwarded-For": "192.168.1.9"}},
        {"headers": {"X-Forwarded-Proto": "https"}},
    ],
)
def test_only_this_machine_is_let_in_until_the_owner_says(owner, user, stranger):
    user.run("config set serve_lan true")
    user.run("config set public_url https://weather.example")
    application = site(user.app())
    assert ask(application, owner.path, **stranger).status_code == 403
    owner.does("settings/owner_remote", value="true")
    assert ask(application, owner.path, **stranger).status_code == 200
    assert ask(application, "/owner/wrong/", **stranger).status_code == 404


def test_another_sites_page_cannot_give_an_order(owner):
    for route in ("backups", "upload/calendar"):
        headers = {"Sec-Fetch-Site": "cross-site"}
        assert owner.client.post(f"{owner.path}api/{route}", headers=headers).status_code == 403


def test_the_key_is_private_and_in_nothing_that_is_handed_out(owner, user):
    key, visitor = owner.path.split("/")[2], Visitor(user)
    assert is_private(user.folder / "owner.key")
    assert "/owner" not in str(visitor.document)
    given = [owner.get("download/backup"), owner.get("download/export")]
    given += [visitor.get("gm", path) for path in visitor.routes("gm", "get")]
    assert not any(key.encode() in reply.content for reply in given)


def test_a_renewed_link_stays_dead_after_a_restore(owner, user):
    backup = owner.get("download/backup").content
    assert "/owner/" in owner.does("links/owner")["go"]
    assert owner.get().status_code == 404
    renewed = Owner(user)
    assert renewed.upload("restore", backup).status_code == 200
    assert (owner.get().status_code, renewed.get().status_code) == (404, 200)


def test_an_upload_is_not_read_without_the_key_or_past_its_limit(owner):
    async def never():
        pytest.fail("the body was read")
        yield b""

    def status(path, length):
        headers = {"Content-Length": str(length)}
        return ask(owner.site, path, method="POST", content=never(), headers=headers).status_code

    assert status("/owner/wrong/api/upload/restore", 100_000) == 404
    assert status(f"{owner.path}api/upload/tables", 2_000_001) == 413
    assert status(f"{owner.path}api/upload/calendar", 20_000_001) == 413
    assert status(f"{owner.path}api/upload/restore", 1_000_000_001) == 413
    assert status(f"{owner.path}api/campaigns", 20_000) == 413


def test_no_field_is_taken_for_a_path(owner, user, tmp_path):
    tables, calendar = tmp_path / "private.toml", tmp_path / "private.json"
    tables.write_text(f"rows = {[f'Secret {n}' for n in range(8)]}", "utf-8")
    calendar.write_bytes(MOONREACH)
    user.run(f"backup {tmp_path / 'private.db'}")
    replies = [
        owner.post("campaigns", name="A", tables=str(tables)),
        owner.post("campaigns", name="B", calendar=str(calendar)),
        owner.post("seasons", tables=str(tables)),
        owner.post("regions", name="C", tables=str(tables)),
        owner.post("tables", name="D", source=str(tables)),
        owner.post("tables/use", name=str(tables), region="Home"),
        owner.post("calendars/use", name=str(calendar)),
        owner.post("files/tables/remove", name=str(tables)),
        owner.post("backups/restore", name=str(tmp_path / "private.db")),
        owner.get("editor", name=str(tables)),
        owner.get("download/tables.toml", name=str(tables)),
        owner.get("download/calendar", name=str(tables)),
        owner.get("download/backup", name="../companion.db"),
    ]
    assert [reply.status_code for reply in replies] == [400] * len(replies)
    assert owner.upload("calendar", MOONREACH, file="../../Up.JSON").status_code == 200
    assert [path.name for path in (user.folder / "calendars").iterdir()] == ["up.toml"]
    assert list(user.folder.glob(".draft*")) == []


def test_a_bad_upload_is_named_as_the_gm_knows_it(owner):
    error = owner.upload("calendar", b"{", file="World.json").json()["error"]
    assert error.startswith("world.json is not valid JSON")
