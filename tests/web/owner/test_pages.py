"""Each page's orders, checked by what the commands then say."""

import re

import pytest

from companion.bot.directory import Directory, DiscordServer, write_directory
from tests.bot.loopback import CHANNEL, SERVER, TOKEN
from tests.fake_meteo import FakeMeteo
from tests.platforms import WINDOWS
from tests.web.owner.conftest import MOONREACH, Owner

PAGES = (
    *("", "new", "campaign", "regions", "tables", "calendars"),
    *("posts", "links", "publish", "backups", "running"),
)
TYPED = re.compile(r"companion [a-z]|\s--[a-z]")


def test_no_page_names_a_command_and_names_stay_text(user, receiver):
    user.network = FakeMeteo(user)
    user.run("init '<i>Vale</i> & co' --place Sydney")
    user.run("region add '<i>Fells</i>' --tables mountain --secret --follows Home")
    user.run("party add '<i>Owls</i>'")
    user.run(f"notify add {receiver.url} --briefing 7:00")
    user.run("config set public_url https://weather.example")
    user.run("backup")
    folder = "Fells" if WINDOWS else "<i>Fells"  # Windows allows no < in a name
    user.run(["publish", str(user.folder / folder), "--keep"])
    user.write("tables/empty.toml", "")
    owner = Owner(user)
    texts = [owner.get(path).raise_for_status().text for path in PAGES]
    for text in (*texts, owner.does("health")["html"]):
        assert "<i>Vale" not in text
        assert "<i>Fells" not in text
        assert not TYPED.search(text)
    assert texts[PAGES.index("links")].count("<svg") == 3


def test_the_race_link_needs_no_campaign(newcomer, user):
    assert 'href="links"' in newcomer.get().text
    newcomer.does("settings/public_url", value="https://weather.example")
    page = newcomer.get("links").raise_for_status().text
    assert user.json("serve links")["race"] in page and page.count("<svg") == 1


def test_the_editor_offers_the_partys_region_first(owner, user):
    for line in "region add Peaks --tables mountain", "region add Sands", "party go Peaks":
        user.run(line)
    page = owner.get("editor", name="temperate").text
    assert re.search(r'<select name="region">\s*<option value="(\w+)"', page)[1] == "Peaks"


def test_with_no_campaign_every_page_leads_somewhere(newcomer):
    for path in PAGES:
        assert newcomer.client.get(newcomer.path + path, follow_redirects=True).status_code == 200


def test_the_set_up_passes_on_every_choice(newcomer, user):
    newcomer.does(
        "campaigns",
        **{"name": "Vale", "pace": "2", "tables": "arctic", "calendar": "tidewheel"},
        **{"date": "9 Thawmere 412", "system": "pf2e", "units": "both", "timezone": "Asia/Tokyo"},
    )
    clock, settings = user.json("clock"), user.json("config list")
    assert (clock["pace"], clock["zone"]) == ("2", "Asia/Tokyo")
    assert clock["date"].startswith("9 Thawmere 412")
    assert (settings["system"], settings["units"]) == ("pf2e", "both")
    assert user.json("region list")[0]["tables"] == "arctic"


@pytest.mark.parametrize(
    "wrong",
    [{"town": "Vancouver"}, {"town": "Nowhere"}, {"system": "x"}, {"pace": "0"}, {"latitude": 1}],
)
def test_a_refused_set_up_makes_nothing(newcomer, user, wrong):
    user.network = FakeMeteo(user)
    assert not TYPED.search(newcomer.refused("campaigns", name="Vale", **wrong))
    assert user.json("campaign list") == []


def test_an_order_is_for_its_pages_campaign_whichever_is_current(owner, user):
    assert "api/campaigns/rename?campaign=Vale" in owner.get("campaign").text
    user.run("init Dale")
    owner.does("campaigns/rename?campaign=Vale", name="Glen")
    assert "type Glen" in owner.refused("campaigns/delete?campaign=Glen", name="Dale")
    owner.does("campaigns/delete?campaign=Glen", name="glen")
    assert [each["name"] for each in user.json("campaign list")] == ["Dale"]
    assert owner.get("campaign", campaign="Glen").headers["location"] == "./"


def test_the_clock_and_the_town(owner, user):
    user.network = FakeMeteo(user)
    owner.does("town", town="Sydney")
    owner.does("clock/live", pace="1/7")
    owner.does("downtime", value="true")
    clock = user.json("clock")
    assert (clock["zone"], clock["pace"], clock["downtime"]) == ("Australia/Sydney", "1/7", True)
    user.run("advance 2d")
    assert "the tick box" in owner.refused("clock/table")
    owner.does("clock/table", reveal="on")
    owner.does("town/clear", value="europe/oslo")
    assert (user.json("clock")["clock"], user.json("clock")["zone"]) == ("table", "Europe/Oslo")


def test_a_long_gap_can_be_skipped(newcomer, user):
    user.run("init Vale")
    user.wait(days=5000)
    assert "Go on without them" in newcomer.get("campaign").text
    newcomer.does("time/skip")
    assert "Go on without them" not in newcomer.get("campaign").text


def test_regions_and_parties(owner, user):
    user.network = FakeMeteo(user)
    owner.does("regions", name="Fells", tables="mountain", follows="Home", lag="2", town="Sydney")
    owner.does("regions/set", name="Fells", new_name="Peaks", secret="on", follows="none", lag="2")
    peaks = user.json("region list")[1]
    assert (peaks["name"], peaks["secret"], peaks["follows"]) == ("Peaks", True, None)
    assert peaks["place"]["timezone"] == "Australia/Sydney"
    owner.does("regions/set", name="Peaks", no_town="on")
    assert user.json("region list")[1]["place"] is None
    owner.does("parties", name="Owls", region="Peaks")
    owner.does("parties/rename", name="Owls", new_name="Larks")
    assert [party["name"] for party in user.json("party list")] == ["Larks"]
    owner.does("parties/remove", name="Larks")
    owner.does("regions/remove", name="Peaks")
    assert len(user.json("region list")) == 1


def test_a_calendar_is_uploaded_and_its_seasons_corrected(owner, user):
    owner.upload("calendar", MOONREACH, file="Moonreach.json", use="on").raise_for_status()
    assert "some of it is a guess" in owner.get("calendars").text
    [was] = [s["first"] for s in user.json("calendar seasons")["seasons"] if s["name"] == "summer"]
    summer = {"name": "summer", "region": "Home", "was": was, "table": "summer"}
    owner.does("calendars/season", begins="5 Blaze", **summer)
    owner.does(
        "calendars/new-season", name="Lull", region="Home", begins="80 Blaze", table="winter"
    )
    seasons = {each["name"]: each for each in user.json("calendar seasons")["seasons"]}
    assert (seasons["summer"]["first"], seasons["Lull"]["table"]) == ("5 Blaze", "winter")
    owner.does("calendars/date", value="3 Reap 900")
    assert user.json("clock")["date"].startswith("3 Reap 900")
    assert "in use in Vale" in owner.refused("files/calendars/remove", name="moonreach")
    owner.does("calendars/use", name="gregorian")
    owner.does("files/calendars/remove", name="moonreach")
    assert "moonreach" not in user.run("calendar list")


def test_a_failed_test_post_says_why_and_hides_the_address(owner, user, receiver):
    owner.does("posts", url=receiver.url, gm="true", every="day", briefing="07:30")
    [target] = user.json("notify list")
    assert (target["audience"], target["every"], target["briefing"]) == ("gm", "day", "07:30")
    receiver.answer = 404
    error = owner.refused("posts/test", number="1")
    assert "did not arrive" in error
    assert "s3cret" not in error + owner.get("posts").text
    owner.does("posts/remove", number="1")
    assert user.json("notify list") == []


def test_a_link_is_renewed(owner, user):
    before = user.json("serve links")
    owner.does("links/players")
    after = user.json("serve links")
    assert [role for role in before if before[role] != after[role]] == ["players"]
    assert after["players"] in owner.get("links").text


def test_a_lost_database_is_restored_from_the_browser(user):
    user.run("init Vale")
    name = user.json("backup")["file"].replace("\\", "/").rpartition("/")[2]
    user.home.database.unlink()
    owner = Owner(user)
    assert owner.get().headers["location"] == "backups"
    text = owner.get("backups").text
    assert "is missing" in text
    assert not TYPED.search(text)
    owner.does("backups/restore", name=name)
    assert "Open the GM screen" in owner.get().text


def test_a_wrong_file_restores_nothing(owner, user):
    reply = owner.upload("restore", owner.get("download/export").content, file="vale.jsonl")
    assert reply.json()["error"].endswith("or use Import if it is an export.")
    assert len(user.json("campaign list")) == 1


def test_the_bot_is_given_a_token_and_a_channel(owner, user):
    server = DiscordServer("The Marches", {CHANNEL: "weather"}, {CHANNEL + 1: "Referees"})
    write_directory(user.home, Directory(servers={SERVER: server}))
    owner.does("bot/token", token=TOKEN)
    text = owner.get("posts").text
    assert "Invite it to a server" in text
    assert TOKEN not in text
    where, gm = (
        re.search(f'value="([^"]+)">{name}<', text)[1] for name in ("#weather", "@Referees")
    )
    owner.does("bot/bind", where=where, gm=gm, pinned="on")
    [bound] = user.json("bot")["bindings"]
    assert (bound["pinned"], bound["gms"][0]["name"]) == (True, "@Referees")
    assert "GM: @Referees" in owner.get("posts").text
    owner.does("bot/drop-gm", where=where, gm=gm)
    assert user.json("bot")["bindings"][0]["gms"] == []
    owner.does("bot/unbind", where=where)
    owner.does("bot/token")
    assert (user.json("bot")["bindings"], user.json("bot")["state"]) == ([], "no token")


def test_warmth_is_not_called_a_row(owner, user):
    assert "Row" in user.run("log")
    owner.does("tables", name="fen", kind="dice")
    owner.does("tables/use", name="fen", region="Home")
    for said in user.run("advance 1d"), user.run("log"):
        assert "Warmth" in said and "Row" not in said
