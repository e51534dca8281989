"""Makes the standard streams behave on Windows as they do elsewhere."""

import io
import os
import sys

_STDOUT, _STDERR = -11, -12  # as GetStdHandle numbers them
_ESCAPE_CODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING


class _Nowhere(io.BytesIO):
    """Keeps nothing. Windows' own null device will not do, since it claims to be a terminal."""

    def write(self, data: object) -> int:
        return len(data)  # type: ignore[arg-type]

    def writelines(self, lines: object) -> None:
        pass


def prepare() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # as under pythonw
            setattr(sys, name, io.TextIOWrapper(_Nowhere(), "utf-8", "replace"))
    for stream, number in (sys.stdout, _STDOUT), (sys.stderr, _STDERR):
        if stream.isatty() and not _obeys_escape_codes(number):
            os.environ["TERM"] = "dumb"


def _obeys_escape_codes(number: int) -> bool:
    """Asks the classic Windows console to obey escape codes, and says whether it will."""
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.WinDLL("kernel32")
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console, mode = ctypes.c_void_p(kernel.GetStdHandle(number)), ctypes.c_ulong()
        if kernel.GetConsoleMode(console, ctypes.pointer(mode)):
            return bool(kernel.SetConsoleMode(console, mode.value | _ESCAPE_CODES))
    return True
