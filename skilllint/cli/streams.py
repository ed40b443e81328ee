"""Results go to standard output, and everything else to standard error."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from skilllint.errors import UsageError
from skilllint.secrets.masking import masked
from skilllint.terminal import columns, labelled, wants_colour

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 30
_transcripts: list[list[tuple[bool, str]]] = []


class ProgressBar:
    def __init__(self) -> None:
        self._next_draw = time.monotonic() + _QUIET_SECONDS
        self._drawn = 0

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            self._draw("")
        elif (now := time.monotonic()) >= self._next_draw:
            self._next_draw = now + _REDRAW_SECONDS
            self._draw(f"[{'#' * (_BAR_WIDTH * done // total):{_BAR_WIDTH}}] {done:,} of {total:,} skills")

    def _draw(self, line: str) -> None:
        if line or self._drawn:
            sys.stderr.write(f"\r{line:{self._drawn}}\r")
            sys.stderr.flush()
        self._drawn = len(line)


def emit(text: str) -> None:
    try:
        _write(sys.stdout, text)
    except OSError as error:
        raise UsageError(f"could not write the results: {error.strerror}") from error


def use_utf8_for_patch() -> None:
    """Write redirected results as UTF-8, since a patch in a Windows code page would not match the files."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


def note(message: str) -> None:
    _tell("note", "info", message)


def complain(message: str) -> None:
    _tell("error", "error", message)


def _tell(label: str, style: str, message: str) -> None:
    room = columns(sys.stderr, fallback=sys.maxsize)  # In a log, each message stays one line.
    lines = labelled(f"{label}:", style, masked(message), room, wants_colour(sys.stderr))
    with suppress(OSError):  # There is nowhere left to say so, and the exit code must still be right.
        _write(sys.stderr, "".join(f"{line}\n" for line in lines))


@contextmanager
def transcribed() -> Iterator[list[tuple[bool, str]]]:
    """Collect what is written, and for each piece whether it went to standard error."""
    _transcripts.append([])
    try:
        yield _transcripts[-1]
    finally:
        _transcripts.pop()


def _write(stream: TextIO, text: str) -> None:
    for transcript in _transcripts:
        transcript.append((stream is not sys.stdout, text))
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The latter is what Windows says.
            raise
        # The reader has seen enough, as `head` does. The exit code still tells the result.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
