"""Handles how pre-commit and prek pass file names to a hook."""

import contextlib
import os
from collections.abc import Sequence

from skilllint.config import Options
from skilllint.engine.changes.affected import Affected

_FULL_COMMAND_LINE = 20_000  # Characters. pre-commit's lowest limit is 30,720, on Windows.


def shield_names(argv: Sequence[str]) -> list[str]:
    """Turn a file name such as `-x.md` into `./-x.md`, since pre-commit puts no `--` before its file names."""
    words, seen = list(argv), set()
    for index in range(len(words) - 1, words.index("--hook"), -1):
        word = words[index]
        if word in seen or not os.path.lexists(word):
            break
        seen.add(word)
        words[index] = f"./{word}" if word.startswith("-") else word
    return words


class HookCall:
    """One call of the hook. Names that overflow a command line are shared, in order, between several calls.

    So that nothing is reported twice, a call with a long list leaves the next one a record of what it took on.
    Without the record, which is only a convenience, more is checked and never less.
    """

    def __init__(self, top: str, names: Sequence[str], options: Options) -> None:
        self._names = [os.fsencode(name.removeprefix("./")) for name in names]
        self._options = options
        self._git_folder = os.environ.get("GIT_DIR") or os.path.join(top, ".git")
        self._record = os.path.join(self._git_folder, "skilllint-batch")

    def skip_done_and_record(self, affected: Affected) -> None:
        done = self._read_record() if self._names else None
        if done is not None:
            affected.skip(done)
        if sum(map(len, self._names)) + len(self._names) >= _FULL_COMMAND_LINE:
            rows = [self._run(), self._names[-1], *map(os.fsencode, [*(done or ()), *affected.paths])]
            with contextlib.suppress(OSError), open(self._record, "xb") as file:
                file.write(b"\0".join(rows))

    def _read_record(self) -> set[str] | None:
        try:
            with open(self._record, "rb") as file:
                run, last_name, *paths = file.read().split(b"\0")
            os.unlink(self._record)
            return set(map(os.fsdecode, paths)) if run == self._run() and last_name < self._names[0] else None
        except (OSError, ValueError):
            return None

    def _run(self) -> bytes:
        """Return an id that is shared only by the calls that one run of pre-commit makes to one hook."""
        index = os.environ.get("GIT_INDEX_FILE") or os.path.join(self._git_folder, "index")
        staged_at = os.stat(index).st_mtime_ns if os.path.exists(index) else 0
        return ascii((os.getppid(), staged_at, self._options)).encode()
