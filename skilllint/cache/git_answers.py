"""Asks git a replay's questions again, several at once and without `subprocess`, which takes longer to import."""

import os
import select

from skilllint.cache.facts import git_answer, is_unchanged
from skilllint.fs.git_command import git_command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_AT_ONCE = 4
_MOST_SECONDS = 2  # A full run waits longer, and says why git hangs.
_MOST_INPUT = 512  # Any pipe takes this much without a reader.
_SIGKILL = 9


def git_says_the_same(answers: "dict[tuple[Any, ...], bytes]") -> bool:
    """Return whether each question still gets its answer. This may raise `OSError`."""
    quick = [key for key in answers if len(key[2]) <= _MOST_INPUT and hasattr(os, "posix_spawn")]
    for start in range(0, len(quick), _AT_ONCE):
        running = []
        try:
            for key in quick[start : start + _AT_ONCE]:
                running.append(_Question(*key))  # Those that have started must be ended.
            if any(each.answer() != answers[key] for each, key in zip(running, quick[start:], strict=False)):
                return False
        finally:
            for each in running:
                each.end()
    return all(is_unchanged(key, answers[key]) for key in answers.keys() - quick)


class _Question:
    def __init__(self, top: str, arguments: tuple[str, ...], stdin: bytes, accept: tuple[int, ...]) -> None:
        if (command := git_command(top, arguments)) is None:
            raise FileNotFoundError
        self._arguments, self._accept = arguments, accept
        (given, giving), (self._output, written) = os.pipe(), os.pipe()
        try:
            os.write(giving, stdin)
            silence = (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)
            streams = [(os.POSIX_SPAWN_DUP2, given, 0), (os.POSIX_SPAWN_DUP2, written, 1), silence]
            self._process: int | None = os.posix_spawn(command[0][0], *command, file_actions=streams)
        finally:
            for descriptor in (given, giving, written):
                os.close(descriptor)

    def answer(self) -> bytes | None:
        pieces: list[bytes] = []
        while not pieces or pieces[-1]:
            if not select.select([self._output], [], [], _MOST_SECONDS)[0]:
                return None
            pieces.append(os.read(self._output, 2**16))
        process, self._process = self._process, None
        if process is None or os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]) not in self._accept:
            return None
        return git_answer(self._arguments, b"".join(pieces))

    def end(self) -> None:
        os.close(self._output)
        if self._process is not None:
            os.kill(self._process, _SIGKILL)
            os.waitpid(self._process, 0)
