"""Runs skilllint on hostile inputs, and prints the CPU time and memory of each run.

    python -m benchmarks.hostile [--only PATTERN] [COMMAND ...]

COMMAND is `check` unless given, as in `check --fix --target all`. It needs Linux. It exits with 1 if a run passes
1 GB or 10 s, or ends in a fault of skilllint's own.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from argparse import REMAINDER, ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks import hostile_inputs
from benchmarks.hostile_python import PYTHON_INPUTS

INPUTS = hostile_inputs.INPUTS | PYTHON_INPUTS
_MOST_SECONDS = 10
_MOST_BYTES = 10**9
_OWN_FAULT = re.compile(rb"Traceback|MemoryError|fault is ours|fault in skilllint")


def _write(name: str, folder: str) -> None:
    for path, text in INPUTS[name]().items():
        subprocess.run(["mkdir", "-p", Path(folder, path).parent], check=True)  # pathlib would recurse too deeply.
        Path(folder, path).write_bytes(text.encode(errors="surrogateescape"))


def _set_caps() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (_MOST_SECONDS, _MOST_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _survives(name: str, folder: str, command: list[str]) -> bool:
    with tempfile.TemporaryFile() as errors:
        words = [sys.executable, "-m", "skilllint", *command]
        process = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors, preexec_fn=_set_caps)
        _, status, usage = os.wait4(process.pid, 0)
        code = process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        is_sound = code in (0, 1, 2) and not _OWN_FAULT.search(errors.read())
    figures = f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss >> 10:5} MB  exit {code}"
    print(f"{name:32} {figures}{'' if is_sound else '  FAILED'}", flush=True)
    return is_sound


def main() -> int:
    parser = ArgumentParser(description="Runs skilllint on hostile inputs.")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the inputs whose names match this")
    parser.add_argument("command", nargs=REMAINDER)
    arguments, failures = parser.parse_args(), 0
    # A child's peak memory starts from that of its parent, so another process builds the inputs.
    with ProcessPoolExecutor(1) as writer:
        for name in filter(re.compile(arguments.only).search, INPUTS):
            folder = tempfile.mkdtemp()
            try:
                writer.submit(_write, name, folder).result()
                failures += not _survives(name, folder, arguments.command or ["check"])
            finally:
                subprocess.run(["rm", "-rf", folder], check=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
