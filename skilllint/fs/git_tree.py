"""The files that git has recorded, with their modes and links, seen in the place of the work tree."""

import os
import weakref
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from skilllint.fs.base import NO_SUCH_FILE, Content, EntryKind, FileSystem, content_of
from skilllint.fs.git import EXECUTABLE_MODE, LINK_MODE, SUBMODULE_MODE, Blob, Git, GitError
from skilllint.fs.memory import listings_of
from skilllint.fs.paths import is_within, is_within_any, join
from skilllint.limits import MAX_FILE_BYTES

if TYPE_CHECKING:
    from subprocess import Popen

NOT_IN_CLONE = Content(b"", problem="this clone lacks its content")
_ENTRIES = {LINK_MODE: EntryKind.LINK, SUBMODULE_MODE: EntryKind.FOLDER}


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


class GitTreeFileSystem(FileSystem):
    def __init__(self, git: Git, blobs: Mapping[str, Blob], outside: FileSystem) -> None:
        """Serve `blobs`, and read from `outside` whatever lies beyond the repository or inside a submodule."""
        super().__init__()
        self.blobs = blobs
        self._git = git
        self._outside = outside
        self._reader = BlobReader(git)
        self._link_texts: dict[str, str] = {}
        self._submodules = {path for path, blob in blobs.items() if blob.mode == SUBMODULE_MODE}
        paths: dict[EntryKind, list[str]] = {EntryKind.FOLDER: [join(git.top, ".git")]}
        for path, blob in blobs.items():
            paths.setdefault(_ENTRIES.get(blob.mode, EntryKind.FILE), []).append(path)
        self._tree = listings_of(paths)

    def refreshed(self) -> FileSystem:
        return GitTreeFileSystem(self._git, self.blobs, self._outside.refreshed())

    def working_folder(self) -> str:
        return self._outside.working_folder()

    def _is_outside(self, path: str) -> bool:
        return not is_within(path, self._git.top) or (bool(self._submodules) and is_within_any(path, self._submodules))

    def scan(self, folder: str) -> dict[str, EntryKind]:
        folder = folder if folder in self._tree else self.real_path(folder)
        return dict(self._outside.entries(folder) if self._is_outside(folder) else self._tree.get(folder, {}))

    def has(self, folder: str, name: str) -> bool:
        return self._outside.has(folder, name) if self._is_outside(folder) else super().has(folder, name)

    def real_path(self, path: str) -> str:
        blob = self.blobs.get(path)
        return path if path in self._tree or (blob and blob.mode != LINK_MODE) else super().real_path(path)

    def link_text(self, path: str) -> str:
        blob = self.blobs.get(path)
        if blob is None or blob.mode != LINK_MODE:
            return self._outside.link_text(path) if self._is_outside(path) else ""
        if path not in self._link_texts:
            self._link_texts[path] = os.fsdecode(self._reader.read(blob.id).data.partition(b"\0")[0])
        return self._link_texts[path]

    def is_executable(self, path: str) -> bool:
        if self._is_outside(path := self.real_path(path)):
            return self._outside.is_executable(path)
        return path in self.blobs and self.blobs[path].mode == EXECUTABLE_MODE

    def read(self, path: str) -> Content:
        if self._is_outside(path := self.real_path(path)):
            return self._outside.read(path)
        blob = self.blobs.get(path)
        return self._reader.read(blob.id) if blob and blob.mode != LINK_MODE else NO_SUCH_FILE

    def chunks(self, path: str) -> Iterator[bytes]:
        if self._is_outside(path := self.real_path(path)):
            return self._outside.chunks(path)
        return self._reader.chunks(self.blobs[path].id) if path in self.blobs else iter(())
