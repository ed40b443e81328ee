"""Lists what a skill's folder holds."""

from collections.abc import Callable, Iterator

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import is_within, join, parent_of
from skilllint.fs.repository import Link, PathKind, Repository
from skilllint.limits import MAX_FILES_PER_SKILL, MAX_SKILL_BYTES
from skilllint.model.file import File
from skilllint.model.walk import is_dependency_folder, skill_file_in


class Contents:
    def __init__(self, skill_file: File, is_ignored: Callable[[str, Repository], bool]) -> None:
        self._skill_file, self._is_ignored = skill_file, is_ignored
        self._folder = parent_of(skill_file.path)
        self.files = {skill_file.name: skill_file}
        """The files by `File.name`, the skill file first. A link within the project is followed to its real path."""
        self.size = len(skill_file.data)
        """The total size of the text files, in bytes."""
        self.links: list[Link] = []
        self.ignored: list[str] = []
        """The files and folders that git ignores. Such folders are not entered."""
        self.unlisted: list[str] = []
        """The folders that could not be read."""
        self.dependency_folders: list[str] = []
        """The folders of dependencies that git does not ignore. They are not entered."""
        self.is_past_limit = False

    def read(self) -> "Contents":
        """Read the skill's files until a limit is reached, and return this object."""
        for path, name in self._walk():
            if len(self.files) >= MAX_FILES_PER_SKILL or self.size > MAX_SKILL_BYTES:
                self.is_past_limit = True
                break
            file = self.files[name] = File(path, name, self._skill_file.repository, self._skill_file.settings)
            self.size += len(file.data)
        return self

    def paths_past_limit(self) -> list[str]:
        """Return the paths of the files that `read` did not reach."""
        return [path for path, name in Contents(self._skill_file, self._is_ignored)._walk() if name not in self.files]

    def _walk(self) -> Iterator[tuple[str, str]]:
        """Yield the real path and the name of each file, and record the links and the skipped folders."""
        disk, waiting, seen = self._skill_file.repository.disk, [(self._folder, "")], {self._folder}
        while waiting:
            folder, prefix = waiting.pop()
            for name, entry in disk.entries(folder).items():
                path, kind = self._follow(join(folder, name), entry)
                if kind is None or name == ".git":
                    continue
                if kind is not EntryKind.FOLDER:
                    if prefix + name != self._skill_file.name:
                        yield path, prefix + name
                elif is_dependency_folder(path, name, disk):
                    self.dependency_folders.append(path)
                elif path not in seen and not skill_file_in(path, disk):  # A nested skill is checked on its own.
                    seen.add(path)
                    waiting.append((path, f"{prefix}{name}/"))
            if folder in disk.unreadable:
                self.unlisted.append(folder)

    def _follow(self, path: str, entry: EntryKind) -> tuple[str, EntryKind | None]:
        """Return an entry's real path and its kind, which is None if the entry is to be skipped."""
        if self._is_ignored(path, self._skill_file.repository):
            self.ignored.append(path)
            return path, None
        if self._skill_file.settings.excludes(path):
            return path, None
        if entry is not EntryKind.LINK:
            return path, entry
        self.links.append(link := self._skill_file.repository.follow(path))
        if link.kind is PathKind.FILE:
            return link.target, EntryKind.FILE
        is_elsewhere = not is_within(self._folder, link.target) and not is_within(link.target, self._folder)
        return link.target, EntryKind.FOLDER if link.kind is PathKind.FOLDER and is_elsewhere else None
