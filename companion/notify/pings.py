"""Reads whom a Discord URL's `ping=` names, however a person spells it."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from companion.errors import CompanionError

MOST_PINGS = 20

# The & of a role, as in <@&123>, does not begin the next option.
_OPTION = re.compile(r"[?&]ping=((?:[^&?]|&(?=\d))*)", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;+<>\\\"']+")
_PING = re.compile(
    r"@?(?P<crowd>everyone|here)|(?:@!?|user:)(?P<user>\d{1,20})|(?:@?&|role:)?(?P<role>\d{1,20})",
    re.ASCII,
)


class Pings(NamedTuple):
    crowds: list[str]  # everyone, here
    roles: list[str]
    users: list[str]

    @property
    def line(self) -> str:
        return " ".join(
            [f"@{crowd}" for crowd in self.crowds]
            + [f"<@&{role}>" for role in self.roles]
            + [f"<@{user}>" for user in self.users]
        )

    @property
    def allowed(self) -> dict[str, list[str]]:
        """Discord's `allowed_mentions`. Its "everyone" covers @here too."""
        crowds = ["everyone"] if self.crowds else []
        return {"parse": crowds, "roles": self.roles, "users": self.users}


def pings_in(url: str) -> Pings:
    """Reads the pings. It skips what `check_pings` refuses, so that a stored URL always posts."""
    found = [ping for word in _words(url)[:MOST_PINGS] if (ping := _PING.fullmatch(word))]

    def named(kind: str) -> list[str]:
        return sorted({ping[kind] for ping in found if ping[kind]})

    return Pings(named("crowd"), named("role"), named("user"))


def check_pings(url: str) -> None:
    words = _words(url)
    if len(words) > MOST_PINGS:
        raise CompanionError(
            "A webhook can ping {most_pings} roles or people; give them one role.",
            most_pings=MOST_PINGS,
        )
    if not all(map(_PING.fullmatch, words)):
        raise CompanionError(
            "Discord pings by ID, not by name; turn on its Developer Mode, use Copy Role ID, and "
            "write ping=ID. For a person write ping=user:ID, and for all, ping=everyone."
        )


def _words(url: str) -> list[str]:
    return _WORD.findall(unquote(",".join(_OPTION.findall(url))).lower())
