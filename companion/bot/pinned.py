"""The one message in a channel that shows the current weather."""

import asyncio
from contextlib import suppress
from hashlib import blake2b

import discord
import msgspec

from companion.app import App
from companion.bot import player_answers
from companion.bot.access import Declined, enter
from companion.bot.embeds import Embed, notice
from companion.bot.replying import discord_embed
from companion.language import speaking
from companion.model.sharing import Binding
from companion.store import bindings

Postable = discord.TextChannel | discord.Thread | discord.VoiceChannel
_ANOTHERS_MESSAGE = 50005  # Discord's code; the token was once another bot's


class PinnedMessages:
    def __init__(self, app: App, client: discord.Client, posted: dict[int, int]) -> None:
        self.app, self.client = app, client
        self.posted = dict(posted)  # by channel

    async def update(self, binding: Binding, channel: Postable) -> None:
        """Asks nothing of Discord while the message is up to date."""
        embeds = await asyncio.to_thread(self._current, binding)
        shown = blake2b(msgspec.json.encode(embeds), digest_size=8).hexdigest()
        known = self.posted.get(channel.id, binding.message)
        if known and (known, shown) == (binding.message, binding.shown):
            self.posted[channel.id] = known
            return
        message = await self._put(channel, known, list(map(discord_embed, embeds)))
        self.posted[channel.id] = message.id
        if not message.pinned:
            await message.pin()
        await asyncio.to_thread(self._note, binding, message.id, shown)

    async def delete_all_but(self, channels: set[int]) -> None:
        for channel in self.posted.keys() - channels:
            place = self.client.get_partial_messageable(channel)
            with suppress(discord.NotFound, discord.Forbidden):
                await place.get_partial_message(self.posted[channel]).delete()
            del self.posted[channel]

    async def _put(
        self, channel: Postable, known: int | None, embeds: list[discord.Embed]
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
        with speaking(app.language):
            try:
                [message] = player_answers.weather(app, binding)
            except Declined as refusal:
                return [notice(refusal.message)]
        return message

    def _note(self, binding: Binding, message: int, shown: str) -> None:
        with self.app.db.write() as db:
            bindings.note_message(db, binding, message, shown)
