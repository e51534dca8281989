"""Reading the files that users write, and laying TOML out for them."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Mapping
from io import TextIOWrapper
from pathlib import Path
from typing import Any, TypeVar

from companion.errors import CompanionError, system_cause
from companion.messages import Message

T = TypeVar("T")

LARGEST_FILE = 2_000_000
_DEEP_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}"""


def typed_path(text: str | Path) -> Path:
    """Reads ~ as the home folder. Unlike pathlib, it leaves a name such as ~notes.csv alone."""
    return Path(os.path.expanduser(text))  # noqa: PTH111


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    """Reads UTF-8, or the UTF-16 that Notepad's "Unicode" and PowerShell's `>` write."""
    try:
        with path.open("rb") as data:
            is_wide = data.peek(2).startswith((BOM_UTF16_LE, BOM_UTF16_BE))
            file = TextIOWrapper(data, "utf-16" if is_wide else "utf-8-sig")
            text = file.read(limit + 1)
    except UnicodeDecodeError:
        raise CompanionError(
            "{path} is not UTF-8 text; save it again as UTF-8.", path=path
        ) from None
    except OSError as error:
        raise _unreadable(path, error) from None
    if len(text) > limit:
        raise _too_large(path, limit)
    return text


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise _unreadable(path, error) from None
    if len(data) > limit:
        raise _too_large(path, limit)
    return data


def _unreadable(path: Path, error: OSError) -> CompanionError:
    return CompanionError(
        "Cannot read {path} ({cause}); check the path.", path=path, cause=system_cause(error)
    )


def _too_large(path: Path, limit: int) -> CompanionError:
    return CompanionError(
        "{path} is over the limit of {limit} MB; make it smaller.",
        path=path,
        limit=f"{limit / 1000000.0:g}",
    )


def read_toml(path: Path) -> dict[str, Any]:
    return parse(path, toml_data, "TOML")


def toml_data(text: str) -> dict[str, Any]:
    import tomllib

    if re.search(_DEEP_KEY, text):  # tomllib's time grows with the square of a key's depth
        raise RecursionError
    return tomllib.loads(text)


def toml_text(data: Mapping[str, Any]) -> str:
    """Writes TOML for people to edit: a long list gets a line for each item."""
    import tomlkit

    def laid_out(value: Any) -> Any:
        match value:
            case Mapping():
                return {key: laid_out(each) for key, each in value.items()}
            case [Mapping(), *_]:
                return list(map(laid_out, value))
            case [*items]:
                return tomlkit.item(items).multiline(len(str(items)) > 80)
        return value

    return tomlkit.dumps(laid_out(data))


def parse(path: Path, loads: Callable[[str], T], form: str, limit: int = LARGEST_FILE) -> T:
    return parse_text(path, read_text(path, limit), loads, form)


def parse_text(path: Path, text: str, loads: Callable[[str], T], form: str) -> T:
    try:
        return loads(text)
    except ValueError as error:
        from companion.faults import line_of

        raise CompanionError(
            "{path} is not valid {form} at line {line}; check the quotation marks, brackets and "
            "commas there, and that no key comes twice.",
            path=path,
            form=form,
            line=line_of(error, text),
        ) from None
    except RecursionError:
        raise CompanionError(
            "{path} is nested too deeply; flatten its keys and brackets.", path=path
        ) from None


def without_folder(message: Message, folder: Path) -> Message:
    """Names a scratch folder's files by their own names, which are all that the GM knows."""

    def shortened(value: object) -> object:
        if isinstance(value, Message):
            return without_folder(value, folder)
        return value.removeprefix(f"{folder}{os.sep}") if type(value) is str else value

    return message.given(**{name: shortened(value) for name, value in message.values.items()})
