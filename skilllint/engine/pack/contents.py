"""Decides which of a skill's files go into its archive."""

from contextlib import suppress

from skilllint.config import SETTINGS_FILES
from skilllint.config.baseline import BASELINE_FILE
from skilllint.config.globs import Globs
from skilllint.errors import UsageError
from skilllint.fs.archive import is_finder_file, read_archive
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import ARCHIVE_SUFFIXES, is_within, join, name_of, parent_of, upward
from skilllint.fs.repository import PathKind
from skilllint.fs.unpacking import ArchiveError
from skilllint.limits import MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.model.walk import is_dependency_folder
from skilllint.syntax.text import decode

_EXAMPLE_WORDS = frozenset(["example", "examples", "sample", "template", "dist"])
_CACHES = frozenset(
    [".cache", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".ipynb_checkpoints", "__pycache__"]
)
_BY_NAME = {
    **dict.fromkeys([".git", ".hg", ".svn", ".gitignore", ".gitattributes", ".gitmodules"], "version control"),
    **dict.fromkeys([*_CACHES, "thumbs.db"], "a cache"),
    **dict.fromkeys([*SETTINGS_FILES[:2], BASELINE_FILE], "skilllint's own"),
}


class PackContents:
    def __init__(self, skill: Skill, name: str, output: str) -> None:
        self.skill = skill
        self.files: dict[str, tuple[File, bytes]] = {}
        """By name in the archive, each file and its bytes. These are read once, so what is searched is what ships."""
        self.left_out: dict[str, str] = {}
        """The paths of the files and folders that do not ship, each with the reason."""
        self.refused: list[tuple[File, str, str]] = []
        """What can be neither shipped nor left out, each with a message and advice."""
        self._outputs = {output, *(join(skill.folder, name + suffix) for suffix in ARCHIVE_SUFFIXES)}
        self._ignores: dict[str, Globs] = {}
        self._size = self._entries = 0
        self._walk()

    def _walk(self) -> None:
        disk = self.skill.repository.disk
        waiting: list[tuple[str, str, tuple[str, ...]]] = [(self.skill.folder, "", ())]
        while waiting:
            folder, prefix, around = waiting.pop()
            for name, entry in disk.entries(folder).items():
                self._entries += 1
                if self._entries > MAX_ARCHIVE_ENTRIES or self._size > MAX_UNPACKED_BYTES:
                    limits = f"{MAX_ARCHIVE_ENTRIES:,} entries or {MAX_UNPACKED_BYTES // 2**20} MiB"
                    raise UsageError(f"nothing was written, since the skill has over {limits}")
                path = join(folder, name)
                if reason := self._why_left_out(path):
                    self.left_out[path] = reason
                elif target := path if entry is not EntryKind.LINK else self._follow(path, (*around, folder)):
                    if disk.is_folder(target):
                        waiting.append((target, f"{prefix}{name}/", (*around, folder)))
                    else:
                        self._add(target, prefix + name)
            if folder in disk.unreadable:
                self._refuse(folder, f"this folder could not be read: {disk.unreadable[folder]}", "make it readable")

    def _why_left_out(self, path: str) -> str | None:
        name, disk = name_of(path).lower(), self.skill.repository.disk
        if name in _BY_NAME:
            return _BY_NAME[name]
        if (name.startswith(".env") or name.endswith(".env")) and _EXAMPLE_WORDS.isdisjoint(name.split(".")):
            return "it may hold secrets"
        if name.endswith((".pyc", ".pyo")) or is_finder_file(name_of(path)):
            return "a cache"
        if path in self._outputs:
            return "an archive of this skill"
        if disk.entry(path) is EntryKind.FOLDER and is_dependency_folder(path, name, disk):
            return "installed dependencies"
        return "ignored by git" if path != self.skill.path and self._is_ignored(path) else None

    def _is_ignored(self, path: str) -> bool:
        """Ask git or, where there is none or it ignores the whole skill, read the `.gitignore` files."""
        repository, folder = self.skill.repository, self.skill.folder
        if repository.git and not (is_within(path, folder) and repository.is_ignored(self.skill.path)):
            return repository.is_ignored(path)
        name = join(path, "_") if repository.disk.entry(path) is EntryKind.FOLDER else path
        folders = upward(parent_of(path), folder if repository.git else repository.top)
        return any(self._patterns_of(above).match(name) for above in folders)

    def _patterns_of(self, folder: str) -> Globs:
        if folder not in self._ignores:
            text, patterns = decode(self.skill.repository.read(join(folder, ".gitignore")).data), []
            for line in text.removeprefix("\ufeff").splitlines():
                with suppress(ValueError):  # Git passes over a pattern that can match nothing.
                    patterns += [line] if line.strip() and line[0] != "#" and Globs([line], folder) else []
            self._ignores[folder] = Globs(patterns, folder)
        return self._ignores[folder]

    def _follow(self, path: str, around: tuple[str, ...]) -> str | None:
        """Return the target to copy in a link's place, if the target could ship under its own name."""
        _, target, kind = self.skill.repository.follow(path)
        steps = [step for step in upward(target) if not is_within(self.skill.folder, step)]
        if kind in (PathKind.OUTSIDE, PathKind.MISSING):
            fault = "leaves the project" if kind is PathKind.OUTSIDE else "leads nowhere"
        elif any(is_within(folder, target) for folder in around):
            fault = "leads to a folder that holds it"
        elif reason := next(filter(None, map(self._why_left_out, steps)), None):
            self.left_out[path] = f"a link to what is left out: {reason}"
            return None
        elif not self.skill.repository.git and any(self._is_private(step) for step in steps):
            fault = "leads to a hidden file outside the skill"  # Without git, the project may be the home folder.
        else:
            return target
        self._refuse(path, f"this link {fault}, so it cannot be packed", "put the file itself here, or remove the link")
        return None

    def _is_private(self, path: str) -> bool:
        return name_of(path).startswith(".") and not is_within(path, self.skill.folder)

    def _add(self, path: str, name: str) -> None:
        try:
            name.encode()
            data = read_archive(path, self.skill.repository)
        except UnicodeEncodeError:
            self._refuse(path, "this file's name is not UTF-8, so it cannot be packed", "rename it")
        except ArchiveError as error:
            self._refuse(path, f"this file cannot be packed: {error}", "remove it, or have git ignore it")
        else:
            self.files[name] = File(path, name, self.skill.repository, self.skill.settings), data
            self._size += len(data)

    def _refuse(self, path: str, message: str, advice: str) -> None:
        self.refused.append((self.skill.file_at(path), message, advice))
