"""An overlay that can tell when its caches are out of date, since many editors send no file events."""

import os
from collections.abc import Iterator, Mapping

from skilllint.fs.base import Content, EntryKind
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import is_within, join, parent_of, upward
from skilllint.fs.real import RealFileSystem

PROJECT_SUFFIXES = (".json", ".toml", ".txt")  # Settings, baselines and lists of dependencies.
_Stamp = tuple[int, ...] | None


class WatchedFileSystem(OverlayFileSystem):
    def __init__(self, overlay: Mapping[str, bytes | None]) -> None:
        super().__init__(RealFileSystem(), overlay)
        self.was_read: set[str] = set()
        self._stamps: dict[str, _Stamp] = {}
        self._exists: dict[str, bool] = {}
        self._nearby: dict[str, list[str]] = {}

    def watch(self, path: str) -> None:
        if path not in self._stamps:
            self._stamps[path] = _stamp(path)
            self._nearby.clear()

    def is_watching(self, path: str) -> bool:
        return path in self._stamps or path in self._exists

    def has_changed(self) -> bool:
        """Return whether any watched path has changed. This is safe to call from another thread."""
        return any(map(self._differs, [*self._stamps, *self._exists]))

    def has_changed_around(self, folder: str) -> bool:
        """Return whether `folder` or the settings above it have changed, quickly enough for every keystroke."""
        if folder not in self._nearby:
            above = set(upward(folder))
            self._nearby[folder] = [
                path
                for path in (*self._stamps, *self._exists)
                if path in above
                or is_within(path, folder)
                or (path.endswith(PROJECT_SUFFIXES) and parent_of(path) in above)
            ]
        return any(map(self._differs, self._nearby[folder]))

    def _differs(self, path: str) -> bool:
        if path in self._stamps:
            return _stamp(path) != self._stamps[path]
        return os.path.lexists(path) != self._exists[path]

    def scan(self, folder: str) -> dict[str, EntryKind]:
        self.watch(folder)
        listing = super().scan(folder)
        if ".gitignore" in listing:
            self.watch(join(folder, ".gitignore"))
        if ".git" in listing:
            self.watch(join(folder, ".git/index"))
            self.watch(join(folder, ".git/info/exclude"))
        return listing

    def has(self, folder: str, name: str) -> bool:
        """Return whether an entry exists without listing `folder`: the home folder changes too often to watch."""
        if folder in self._listings:
            return name in self._listings[folder]
        path = join(folder, name)
        if path in self.files:
            return self.files[path] is not None
        if path not in self._exists:
            self._exists[path] = os.path.lexists(path)
            self._nearby.clear()
        return self._exists[path] or any(is_within(unsaved, path) for unsaved in self.files)

    def is_work_tree(self, folder: str) -> bool:
        return self.has(folder, ".git")

    def is_executable(self, path: str) -> bool:
        self.watch(path)
        return super().is_executable(path)

    def has_hard_link(self, path: str) -> bool:
        self.watch(path)
        return super().has_hard_link(path)

    def size(self, path: str) -> int:
        self.watch(path)
        return super().size(path)

    def read(self, path: str) -> Content:
        self.watch(path)
        self.was_read.add(path)
        return super().read(path)

    def chunks(self, path: str) -> Iterator[bytes]:
        self.watch(path)
        return super().chunks(path)

    def read_saved(self, path: str) -> bytes:
        """Return a file's content on disk, ignoring the overlay."""
        self.watch(path)
        content = RealFileSystem().read(path)
        return b"" if content.is_too_large else content.data


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_mode, status.st_ino, status.st_nlink
