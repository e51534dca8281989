"""Players get the same from a campaign with a secret region as from one without it."""

import pytest

ADD = "region add 'Lair of the Lich' --tables arctic --secret"
COMMANDS = [
    "briefing --players",
    "now --players",
    "now --players --date yesterday --period dusk",
    "log --players",
    "forecast --players",
    "calendar --players",
    "now --players --region 'Lair of the Lich'",
    "log --players --region Lair",
    "forecast --players --region nowhere",
    "calendar --players --region 'Lair of the Lich'",
]


@pytest.fixture
def twins(new_user):
    plain, secretive = new_user(), new_user()
    for user in plain, secretive:
        user.run("init Vale --clock table --seed vale --row 6")
        user.run("region add Fells --tables mountain")
    secretive.run(ADD)
    secretive.run("party go 'Lair of the Lich'")
    for user in plain, secretive:
        user.run("advance 3d")
    return plain, secretive


def test_commands_for_players_and_their_errors(twins):
    for line in COMMANDS:
        plain, secretive = (user.attempt(line) for user in twins)
        assert secretive.output == plain.output, line
        assert "No such option" not in plain.output, line


def test_every_page_and_reply(twins, visit):
    plain, secretive = map(visit, twins)

    def seen(visitor, address):
        return visitor.get("players", address).text.replace(visitor.links["players"], "")

    for route in plain.routes("players", "get"):
        for query in "", "?region=Fells", "?region=Lair of the Lich", "?region=nowhere":
            assert seen(secretive, route + query) == seen(plain, route + query), route + query


def test_the_gm_sees_it_and_can_reveal_it(twins, visit):
    _, user = twins
    assert user.json("now")[0]["region"] == "Lair of the Lich"
    assert "Lair of the Lich (secret)" in user.run("region list")
    assert "Players see nothing of Lair of the Lich" in visit(user).get("gm").text
    user.run("region set 'Lair of the Lich' --public")
    assert "Lair of the Lich" in user.run("now --players")


def test_the_gm_sets_the_best_forecast_that_players_get(user, table):
    assert table.json("players", "forecast?skill=master")[0]["range_c"]
    user.run("config set players_skill Untrained")
    assert {guess["skill"] for guess in table.json("players", "forecast")} == {"untrained"}
    assert "Master" not in table.get("players").text
    assert (
        table.get("players", "?skill=master").text == table.get("players", "?skill=untrained").text
    )
    assert "no skill above untrained" in table.get("players", "api/forecast?skill=trained").text
    assert len(user.json("forecast --skill master")) == 7  # the GM may still give one


def test_a_masters_forecast_has_figures_and_no_guesswork(user, table):
    text = user.run("forecast --skill master")
    assert "a guess" not in text
    assert " ".join(text.split()).count("Chance of a wetting") == 7
