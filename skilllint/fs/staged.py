"""Shows the work tree as a commit will have it. pre-commit stashes unstaged edits, but leaves untracked files."""

import os
import stat
import time
from collections.abc import Callable, Container, Iterable
from operator import attrgetter

from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.git import Git
from skilllint.fs.git_diff import untracked_paths
from skilllint.fs.paths import is_within, join
from skilllint.fs.real import RealFileSystem
from skilllint.lazy import cached

_IDENTITY = attrgetter("st_ctime_ns", "st_mtime_ns", "st_size", "st_ino", "st_dev", "st_mode")
_SETTLING_NANOSECONDS = 3 * 10**9  # Within one tick of a coarse clock, a second change would not show.


class Index:
    """The paths that git has staged, and the untracked ones that a commit will lack unless `is_kept` accepts them."""

    def __init__(self, git: Git, is_kept: Callable[[str], bool]) -> None:
        self._git = git
        self._is_kept = is_kept

    @cached
    def files(self) -> Container[str]:
        return self._git.modes

    def unstaged(self, folder: str, names: Iterable[str]) -> list[str]:
        """Return those of a folder's names that the index lacks, or none if it lacks the folder too."""
        files, holds, start = self.files, self._git.is_known_to_be_tracked, folder.removesuffix("/")
        if folder != (top := self._git.top) and not (is_within(folder, top) and holds(folder) and folder not in files):
            return []
        # In a large root, the first test settles nearly every name.
        return [name for name in names if f"{start}/{name}/SKILL.md" not in files and not holds(f"{start}/{name}")]

    def names_in(self, folder: str) -> set[str]:
        start = len(folder.removesuffix("/")) + 1
        return {path[start:].partition("/")[0] for path in self._git.tracked_within(folder)}

    @cached
    def lacking(self) -> frozenset[str]:
        """Return the paths that are untracked, not ignored and not kept."""
        return frozenset(path for path in untracked_paths(self._git) if not self._is_kept(path))


class StagedFileSystem(RealFileSystem):
    """The disk without the paths that the index lacks, except the names that `is_kept(index, folder, name)` accepts."""

    def __init__(self, index: Index, is_kept: Callable[[Index, str, str], bool]) -> None:
        super().__init__()
        self.index = index
        self._is_kept = is_kept
        self._settled = time.time_ns() - _SETTLING_NANOSECONDS

    def refreshed(self) -> FileSystem:
        return StagedFileSystem(self.index, self._is_kept)

    def surely_has_file(self, folder: str, name: str, absent: Iterable[str]) -> bool:
        """The index knows the names and their spelling, so one probe serves, at a tenth of the cost of a listing."""
        files = self.index.files
        if folder in self._listings or (path := f"{folder}/{name}") not in files:
            return False
        for other in absent:
            if f"{folder}/{other}" in files:
                return False
        try:
            status = os.lstat(path)
        except OSError:
            return False
        if not stat.S_ISREG(status.st_mode):
            return False
        self.stamps[path] = hash(_IDENTITY(status)) if status.st_ino and status.st_ctime_ns < self._settled else None
        return True

    def entry(self, path: str) -> EntryKind | None:
        return EntryKind.FILE if path in self.stamps else super().entry(path)

    def scan(self, folder: str) -> dict[str, EntryKind]:
        listing = super().scan(folder)
        # git walks the whole work tree to tell untracked from ignored, so it is asked only once that matters.
        for name in self.index.unstaged(folder, listing):
            if not self._is_kept(self.index, folder, name) and join(folder, name) in self.index.lacking:
                del listing[name]
        return listing
