"""Asks git the last run's questions again, several at once and without `subprocess`, which takes longer to import."""

import os
import select

from skilllint.cache.facts import git_answer, is_unchanged
from skilllint.fs.git_command import LIST_TRACKED, git_command, list_ignored

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_AT_ONCE = 4
_MOST_SECONDS = 2  # A full run waits longer, and says why git hangs.
_MOST_INPUT = 512  # Any pipe takes this much without a reader.
_SIGKILL = 9
_early: "dict[tuple[int, tuple[Any, ...]], _Question]" = {}
"""The questions that git is working on, by the id of the process that asked, and the key."""


def git_says_the_same(answers: "dict[tuple[Any, ...], bytes]") -> bool:
    """Return whether each question still gets its answer. Call `ask_early` first. This may raise `OSError`."""
    quick = _quick(answers)
    for place, key in enumerate(quick):
        if place and not place % _AT_ONCE:
            ask_early(quick[place:])
        if (output := early_output(key)) is None or git_answer(key[1], output) != answers[key]:
            return False
    return all(is_unchanged(key, answers[key]) for key in answers.keys() - quick)


def _quick(keys: "Iterable[tuple[Any, ...]]") -> "list[tuple[Any, ...]]":
    return [key for key in keys if len(key[2]) <= _MOST_INPUT and hasattr(os, "posix_spawn")]


def ask_early(keys: "Iterable[tuple[Any, ...]]") -> None:
    """Start the first few questions, so that git works while this process does. This may raise `OSError`."""
    end_questions()
    for key in _quick(keys)[:_AT_ONCE]:
        _early[os.getpid(), key] = _Question(*key)


def usual_questions(top: str) -> "list[tuple[Any, ...]]":
    """Return what a first check of a whole repository is likely to ask, or nothing for any other folder."""
    usual = (LIST_TRACKED, list_ignored(".")) if os.path.isdir(os.path.join(top, ".git")) else ()
    return [(top, arguments, b"", (0,)) for arguments in usual]


def early_output(key: "tuple[Any, ...]") -> bytes | None:
    """Return what git said to a question that was asked early, or None if it has to be asked now."""
    if (question := _early.pop((os.getpid(), key), None)) is None:
        return None
    try:
        return question.output()
    except (OSError, ValueError):
        return None
    finally:
        question.end()


def end_questions() -> None:
    while _early:
        _early.popitem()[1].end()


class _Question:
    def __init__(self, top: str, arguments: tuple[str, ...], stdin: bytes, accept: tuple[int, ...]) -> None:
        if (command := git_command(top, arguments)) is None:
            raise FileNotFoundError
        self._accept = accept
        (given, giving), (self._output, written) = os.pipe(), os.pipe()
        try:
            os.write(giving, stdin)
            silence = (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)
            streams = [(os.POSIX_SPAWN_DUP2, given, 0), (os.POSIX_SPAWN_DUP2, written, 1), silence]
            self._process: int | None = os.posix_spawn(command[0][0], *command, file_actions=streams)
        finally:
            for descriptor in (given, giving, written):
                os.close(descriptor)

    def output(self) -> bytes | None:
        pieces: list[bytes] = []
        while not pieces or pieces[-1]:
            if not select.select([self._output], [], [], _MOST_SECONDS)[0]:
                return None
            pieces.append(os.read(self._output, 2**16))
        process, self._process = self._process, None
        if process is None or os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]) not in self._accept:
            return None
        return b"".join(pieces)

    def end(self) -> None:
        os.close(self._output)
        if self._process is not None:
            os.kill(self._process, _SIGKILL)
            os.waitpid(self._process, 0)
