"""Shows the work tree as a commit will have it. pre-commit stashes unstaged edits, but leaves untracked files."""

from collections.abc import Callable

from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.git import Git
from skilllint.fs.git_diff import untracked_paths
from skilllint.fs.paths import join, name_of, parent_of
from skilllint.fs.real import RealFileSystem
from skilllint.lazy import cached


class Index:
    """The paths that git has staged, and the untracked ones that a commit will lack unless `is_kept` accepts them."""

    def __init__(self, git: Git, is_kept: Callable[[str], bool]) -> None:
        self._git = git
        self._is_kept = is_kept

    @cached
    def names(self) -> dict[str, set[str]]:
        """Return the staged names in each folder."""
        names: dict[str, set[str]] = {self._git.top: set()}
        for path in self._git.modes:
            while (folder := parent_of(path)) not in names:
                names[folder] = {name_of(path)}
                path = folder
            names[folder].add(name_of(path))
        return names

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

    def refreshed(self) -> FileSystem:
        return StagedFileSystem(self.index, self._kept_names)

    def scan(self, folder: str) -> dict[str, EntryKind]:
        listing, staged = super().scan(folder), self.index.names.get(folder)
        if staged is None:
            return listing
        # git walks the whole work tree to tell untracked from ignored, so it is asked only once that matters.
        for name in listing.keys() - staged - self._kept_names(set(listing), staged):
            if join(folder, name) in self.index.lacking:
                del listing[name]
        return listing
