"""Measures the time and the memory of whole processes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from threading import Event, Thread
from typing import NamedTuple

_SAMPLES_PER_RUN = 200  # Reading a large process's memory map takes milliseconds, which the run must not feel.


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of all its processes together, counting a shared page once, or 0 if it was not measured."""


class Runner:
    """Runs commands with an empty home folder, and a cache folder of the caller's choice."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._home = self.empty_folder()

    def empty_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def environment(self, cache: Path | None = None) -> dict[str, str]:
        """With no `cache`, a run is cold: it starts from an empty cache folder, and writes to it."""
        folders = {"HOME": str(self._home), "SKILLLINT_CACHE_DIR": str(cache or self.empty_folder())}
        return {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **folders}

    def seconds(self, folder: Path, command: Sequence[str | Path], cache: Path | None = None) -> float:
        return self.run(folder, command, cache, weighs=False).seconds

    def run(
        self, folder: Path, command: Sequence[str | Path], cache: Path | None = None, *, weighs: bool = True
    ) -> Run:
        environment, sizes, ended = self.environment(cache), [0], Event()
        with tempfile.TemporaryFile() as errors:
            started = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
            if weighs:
                Thread(target=_sample, args=(process.pid, sizes, ended), daemon=True).start()
            code = process.wait()
            seconds = time.perf_counter() - started
            ended.set()
            errors.seek(0)
            said = errors.read().decode(errors="replace")
        if code not in (0, 1) or "Traceback" in said:
            sys.exit(f"{' '.join(map(str, command))} ended with {code} in {folder}\n{said}")
        return Run(seconds, max(sizes) * 1024 / 1e6)


def in_turns(rounds: int, *jobs: Callable[[], float]) -> list[float]:
    """Return each job's median. They take turns, so that a machine whose speed drifts treats them alike."""
    samples = [[job() for job in jobs] for _ in range(rounds)]
    return [median(own) for own in zip(*samples, strict=True)]


def _sample(process: int, sizes: list[int], ended: Event) -> None:
    started = time.perf_counter()
    while not ended.wait(min(0.1, max(0.01, (time.perf_counter() - started) / _SAMPLES_PER_RUN))):
        sizes.append(_kilobytes(process))


def _kilobytes(process: int) -> int:
    with suppress(OSError, StopIteration):
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        rows = Path(f"/proc/{process}/smaps_rollup").read_text().splitlines()
        own = next(int(row.split()[1]) for row in rows if row.startswith("Pss:"))
        return own + sum(_kilobytes(int(child)) for child in children)
    return 0
