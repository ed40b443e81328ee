"""The files that git has recorded, with their modes and links, seen in the place of the work tree."""

import os
from collections.abc import Iterator, Mapping

from skilllint.fs.base import NO_SUCH_FILE, Content, EntryKind, FileSystem
from skilllint.fs.blobs import BlobReader
from skilllint.fs.git import EXECUTABLE_MODE, LINK_MODE, SUBMODULE_MODE, Blob, Git
from skilllint.fs.memory import listings_of
from skilllint.fs.paths import is_within, is_within_any, join

_ENTRIES = {LINK_MODE: EntryKind.LINK, SUBMODULE_MODE: EntryKind.FOLDER}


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
