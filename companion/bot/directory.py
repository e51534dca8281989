"""discord.json: what the running bot can see and how it fares, for other processes to read."""

from pathlib import Path

from msgspec import Struct

from companion import stored_messages
from companion.home import Home
from companion.messages import Message
from companion.writing import replacing


class DiscordServer(Struct, frozen=True):
    """The names of a server's channels, roles and people, by their ids."""

    name: str
    channels: dict[int, str] = {}
    roles: dict[int, str] = {}
    people: dict[int, str] = {}  # its owner and the GMs; listing all takes a privileged intent


class Directory(Struct, frozen=True):
    token: str = ""  # the fingerprint of the one that the next three fields speak of
    name: str = ""
    connected: bool = False
    problems: tuple[Message, ...] = ()
    servers: dict[int, DiscordServer] = {}
    posted: dict[int, int] = {}  # its message by channel, to delete when that is unbound


def read_directory(home: Home) -> Directory:
    try:
        directory: Directory = stored_messages.decode(_path(home).read_bytes(), Directory)
        return directory
    except (OSError, ValueError):
        return Directory()


def write_directory(home: Home, directory: Directory) -> None:
    with replacing(_path(home)) as file:
        file.write(stored_messages.encode(directory))


def _path(home: Home) -> Path:
    return home.data / "discord.json"
