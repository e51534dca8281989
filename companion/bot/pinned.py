"""The one message in a channel that shows the current weather."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b

import discord
import msgspec
from discord import Embed

from companion.app import App
from companion.bot import player_answers
from companion.bot.access import Declined, enter
from companion.bot.embeds import notice
from companion.bot.token import PERMISSIONS
from companion.language import speaking
from companion.messages import Message
from companion.model.sharing import Binding
from companion.remedy import Remedy
from companion.store import bindings
from companion.text import listed

Postable = discord.TextChannel | discord.Thread | discord.VoiceChannel
LONGEST_PAUSE = 20  # rounds, which make five minutes
# Discord's codes
_UNKNOWN_CHANNEL = 10003
_ANOTHERS_MESSAGE = 50005  # the token was once another bot's
_NO_PLACE = Message(
    "The Discord bot cannot post in {name}; unbind it, or bind it with {no_pin}.",
    no_pin=Remedy.NO_PIN,
)
_LOCKED = Message("The Discord bot cannot update the weather in {name}; unlock that thread.")


@dataclass
class _Update:
    """One state of the weather on its way into a channel."""

    shown: str  # a digest of the embeds
    message: discord.Message | None = None  # once it shows them, and only the pin is left to do
    problem: Message | None = None
    pause: int = 0  # rounds to sit out after the next refusal
    rounds_left: int = 0


class PinnedMessages:
    def __init__(self, app: App, client: discord.Client, posted: dict[int, int]) -> None:
        self.app, self.client = app, client
        self.posted = dict(posted)  # by channel
        self._unfinished: dict[int, _Update] = {}  # by channel

    async def update(self, binding: Binding, guild: discord.Guild, name: str) -> Message | None:
        """Brings the message up to date, and returns what is wrong. `name` is the channel's.

        It asks nothing of Discord while all is well, and ever less often while it is refused.
        """
        embeds = await asyncio.to_thread(self._current, binding)
        content = msgspec.json.encode([each.to_dict() for each in embeds])
        shown = blake2b(content, digest_size=8).hexdigest()
        known = self.posted.get(binding.channel, binding.message)
        update = self._unfinished.get(binding.channel)
        if update is None and known and (known, shown) == (binding.message, binding.shown):
            self.posted[binding.channel] = known
            return None
        if update is None or update.shown != shown:
            update = self._unfinished[binding.channel] = _Update(shown)
        if update.rounds_left:
            update.rounds_left -= 1
            return update.problem
        if problem := await self._attempt(update, binding, guild, embeds):
            update.problem = problem.given(name=name)
            update.rounds_left = update.pause
            update.pause = min(2 * update.pause + 1, LONGEST_PAUSE)
            return update.problem
        del self._unfinished[binding.channel]
        return None

    async def _attempt(
        self, update: _Update, binding: Binding, guild: discord.Guild, embeds: list[Embed]
    ) -> Message | None:
        channel = guild.get_channel_or_thread(binding.channel)
        try:
            # The gateway tells nothing of an archived thread, and nothing in one can be edited.
            channel = channel or await guild.fetch_channel(binding.channel)
            if isinstance(channel, discord.Thread) and channel.archived:
                await channel.edit(archived=False)
            if not isinstance(channel, Postable):
                return _NO_PLACE
            if update.message is None:  # Discord limits the edits of an old message
                known = self.posted.get(channel.id, binding.message)
                update.message = await self._put(channel, known, embeds)
                self.posted[channel.id] = update.message.id
            if not update.message.pinned:
                await update.message.pin()
        except (discord.HTTPException, discord.InvalidData) as error:
            if isinstance(error, discord.NotFound):
                update.message = None
            is_locked = isinstance(channel, discord.Thread) and channel.locked
            return _LOCKED if is_locked else _refusal(error)
        await asyncio.to_thread(self._note, binding, update.message.id, update.shown)
        return None

    async def delete_all_but(self, channels: set[int]) -> None:
        for channel in self._unfinished.keys() - channels:
            del self._unfinished[channel]
        for channel in self.posted.keys() - channels:
            place = self.client.get_partial_messageable(channel)
            with suppress(discord.NotFound, discord.Forbidden):
                await place.get_partial_message(self.posted[channel]).delete()
            del self.posted[channel]

    async def _put(
        self, channel: Postable, known: int | None, embeds: list[Embed]
    ) -> discord.Message:
        if known:
            try:
                return await channel.get_partial_message(known).edit(embeds=embeds)
            except discord.HTTPException as error:
                if not isinstance(error, discord.NotFound) and error.code != _ANOTHERS_MESSAGE:
                    raise
        return await channel.send(embeds=embeds, silent=True)

    def _current(self, binding: Binding) -> list[Embed]:
        app = self.app.afresh()
        enter(app, binding)
        with speaking(app.catalogue):
            try:
                [message] = player_answers.weather(app, binding)
            except Declined as refusal:
                return [notice(refusal.message)]
        return message

    def _note(self, binding: Binding, message: int, shown: str) -> None:
        with self.app.db.write() as db:
            bindings.note_message(db, binding, message, shown)


def _refusal(error: discord.HTTPException | discord.InvalidData) -> Message:
    if isinstance(error, discord.InvalidData) or error.code == _UNKNOWN_CHANNEL:
        return _NO_PLACE
    if isinstance(error, discord.Forbidden):
        return Message(
            "The Discord bot cannot pin the weather in {name}; allow it {names}.",
            names=listed(PERMISSIONS),
        )
    return Message(
        "Discord refused the pinned weather in {name}, with error {code}.",
        code=error.code or error.status,
    )
