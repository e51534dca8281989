"""Just enough of Discord, on loopback, for the real client to log in and stay connected."""

import asyncio
import json
from base64 import b64encode
from contextlib import contextmanager
from threading import Thread

import discord
import yarl
from aiohttp import web

BOT, SERVER, CHANNEL, PLAYER = (1100000000000000000 + number for number in range(1, 5))
TOKEN = f"{b64encode(str(BOT).encode()).decode().rstrip('=')}.made-up.{'good' * 9}"
WRONG_TOKEN = TOKEN.replace("good", "gone")


def person(number, name):
    return {"id": str(number), "username": name, "discriminator": "0", "avatar": None}


def point_client_at(address, patch=setattr):
    patch(discord.http.Route, "BASE", f"http://{address}")
    patch(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/ws"))


def as_json(data, status=200):
    """discord.py takes a reply for JSON only if its type names no charset."""
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, content_type="application/json")


class LoopbackDiscord:
    def __init__(self):
        self.logins, self.identities, self.replies = [], [], []
        self.reply_routes = []
        self.gateway_is_up = True
        self.loop = asyncio.new_event_loop()

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(10)

    def hang_up(self, code):
        self.run(self.socket.close(code=code))

    def ask(self, command):
        member = {"user": person(PLAYER, "player"), "roles": [], "flags": 0}
        interaction = {
            **{"id": "1", "application_id": str(BOT), "type": 2, "token": "t", "version": 1},
            **{"guild_id": str(SERVER), "channel": {"id": str(CHANNEL)}, "member": member},
            "attachment_size_limit": 1,
            "data": {"id": "1", "name": command, "type": 1},
        }
        self.run(self._dispatch("INTERACTION_CREATE", interaction))

    async def _dispatch(self, event, data):
        await self.socket.send_json({"op": 0, "s": 1, "t": event, "d": data})

    async def _rest(self, request):
        if request.path == "/users/@me":
            self.logins.append(request.headers["Authorization"])
            known = self.logins[-1] == f"Bot {TOKEN}"
            return as_json(person(BOT, "Weather")) if known else as_json({"code": 0}, 401)
        if request.path == "/oauth2/applications/@me":
            blanks = dict.fromkeys(["name", "description", "icon", "verify_key"], "")
            flags = {"bot_public": False, "bot_require_code_grant": False}
            return as_json({"id": str(BOT), "owner": person(PLAYER, "owner"), **blanks, **flags})
        if request.path.endswith("/callback"):
            self.replies.append(await request.json())
            return as_json({"interaction": {"id": "1", "type": 2}})
        if request.path.startswith("/webhooks/"):
            self.replies.append(await request.json() if request.can_read_body else None)
            self.reply_routes.append((request.method, request.path.rsplit("/", 1)[1]))
            return as_json({"id": "2", "channel_id": str(CHANNEL), "type": 0, "content": ""})
        return as_json([]) if request.path.endswith("/commands") else as_json({"code": 0}, 404)

    async def _gateway(self, request):
        if not self.gateway_is_up:
            return web.Response(status=503)
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            match message.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 6}:
                    await self._dispatch("RESUMED", {})
                case {"op": 2, "d": identity}:
                    self.identities.append(identity)
                    await self._welcome()
        return socket

    async def _welcome(self):
        session = {"session_id": "s", "resume_gateway_url": f"ws://{self.address}/ws"}
        guilds = [{"id": str(SERVER), "unavailable": True}]
        await self._dispatch("READY", {"user": person(BOT, "Weather"), "guilds": guilds, **session})
        channel = {"id": str(CHANNEL), "type": 0, "name": "weather", "position": 0}
        guild = {"id": str(SERVER), "name": "Marches", "channels": [channel], "unavailable": False}
        await self._dispatch("GUILD_CREATE", guild)

    def serve_tls(self, context):
        """Also answers over TLS, and returns that address."""
        self.run(web.TCPSite(self.runner, "127.0.0.1", 0, ssl_context=context).start())
        return f"127.0.0.1:{self.runner.addresses[-1][1]}"

    async def _start(self):
        site = web.Application()
        site.add_routes([web.get("/ws", self._gateway), web.route("*", "/{_:.*}", self._rest)])
        self.runner = web.AppRunner(site, shutdown_timeout=0.1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self.runner.addresses[0][1]}"


@contextmanager
def loopback_discord():
    server = LoopbackDiscord()
    thread = Thread(target=server.loop.run_forever, daemon=True)
    thread.start()
    server.run(server._start())
    try:
        yield server
    finally:
        server.run(server.runner.cleanup())
        server.loop.call_soon_threadsafe(server.loop.stop)
        thread.join()
        server.loop.close()
