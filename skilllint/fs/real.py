"""The machine's own file system."""

import errno
import os
import stat
import sys
from collections.abc import Iterator

from skilllint.fs.base import SNIFFED_BYTES, Content, EntryKind, FileSystem, reason_for
from skilllint.fs.paths import absolute, join, name_of, parent_of
from skilllint.limits import MAX_FILE_BYTES

_LONGEST_WALKED = 500  # Keeps the recursion through known folders shallow.
# Without O_NONBLOCK, opening a FIFO waits for a writer.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_FILE, _FOLDER = EntryKind.FILE, EntryKind.FOLDER


class RealFileSystem(FileSystem):
    keeps_modes = os.name != "nt"

    def __init__(self) -> None:
        super().__init__()
        self._real_paths: dict[str, str] = {}

    def refreshed(self) -> FileSystem:
        return type(self)()

    def scan(self, folder: str) -> dict[str, EntryKind]:
        try:
            with os.scandir(folder) as scan:
                return {
                    found.name: _FILE if found.is_file(follow_symlinks=False) else _other_entry(found) for found in scan
                }
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            if error.errno != errno.EINVAL or os.path.isdir(folder):  # Windows calls some names of no folder invalid.
                self.unreadable[folder] = reason_for(error)
            return {}

    def has(self, folder: str, name: str) -> bool:
        """Return whether an entry exists without listing `folder`, which may be a huge one above the project."""
        return name in self._listings[folder] if folder in self._listings else os.path.lexists(join(folder, name))

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def real_path(self, path: str) -> str:
        if not name_of(path):
            return path
        if len(path) > _LONGEST_WALKED or path.startswith("//"):  # No folder lies above a network share.
            return os.path.realpath(path).replace(os.sep, "/")
        if path not in self._real_paths:
            inside = self.in_real_folder(path)
            is_plain = self._listings.get(parent_of(inside), {}).get(name_of(path)) in (_FILE, _FOLDER)
            is_plain = is_plain or (os.name != "nt" and name_of(path) not in (".", "..") and not os.path.islink(inside))
            self._real_paths[path] = inside if is_plain else os.path.realpath(inside).replace(os.sep, "/")
        return self._real_paths[path]

    def working_folder(self) -> str:
        return self.real_path(absolute("."))

    def link_text(self, path: str) -> str:
        try:
            return os.readlink(path)
        except OSError:
            return ""

    def is_executable(self, path: str) -> bool:
        try:
            return bool(os.stat(path).st_mode & stat.S_IXUSR)
        except OSError:
            return False

    def has_hard_link(self, path: str) -> bool:
        try:
            status = os.stat(path)
        except OSError:
            return False
        return stat.S_ISREG(status.st_mode) and status.st_nlink > 1

    def size(self, path: str) -> int:
        try:
            return os.stat(path).st_size
        except OSError:
            return 0

    def read(self, path: str) -> Content:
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

    def chunks(self, path: str) -> Iterator[bytes]:
        with open(os.open(path, _READ_FLAGS), "rb") as stream:
            yield from iter(lambda: stream.read(MAX_FILE_BYTES), b"")


def _other_entry(found: os.DirEntry[str]) -> EntryKind:
    if found.is_symlink():
        return EntryKind.LINK
    if sys.platform == "win32" and found.stat(follow_symlinks=False).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
        return EntryKind.LINK  # A junction, which installers make where they may not make a link.
    return _FOLDER if found.is_dir() else EntryKind.SPECIAL
