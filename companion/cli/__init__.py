"""The terminal door. Each command's module is imported only when that command runs."""

import gc
import os
import sys


def main() -> None:
    # Collecting while modules load, and again at exit, takes a fifth of a short command's time.
    gc.set_threshold(200_000)
    from companion.cli import streams
    from companion.cli.root import companion

    streams.prepare()
    try:
        companion(_arguments(), prog_name="companion")
    finally:
        gc.freeze()


def _arguments() -> list[str]:
    """Gives the arguments. On Windows, click would expand *, ? and $ even in a name or a URL."""
    if sys.platform != "win32":
        return sys.argv[1:]
    return [
        os.path.expanduser(word) if word[:2] in ("~", "~/", "~\\") else word  # noqa: PTH111
        for word in sys.argv[1:]
    ]
