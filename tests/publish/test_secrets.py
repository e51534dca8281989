"""What players have not seen changes no byte."""

import pytest

from tests.publish.conftest import set_tag


def test_the_gms_plans_change_no_byte_on_the_live_clock(user, shelf_of, option):
    shelf = shelf_of(user, option)
    user.run("init Vale --seed vale")
    user.wait(days=3, hours=12)
    shelf.publish()
    before = shelf.files(), shelf.stamps()
    user.wait(minutes=5)
    for line in (
        "region add Underdark --secret",
        "pin 9 --weird --date tomorrow",
        "override set --modifier +2 --note Dragon",
        "party add Reds",
        "advance 40d",
    ):
        user.run(line)
        for more in ("", "--afresh"):
            shelf.publish(more)
            assert (shelf.files(), shelf.stamps()) == before, line


@pytest.mark.parametrize("clock", ["live", "table"])
def test_days_played_ahead_come_out_like_any_others(new_user, shelf_of, option, clock):
    plain, ahead = users = new_user(), new_user()
    for user in users:
        user.run(f"init Vale --seed vale --clock {clock}")
        set_tag(user, "alike")
    for line in ("region add Underdark --secret", "party add Blues", "party add Reds"):
        ahead.run(line)
    ahead.run("advance 20d")
    ahead.run("party use Blues")
    shelves = [shelf_of(user, option) for user in users]
    for _ in range(3):
        for shelf in shelves:
            shelf.user.wait(days=2, hours=5)
            if clock == "table":
                shelf.user.run("advance 2d")
            shelf.publish()
        assert shelves[0].files() == shelves[1].files()
    assert plain.json("now --players")[0]["day"] >= 6


def test_a_region_made_secret_leaves_no_trace(either):
    either.publish()
    assert "fells" in either.text().lower()
    either.user.run("region set Fells --secret")
    either.publish()
    assert "fells" not in either.text().lower()


def test_no_key_seed_path_or_credit_is_published(user, shelf_of, option):
    user.run("init Vale --seed hidden-seed")
    links = user.json("serve links")
    keys = [links[role].split("/")[4] for role in ("gm", "players", "race")]
    shelf = shelf_of(user, option)
    shelf.publish()
    for word in (*keys, "hidden-seed", str(user.folder), "Open-Meteo"):
        assert word not in shelf.text()
