"""What Windows and macOS make of a path."""

from skilllint.fs.base import FileSystem
from skilllint.fs.paths import below, name_of, parent_of, upward
from skilllint.fs.repository import Repository
from skilllint.lazy import regex
from skilllint.model.skill import Skill

_FEW_ENTRIES = 30  # To remember the answer for each small folder would take room.
LONG_PATH = 180
"""A path in a repository that is longer than this leaves little room on Windows for the folder of the clone."""
WINDOWS_REFUSES = regex(
    r'(?P<character>[<>:"|?*\\\x01-\x1f])|[. ](?![^/])'
    r"|(?<![^/])(?P<device>(?i:con|conin\$|conout\$|prn|aux|nul|com[1-9]|lpt[0-9])) *+(?![^./])"
)


def folded(path: str) -> str:
    """Return the form in which a file system that ignores case and Unicode form compares paths."""
    if path.isascii():
        return path.lower()
    from unicodedata import normalize

    return normalize("NFC", path).lower()


def length_on_windows(path: str) -> int:
    return len(path.encode("utf-16-le", "replace")) // 2


def may_have_twin(path: str, disk: FileSystem) -> bool:
    """Return False if no name beside a path folds like its own. Unlike `twins_in`, this minds no other entry."""
    return len(disk.spellings(parent_of(path), name_of(path))) > 1


def twinned_folders(skill: Skill) -> tuple[str, ...]:
    """Return the folders that may have a twin, from the skill's own upward."""
    return skill.repository.folders_where(skill.folder, _is_twinned)


def _is_twinned(repository: Repository, folder: str) -> bool:
    return folder != repository.top and may_have_twin(folder, repository.disk)


def twins_in(folder: str, disk: FileSystem) -> dict[str, list[str]]:
    """Map each name in a folder that folds like earlier ones to those."""
    return disk.memo_of(_twins_in, folder) if len(disk.entries(folder)) > _FEW_ENTRIES else _twins_in(disk, folder)


def _twins_in(disk: FileSystem, folder: str) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in disk.entries(folder):
        groups.setdefault(folded(name), []).append(name)
    twins = (names for names in groups.values() if len(names) > 1)
    return {name: names[:index] for names in twins for index, name in enumerate(names) if index}


def may_fail_checkout(skill: Skill) -> bool:
    """Return False if the skill's paths are surely sound everywhere. This is quick."""
    top, disk = skill.repository.top, skill.repository.disk
    folder = below(skill.folder, top)
    names = [*skill.files, *(below(link.path, skill.folder) for link in skill.contents.links)]
    text = "/".join([folder, *names])
    if not text.isascii() or len(folder) + max(map(len, names)) >= LONG_PATH or WINDOWS_REFUSES.search(text):
        return True
    if twinned_folders(skill):
        return True
    parents = {parent_of(file.path) for file in skill.files.values()}
    outer = set(upward(skill.folder, top))
    inner = {above for parent in parents for above in upward(parent, top) if above not in outer}
    folders = {skill.folder, *parents, *map(parent_of, inner)}
    return any(twins_in(each, disk) for each in folders)
