"""Tells whether a bare path belongs to another skill that the text names."""

from itertools import pairwise

from skilllint.fs.paths import name_of, parent_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.skill import Skill

_NAME = regex(r"[a-z0-9][a-z0-9-]++")
_NEARBY = 200
_MOST_MENTIONS = 3  # An owner is named before a file is used much.


def has_another_owner(skill: Skill, file: File, path: str) -> bool:
    """Return whether the text around an early mention of a path names a skill that has that file."""
    disk, siblings, plugins = skill.repository.disk, parent_of(skill.folder), parent_of(skill.library.folder)
    pieces = file.text.split(name_of(path), _MOST_MENTIONS)
    around = (f"{before[-_NEARBY:]} {after[:_NEARBY]}" for before, after in pairwise(pieces))
    names = {name for text in around for name in _NAME.findall(text)} - {skill.folder_name}
    folders = [f"../{name}" for name in names if disk.has(siblings, name)]
    if skill.library.folder != skill.repository.top:
        folders += (f"../../../{name}/skills/{name}" for name in names if disk.has(plugins, name))
    return any(skill.repository.locate(skill.folder, f"{folder}/{path}").kind is PathKind.FILE for folder in folders)
