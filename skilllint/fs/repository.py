"""The project's boundary: what lies inside it, what git keeps out, and where its links lead."""

import os
from collections.abc import Callable, Hashable
from enum import Enum, auto
from typing import Any

from skilllint.fs.base import Content, EntryKind, FileSystem
from skilllint.fs.git import EXECUTABLE_MODE, Git
from skilllint.fs.paths import absolute, below, is_within, is_within_any, join, name_of, parent_of, upward
from skilllint.records import NamedTuple

_LEVELS_PER_CALL = 32  # A call for each level would overflow the stack.


class PathKind(Enum):
    FILE = auto()
    FOLDER = auto()
    MISSING = auto()
    OUTSIDE = auto()
    """The path lies beyond the project, where nothing is read."""


class Link(NamedTuple):
    path: str
    target: str
    """The real path that the link leads to."""
    kind: PathKind


class ResolvedPath(NamedTuple):
    kind: PathKind
    path: str
    """The real path, as far as it could be followed."""
    spelling: str
    """The relative path as it is spelt on disk."""


class Repository:
    """A git work tree or, without git, the folder that the run was given."""

    def __init__(self, top: str, disk: FileSystem, *, is_git: bool, git: Git | None = None) -> None:
        """Open the repository at `top`. Pass `git` to reuse its cached answers."""
        self.top = top
        self.disk = disk
        self.git = git or (Git(top) if is_git else None)
        if self.git and _may_be_sparse(top, disk) and self.git.skipped_blobs:
            from skilllint.fs.overlay import SparseFileSystem

            self.disk = SparseFileSystem(disk, self.git)
        self.outer: Repository | None = None
        """The project whose skill root holds this clone or submodule. A skill's references may lead there."""

    def follow(self, path: str) -> Link:
        target = self.disk.real_path(path)
        if not is_within(target, self.top) or "/.git/" in target[len(self.top) :] + "/":
            return Link(path, target, PathKind.OUTSIDE)
        return Link(path, target, _PATH_KINDS.get(self.disk.entry(target), PathKind.MISSING))

    def locate(self, folder: str, relative: str) -> ResolvedPath:
        """Resolve a relative path from a real folder. Letter case is ignored on every system."""
        if self.outer and not is_within(absolute(join(folder, relative)), self.top):
            return self.outer.locate(folder, relative)
        path, kind, spelling = folder, PathKind.FOLDER, []
        for part in relative.split("/"):
            if part == "..":
                if path == self.top:
                    return ResolvedPath(PathKind.OUTSIDE, path, relative)
                path = parent_of(path)
            elif part not in ("", "."):
                entries = self.disk.entries(path)
                part = part if part in entries else next(iter(self.disk.spellings(path, part)), part)
                path, kind = join(path, part), _PATH_KINDS.get(entries.get(part), PathKind.MISSING)
                if entries.get(part) is EntryKind.LINK:
                    _, path, kind = self.follow(path)
                if kind in (PathKind.MISSING, PathKind.OUTSIDE):
                    return ResolvedPath(kind, path, relative)
            spelling.append(part)
        return ResolvedPath(kind, path, "/".join(spelling))

    def lacks_submodule_at(self, missing: str) -> bool:
        """Return whether a missing path lies in a submodule that is not checked out. Git leaves its folder empty."""
        if not self.disk.has(self.top, ".gitmodules"):
            return False
        folder = next((above for above in upward(missing, self.top) if self.disk.entry(above)), self.top)
        if self.disk.entries(folder):
            return False
        return f"= {below(folder, self.top)}".encode(errors="replace") in self.read(join(self.top, ".gitmodules")).data

    def folders_where(self, folder: str, test: Callable[..., object], *arguments: Hashable) -> tuple[str, ...]:
        """Return the folders, from this one up to the top, for which `test(repository, folder, *arguments)` holds.

        Neighbours share the answer for the folders above, so that deep nesting does not take quadratic time.
        """
        own = (folder,) if test(self, folder, *arguments) else ()
        if folder == self.top or not name_of(folder):
            return own
        return own + self.disk.memo_of(_folders_where, (self, parent_of(folder), test, arguments))

    def read(self, path: str) -> Content:
        """Read a file of a real folder, unless it is a link that leaves the project."""
        entry = self.disk.entry(path)
        if entry is EntryKind.LINK:
            _, path, kind = self.follow(path)
            if kind is not PathKind.FILE:
                return Content(b"", problem=f"it is a link that {_LINK_PROBLEMS[kind]}")
            entry = self.disk.entry(path)
        return Content(b"", problem="it is not a regular file") if entry is EntryKind.SPECIAL else self.disk.read(path)

    def ignored_within(self, folder: str) -> frozenset[str]:
        return self.git.ignored_within(folder) if self.git else frozenset()

    def is_ignored(self, path: str) -> bool:
        if self.outer and not is_within(path, self.top):
            return self.outer.is_ignored(path)
        if path == self.top or not self.git or self.git.is_known_to_be_tracked(path):
            return False
        return is_within_any(path, self.git.ignored_within(path))

    def is_executable(self, path: str) -> bool:
        """Return whether a file is executable on disk or in git's index, the only place where Windows keeps modes."""
        if self.outer and not is_within(path, self.top):
            return self.outer.is_executable(path)
        on_disk = self.disk.is_executable(path)
        recorded = self.git.modes.get(path) if self.git and not self.disk.is_made_executable(path) else None
        if self.git and recorded:
            return recorded == EXECUTABLE_MODE or (on_disk and self.git.trusts_disk_modes)
        # Where nothing holds a mode, none can be wrong.
        return on_disk or not self.disk.keeps_modes

    def holds_mode(self, path: str) -> bool:
        """Return whether the disk or git's index holds a mode for a file."""
        if self.outer and not is_within(path, self.top):
            return self.outer.holds_mode(path)
        return self.disk.keeps_modes or bool(self.git and self.git.modes.get(path))

    def adds_crlf_on_checkout(self, path: str) -> bool:
        """Return whether a file's CRLF comes from this checkout's settings, while git stores it with LF."""
        return self.git is not None and self.git.adds_crlf_on_checkout(path)


def _folders_where(disk: FileSystem, key: tuple[Any, ...]) -> tuple[str, ...]:
    repository, start, test, arguments = key
    found: tuple[str, ...] = ()
    for folder in upward(start, repository.top):
        if folder != start and folder.count("/") % _LEVELS_PER_CALL == 0:
            return found + disk.memo_of(_folders_where, (repository, folder, test, arguments))
        found += (folder,) if test(repository, folder, *arguments) else ()
    return found


def _may_be_sparse(top: str, disk: FileSystem) -> bool:
    """Look for the file of sparse patterns, which is much quicker than asking git."""
    folder = join(top, ".git")
    if disk.entry(folder) is EntryKind.FILE:  # In a linked work tree or a submodule, it names the real folder.
        named = os.fsdecode(disk.read(folder).data).removeprefix("gitdir:").strip()
        folder = absolute(os.path.join(top, named.replace("\0", "")))
    return disk.has(join(folder, "info"), "sparse-checkout")


_PATH_KINDS: dict[EntryKind | None, PathKind] = {
    EntryKind.FILE: PathKind.FILE,
    EntryKind.SPECIAL: PathKind.FILE,
    EntryKind.FOLDER: PathKind.FOLDER,
}
_LINK_PROBLEMS = {
    PathKind.OUTSIDE: "leaves the project",
    PathKind.MISSING: "leads nowhere",
    PathKind.FOLDER: "leads to a folder",
}
