import json

import pytest
import simcord

from companion.bot.client import WeatherBot
from tests.bot.loopback import TOKEN


class Club:
    """A simulated server with the bot in it, a GM who has a role, and a player."""

    def __init__(self, env, user, failures):
        self.env, self.user, self.failures = env, user, failures
        self.server = env.create_guild("Marches", owner=env.create_user("owner"))
        self.channel = self.server.create_text_channel("weather")
        self.other = self.server.create_text_channel("tavern")
        self.role = self.server.create_role("Referees")
        self.gm = self.server.add_member(env.create_user("gm"), roles=[self.role])
        self.player = self.server.add_member(env.create_user("player"))

    async def round(self):
        """Returns what the bot finds wrong."""
        await self.env.settle()
        await self.env.bot.make_round()
        await self.env.settle()
        return self.env.bot.directory.problems

    async def ask(self, command, **options):
        return await self.player.slash(self.channel, command, **options)

    async def order(self, command, **options):
        return await self.gm.slash(self.channel, command, **options)

    async def offered(self, command, option, typed="", who=None):
        choices = await (who or self.player).autocomplete(self.channel, command, option, typed)
        return [choice["value"] for choice in choices]


def messages(result):
    return list({each.id: each for each in [result.response, *result.followups] if each}.values())


def said(result):
    """All the text of all its embeds, without Markdown's escapes."""
    embeds = [embed.to_dict() for message in messages(result) for embed in message.embeds]
    assert embeds
    return json.dumps(embeds, ensure_ascii=False).replace("\\\\", "")


def is_private(result):
    return all(message.ephemeral for message in messages(result))


@pytest.fixture
async def unbound(user):
    user.run("init March --clock table --seed marches")
    user.run("region add Coast --tables coastal-desert")
    user.run("advance 3d")
    failures = []
    bot = WeatherBot(user.app(), TOKEN, failures.append)
    async with simcord.run(bot, settle_timeout=30) as env:
        club = Club(env, user, failures)
        await club.round()
        yield club
    assert failures == []


@pytest.fixture
def club(unbound):
    unbound.user.run("bot bind weather --gm referees")
    return unbound
