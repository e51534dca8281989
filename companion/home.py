"""Where things are kept: the user's folders, and the files that ship with the program."""

import os
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, Self

from companion.errors import CompanionError
from companion.files import typed_path
from companion.messages import Message
from companion.text import fold, listed, one_of

FileKind = Literal["tables", "calendars"]
BOARD = "rallyman.toml"
_SUFFIXES = {
    "tables": (".toml", ".csv", ".tsv"),
    "calendars": (".toml",),
    "systems": (".toml",),
    "languages": (".po",),
}


def bundled(folder: Literal["config", "migrations"]) -> Path:
    """Finds a folder that the wheel has inside the package, and a checkout beside it."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


class Home(NamedTuple):
    data: Path
    config: Path

    @classmethod
    def of_user(cls) -> Self:
        if folder := os.environ.get("COMPANION_HOME"):
            home = typed_path(folder).absolute()
            return cls(home, home)
        import platformdirs

        folders = platformdirs.PlatformDirs("weather-companion", appauthor=False)
        return cls(folders.user_data_path, folders.user_config_path)

    @property
    def database(self) -> Path:
        return self.data / "companion.db"

    @property
    def publishing_records(self) -> Path:
        """What each published folder was last written from."""
        return self.data / "published"

    @property
    def almanacs(self) -> Path:
        """Where the set-up pages publish."""
        return self.data / "almanacs"

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"

    @property
    def languages(self) -> Path:
        """Where the GM's own translations are."""
        return self.config / "languages"

    def files(self, kind: FileKind) -> dict[str, Path]:
        """Gives every file of a kind by its name. The user's own replace the bundled ones."""
        own = _files_in(self.config / kind, kind)
        return _bundled_files(kind) | {file_name(path.stem): path for path in own}

    def own_files(self, kind: FileKind, name: str) -> list[Path]:
        """Lists the user's files that go by a name. More than one is a fault."""
        paths = _files_in(self.config / kind, kind)
        return [path for path in paths if file_name(path.stem) == file_name(name)]

    def own_work(self) -> dict[str, Path]:
        """Gives every file that the user wrote, such as a table set, by its relative path."""
        paths = [*self.config.glob("*"), *self.config.glob("*/*")]
        named = {path.relative_to(self.config).as_posix(): path for path in sorted(paths)}
        return {name: path for name, path in named.items() if is_own_work(name) and path.is_file()}

    def find(self, kind: FileKind, name: str) -> Path:
        own = self.own_files(kind, name)
        if len(own) > 1:
            raise CompanionError(
                "{names} in {config} go by the same name, {name}; keep one, and rename or move "
                "the rest.",
                names=listed(path.name for path in own),
                config=self.config / kind,
                name=file_name(name),
            )
        if path := own[0] if own else _bundled_files(kind).get(file_name(name)):
            return path
        fault = Message("'{name}' is not among the calendars; choose {known}.")
        if kind == "tables":
            fault = Message("'{name}' is not among the tables; choose {known}.")
        raise CompanionError(fault.given(name=name, known=one_of(sorted(self.files(kind)))))


def is_own_work(name: str) -> bool:
    """Says whether backups hold this path of the config folder, and restores may write it."""
    folder, _, file = name.partition("/")
    is_plain = Path(file).name == file and not file.startswith((".", "~")) and "\0" not in file
    return name == BOARD or (is_plain and Path(file).suffix.lower() in _SUFFIXES.get(folder, ()))


def has_bundled(kind: FileKind, name: str) -> bool:
    return name in _bundled_files(kind)


def is_bundled(path: Path) -> bool:
    return path.is_relative_to(bundled("config"))


@cache
def _bundled_files(kind: FileKind) -> dict[str, Path]:
    """Gives the bundled files by name. A climate is a table set written as twelve months."""
    folders = ("tables", "climates") if kind == "tables" else (kind,)
    paths = (path for folder in folders for path in _files_in(bundled("config") / folder, kind))
    return {path.stem: path for path in paths}


def _files_in(folder: Path, kind: FileKind) -> list[Path]:
    paths = sorted(folder.glob("[!.~]*"))  # not an editor's lock files
    return [path for path in paths if path.suffix.lower() in _SUFFIXES[kind]]


def file_name(name: str) -> str:
    """Makes a file's name: 'Coastal Desert' and 'coastal_desert' both give coastal-desert."""
    words = "".join(letter if letter.isalnum() else " " for letter in fold(name))
    return "-".join(words.split())
