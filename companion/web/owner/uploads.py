"""Files in and out. Each has a scratch folder that lasts for the request, and no other path."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import anyio.from_thread
import msgspec
from starlette.requests import Request
from starlette.responses import FileResponse

from companion.calendars.importers.export_file import LARGEST_EXPORT
from companion.errors import CompanionError
from companion.files import LARGEST_FILE, without_folder
from companion.home import file_name
from companion.messages import Message
from companion.web.owner.door import Visit
from companion.web.replies import Refused
from companion.writing import draft_folder

LIMITS = {"tables": LARGEST_FILE, "calendar": LARGEST_EXPORT, "campaigns": 1_000_000_000}  # bytes
_LONGEST_STEM = 60  # characters, of up to four bytes each

Shape = TypeVar("Shape")


def scratch(owner: Visit) -> Path:
    """Makes a folder that lasts until the reply has been sent."""
    folder: Path = owner.request.state.until_sent.enter_context(_unnamed(owner.app.home.data))
    return folder


@contextmanager
def _unnamed(parent: Path) -> Iterator[Path]:
    with draft_folder(parent) as folder:
        try:
            yield folder
        except CompanionError as error:  # the GM knows the file by its name alone
            raise type(error)(without_folder(error.message, folder)) from None


def received(owner: Visit, kind: str) -> Path:
    """Saves the request's body as a file. The guard has seen that its length is stated."""
    request, limit = owner.request, LIMITS[kind]
    if int(request.headers.get("content-length", 0)) > limit:
        said = Message("That is over the limit of {limit} MB; send less.")
        raise Refused(413, said.given(limit=limit // 1_000_000))
    path = scratch(owner) / _safe_name(request.query_params.get("file", ""))
    anyio.from_thread.run(_save, request, path)
    return path


async def _save(request: Request, path: Path) -> None:
    with path.open("wb") as saved:
        async for chunk in request.stream():
            saved.write(chunk)


def _safe_name(name: str) -> str:
    """Keeps only letters and digits, and the ending that says which form the file has."""
    typed = re.fullmatch(r"(.*?)(\.[A-Za-z0-9]{1,8})?", name, re.DOTALL)
    assert typed
    return (file_name(typed[1])[:_LONGEST_STEM] or "upload") + (typed[2] or "").lower()


def split_off(path: Path, others: Sequence[tuple[str, int]]) -> list[Path]:
    """Cuts the files that were sent after the first from its end, by their names and sizes."""
    data, paths = path.read_bytes(), []
    for number, (name, size) in enumerate(reversed(others)):
        if not 0 <= size <= len(data):
            raise CompanionError("The file did not arrive whole; send it again.")
        other = path.parent / str(number) / _safe_name(name)  # two may have the same name
        other.parent.mkdir()
        other.write_bytes(data[len(data) - size :])
        data = data[: len(data) - size]
        paths.append(other)
    path.write_bytes(data)
    return paths[::-1]


def sent_as(shape: type[Shape], data: bytes) -> Shape:
    """Reads the JSON that a page's script has sent."""
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, RecursionError):
        raise CompanionError("That is not what the page sends; open it again.") from None


def download(path: Path) -> FileResponse:
    return FileResponse(path, media_type="application/octet-stream", filename=path.name)
