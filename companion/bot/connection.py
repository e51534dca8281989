"""Keeps the bot connected, on a thread of its own, so that Discord never holds up a check."""

import asyncio
import ssl
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from time import monotonic

import aiohttp
import discord
import httpx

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
BAD_CERTIFICATE = Message(
    "The bot cannot verify Discord's certificate, and keeps trying; check this computer's date, "
    "and whether an antivirus program or the network inspects secure connections."
)
_AUTHENTICATION_FAILED = 4004  # the gateway's code, when a token is reset while in use


class BotConnection:
    def __init__(self, app: App, token: str, report: Callable[[Exception], None]) -> None:
        self.app, self.token, self.report = app, token, report
        self._stop = Future[None]()
        self._thread = Thread(target=lambda: asyncio.run(self._run()), daemon=True)
        self._thread.start()

    def close(self, seconds: float) -> bool:
        """Disconnects, and returns whether the bot ended in time."""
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
        certificates = _trusted_certificates()
        while True:
            connector = aiohttp.TCPConnector(limit=0, ssl=certificates)  # the client closes it
            bot = WeatherBot(self.app, self.token, self.report, connector)
            await bot.write_state(*problems)
            began = monotonic()
            try:
                await self._serve(bot)
            except Exception as error:
                problem = _problem(error)
                problems = [problem or UNREACHABLE]
                if problem is None:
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
    """Makes a round every 15 seconds.

    Discord asks for a reconnection now and then, so only a break that lasts a round is a fault.
    """
    while True:
        was_connected = bot.connected
        await asyncio.sleep(ROUND)
        if bot.connected:
            await bot.make_round()
        elif not was_connected:
            await bot.write_state(UNREACHABLE)


def _trusted_certificates() -> ssl.SSLContext:
    """Trusts certifi's authorities as well as the system's, of which Python may find none."""
    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context


def _problem(error: BaseException) -> Message | None:
    """Says why the connection ended, or gives None for a failure that is not foreseen."""
    match error:
        case discord.LoginFailure():
            return BAD_TOKEN
        case discord.ConnectionClosed() if error.code == _AUTHENTICATION_FAILED:
            return BAD_TOKEN
        case AttributeError(name="sequence", __context__=BaseException() as cause):
            # When its first connection fails, discord.py tries to resume one that it never had.
            return _problem(cause) or UNREACHABLE
        case ssl.SSLCertVerificationError():
            return BAD_CERTIFICATE
        case OSError() | aiohttp.ClientError():
            return UNREACHABLE
    return None
