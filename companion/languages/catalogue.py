"""A language's phrases: the GM's own first, then the bundled ones, then the English."""

import os
import sys
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from companion import __version__

if TYPE_CHECKING:
    from companion.messages import Message

BUNDLED = Path(__file__).parent
SHIPPED = "companion.mo"  # only a wheel has it, in place of a language's .po files


class CompiledPhrases:
    """Finds phrases in a `.mo` file by bisection.

    `gettext` first decodes them all, which takes 6 ms in Russian and 8 ms in German. A briefing
    may take only 10 ms more than in English, and needs most of that for other work.
    """

    def __init__(self, data: bytes) -> None:
        count, keys, texts = (
            int.from_bytes(data[at : at + 4], sys.byteorder) for at in (8, 12, 16)
        )
        self._data, self._numbers = data, range(count)
        self._keys = memoryview(data)[keys : keys + 8 * count].cast("I")
        self._texts = memoryview(data)[texts : texts + 8 * count].cast("I")

    def find(self, key: str, count: int | None = None) -> str | None:
        """Gives a phrase, in the plural form for `count` if there is one."""
        wanted = key.encode(errors="replace")
        number = bisect_left(self._numbers, wanted, key=self._key)
        if number in self._numbers and self._key(number) == wanted:
            forms = self._forms(self._texts, number)
            with suppress(ArithmeticError, IndexError):  # a GM's rule may fail for some number
                return forms[0 if count is None else self._form_for(count)].decode()
        return None

    @cached_property
    def _form_for(self) -> Callable[[int], int]:
        from gettext import c2py

        return c2py((self.find("") or "").partition("plural=")[2].partition(";")[0])

    def _key(self, number: int) -> bytes:
        return self._forms(self._keys, number)[0]

    def _forms(self, table: Sequence[int], number: int) -> list[bytes]:
        length, start = table[2 * number], table[2 * number + 1]
        return self._data[start : start + length].split(b"\0")


class Catalogue:
    """Translates into one language. `problems` names what was skipped of the GM's own files."""

    def __init__(
        self,
        language: str,
        layers: Sequence[CompiledPhrases] = (),
        problems: Sequence["Message"] = (),
        digest: str = "",
    ) -> None:
        self.language, self.layers, self.problems = language, layers, problems
        self.digest = digest  # of the GM's own files
        self.find = lru_cache(maxsize=8192)(self._find)

    def _find(self, key: str, count: int | None = None) -> str | None:
        found = (layer.find(key, count) for layer in self.layers if key)  # "" is the header's key
        return next(filter(None, found), None)


@cache
def bundled_catalogue(language: str) -> Catalogue:
    folder = BUNDLED / language
    if (folder / SHIPPED).is_file():
        return Catalogue(language, [CompiledPhrases((folder / SHIPPED).read_bytes())])
    sources = {path: path.read_bytes() for path in sorted(folder.glob("*.po"))}
    return Catalogue(language, compiled(language, sources).layers if sources else ())


def compiled(language: str, sources: Mapping[Path, bytes]) -> Catalogue:
    """Compiles `.po` files of one folder, and keeps the result there, named by their content."""
    digest = f"{_checksum(__version__.encode(), *sources.values()):08x}"
    kept = next(iter(sources)).with_name(".compiled") / f"{language}.{digest}.mo"
    with suppress(OSError):
        data = kept.read_bytes()
        if data[-4:] == _seal(memoryview(data)[:-4]):
            return Catalogue(language, [CompiledPhrases(data)], digest=digest)
    from companion.languages.po_file import compile_files

    data, problems = compile_files(language, sources)
    if not problems:  # or the next run would not name them
        with suppress(OSError):  # a folder that cannot be written to only costs time
            kept.parent.mkdir(exist_ok=True)
            for old in kept.parent.glob(f"{language}.*.mo"):
                old.unlink()
            kept.write_bytes(data + _seal(data))
    return Catalogue(language, [CompiledPhrases(data)], problems, digest)


def _seal(data: bytes | memoryview) -> bytes:
    """Gives the checksum by which a file that is only half written is told apart."""
    return _checksum(b"mo", data).to_bytes(4)


def _checksum(*parts: bytes | memoryview) -> int:
    return reduce(lambda so_far, part: crc32(part, so_far), parts, 0)


def bundled_languages() -> list[str]:
    return sorted(
        entry.name
        for entry in os.scandir(BUNDLED)
        if entry.is_dir() and entry.name not in ("templates", "__pycache__")
    )
