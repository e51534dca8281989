"""Answers an interaction in time, with the database work on another thread."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord
from discord.app_commands import Choice

from companion.app import App
from companion.bot import gm_answers
from companion.bot.access import Asker, Declined, admit
from companion.bot.embeds import Answer, notice
from companion.language import ENGLISH, speaking
from companion.messages import Message
from companion.model.sharing import Binding
from companion.page import Page

T = TypeVar("T")

# Discord allows three seconds, of which the network needs some.
PATIENCE = 1.5
UNAVAILABLE = Message(
    "The weather cannot be read just now; the GM can see why in the daemon's log."
)


class _Refused(Exception):
    """Carries a refusal that is already worded, on the thread that knew the language."""

    def __init__(self, embed: discord.Embed) -> None:
        self.embed = embed


class Replier:
    def __init__(self, app: App, report: Callable[[Exception], None]) -> None:
        self.app, self.report = app, report

    async def to_player(
        self, interaction: discord.Interaction, question: Callable[[App, Binding], Answer]
    ) -> None:
        work = self._start(interaction, question, as_gm=False)
        await asyncio.wait([work], timeout=PATIENCE)
        if not work.done():
            await interaction.response.defer()
        await self._send(interaction, work, private=False)

    async def to_gm(self, interaction: discord.Interaction, order: Callable[[App], Page]) -> bool:
        """Carries out a GM's order, and returns whether that succeeded."""
        # This comes first, so that an order which Discord has given up on changes nothing.
        await interaction.response.defer(ephemeral=True)
        work = self._start(interaction, lambda app, _: gm_answers.answer(app, order), as_gm=True)
        await self._send(interaction, work, private=True)
        return work.exception() is None

    async def choices(
        self,
        interaction: discord.Interaction,
        complete: Callable[[App, Binding], list[str]],
        *,
        as_gm: bool,
    ) -> list[Choice[str]]:
        """Gives suggestions, or none if they come late, since they cannot be deferred."""
        try:
            words = await asyncio.wait_for(self._start(interaction, complete, as_gm), PATIENCE)
        except (_Refused, TimeoutError):
            return []
        return [Choice(name=each, value=each) for each in words]

    def _start(
        self, interaction: discord.Interaction, work: Callable[[App, Binding], T], as_gm: bool
    ) -> asyncio.Task[T]:
        asker = _asker(interaction)

        def run() -> T:
            app = self.app.afresh()
            # Until a binding names its campaign, the current one's language would be a stranger's.
            with speaking(lambda: app.catalogue() if app.campaign else ENGLISH):
                try:
                    return work(app, admit(app, asker, as_gm=as_gm))
                except Declined as refusal:
                    raise _Refused(notice(refusal.message)) from None
                except Exception as error:
                    self.report(error)
                    raise _Refused(notice(UNAVAILABLE)) from None

        return asyncio.create_task(asyncio.to_thread(run))

    async def _send(
        self, interaction: discord.Interaction, work: asyncio.Task[Answer], *, private: bool
    ) -> None:
        try:
            messages = await work
        except _Refused as refusal:
            if interaction.response.is_done() and not private:
                await _refuse_in_private(interaction, refusal.embed)
                return
            messages, private = [[refusal.embed]], True
        first, *others = messages
        if interaction.response.is_done():  # by a deferral, which has settled who sees the reply
            await interaction.edit_original_response(embeds=first)
        else:
            await interaction.response.send_message(embeds=first, ephemeral=private)
        for embeds in others:
            await interaction.followup.send(embeds=embeds, ephemeral=private)


async def _refuse_in_private(interaction: discord.Interaction, refusal: discord.Embed) -> None:
    """Replaces the public sign that the bot is thinking with a reply that only the asker sees."""
    # Until that sign is edited, Discord would put a follow-up in its place, for all to see.
    await interaction.edit_original_response(content="…")
    await interaction.followup.send(embed=refusal, ephemeral=True)
    await interaction.delete_original_response()


def _asker(interaction: discord.Interaction) -> Asker:
    channel, person = interaction.channel, interaction.user
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    roles = person.roles if isinstance(person, discord.Member) else []
    return Asker(
        server=interaction.guild_id or 0,
        channels=tuple(filter(None, [interaction.channel_id, parent])),
        person=person.id,
        roles=tuple(role.id for role in roles),
    )
