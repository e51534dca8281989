"""Times whole commands in turn, so that all of them meet the same machine."""

import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

BIN = Path(sys.executable).parent
FLOOR = [sys.executable, "-c", "import click, sqlalchemy"]
NOWHERE = "http://127.0.0.1:9"  # nothing should be fetched, and nothing can be

# A process inherits its parent's peak memory, so a small one has to start the command.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


class Job(NamedTuple):
    words: list[str]
    home: Path | None = None
    before: Callable[[], object] = lambda: None

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | {"COMPANION_HOME": str(self.home), "COMPANION_OPEN_METEO_URL": NOWHERE}

    def seconds(self) -> float:
        self.before()
        began = time.perf_counter()
        done = subprocess.run(
            self.words,
            env=self.environment,
            cwd=self.home,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        # Some commands exit with 1 as their answer; a refusal would make the time meaningless.
        assert b"Error" not in done.stderr, (self.words, done.stderr)
        return time.perf_counter() - began

    def megabytes(self) -> float:
        words = [sys.executable, "-c", _PEAK, *self.words]
        peak = int(subprocess.check_output(words, env=self.environment, cwd=self.home))
        return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def command(line: str, home: Path | None = None, before: str = "") -> Job:
    """`before` is a command that prepares each run, and is not timed."""
    job = Job([str(BIN / "companion"), *shlex.split(line)], home)
    return job._replace(before=command(before, home).seconds) if before else job


def medians(jobs: list[Job], runs: int) -> list[float]:
    rounds = [[job.seconds() for job in jobs] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]
