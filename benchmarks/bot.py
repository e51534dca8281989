"""The Discord bot: a reply on a century-old campaign against a new one, and the daemon's memory.

    python -m benchmarks.bot

It needs the test extra. Memory is read from /proc, so that figure needs Linux.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread

import httpx
import simcord

from benchmarks.stopwatch import Job
from benchmarks.targets import Row, report
from companion.bot.client import WeatherBot
from tests.bot.loopback import CHANNEL, SERVER, TOKEN, loopback_discord
from tests.conftest import User
from tests.fake_meteo import FakeMeteo
from tests.notify.conftest import Receiver
from tests.waiting import eventually
from tests.web.ports import free_port

RUNS = 41
REPLIES = 300  # before memory is read
LANDS = ("mountain", "arctic", "tropical", "coastal-desert")
# A new campaign has a month behind it, so that both have the same amount to show.
AGES = {"New": 31, "Old": 36_500}  # days


# httpx loads rich and pygments if it finds them, and only the dev extra installs those.
_DAEMON = """import sys, discord, yarl
sys.modules.update(rich=None, pygments=None)
discord.http.Route.BASE = f"http://{sys.argv[1]}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{sys.argv[1]}/ws")
from companion.cli.root import companion
companion(["--offline", "daemon", "run"])"""


def populated(folder: Path) -> User:
    user = User(folder)
    user.time, user.network = datetime.now(UTC).replace(microsecond=0), FakeMeteo(user)
    for name, days in AGES.items():
        user.run(f"init {name} --clock table --place Sydney")
        user.run("config set system pf2e")
        for tables in LANDS:
            user.run(f"region add {tables} --tables {tables}")
        user.run(f"advance {days}d")
    return user


async def reply_times(user: User) -> list[Row]:
    """From the interaction to the reply, through discord.py and a simulated Discord."""
    failures: list[Exception] = []
    async with simcord.run(WeatherBot(user.app(), TOKEN, failures.append)) as env:
        server = env.create_guild()
        gm = server.add_member(env.create_user("gm"))
        channels = {name: server.create_text_channel(name.lower()) for name in AGES}
        for name, channel in channels.items():
            link = f"https://discord.com/channels/{server.id}/{channel.id}"
            user.run(f"--campaign {name} bot bind {link} --gm {gm.id}")

        async def ratio(what: str, ask: Callable[[object], Awaitable[object]]) -> Row:
            times: dict[str, list[float]] = {name: [] for name in channels}
            for _ in range(RUNS):
                for name, channel in channels.items():
                    began = time.process_time()  # simcord idles after a reply, to see it settle
                    await ask(channel)
                    times[name].append(time.process_time() - began)
            new, old = map(statistics.median, times.values())
            return f"{what}, a century over new ({new * 1000:.0f} ms)", old / new, 1.2

        async def slash(name: str, *, when: str = "", **options: object) -> Row:
            what = " ".join([f"/{name}", *options, when]).strip()
            return await ratio(what, lambda channel: gm.slash(channel, name, **options))

        async def offers(name: str, option: str, *, when: str = "") -> Row:
            what = f"Choices for /{name} {option} {when}".strip()
            return await ratio(what, lambda channel: gm.autocomplete(channel, name, option, ""))

        rows = [
            await slash("weather"),  # with the ground and the sun
            await slash("weather", at="07:00"),
            await slash("forecast"),
            await slash("history"),
            await slash("history", date="yesterday"),
            await slash("credits"),
            await slash("briefing"),
            await slash("next"),
            await offers("history", "date"),
            await offers("pin", "weather"),
            await slash("override", modifier=1, **{"for": "10d"}),
            await slash("pin", weather="Thunderstorms", **{"for": "8 hours"}),
            await slash("pin", season="winter", **{"for": "365d"}),
            await slash("next", when="in that hold"),
            await slash("forecast", when="in that hold"),
        ]
        for name in AGES:
            user.run(f"--campaign {name} config set language de")
        for name in ("weather", "history", "briefing"):
            rows.append(await slash(name, when="in German"))
        rows.append(await offers("pin", "weather", when="in German"))
    assert not failures, failures
    return rows


def memory(user: User) -> Iterator[Row]:
    """The real daemon, connected to a Discord on loopback: alone, then with pages and posts."""
    user.attempt("bot token", input=TOKEN)
    user.run(f"bot bind https://discord.com/channels/{SERVER}/{CHANNEL}")
    user.run(f"config set serve_port {free_port()}")
    with loopback_discord() as discord:
        job = Job([sys.executable, "-c", _DAEMON, discord.address], user.folder)
        for everything in (False, True):
            user.run(f"config set serve {everything}")
            discord.replies.clear()
            (user.folder / "discord.json").unlink(missing_ok=True)
            with subprocess.Popen(job.words, env=job.environment, stderr=subprocess.DEVNULL) as run:
                try:
                    eventually(lambda: user.json("bot")["state"] == "connected")
                    for asked in range(3, REPLIES + 1, 3):
                        for name in ("weather", "forecast", "history"):
                            discord.ask(name)
                        eventually(lambda asked=asked: len(discord.replies) == asked)
                    if everything:
                        _visit_and_post(user)
                    status = Path(f"/proc/{run.pid}/status").read_text()
                finally:
                    run.terminate()
            assert all(reply["data"]["embeds"][0]["title"] for reply in discord.replies)
            peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
            load = "with pages and posts" if everything else "the bot alone"
            yield f"Peak MB over {REPLIES} replies, {load}", peak, 120


def _visit_and_post(user: User) -> None:
    links = user.json("serve links")
    for role in ("gm", "players", "race") * 10:
        httpx.get(links[role], trust_env=False).raise_for_status()
    with Receiver() as receiver:
        Thread(target=receiver.serve_forever, daemon=True).start()
        user.run(f"notify add {receiver.url}")
        user.run("next")
        eventually(receiver.take)
        receiver.shutdown()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        user = populated(Path(folder))
        rows = [*asyncio.run(reply_times(user)), *memory(user)]
    sys.exit(report(rows))


if __name__ == "__main__":
    main()
