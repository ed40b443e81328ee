"""Unsaved changes laid over another file system: an editor's buffers, a fix being tested, or standard input."""

from collections.abc import Collection, Iterator, Mapping

from skilllint.fs.base import NO_SUCH_FILE, Content, EntryKind, FileSystem, content_of
from skilllint.fs.git import Git
from skilllint.fs.git_tree import GitTreeFileSystem
from skilllint.fs.memory import MemoryFileSystem, listings_of
from skilllint.fs.paths import name_of, parent_of


class SparseFileSystem(FileSystem):
    def __init__(self, checkout: FileSystem, git: Git) -> None:
        super().__init__()
        self.unreadable = checkout.unreadable
        self.keeps_modes = checkout.keeps_modes
        self._checkout = checkout
        self._git = git
        self._rest = GitTreeFileSystem(git, git.skipped_blobs, MemoryFileSystem({}))

    def refreshed(self) -> FileSystem:
        return SparseFileSystem(self._checkout.refreshed(), self._git)

    def working_folder(self) -> str:
        return self._checkout.working_folder()

    def _holder(self, path: str) -> FileSystem:
        is_left_out = path in self._rest.blobs and not self._checkout.has(parent_of(path), name_of(path))
        return self._rest if is_left_out else self._checkout

    def scan(self, folder: str) -> dict[str, EntryKind]:
        folder = self.real_path(folder)
        return self._rest.entries(folder) | self._checkout.entries(folder)

    def has(self, folder: str, name: str) -> bool:
        return self._checkout.has(folder, name) or self._rest.has(self.real_path(folder), name)

    def link_text(self, path: str) -> str:
        return self._holder(path).link_text(path)

    def is_executable(self, path: str) -> bool:
        return self._holder(real := self.real_path(path)).is_executable(real)

    def is_made_executable(self, path: str) -> bool:
        return self._checkout.is_made_executable(path)

    def has_hard_link(self, path: str) -> bool:
        return self._checkout.has_hard_link(path)

    def read(self, path: str) -> Content:
        return self._holder(real := self.real_path(path)).read(real)

    def chunks(self, path: str) -> Iterator[bytes]:
        return self._holder(real := self.real_path(path)).chunks(real)


class OverlayFileSystem(FileSystem):
    def __init__(
        self,
        base: FileSystem,
        files: Mapping[str, bytes | None] | None = None,
        *,
        links: Mapping[str, str] | None = None,
        executable: Collection[str] = (),
    ) -> None:
        """Lay `files` over `base`. None removes a file, and the content of a path in `files` may be replaced later."""
        super().__init__()
        self.base = base
        self.files = dict(files or {})
        self.unreadable = base.unreadable
        self.keeps_modes = base.keeps_modes
        self._links = links or {}
        self._executable = frozenset(executable)
        present = [path for path, data in self.files.items() if data is not None]
        self._added = listings_of({EntryKind.FILE: present, EntryKind.LINK: self._links})
        self._removed: dict[str, set[str]] = {}
        for path in self.files.keys() - present - self._links.keys():
            self._removed.setdefault(parent_of(path), set()).add(name_of(path))

    def refreshed(self) -> FileSystem:
        return OverlayFileSystem(self.base.refreshed(), self.files, links=self._links, executable=self._executable)

    @property
    def host(self) -> FileSystem:
        return self if (host := self.base.host) is self.base else host

    def working_folder(self) -> str:
        return self.base.working_folder()

    def is_work_tree(self, folder: str) -> bool:
        return self.base.is_work_tree(folder)

    def scan(self, folder: str) -> dict[str, EntryKind]:
        folder = self._target(folder)
        removed = self._removed.get(folder, ())
        listing = {name: entry for name, entry in self.base.entries(folder).items() if name not in removed}
        for name, entry in self._added.get(folder, {}).items():
            if entry is EntryKind.LINK or name not in listing:  # Writing to a link leaves it a link.
                listing[name] = entry
        return listing

    def has(self, folder: str, name: str) -> bool:
        folder = self._target(folder)
        if name in self._added.get(folder, ()):
            return True
        return name not in self._removed.get(folder, ()) and self.base.has(folder, name)

    def is_folder(self, path: str) -> bool:
        path = self._target(path)
        return path in self._added or self.base.is_folder(path)

    def real_path(self, path: str) -> str:
        return super().real_path(path) if self._links else self.base.real_path(path)

    def link_text(self, path: str) -> str:
        is_removed = name_of(path) in self._removed.get(parent_of(path), ())
        return self._links.get(path) or ("" if is_removed else self.base.link_text(path))

    def is_executable(self, path: str) -> bool:
        return self.is_made_executable(path) or self.base.is_executable(self._target(path))

    def is_made_executable(self, path: str) -> bool:
        return self._target(path) in self._executable or self.base.is_made_executable(path)

    def has_hard_link(self, path: str) -> bool:
        return self.base.has_hard_link(path)

    def size(self, path: str) -> int:
        path = self._target(path)
        return len(self.files[path] or b"") if path in self.files else self.base.size(path)

    def read(self, path: str) -> Content:
        path = self._target(path)
        if path not in self.files:
            return self.base.read(path)
        data = self.files[path]
        return NO_SUCH_FILE if data is None else content_of(data)

    def chunks(self, path: str) -> Iterator[bytes]:
        path = self._target(path)
        return iter([self.files[path] or b""]) if path in self.files else self.base.chunks(path)

    def _target(self, path: str) -> str:
        return self.real_path(path) if self._links else path
