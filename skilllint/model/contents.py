"""Lists what a skill's folder holds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import is_within, join
from skilllint.fs.repository import Link, PathKind
from skilllint.limits import MAX_FILES_PER_SKILL, MAX_SKILL_BYTES
from skilllint.model.file import File
from skilllint.model.walk import is_dependency_folder, skill_file_in

if TYPE_CHECKING:
    from skilllint.model.skill import Skill


class Contents:
    def __init__(self, skill_file: File) -> None:
        self.files = {skill_file.name: skill_file}
        """By `File.name`, the skill file first. A link that stays in the project is followed to its real path."""
        self.size = len(skill_file.data)
        """Of all the text, in bytes."""
        self.links: list[Link] = []
        self.ignored: list[str] = []
        """Files, and folders that were not entered, which git keeps out."""
        self.unlisted: list[str] = []
        """Folders that could not be read."""
        self.dependency_folders: list[str] = []
        """Not entered, and not ignored either."""
        self.is_past_limit = False


def list_contents(skill: "Skill") -> Contents:
    contents = Contents(skill.file)
    for path, name in _walk(skill, contents):
        if len(contents.files) >= MAX_FILES_PER_SKILL or contents.size > MAX_SKILL_BYTES:
            contents.is_past_limit = True
            break
        file = contents.files[name] = File(path, name, skill.repository, skill.settings)
        contents.size += len(file.data)
    return contents


def paths_past_limit(skill: "Skill") -> Iterator[str]:
    """Of the files that `list_contents` did not get to."""
    return (path for path, name in _walk(skill, Contents(skill.file)) if name not in skill.files)


def _walk(skill: "Skill", contents: Contents) -> Iterator[tuple[str, str]]:
    """The real path and the name of each file. All else that it meets is noted in `contents`."""
    disk, waiting, seen = skill.repository.disk, [(skill.folder, "")], {skill.folder}
    while waiting:
        folder, prefix = waiting.pop()
        for name, entry in disk.entries(folder).items():
            path, kind = _follow(skill, join(folder, name), entry, contents)
            if kind is None or name == ".git":
                continue
            if kind is not EntryKind.FOLDER:
                if prefix + name != skill.file.name:
                    yield path, prefix + name
            elif is_dependency_folder(path, name, disk):
                contents.dependency_folders.append(path)
            elif path not in seen and not _is_apart(path, skill):
                seen.add(path)
                waiting.append((path, f"{prefix}{name}/"))
        if folder in disk.unreadable:
            contents.unlisted.append(folder)


def _follow(skill: "Skill", path: str, entry: EntryKind, contents: Contents) -> tuple[str, EntryKind | None]:
    """The real path of an entry and what is there. None for what is not to be read."""
    if skill.workspace.leaves_out(path, skill.repository):
        contents.ignored.append(path)
        return path, None
    if skill.settings.excludes(path):
        return path, None
    if entry is not EntryKind.LINK:
        return path, entry
    link = skill.repository.follow(path)
    contents.links.append(link)
    if link.reach is PathKind.FILE:
        return link.target, EntryKind.FILE
    is_elsewhere = not is_within(skill.folder, link.target) and not is_within(link.target, skill.folder)
    return link.target, EntryKind.FOLDER if link.reach is PathKind.FOLDER and is_elsewhere else None


def _is_apart(folder: str, skill: "Skill") -> bool:
    """A skill inside a skill is checked as one of its own."""
    return skill_file_in(folder, skill.repository.disk) is not None
