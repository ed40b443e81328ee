"""The work tree as a commit will have it: pre-commit sets unstaged edits aside, but leaves untracked files."""

from skilllint.config import Options
from skilllint.engine.changes.impact import is_own_file
from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.git import Git
from skilllint.fs.git_diff import untracked_paths
from skilllint.fs.paths import absolute, is_within, join, name_of, parent_of
from skilllint.fs.real import RealFileSystem
from skilllint.lazy import cached
from skilllint.model.layout import DEPENDENCY_FOLDERS, is_skill_file


class Index:
    """What git has staged, and what it has not."""

    def __init__(self, git: Git, options: Options) -> None:
        self._git = git
        self._named_files = [absolute(file) for file in (options.config, options.baseline) if file]

    @cached
    def names(self) -> dict[str, set[str]]:
        """By folder."""
        names: dict[str, set[str]] = {self._git.top: set()}
        for path in self._git.modes:
            while (folder := parent_of(path)) not in names:
                names[folder] = {name_of(path)}
                path = folder
            names[folder].add(name_of(path))
        return names

    @cached
    def lacking(self) -> frozenset[str]:
        """Untracked and not ignored. skilllint's own settings count even so."""
        others = (path for path in untracked_paths(self._git) if not is_own_file(path))
        return frozenset(path for path in others if not any(is_within(file, path) for file in self._named_files))


class StagedDisk(RealFileSystem):
    def __init__(self, index: Index) -> None:
        super().__init__()
        self.index = index

    def refreshed(self) -> FileSystem:
        return StagedDisk(self.index)

    def scan(self, folder: str) -> dict[str, EntryKind]:
        listing, staged = super().scan(folder), self.index.names.get(folder)
        if staged is None:
            return listing
        # git walks the whole work tree to tell untracked from ignored, so it is asked only once that matters.
        for name in listing.keys() - staged - DEPENDENCY_FOLDERS:
            was_renamed = is_skill_file(name) and any(map(is_skill_file, staged - listing.keys()))  # By --fix.
            if not was_renamed and join(folder, name) in self.index.lacking:
                del listing[name]
        return listing
