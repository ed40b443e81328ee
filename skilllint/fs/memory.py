"""A file system that is only a table of paths, for submitted files and the members of an archive."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from skilllint.fs.base import NO_SUCH_FILE, Content, EntryKind, FileSystem, content_of
from skilllint.fs.paths import name_of, parent_of
from skilllint.fs.real import RealFileSystem


class MemoryFileSystem(FileSystem):
    def __init__(
        self,
        files: Mapping[str, bytes],
        *,
        links: Mapping[str, str] | None = None,
        executable: Collection[str] | None = None,
        folders: Iterable[str] = (),
    ) -> None:
        """Take absolute paths. The folders above them are implied, so `folders` need name only the empty ones.

        A value of `files` is fetched only when it is read. Without `executable`, modes are unknown.
        """
        super().__init__()
        self._files = files
        self._links = links or {}
        self._executable = frozenset(executable or ())
        self.keeps_modes = executable is not None
        self._tree = listings_of({EntryKind.FOLDER: folders, EntryKind.FILE: files, EntryKind.LINK: self._links})

    def refreshed(self) -> FileSystem:
        return self

    @property
    def host(self) -> FileSystem:
        return RealFileSystem()

    def working_folder(self) -> str:
        return "/"

    def is_work_tree(self, folder: str) -> bool:
        return False

    def scan(self, folder: str) -> dict[str, EntryKind]:
        return dict(self._tree.get(self.real_path(folder), {}))

    def real_path(self, path: str) -> str:
        return super().real_path(path) if self._links else path

    def read(self, path: str) -> Content:
        data = self._files.get(self.real_path(path))
        return NO_SUCH_FILE if data is None else content_of(data)

    def chunks(self, path: str) -> Iterator[bytes]:
        yield self._files.get(self.real_path(path), b"")

    def link_text(self, path: str) -> str:
        return self._links.get(path, "")

    def is_executable(self, path: str) -> bool:
        return self.real_path(path) in self._executable


def listings_of(paths: Mapping[EntryKind, Iterable[str]]) -> dict[str, dict[str, EntryKind]]:
    """Return the listing of each folder that holds one of the paths, at any depth."""
    listings: dict[str, dict[str, EntryKind]] = {}
    for kind, group in paths.items():
        for path in group:
            step, entry = path, kind
            while name := name_of(step):
                is_known = (step := parent_of(step)) in listings
                listings.setdefault(step, {})[name] = entry
                if is_known:
                    break
                entry = EntryKind.FOLDER
    return listings
