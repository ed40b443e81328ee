"""Lays an archive's entries out as a tree of files, and sets aside those that an unpacker could misplace."""

import posixpath
import stat
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto

from skilllint.fs.base import EntryKind
from skilllint.fs.memory import MemoryFileSystem
from skilllint.fs.paths import join, name_of
from skilllint.fs.repository import Repository
from skilllint.fs.unpacking import TOO_LARGE, TOO_MANY, ArchiveError, ArchiveLimitError, Member
from skilllint.limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_ENTRIES


class EntryFault(Enum):
    ESCAPES = auto()
    BACKSLASH = auto()
    CONTROL_CHARACTER = auto()
    LINK = auto()
    SPECIAL = auto()
    DUPLICATE = auto()


class MemberTree:
    def __init__(self, members: list[Member]) -> None:
        self.files: dict[str, Member] = {}
        """The files by their plain relative path. A link stands as a copy of its target, or as an empty file."""
        self.folders: set[str] = set()
        self.strays: list[Member] = []
        """The entries that have no place in the tree: Finder's own, those that escape, and overwritten ones."""
        self.faults: dict[EntryFault, list[str]] = {}
        for member in members:
            self._add(member)
        for name in sorted(self.folders & self.files.keys()):
            self._note(EntryFault.DUPLICATE, name)
            self.strays.append(self.files.pop(name))
        for name, link in [pair for pair in self.files.items() if pair[1].kind is EntryKind.LINK]:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), link.data.decode(errors="replace")))
            self.strays.append(link)
            self.files[name] = self.files.get(target) or Member(name, EntryKind.FILE)

    def _add(self, member: Member) -> None:
        path = member.name.replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        name = "/".join(parts)
        if ".." in parts or (parts and path[0] == "/") or (path[1:3] == ":/" and path[0].isalpha()):
            self._note(EntryFault.ESCAPES, member.name)
        elif any(character < " " for character in name.removesuffix("\r")):  # Finder's `Icon\r` ends in one.
            self._note(EntryFault.CONTROL_CHARACTER, member.name)
        elif member.kind is EntryKind.SPECIAL:
            self._note(EntryFault.SPECIAL, member.name)
        else:
            if member.kind is EntryKind.LINK:
                self._note(EntryFault.LINK, member.name)
            if path != member.name:
                self._note(EntryFault.BACKSLASH, member.name)
            if parts and not is_finder_file(name) and self._place(parts, member):
                return
        if member.data:
            self.strays.append(member)

    def _place(self, parts: list[str], member: Member) -> bool:
        """Put an entry in the tree, and return whether it is a file."""
        name, is_file = "/".join(parts), member.kind is not EntryKind.FOLDER
        self.folders.update("/".join(parts[:end]) for end in range(1, len(parts) + (not is_file)))
        if len(self.folders) + len(self.files) > MAX_ARCHIVE_ENTRIES:  # A folder counts even with no entry of its own.
            raise ArchiveLimitError(TOO_MANY)
        if is_file:
            if name in self.files:
                self._note(EntryFault.DUPLICATE, name)
                self.strays.append(self.files[name])
            self.files[name] = member
        return is_file

    def _note(self, fault: EntryFault, name: str) -> None:
        self.faults.setdefault(fault, []).append(name)


def is_finder_file(path: str) -> bool:
    return "__MACOSX" in path.split("/") or name_of(path).startswith("._") or name_of(path) in (".DS_Store", "Icon\r")


def read_archive(path: str, repository: Repository) -> bytes:
    """Return all of an archive's bytes, or raise `ArchiveError`."""
    content = repository.read(path)
    if content.problem:
        raise ArchiveError(content.problem)
    if content.size > MAX_ARCHIVE_BYTES:
        raise ArchiveLimitError(TOO_LARGE)
    try:
        return b"".join(repository.disk.chunks(path)) if content.is_too_large else content.data
    except OSError as error:
        raise ArchiveError("reading it failed") from error


def mount(top: str, tree: Callable[[], MemberTree]) -> MemoryFileSystem:
    """Return a file system with an archive's files under `top`. It calls `tree` for each read, and keeps no bytes."""
    files, folders = tree().files, [join(top, name) for name in ("", *tree().folders)]
    executable = [join(top, name) for name, file in files.items() if file.mode is None or file.mode & stat.S_IXUSR]
    contents = _MemberContents({join(top, name): name for name in files}, tree)
    return MemoryFileSystem(contents, executable=executable, folders=folders)


class _MemberContents(Mapping[str, bytes]):
    def __init__(self, names: dict[str, str], tree: Callable[[], MemberTree]) -> None:
        self._names, self._tree = names, tree

    def __getitem__(self, path: str) -> bytes:
        name = self._names[path]
        return self._tree().files[name].data

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)
