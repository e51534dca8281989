"""Keeps the bot connected, on a thread of its own, so that Discord never holds up a check."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from time import monotonic

import discord

from companion.app import App
from companion.bot.client import WeatherBot
from companion.messages import Message
from companion.remedy import Remedy

ROUND = 15.0  # seconds
FIRST_RETRY, LONGEST_RETRY = 5.0, 300.0  # seconds; Discord allows 1,000 logins a day
BAD_TOKEN = Message(
    "Discord does not accept the bot's token; press Reset Token in its Developer Portal, and give "
    "the new one to {bot_token}.",
    bot_token=Remedy.BOT_TOKEN,
)
UNREACHABLE = Message(
    "The bot cannot reach Discord, and keeps trying; check the internet connection."
)
_AUTHENTICATION_FAILED = 4004  # the gateway's code, when a token is reset while in use


class BotConnection:
    def __init__(self, app: App, token: str, report: Callable[[Exception], None]) -> None:
        self.app, self.token, self.report = app, token, report
        self._stop = Future[None]()
        self._thread = Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()

    def close(self, seconds: float) -> bool:
        """Returns whether it ended in time."""
        if not self._stop.done():
            self._stop.set_result(None)
        self._thread.join(seconds)
        return not self._thread.is_alive()

    async def _run(self) -> None:
        working = asyncio.create_task(self._keep_connected())
        await asyncio.wrap_future(self._stop)
        working.cancel()
        await asyncio.wait([working])

    async def _keep_connected(self) -> None:
        wait, problems = FIRST_RETRY, list[Message]()
        while True:
            bot = WeatherBot(self.app, self.token, self.report)
            await bot.write_state(*problems)
            began = monotonic()
            try:
                await self._serve(bot)
            except Exception as error:
                problems = [BAD_TOKEN if _is_refusal(error) else UNREACHABLE]
                if not _is_refusal(error) and not isinstance(error, OSError):
                    self.report(error)
            bot.connected = False
            await bot.write_state(*problems)
            if BAD_TOKEN in problems:  # Discord bans an address that keeps trying one
                return
            if monotonic() - began > LONGEST_RETRY:
                wait = FIRST_RETRY
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_RETRY)

    async def _serve(self, bot: WeatherBot) -> None:
        rounds = asyncio.create_task(_make_rounds(bot))
        try:
            async with bot:
                await bot.start(self.token)
        finally:
            rounds.cancel()


async def _make_rounds(bot: WeatherBot) -> None:
    """Discord asks for a reconnection now and then, so only one that lasts a round is a fault."""
    while True:
        was_connected = bot.connected
        await asyncio.sleep(ROUND)
        if bot.connected:
            await bot.make_round()
        elif not was_connected:
            await bot.write_state(UNREACHABLE)


def _is_refusal(error: Exception) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code == _AUTHENTICATION_FAILED
    return isinstance(error, discord.LoginFailure)
