"""A sparse checkout, completed with the tracked files that git has left off the disk."""

from collections.abc import Iterator

from skilllint.fs.base import Content, EntryKind, FileSystem
from skilllint.fs.git import Git
from skilllint.fs.git_tree import GitTreeFileSystem
from skilllint.fs.memory import MemoryFileSystem
from skilllint.fs.paths import name_of, parent_of


class SparseFileSystem(FileSystem):
    def __init__(self, checkout: FileSystem, git: Git) -> None:
        super().__init__()
        self.unreadable = checkout.unreadable
        self.keeps_modes = checkout.keeps_modes
        self._checkout = checkout
        self._git = git
        self._rest = GitTreeFileSystem(git, git.skipped_blobs, MemoryFileSystem({}))

    def refreshed(self) -> FileSystem:
        return SparseFileSystem(self._checkout.refreshed(), self._git)

    def working_folder(self) -> str:
        return self._checkout.working_folder()

    def _holder(self, path: str) -> FileSystem:
        is_left_out = path in self._rest.blobs and not self._checkout.has(parent_of(path), name_of(path))
        return self._rest if is_left_out else self._checkout

    def scan(self, folder: str) -> dict[str, EntryKind]:
        folder = self.real_path(folder)
        return self._rest.entries(folder) | self._checkout.entries(folder)

    def has(self, folder: str, name: str) -> bool:
        return self._checkout.has(folder, name) or self._rest.has(self.real_path(folder), name)

    def link_text(self, path: str) -> str:
        return self._holder(path).link_text(path)

    def is_executable(self, path: str) -> bool:
        return self._holder(real := self.real_path(path)).is_executable(real)

    def is_made_executable(self, path: str) -> bool:
        return self._checkout.is_made_executable(path)

    def read(self, path: str) -> Content:
        return self._holder(real := self.real_path(path)).read(real)

    def chunks(self, path: str) -> Iterator[bytes]:
        return self._holder(real := self.real_path(path)).chunks(real)
