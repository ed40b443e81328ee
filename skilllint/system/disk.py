"""A cached, read-only view of the file system, with files that are not saved laid over it."""

import os
import stat
import sys
from collections.abc import Collection, Mapping
from enum import Enum, auto

from skilllint.lazy import Analysed
from skilllint.limits import MAX_FILE_BYTES
from skilllint.paths import absolute, join, name_of, parent_of, upward
from skilllint.records import NamedTuple

SNIFFED_BYTES = 8000
_LONGEST_WALKED = 500  # Keeps the recursion through known folders shallow.
# Without O_NONBLOCK, opening a FIFO waits for a writer.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Entry(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()
    SPECIAL = auto()
    """A FIFO, socket or device."""


class Content(NamedTuple):
    data: bytes
    """Of a file past the size limit, only the first `SNIFFED_BYTES`."""
    size: int = 0
    problem: str | None = None
    """Why it could not be read."""

    @property
    def is_too_large(self) -> bool:
        return self.size > MAX_FILE_BYTES


class Disk(Analysed):
    def __init__(
        self,
        overlay: Mapping[str, bytes | None] | None = None,
        executable: Collection[str] = (),
        *,
        is_real: bool = True,
    ) -> None:
        """In `overlay`, None takes a file away. Unless `is_real`, there is nothing but the overlay."""
        self.overlay = dict(overlay or {})
        self.executable = frozenset(executable)
        self.is_real = is_real
        self.unreadable: dict[str, str] = {}
        """The folders that could not be listed, and why."""
        self._listings: dict[str, dict[str, Entry]] = {}
        self._real_paths: dict[str, str] = {}
        self._laid_over: dict[str, dict[str, Entry | None]] = {}
        for path, data in self.overlay.items():
            self._lay_over(path, data)

    def with_changes(self, overlay: Mapping[str, bytes | None], executable: Collection[str] = ()) -> "Disk":
        return Disk({**self.overlay, **overlay}, {*self.executable, *executable}, is_real=self.is_real)

    def _lay_over(self, path: str, data: bytes | None) -> None:
        self._laid_over.setdefault(parent_of(path), {})[name_of(path)] = None if data is None else Entry.FILE
        for folder in upward(parent_of(path)) if data is not None else ():
            if name_of(folder):
                self._laid_over.setdefault(parent_of(folder), {})[name_of(folder)] = Entry.FOLDER

    def entries(self, folder: str) -> dict[str, Entry]:
        """Sorted by name. Empty for what is no folder."""
        listing = self._listings.get(folder)
        if listing is None:
            listing = self._scan(folder) if self.is_real else {}
            for name, entry in self._laid_over.get(folder, {}).items():
                if entry is None:
                    listing.pop(name, None)
                else:
                    listing.setdefault(name, entry)
            listing = self._listings[folder] = dict(sorted(listing.items())) if len(listing) > 1 else listing
        return listing

    def _scan(self, folder: str) -> dict[str, Entry]:
        try:
            with os.scandir(folder) as scan:
                return {
                    found.name: _FILE if found.is_file(follow_symlinks=False) else _other_entry(found) for found in scan
                }
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            self.unreadable[folder] = reason_for(error)
            return {}

    def has(self, folder: str, name: str) -> bool:
        """Asks without listing `folder`, which may be a huge one above the project."""
        if folder in self._listings or folder in self._laid_over or not self.is_real:
            return name in self.entries(folder)
        return os.path.lexists(join(folder, name))

    def entry(self, path: str) -> Entry | None:
        return self.entries(parent_of(path)).get(name_of(path)) if name_of(path) else Entry.FOLDER

    def is_folder(self, path: str) -> bool:
        """Follows links, and lists nothing."""
        return path in self._laid_over or (self.is_real and os.path.isdir(path))

    def real_path(self, path: str) -> str:
        if not self.is_real or not name_of(path):
            return path
        if len(path) > _LONGEST_WALKED or path.startswith("//"):  # No folder lies above a network share.
            return os.path.realpath(path).replace(os.sep, "/")
        if path not in self._real_paths:
            inside = self.in_real_folder(path)
            is_plain = self._listings.get(parent_of(inside), {}).get(name_of(path)) in (Entry.FILE, Entry.FOLDER)
            is_plain = is_plain or (os.name != "nt" and name_of(path) not in (".", "..") and not os.path.islink(inside))
            self._real_paths[path] = inside if is_plain else os.path.realpath(inside).replace(os.sep, "/")
        return self._real_paths[path]

    def in_real_folder(self, path: str) -> str:
        """The real path, except that `path` itself stays a link if it is one."""
        return join(self.real_path(parent_of(path)), name_of(path))

    def working_folder(self) -> str:
        return self.real_path(absolute("."))

    def link_text(self, path: str) -> str:
        try:
            return os.readlink(path)
        except OSError:
            return ""

    def is_executable(self, path: str) -> bool:
        try:
            return path in self.executable or (self.is_real and bool(os.stat(path).st_mode & stat.S_IXUSR))
        except OSError:
            return False

    def size(self, path: str) -> int:
        try:
            return len(self.overlay[path] or b"") if path in self.overlay else os.stat(path).st_size
        except OSError:
            return 0

    def read(self, path: str) -> Content:
        """Follows links: ask the `Repository` first whether `path` leads out of the project."""
        if path in self.overlay or not self.is_real:
            data = self.overlay.get(path)
            if data is None:
                return Content(b"", problem="no such file")
            return Content(data if len(data) <= MAX_FILE_BYTES else data[:SNIFFED_BYTES], len(data))
        try:
            descriptor = os.open(path, _READ_FLAGS)
            try:
                status = os.fstat(descriptor)
                if not stat.S_ISREG(status.st_mode):
                    return Content(b"", problem="it is not a regular file")
                size = status.st_size
                return Content(os.read(descriptor, size if size <= MAX_FILE_BYTES else SNIFFED_BYTES), size)
            finally:
                os.close(descriptor)
        except OSError as error:
            return Content(b"", problem=reason_for(error))


_FILE = Entry.FILE


def _other_entry(found: os.DirEntry[str]) -> Entry:
    if found.is_symlink():
        return Entry.LINK
    if sys.platform == "win32" and found.stat(follow_symlinks=False).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
        return Entry.LINK  # A junction, which installers make where they may not make a link.
    return Entry.FOLDER if found.is_dir() else Entry.SPECIAL


def reason_for(error: OSError) -> str:
    return (error.strerror or "input or output failed").lower()
