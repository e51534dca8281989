"""The slash commands, through discord.py's own machinery."""

import discord
import pytest

from tests.bot.conftest import is_private, messages, said
from tests.fake_meteo import FakeMeteo

pytestmark = pytest.mark.anyio

PLAYERS = "weather", "forecast", "history"
GMS = "briefing", "next", "advance", "override", "pin", "undo"


async def everything_players_get(club):
    asks = [(command, {}) for command in PLAYERS]
    asks += [(command, {"region": "Vault"}) for command in PLAYERS]
    asks += [("history", {"date": date}) for date in ("today", "tomorrow", "5 July", "nonsense")]
    asks += [("forecast", {"skill": "master"}), ("history", {"date": "today", "days": 9})]
    got = [said(await club.ask(command, **options)) for command, options in asks]
    got += [await club.offered("history", "date", typed) for typed in ("", "July", "tomorrow")]
    got += [await club.offered(command, "region") for command in (*PLAYERS, "briefing")]
    await club.round()
    return [*got, [embed.to_dict() for embed in club.channel.pinned_messages()[0].embeds]]


async def test_weather_is_what_the_terminal_gives_players(club):
    result = await club.ask("weather")
    assert not result.deferred and not is_private(result)
    scenes = club.user.json("now --players")
    for embed, scene in zip(result.response.embeds, scenes, strict=True):
        assert embed.title.startswith(scene["weather"]) and scene["text"] in said(result)
        assert scene["region"] in embed.author.name and scene["date"] in embed.author.name
        assert embed.fields[0].value.endswith(f"{scene['temperature_c']} °C")
    assert len((await club.ask("weather", region="coast")).response.embeds) == 1


async def test_rules_and_the_sea_are_given(club):
    club.user.write("systems/own.toml", "[[all]]\ntext = 'Save or shiver.'")
    club.user.run("config set system own")
    rows = "".join(f"{row},Swell {row},5\n" for row in range(3, 11))
    club.user.write("tables/isles.csv", f"row,name,sea\n{rows}")
    club.user.run("region add Isles --tables isles")
    for result in (
        await club.ask("weather", region="Isles"),
        await club.ask("history", region="Isles", date="today"),
        await club.order("briefing", region="Isles"),
    ):
        assert "Save or shiver." in said(result) and "waves to" in said(result)


async def test_weather_gives_an_hour_or_says_which_would_work(club):
    [scene, *_] = club.user.json("now --players")
    told = said(await club.ask("weather", at=scene["time"]))
    assert scene["time"] in told and scene["light"] in told
    assert "no time of day" in said(await club.ask("weather", at="soon"))


async def test_history_lists_days_and_tells_one_in_full(club):
    log = club.user.json("log --players --region Coast")
    week = said(await club.ask("history", region="Coast"))
    assert all(check["date"] in week and check["weather"] in week for check in log)
    dates = await club.offered("history", "date")
    assert dates == list(dict.fromkeys(check["date"] for check in reversed(log)))
    day = await club.ask("history", region="Coast", date=dates[1])
    its = [check["text"] for check in log if check["date"] == dates[1]]
    assert len(day.response.embeds) == len(its) == 3 and all(text in said(day) for text in its)


async def test_dates_are_those_of_the_campaigns_calendar(club):
    club.user.run("init Tides --clock table --calendar tidewheel")
    club.user.run("advance 40d")
    club.user.run("bot unbind weather")
    club.user.run("bot bind weather")
    dates = await club.offered("history", "date")
    assert len(dates) == 25 and dates[0] == club.user.json("now")[0]["date"]
    for date in dates[::6]:
        assert date in (await club.ask("history", date=date)).response.embeds[0].author.name


async def test_the_forecast_keeps_to_the_skill_offered(club):
    assert "Midday" in said(await club.ask("forecast", skill="master"))
    club.user.run("config set players_skill untrained")
    assert "(untrained)" in said(await club.ask("forecast"))
    refused = await club.ask("forecast", skill="master")
    assert is_private(refused) and "no skill above untrained" in said(refused)


async def test_secrets_leave_no_trace(club):
    club.user.run("clock live")
    club.user.run("bot bind weather --pin")
    before = await everything_players_get(club)
    for line in (
        "region add Vault --secret",
        "party add Reds",
        "party go Vault",
        "override set --modifier +2 --weird --note Dragon",
        "pin 10",
        "advance 2w",
    ):
        club.user.run(line)
    assert await everything_players_get(club) == before
    assert "Vault" in await club.offered("briefing", "region", who=club.gm)


async def test_a_bound_region_is_the_only_one_and_vanishes_when_made_secret(club):
    unbound = said(await club.player.slash(club.other, "weather"))
    club.user.run("bot bind weather --region coast --pin")
    first = club.user.json("now")[0]["region"]
    assert await club.offered("weather", "region") == ["Coast"]
    assert first not in said(await club.ask("weather")).replace("March ·", "")
    assert is_private(await club.ask("history", region=first))
    await club.round()
    club.user.run("region set Coast --secret")
    assert "That region is a secret" in club.user.run("bot status")
    await club.round()
    [pinned] = club.channel.pinned_messages()
    assert [embed.description for embed in pinned.embeds] == ["No weather is shared here."]
    for words in (unbound, *[said(await club.ask(command)) for command in PLAYERS]):
        assert "No weather is shared here." in words and "Coast" not in words


async def test_an_unbound_server_learns_nothing(club):
    server = club.env.create_guild("Elsewhere")
    channel, guest = server.create_text_channel("weather"), server.add_member(club.gm.user)
    for command in (*PLAYERS, *GMS):
        result = await guest.slash(channel, command)
        assert is_private(result) and "No weather is shared here." in said(result)
        assert "March" not in said(result)
    assert await guest.autocomplete(channel, "weather", "region", "") == []
    assert await guest.autocomplete(channel, "history", "date", "") == []


async def test_only_named_gms_get_the_gms_commands(unbound):
    club, record = unbound, unbound.user.json("log")
    club.user.run("bot bind weather")
    for command in GMS:
        for result in (await club.ask(command), await club.order(command)):
            assert is_private(result) and "That is for the GM." in said(result)
    assert await club.offered("advance", "to", who=club.gm) == []
    assert club.user.json("log") == record
    words = (await club.ask("next")).response.embeds[0].description
    club.user.run(words.partition("companion ")[2].replace("\\", ""))
    assert "Last week" in said(await club.ask("briefing"))
    assert "That is for the GM." in said(await club.order("briefing"))


async def test_a_channel_outranks_its_server_and_a_thread_follows_its_channel(unbound):
    club = unbound
    club.user.run("bot bind Marches --gm Referees")
    club.user.run("bot bind weather --region Coast")
    assert "Last week" in said(await club.order("briefing"))
    club.user.run("init Second --clock table")
    club.user.run("bot bind tavern")
    await club.env.bot.get_channel(club.other.id).create_thread(
        name="plans", type=discord.ChannelType.public_thread
    )
    await club.env.settle()
    for place in (club.other, *club.other.threads):
        assert "Second ·" in said(await club.player.slash(place, "weather"))
        assert "That is for the GM." in said(await club.gm.slash(place, "briefing"))
    assert "March ·" in said(await club.ask("weather"))


async def test_the_gm_moves_the_current_party_in_private(club):
    club.user.run("party add Reds")
    club.user.run("party add Blues")
    club.user.run("party use Reds")
    seen = club.user.json("now --players")
    for result in (await club.order("next", roll="6,12"), await club.order("advance", to="2d")):
        assert is_private(result) and "Ahead of another party" in said(result)
    assert club.user.json("now")[0]["day"] == seen[0]["day"] + 2
    assert club.user.json("now --players") == seen
    assert "is not a throw" in said(await club.order("next", roll="13"))
    offered = await club.offered("advance", "to", who=club.gm)
    assert offered[-1] in said(await club.order("advance", to=offered[-1]))


async def test_overrides_are_set_listed_and_cleared(club):
    await club.order("override", modifier=2, note="Dragon", **{"from": "tomorrow"})
    [made] = club.user.json("override list")
    assert (made["modifier"], made["from"]) == (2, "2021-06-27")
    assert "Dragon" in said(await club.order("override"))
    assert "needs a modifier" in said(await club.order("override", note="Only words"))
    assert "not both" in said(await club.order("override", clear=True, weird=False))
    assert is_private(await club.order("override", clear=True))
    assert club.user.json("override list") == []


async def test_holds_are_set_listed_cleared_and_undone(club):
    assert "Steady Snow" in await club.offered("pin", "weather", "steady s", who=club.gm)
    order = {"weather": "Steady Snow", "date": "tomorrow", "for": "8 hours"}
    assert is_private(await club.order("pin", **order))
    assert "Steady Snow" in said(await club.order("pin"))
    [pin] = club.user.json("pin")
    await club.order("pin", clear=True, number=pin["number"])
    assert club.user.json("pin") == []
    assert "Took back" in said(await club.order("undo"))
    assert club.user.json("pin") == [pin]
    assert "game days" in said(await club.order("override", modifier=-2, **{"for": "3d"}))


async def test_the_briefing_credits_open_meteo_when_it_shows_the_real_sky(club):
    assert "Open-Meteo" not in said(await club.order("briefing"))
    club.user.network = FakeMeteo(club.user)
    club.user.run("place set Sydney")
    credit = "[Weather data by Open-Meteo.com](https://open-meteo.com/)"
    assert credit in said(await club.order("briefing"))


async def test_a_fault_is_reported_and_players_hear_of_no_file(club):
    club.user.break_settings("units = [")
    for command in PLAYERS:
        result = await club.ask(command)
        assert is_private(result) and "cannot be read just now" in said(result)
        assert "settings" not in said(result)
    assert "settings.toml" in said(await club.order("briefing"))
    assert len(club.failures) == 3 and "settings.toml" in str(club.failures[0])
    club.failures.clear()


async def test_an_order_that_discord_gave_up_on_changes_nothing(club):
    record = club.user.json("log")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.order("next")
    assert club.user.json("log") == record
    assert club.failures.pop() is club.env.errors[0]


async def test_a_crowded_campaign_fits_and_pings_nobody(club):
    for number in range(30):
        club.user.run(["region", "add", f"@everyone <@&{club.role.id}> {'*_' * 18}{number}"])
    club.user.run("bot bind weather --pin")
    results = [await club.ask("weather"), await club.order("briefing")]
    results += [await club.order("advance", to="7d"), await club.ask("history", days=31)]
    assert len(messages(results[2])) == 4 and "more than fits" in said(results[2])
    assert len(await club.offered("weather", "region")) == 25
    assert await club.round() == ()
    for message in (message for result in results for message in messages(result)):
        assert not message.content and not message.message.mention_everyone
        assert not any(" <@" in (embed.description or "") for embed in message.embeds)
    assert club.env.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_region_that_follows_a_secret_one_is_answered_for(club):
    club.user.run("region add Vault --secret")
    club.user.run("region add Vale --follows Vault --lag 2")
    club.user.run("next")
    for command in PLAYERS:
        result = await club.ask(command, region="Vale")
        assert not is_private(result) and "Vault" not in said(result)


@pytest.mark.parametrize("typed", [" ", "*_`", "31 June", "1 June 999999999", "-5-1-1", "🌧" * 50])
async def test_odd_words_get_a_sentence(club, typed):
    for option in ("date", "region"):
        result = await club.ask("history", **{option: typed})
        assert is_private(result) and "cannot be read" not in said(result)
        await club.offered("history", option, typed)
    assert is_private(await club.order("override", **{"from": typed}))
