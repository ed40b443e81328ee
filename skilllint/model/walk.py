"""Walks folders in search of skills, libraries and links. It reads no file."""

from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.paths import is_within, is_within_any, join
from skilllint.fs.repository import Repository
from skilllint.model.layout import (
    BUILD_FOLDERS,
    DEPENDENCY_FOLDERS,
    LIBRARY_MARKERS,
    best_skill_file,
    holds_documents,
    is_skill_file,
)
from skilllint.records import NamedTuple

_FILE, _FOLDER, _LINK = EntryKind.FILE, EntryKind.FOLDER, EntryKind.LINK
_NOT_IN_A_PLAIN_SKILL = (".git", "pyvenv.cfg")
_PACKED = (".skill", ".SKILL", ".Skill")


class WalkResult(NamedTuple):
    skill_files: list[str]
    links: list[str]
    libraries: list[str]
    repositories: list[str]
    """The nested repositories, which the walk does not enter."""
    unlisted: tuple[str, ...] = ()
    """The folders that could not be read."""
    archives: tuple[str, ...] = ()
    """The `.skill` files."""


def skill_file_in(folder: str, disk: FileSystem) -> str | None:
    entries = disk.entries(folder)
    if entries.get("SKILL.md", _FOLDER) is not _FOLDER:
        return "SKILL.md"
    names = [name for name in disk.names_where(folder, is_skill_file) if entries[name] is not _FOLDER]
    return best_skill_file(names) if names and not holds_documents(folder) else None


def is_dependency_folder(path: str, name: str, disk: FileSystem) -> bool:
    return name in DEPENDENCY_FOLDERS or "pyvenv.cfg" in disk.entries(path)


def walk(top: str, repository: Repository, *, enters_skills: bool = True, is_shallow: bool = False) -> WalkResult:
    """Search the tree under `top`. Ignored folders are entered too, so that ignored skills can be counted."""
    found, disk, waiting = WalkResult([], [], [], []), repository.disk, [(top, False)]
    archives = []
    while waiting:
        folder, is_plain = waiting.pop()
        if is_plain:
            found.skill_files.append(f"{folder}/SKILL.md")
            continue
        entries = disk.entries(folder)
        if ".git" in entries and folder not in (top, repository.top):
            found.repositories.append(folder)
            continue
        if skill_file := skill_file_in(folder, disk):
            found.skill_files.append(join(folder, skill_file))
            found.links.extend([join(folder, skill_file)] * (entries[skill_file] is _LINK))
        if folder != top and ((skill_file and not enters_skills) or is_shallow):
            continue
        if not LIBRARY_MARKERS.isdisjoint(entries):
            found.libraries.append(folder)
        for name, entry in reversed(entries.items()):
            if entry is _LINK and name != skill_file:
                found.links.append(join(folder, name))
            elif entry is _FOLDER and not enters_skills and _is_plain_skill(path := join(folder, name), name, disk):
                waiting.append((path, True))
            elif entry is _FOLDER and not _is_skipped(path := join(folder, name), name, repository):
                waiting.append((path, False))
            elif entry is _FILE and name.endswith(_PACKED):
                archives.append(join(folder, name))
    unlisted = tuple(path for path in disk.unreadable if is_within(path, top))
    return found._replace(unlisted=unlisted, archives=tuple(archives))


def _is_plain_skill(path: str, name: str, disk: FileSystem) -> bool:
    """Return True for a skill that need not be listed, which counts in a root with thousands of them."""
    return name not in DEPENDENCY_FOLDERS and disk.surely_has_file(path, "SKILL.md", _NOT_IN_A_PLAIN_SKILL)


def _is_skipped(path: str, name: str, repository: Repository) -> bool:
    if is_dependency_folder(path, name, repository.disk):
        return True
    is_build_output = name in BUILD_FOLDERS and is_within_any(path, repository.ignored_within(path))
    return is_build_output and not skill_file_in(path, repository.disk)
