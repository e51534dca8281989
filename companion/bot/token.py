"""A bot's token, and the invite link that follows from it."""

import re
from base64 import urlsafe_b64decode
from hashlib import sha256

from companion.errors import CompanionError
from companion.messages import Message
from companion.remedy import Remedy
from companion.text import sentences

_WHERE_FROM = Message(
    "In Discord's Developer Portal, open Bot, press Reset Token, and give what it shows to "
    "{token}.",
    token=Remedy.BOT_TOKEN,
)

LONGEST_TOKEN = 500
# By their bits in Discord's permission number. Only the pinned message needs them.
PERMISSIONS = {
    "View Channel": 10,
    "Send Messages": 11,
    "Embed Links": 14,
    "Read Message History": 16,
    "Send Messages in Threads": 38,
    "Pin Messages": 51,
}
MALFORMED = sentences(
    Message("The setting discord_token is not a bot token, which has three parts joined by dots."),
    _WHERE_FROM,
)
TOKEN = re.compile(r"([\w-]{22,28})\.[\w-]{5,}\.[\w-]{20,}", re.ASCII)


def cleaned_token(pasted: str) -> str:
    """Gives the bare token. An error never repeats what was pasted, which may be a secret."""
    token = pasted.strip().strip("\ufeff\"'`").removeprefix("Bot ").strip()
    if len(token) > LONGEST_TOKEN or bot_id(token) is None:
        raise CompanionError(
            sentences(
                Message("That is not a bot token, which has three parts joined by dots."),
                _WHERE_FROM,
            )
        )
    return token


def bot_id(token: str) -> int | None:
    """Reads the bot's id, with which its token begins in base64."""
    match = TOKEN.fullmatch(token)
    try:
        return int(urlsafe_b64decode(f"{match[1]}==")) if match else None
    except ValueError:
        return None


def invite_link(token: str) -> str | None:
    if (number := bot_id(token)) is None:
        return None
    permissions = sum(1 << bit for bit in PERMISSIONS.values())
    return (
        f"https://discord.com/oauth2/authorize?client_id={number}"
        f"&scope=bot+applications.commands&permissions={permissions}"
    )


def fingerprint(token: str) -> str:
    """Gives a digest that tells one token from another, and is safe to store."""
    return sha256(token.encode()).hexdigest()[:8]
