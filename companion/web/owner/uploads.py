"""Files in and out. Each has a scratch folder that lasts for the request, and no other path."""

import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from fastapi import Depends, HTTPException, Query, Request
from fastapi.responses import FileResponse
from starlette.requests import ClientDisconnect

from companion.calendars.importers.export_file import LARGEST_EXPORT
from companion.errors import CompanionError
from companion.files import LARGEST_FILE, without_folder
from companion.home import file_name
from companion.messages import Message
from companion.web.owner.door import Owner
from companion.writing import draft_folder

LIMITS = {"tables": LARGEST_FILE, "calendar": LARGEST_EXPORT, "campaigns": 1_000_000_000}  # bytes
_LONGEST_STEM = 60  # characters, of up to four bytes each

Shape = TypeVar("Shape")


def _scratch(owner: Owner) -> Iterator[Path]:
    with draft_folder(owner.app.home.data) as folder:
        try:
            yield folder
        except CompanionError as error:  # the GM knows the file by its name alone
            raise type(error)(without_folder(error.message, folder)) from None


Scratch = Annotated[Path, Depends(_scratch)]


def _receiver(limit: int) -> Callable[..., Awaitable[Path]]:
    async def receive(
        request: Request, folder: Scratch, file: Annotated[str, Query(max_length=300)] = ""
    ) -> Path:
        """Saves the body. The key has been checked by now, and the length is stated."""
        if int(request.headers.get("content-length", 0)) > limit:
            raise HTTPException(
                413,
                Message(
                    "That is over the limit of {limit} MB; send less.",
                    limit=f"{limit / 1000000.0:,g}",
                ),
            )
        path = folder / _safe_name(file)
        try:
            with path.open("wb") as saved:
                async for chunk in request.stream():
                    saved.write(chunk)
        except ClientDisconnect:
            raise CompanionError("The file did not arrive whole; send it again.") from None
        return path

    return receive


def _safe_name(name: str) -> str:
    """Keeps only letters and digits, and the ending that says which form the file has."""
    typed = re.fullmatch(r"(.*?)(\.[A-Za-z0-9]{1,8})?", name, re.DOTALL)
    assert typed
    return (file_name(typed[1])[:_LONGEST_STEM] or "upload") + (typed[2] or "").lower()


TablesUpload = Annotated[Path, Depends(_receiver(LIMITS["tables"]))]
CalendarUpload = Annotated[Path, Depends(_receiver(LIMITS["calendar"]))]
CampaignsUpload = Annotated[Path, Depends(_receiver(LIMITS["campaigns"]))]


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
