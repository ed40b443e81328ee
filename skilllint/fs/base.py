"""The read-only interface through which every folder, file, link and mode is seen."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto

from skilllint.fs.paths import join, name_of, parent_of, upward
from skilllint.inputs import Inputs
from skilllint.lazy import Memoized
from skilllint.limits import MAX_FILE_BYTES
from skilllint.records import NamedTuple

SNIFFED_BYTES = 8000
_FEW_ENTRIES = 30
_MOST_LINKS_FOLLOWED = 40  # As on Linux.


class EntryKind(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()
    SPECIAL = auto()
    """A FIFO, socket or device."""


class Content(NamedTuple):
    data: bytes
    """The file's bytes, or only the first `SNIFFED_BYTES` if it is past the size limit."""
    size: int = 0
    problem: str | None = None
    """The reason why the file could not be read."""

    @property
    def is_too_large(self) -> bool:
        return self.size > MAX_FILE_BYTES


NO_SUCH_FILE = Content(b"", problem="no such file")


def content_of(data: bytes) -> Content:
    return Content(data if len(data) <= MAX_FILE_BYTES else data[:SNIFFED_BYTES], len(data))


class FileSystem(Memoized, ABC):
    """A tree of files. A subclass supplies the abstract methods, and may override the others to be faster.

    Listings are cached, so call `refreshed` after a write.
    """

    keeps_modes = True
    """Whether this file system records execute bits."""

    def __init__(self) -> None:
        self.unreadable: dict[str, str] = {}
        """The folders that could not be listed, and why."""
        self.stamps: dict[str, int | None] = {}
        """For each file that `surely_has_file` found, a number that changes with it, or None if it is too new."""
        self._listings: dict[str, dict[str, EntryKind]] = {}
        self._passing: dict[tuple[str, object], list[str]] = {}
        self._spellings: dict[str, dict[str, list[str]]] = {}

    @abstractmethod
    def scan(self, folder: str) -> dict[str, EntryKind]:
        """Return a new, unsorted listing of a folder, or an empty one if the path is not a folder."""

    @abstractmethod
    def read(self, path: str) -> Content:
        """Return a file's content, following links. Ask the `Repository` first whether they leave the project."""

    @abstractmethod
    def chunks(self, path: str) -> Iterator[bytes]:
        """Yield all of a file that `read` found too large, piece by piece. It may raise `OSError`."""

    @abstractmethod
    def link_text(self, path: str) -> str:
        """Return a link's target as it is written, or an empty string if the path is not a link."""

    @abstractmethod
    def is_executable(self, path: str) -> bool:
        """Return whether a file has the execute bit."""

    @abstractmethod
    def refreshed(self) -> "FileSystem":
        """Return the same view with empty caches. It can be sent to another process."""

    @abstractmethod
    def working_folder(self) -> str:
        """Return the real path of the folder that relative paths count from."""

    @property
    def host(self) -> "FileSystem":
        """The file system that holds the caller's own files, such as the settings that `--config` names."""
        return self

    def is_work_tree(self, folder: str) -> bool:
        """Return whether git may be asked about the repository at `folder`."""
        return self.has(folder, ".git")

    def is_made_executable(self, path: str) -> bool:
        """Return whether an unsaved change gives a file the execute bit, whatever git has recorded."""
        return False

    def has_hard_link(self, path: str) -> bool:
        """Return whether the file at a real path has a second name on its disk."""
        return False

    def expect(self, path: str) -> Inputs | None:
        """Say that a file may be read later, by anyone. In a cached run, return the inputs that now include it."""
        return None

    def entries(self, folder: str) -> dict[str, EntryKind]:
        """Return a folder's listing, sorted by name."""
        listing = self._listings.get(folder)
        if listing is None:
            listing = self.scan(folder)
            listing = self._listings[folder] = {name: listing[name] for name in sorted(listing)}
        return listing

    def names_where(self, folder: str, test: Callable[[str], object]) -> list[str]:
        """Return the names in a folder that pass a test. In a cached run, other names then have no effect."""
        if len(entries := self._unrecorded_entries(folder)) <= _FEW_ENTRIES:
            return list(filter(test, entries))
        if (folder, test) not in self._passing:  # Each skill of a large root asks about that root.
            self._passing[folder, test] = list(filter(test, entries))
        return self._passing[folder, test]

    def spellings(self, folder: str, name: str) -> list[str]:
        """Return the names in a folder that equal this one but for letter case and Unicode form."""
        if (groups := self._spellings.get(folder)) is None:
            groups = self._spellings[folder] = {}
            for each in self._unrecorded_entries(folder):
                groups.setdefault(caseless(each), []).append(each)
        return groups.get(caseless(name), [])

    def _unrecorded_entries(self, folder: str) -> dict[str, EntryKind]:
        return self.entries(folder)

    def entry(self, path: str) -> EntryKind | None:
        return self.entries(parent_of(path)).get(name_of(path)) if name_of(path) else EntryKind.FOLDER

    def has(self, folder: str, name: str) -> bool:
        return name in self.entries(folder)

    def surely_has_file(self, folder: str, name: str, absent: Iterable[str]) -> bool:
        """Return True if it is known, without a listing, that a folder has a regular file and lacks some names."""
        return False

    def is_folder(self, path: str) -> bool:
        """Return whether a path leads to a folder, through links or not."""
        return self.entry(self.real_path(path)) is EntryKind.FOLDER

    def size(self, path: str) -> int:
        return self.read(path).size

    def real_path(self, path: str) -> str:
        """Return a path with its links followed. A loop ends at one of its links."""
        real, waiting = _split(path)
        followed = 0
        while waiting:
            name = waiting.pop()
            step = parent_of(real) if name == ".." else join(real, name)
            if name == ".." or followed == _MOST_LINKS_FOLLOWED or not (text := self.link_text(step)):
                real = step
                continue
            followed += 1
            if os.path.isabs(text) or text.startswith("/"):
                real, names = _split(text)
            else:
                names = _names_last_first(text)
            waiting += names
        return real

    def in_real_folder(self, path: str) -> str:
        """Return the real path, except that `path` itself stays a link if it is one."""
        return join(self.real_path(parent_of(path)), name_of(path))


def caseless(name: str) -> str:
    if name.isascii():
        return name.lower()
    from unicodedata import normalize

    return normalize("NFC", name).casefold()


def _split(path: str) -> tuple[str, list[str]]:
    *_, top = upward(path)
    return top, _names_last_first(path[len(top) :])


def _names_last_first(path: str) -> list[str]:
    return [name for name in reversed(path.split("/")) if name not in ("", ".")]


def reason_for(error: OSError) -> str:
    return (error.strerror or "input or output failed").lower()
