"""Shows the work tree as a commit will have it. pre-commit stashes unstaged edits, but leaves untracked files."""

import os
import stat
from collections.abc import Callable, Iterable

from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.git import Git
from skilllint.fs.git_diff import untracked_paths
from skilllint.fs.paths import is_within, join
from skilllint.fs.real import RealFileSystem
from skilllint.lazy import cached


class Index:
    """The paths that git has staged, and the untracked ones that a commit will lack unless `is_kept` accepts them."""

    def __init__(self, git: Git, is_kept: Callable[[str], bool]) -> None:
        self._git = git
        self._is_kept = is_kept

    def names_in(self, folder: str) -> set[str] | None:
        """Return the staged names in a folder, or None if the index does not have the folder."""
        if not is_within(folder, self._git.top):
            return None
        start = len(folder.removesuffix("/")) + 1
        names = {path[start:].partition("/")[0] for path in self._git.tracked_within(folder)}
        return names if names or folder == self._git.top else None

    def has_file(self, path: str) -> bool:
        return path in self._git.modes

    @cached
    def lacking(self) -> frozenset[str]:
        """Return the paths that are untracked, not ignored and not kept."""
        return frozenset(path for path in untracked_paths(self._git) if not self._is_kept(path))


class StagedFileSystem(RealFileSystem):
    """The disk without the paths that the index lacks, except the names that `kept_names(listed, staged)` returns."""

    def __init__(self, index: Index, kept_names: Callable[[set[str], set[str]], set[str]]) -> None:
        super().__init__()
        self.index = index
        self._kept_names = kept_names
        self._sure_files: set[str] = set()

    def refreshed(self) -> FileSystem:
        return StagedFileSystem(self.index, self._kept_names)

    def surely_has_file(self, folder: str, name: str, absent: Iterable[str]) -> bool:
        """The index knows how the name is spelt, so a few probes serve, at a third of the cost of a listing."""
        if folder in self._listings or not self.index.has_file(path := f"{folder}/{name}"):
            return False
        try:
            if not stat.S_ISREG(os.lstat(path).st_mode):
                return False
        except OSError:
            return False
        for other in absent:
            if os.access(f"{folder}/{other}", os.F_OK):
                return False
        self._sure_files.add(path)
        return True

    def entry(self, path: str) -> EntryKind | None:
        return EntryKind.FILE if path in self._sure_files else super().entry(path)

    def scan(self, folder: str) -> dict[str, EntryKind]:
        listing, staged = super().scan(folder), self.index.names_in(folder)
        if staged is None:
            return listing
        # git walks the whole work tree to tell untracked from ignored, so it is asked only once that matters.
        for name in listing.keys() - staged - self._kept_names(set(listing), staged):
            if join(folder, name) in self.index.lacking:
                del listing[name]
        return listing
