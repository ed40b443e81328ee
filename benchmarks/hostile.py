"""Runs skilllint on hostile inputs, and prints the CPU time and memory of each run.

    python -m benchmarks.hostile [--only PATTERN] [--jobs N] [COMMAND ...]

COMMAND is `check` unless given, as in `check --fix --target all`. It needs Linux. It exits with 1 if a run passes
1 GB or 10 s, or ends in a fault of skilllint's own.
"""

import os
import re
import subprocess
import sys
import tempfile
from argparse import REMAINDER, ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing.pool import Pool
from pathlib import Path
from subprocess import DEVNULL

from benchmarks import hostile_inputs
from benchmarks.hostile_python import PYTHON_INPUTS

INPUTS = hostile_inputs.INPUTS | PYTHON_INPUTS
_MOST_SECONDS = 10
_MOST_BYTES = 10**9
_OWN_FAULT = re.compile(rb"Traceback|MemoryError|fault is ours|fault in skilllint")


def _write(name: str, top: str) -> None:
    made = set()
    for path, text in INPUTS[name]().items():
        if (folder := Path(top, path).parent) not in made:
            made.add(folder)
            _make_folder(folder)
        Path(top, path).write_bytes(text.encode(errors="surrogateescape"))


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except FileNotFoundError:
        for step in [*reversed(folder.parents), folder]:  # With `parents`, pathlib would recurse too deeply.
            step.mkdir(exist_ok=True)


def _survives(name: str, folder: str, cache: str, command: list[str]) -> bool:
    caps = ["prlimit", f"--cpu={_MOST_SECONDS}", f"--as={_MOST_BYTES}", "--core=0"]
    words, environment = [*caps, sys.executable, "-m", "skilllint", *command], {"SKILLLINT_CACHE_DIR": cache}
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(words, cwd=folder, env=os.environ | environment, stdout=DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        code = process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        is_sound = code in (0, 1, 2) and not _OWN_FAULT.search(errors.read())
    figures = f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss >> 10:5} MB  exit {code}"
    print(f"{name:32} {figures}{'' if is_sound else '  FAILED'}\n", end="", flush=True)
    return is_sound


def _try(writers: Pool, command: list[str], name: str) -> bool:
    folder = tempfile.mkdtemp()
    try:
        writers.apply(_write, (name, folder))
        with tempfile.TemporaryDirectory() as cache:
            return _survives(name, folder, cache, command)
    finally:
        subprocess.run(["rm", "-rf", folder], check=True)


def main() -> int:
    parser = ArgumentParser(description="Runs skilllint on hostile inputs.")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the inputs whose names match this")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="how many to run at once")
    parser.add_argument("command", nargs=REMAINDER)
    arguments = parser.parse_args()
    names = list(filter(re.compile(arguments.only).search, INPUTS))
    # A child's peak memory starts from that of its parent, so other processes build the inputs.
    with Pool(arguments.jobs) as writers, ThreadPoolExecutor(arguments.jobs) as runners:
        failures = list(runners.map(partial(_try, writers, arguments.command or ["check"]), names)).count(False)
    print(f"{len(names)} inputs, {failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
