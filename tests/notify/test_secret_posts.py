import pytest

from tests.sqlite import sql


def test_a_secret_region_is_in_no_post_until_it_is_revealed(table, receiver, tick):
    table.run(f"notify add {receiver.url}")
    table.run("region add Lair --secret")
    table.run("party go Lair")
    table.run("next")
    tick(minutes=10)
    table.run("reroll --region Lair")
    tick(minutes=10)
    posts = receiver.take()
    assert posts and "Lair" not in "".join(posts) and "Correction" not in "".join(posts)
    table.run("region set Lair --public")
    table.run("next")
    tick(minutes=10)
    assert "Lair" in "".join(receiver.take())


def test_a_campaign_on_hold_sends_no_test_post(table, receiver):
    table.run(f"notify add {receiver.url}")
    sql(table.home.database, "UPDATE campaigns SET on_hold = 1")
    assert "on hold" in table.refused("notify test")
    assert receiver.take() == []


@pytest.mark.parametrize("audience", ["--players", "--gm"])
def test_a_test_post_has_nothing_of_a_region_that_became_secret(table, receiver, audience):
    table.run("region add Lair")
    table.run(f"notify add {receiver.url} --region Lair {audience}")
    table.run("region set Lair --secret")
    table.run("notify test")
    [post] = receiver.take()
    assert "Test post" in post and "Lair" not in post
    assert ("gets no posts" in table.run("notify list")) == (audience == "--players")
