"""The terminal door. Each command's module is imported only when that command runs."""

import gc


def main() -> None:
    # Collecting while modules load, and again at exit, takes a fifth of a short command's time.
    gc.set_threshold(200_000)
    from companion.cli.root import companion

    try:
        companion(prog_name="companion")
    finally:
        gc.freeze()
