"""Fits normals in a child process, whose memory, numpy included, is given back when it ends."""

import sys
from collections.abc import Iterable
from datetime import date

from msgspec import msgpack

from companion.messages import Message
from companion.packing import pack, unpack
from companion.processes import run_module
from companion.sky.climate.days import Day, Days
from companion.sky.climate.normals import Normals
from companion.sky.openmeteo.errors import FetchError


def fit_apart(stored: Iterable[bytes], new: Days, year: int) -> tuple[Normals, list[memoryview]]:
    """Fits the normals. Years and pools stay packed here, since decoding them would take 25 MB.

    The pools are views of the child's reply, as copies would leave the daemon 2 MB larger.
    """
    child = run_module(__name__, msgpack.encode(([*stored, pack(new)], year)))
    if child.returncode:
        raise FetchError(
            Message(
                "The normals could not be worked out (status {status})", status=child.returncode
            )
        )
    return msgpack.decode(child.stdout, type=tuple[Normals, list[memoryview]])


if __name__ == "__main__":
    from companion.sky.climate.fit import fit

    parts, year = msgpack.decode(sys.stdin.buffer.read(), type=tuple[list[bytes], int])
    days = {when: day for part in parts for when, day in unpack(part, dict[date, Day]).items()}
    normals, pools = fit(days, year)
    sys.stdout.buffer.write(msgpack.encode((normals, list(map(pack, pools)))))
