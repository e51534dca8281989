"""Finds the server, channel, role or person that a name, link, mention or id stands for."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from companion.bot.directory import Directory, DiscordServer
from companion.errors import CompanionError
from companion.messages import Message, _
from companion.text import fold, one_of, sentences, some_of

_ID = r"([1-9][0-9]{14,18})"
_LARGEST_ID = 2**63 - 1  # SQLite's
_LINK = re.compile(rf"<?(?:https?://)?(?:\w+\.)?discord(?:app)?\.com/channels/{_ID}(?:/{_ID})?\S*")
_CHANNEL = re.compile(rf"(?:<#)?{_ID}>?")
_GM = re.compile(rf"(?:<@[&!]?)?{_ID}>?")


class Venue(NamedTuple):
    """A channel, or with channel 0 a whole server."""

    server: int
    channel: int = 0

    @property
    def link(self) -> str:
        return f"https://discord.com/channels/{self.server}/{self.channel or ''}".rstrip("/")


def venue_name(directory: Directory, venue: Venue) -> str:
    """Names a place as '#weather in The Marches'. Ids stand in for names not yet seen."""
    server = _server(directory, venue.server)
    if not venue.channel:
        return server.name
    if channel := server.channels.get(venue.channel):
        return _("#{channel} in {server}", channel=channel, server=server.name)
    return _("channel {channel} in {server}", channel=venue.channel, server=server.name)


def gm_names(directory: Directory, server: int) -> dict[int, str]:
    known = _server(directory, server)
    return {number: f"@{name}" for number, name in known.roles.items()} | known.people


def venues(directory: Directory) -> list[Venue]:
    return [
        Venue(number, channel)
        for number, server in directory.servers.items()
        for channel in (0, *server.channels)
    ]


def venue_meant(directory: Directory, typed: str, among: Iterable[Venue]) -> Venue:
    """Reads a link to any channel, or else finds the name or id in `among`."""
    text, among = fold(typed), list(dict.fromkeys(among))
    if link := _LINK.fullmatch(text):
        return Venue(_id(link[1]), _id(link[2] or "0"))
    if "://" in text:  # it is not repeated, since it may be a webhook
        raise CompanionError(
            "That is not a link to a server's channel; right-click the channel in Discord, choose "
            "Copy Link and paste that."
        )
    if number := _CHANNEL.fullmatch(text):
        found = [each for each in among if (each.channel or each.server) == int(number[1])]
    else:
        found = [each for each in among if text in _spellings(directory, each)]
    if len(found) == 1:
        return found[0]
    names = some_of(venue_name(directory, each) for each in found or among)
    if found:
        raise CompanionError(
            "That fits {names}; give one in full, or right-click the channel in Discord, choose "
            "Copy Link and paste that.",
            names=names,
        )
    known = Message("It knows {names}.", names=names)
    if not among:
        known = Message("It learns names while the background program runs.")
    raise CompanionError(
        sentences(
            Message(
                "The bot knows no such server or channel; right-click the channel in Discord, "
                "choose Copy Link and paste that."
            ),
            known,
        )
    )


def gm_meant(directory: Directory, server: int, typed: str) -> int:
    text, names = fold(typed), gm_names(directory, server)
    if text.lstrip("@") == "everyone" or text.strip("<@&>") == str(server):
        raise CompanionError("@everyone would show every player your secrets; name a GMs' role.")
    if number := _GM.fullmatch(text):
        return _id(number[1])
    found = [each for each, name in names.items() if fold(name).lstrip("@") == text.lstrip("@")]
    if len(found) == 1:
        return found[0]
    if found:
        which = one_of(f"{each} ({names[each]})" for each in found)
        raise CompanionError(
            "Several there are called '{typed}'; give the id: {which}.", typed=typed, which=which
        )
    if names:
        raise CompanionError(
            "The bot knows no role or person '{typed}' there; choose {choices}, or give the id "
            "that the bot tells a person who tries /briefing.",
            typed=typed,
            choices=one_of(list(names.values())[:20]),
        )
    raise CompanionError(
        "The bot knows no role or person '{typed}' there; give the id that the bot tells a person "
        "who tries /briefing.",
        typed=typed,
    )


def _server(directory: Directory, number: int) -> DiscordServer:
    return directory.servers.get(number) or DiscordServer(_("server {number}", number=number))


def _spellings(directory: Directory, venue: Venue) -> set[str]:
    """Spells a venue with and without the #, which many shells take for the start of a comment."""
    full = venue_name(directory, venue)
    channel = _server(directory, venue.server).channels.get(venue.channel)
    names = [full, f"#{channel}"] if channel else [full]
    return {fold(form) for name in names for form in (name, name.removeprefix("#"))}


def _id(digits: str) -> int:
    if int(digits) > _LARGEST_ID:
        raise CompanionError(
            "{digits} is too large for a Discord id; copy it again.", digits=digits
        )
    return int(digits)
