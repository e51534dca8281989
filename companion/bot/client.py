"""The discord.py client: its commands, and its rounds of the servers that it is in."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext

import aiohttp
import discord
from discord import app_commands
from msgspec.structs import replace

from companion.app import App
from companion.bot.commands import add_gm_commands, add_player_commands
from companion.bot.directory import Directory, DiscordServer, read_directory, write_directory
from companion.bot.localizations import Localizer
from companion.bot.naming import Venue, venue_name
from companion.bot.pinned import PinnedMessages
from companion.bot.replying import Replier
from companion.bot.token import fingerprint
from companion.messages import Message
from companion.model.sharing import Binding
from companion.remedy import Remedy
from companion.store import bindings, campaigns


class WeatherBot(discord.Client):
    """The Discord client. `report` gets the failures that nobody in Discord may be told about."""

    def __init__(
        self,
        app: App,
        token: str,
        report: Callable[[Exception], None],
        connector: aiohttp.BaseConnector | None = None,
    ) -> None:
        super().__init__(
            connector=connector,
            intents=discord.Intents(guilds=True),  # it reads no message and lists no member
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.app, self.report = app.afresh(), report
        self.app.progress = nullcontext
        self.directory = replace(read_directory(app.home), token=fingerprint(token))
        self.pinned = PinnedMessages(self.app, self, self.directory.posted)
        self.connected = False
        self._written: Directory | None = None
        self._strangers: set[int] = set()  # ids that Discord does not know
        self._one_round = asyncio.Lock()
        self.tree = app_commands.CommandTree[discord.Client](
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._command_failed)
        reply = Replier(self.app, report)
        add_player_commands(self.tree, reply)
        add_gm_commands(self.tree, reply, after_move=self.make_round)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(await asyncio.to_thread(Localizer, self.app))
        await self.tree.sync()

    async def on_ready(self) -> None:
        self.connected = True
        await self.make_round()

    async def on_resumed(self) -> None:
        self.connected = True

    async def on_disconnect(self) -> None:
        self.connected = False

    async def make_round(self) -> None:
        """Notes the servers that the bot can see, and brings the pinned messages up to date."""
        async with self._one_round:
            problems = []
            try:
                bound = await asyncio.to_thread(self._bindings)
                servers = {guild.id: await self._names_in(guild, bound) for guild in self.guilds}
                self.directory = replace(self.directory, name=str(self.user), servers=servers)
                problems = [await self._look_after(binding) for binding in bound]
                await self.pinned.delete_all_but({each.channel for each in bound if each.pinned})
            except Exception as error:
                self.report(error)
            await self.write_state(*filter(None, problems))

    async def write_state(self, *problems: Message) -> None:
        """Writes down how the bot stands, if that has changed, to spare a small server's flash."""
        state = self.directory = replace(
            self.directory,
            connected=self.connected,
            problems=tuple(dict.fromkeys(problems)),
            posted=dict(self.pinned.posted),
        )
        if state != self._written:
            try:
                await asyncio.to_thread(write_directory, self.app.home, state)
                self._written = state
            except OSError as error:
                self.report(error)

    async def _look_after(self, binding: Binding) -> Message | None:
        """Updates a binding's pinned message, and returns what is wrong with the binding."""
        name = venue_name(self.directory, Venue(binding.server, binding.channel))
        guild = self.get_guild(binding.server)
        if guild is None:
            return Message(
                "The Discord bot is not in server {server}; open the invite link from {bot}, or "
                "unbind it.",
                server=binding.server,
                bot=Remedy.BOT,
            )
        if not binding.pinned or guild.unavailable:
            return None
        try:
            return await self.pinned.update(binding, guild, name)
        except Exception as error:
            self.report(error)
            return Message(
                "The pinned weather in {name} is out of date; see the daemon's log.", name=name
            )

    async def _names_in(self, guild: discord.Guild, bound: list[Binding]) -> DiscordServer:
        before = self.directory.servers.get(
            guild.id, DiscordServer(venue_name(self.directory, Venue(guild.id)))
        )
        if guild.unavailable:
            return before
        gms = [gm for binding in bound if binding.server == guild.id for gm in binding.gms]
        people = {}
        for person in filter(None, [guild.owner_id, *gms]):
            if not guild.get_role(person) and (name := await self._name_of(person, before)):
                people[person] = name
        roles = [role for role in guild.roles if not role.is_default() and not role.managed]
        return DiscordServer(
            name=guild.name,
            channels={channel.id: channel.name for channel in guild.text_channels},
            roles={role.id: role.name for role in roles},
            people=people,
        )

    async def _name_of(self, person: int, before: DiscordServer) -> str | None:
        if person in before.people or person in self._strangers:
            return before.people.get(person)
        try:
            return (await self.fetch_user(person)).name
        except discord.NotFound:
            self._strangers.add(person)
            return None

    def _bindings(self) -> list[Binding]:
        with self.app.db.read() as db:
            on_hold = campaigns.on_hold(db)
            return [each for each in bindings.all_bindings(db) if each.campaign not in on_hold]

    async def _command_failed(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        self.report(error)
