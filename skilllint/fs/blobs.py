"""Reads the contents that git has stored, one at a time, through one `git cat-file` that stays open."""

import os
import weakref
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from skilllint.fs.base import Content, content_of
from skilllint.fs.git import Git, GitError
from skilllint.limits import MAX_FILE_BYTES

if TYPE_CHECKING:
    from subprocess import Popen

NOT_IN_CLONE = Content(b"", problem="this clone lacks its content")


class BlobReader:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._processes: dict[int, Popen[bytes]] = {}
        """The git processes, by our own process id, since a forked worker must not share its parent's pipes."""

    def __reduce__(self) -> tuple[type["BlobReader"], tuple[Git]]:
        return BlobReader, (self._git,)

    def read(self, blob: str) -> Content:
        try:
            pieces = self.chunks(blob)
            head, rest = next(pieces, b""), sum(map(len, pieces))
        except (OSError, GitError):
            return NOT_IN_CLONE
        return content_of(head)._replace(size=len(head) + rest)

    def chunks(self, blob: str) -> Iterator[bytes]:
        """Yield a blob's content. It comes in several pieces only if it is past the size limit."""
        # The process is put back only once it has been read to the end of its answer.
        process = self._processes.pop(os.getpid(), None) or self._start()
        assert process.stdin
        assert process.stdout
        process.stdin.write(f"{blob}\n".encode())
        process.stdin.flush()
        header = process.stdout.readline().split()
        is_found = len(header) == 3
        if is_found:
            yield from _pieces(process.stdout, int(header[2]))
        if header:
            self._processes[os.getpid()] = process
        if not is_found:
            raise OSError(0, NOT_IN_CLONE.problem)

    def _start(self) -> "Popen[bytes]":
        process = self._git.start("cat-file", "--batch")
        weakref.finalize(self, _stop, process, os.getpid())
        return process


def _pieces(stream: IO[bytes], size: int) -> Iterator[bytes]:
    while size:
        piece = stream.read(min(size, MAX_FILE_BYTES + 1))
        if not piece:
            raise OSError(0, "git stopped in the middle of it")
        size -= len(piece)
        yield piece
    stream.read(1)  # The line end after it.


def _stop(process: "Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        with suppress(OSError), process:
            process.kill()
