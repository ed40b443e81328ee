"""Finds the skill that the user means, its mirrors, and the project around it."""

import os

from skilllint.config import Options
from skilllint.errors import UsageError
from skilllint.fs.base import FileSystem
from skilllint.fs.paths import absolute, is_within, join, name_of, parent_of, relative
from skilllint.messages import listing, unknown
from skilllint.model.discovery import Selection, discover
from skilllint.model.layout import is_skill_file
from skilllint.model.skill import Skill
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple


class RenameTarget(NamedTuple):
    skill: Skill
    mirrors: list[Skill]
    """These are the skill and its identical copies in the library's other roots."""
    others: list[Skill]
    """These are the repository's other skills."""
    selection: Selection

    @property
    def places(self) -> set[str]:
        """Return the folders and links to rename, each in its real parent. A checkout keeps its name."""
        skill, disk = self.skill, self.skill.repository.disk
        folders = {parent_of(placed.path) for mirror in self.mirrors for placed in mirror.placements}
        named = (folder for folder in folders if name_of(folder) == skill.folder_name)
        places = {disk.in_real_folder(folder) for folder in named}
        return set() if skill.folder == skill.repository.top else places


def names_of(skill: Skill) -> set[str]:
    return {skill.folder_name, skill.summary.name, skill.summary.id} - {""}


def shown(path: str) -> str:
    return relative(path, absolute(os.path.realpath(".")))


def find_target(old: str, disk: FileSystem) -> RenameTarget:
    first = _at_path(old, disk) or _named(old, disk)
    workspace = Workspace(Options(), disk)
    # A mirror that git ignores has to follow too.
    workspace.forced.update([first.folder, *(root.path for root in first.library.named_roots)])
    repository = workspace.repository(first.repository.top, first.repository.git)
    selection = discover([repository.top], workspace)
    skill = workspace.skill(first.path, repository)
    rest = [other for other in selection.skills.values() if other.repository is repository and other is not skill]
    copies = [other for other in rest if _is_mirror(other, skill)]
    return RenameTarget(skill, [skill, *copies], [other for other in rest if other not in copies], selection)


def _at_path(old: str, disk: FileSystem) -> Skill | None:
    is_path = "/" in old or os.sep in old or old in (".", "..") or is_skill_file(old)
    if not is_path and not os.path.isdir(old):
        return None
    real = absolute(os.path.realpath(old))
    skills = discover([old], Workspace(Options(), disk)).unpacked_skills.values()
    files = {real, *(absolute(os.path.realpath(join(real, name_of(skill.path)))) for skill in skills)}
    skill = next((skill for skill in skills if skill.folder == real or skill.path in files), None)
    if skill is None and is_path:
        raise UsageError(f"{old} is not the folder or the file of a skill in this project")
    return skill


def _named(name: str, disk: FileSystem) -> Skill:
    here, workspace = absolute(os.path.realpath(".")), Workspace(Options(), disk)
    top = Selection(workspace).repository_around(here).top
    skills = list(discover([top], workspace).skills.values())
    found = [skill for skill in skills if name in names_of(skill)]
    found = [skill for skill in found if is_within(skill.folder, here)] or found
    if not found:
        raise UsageError(unknown("skill", name, {known for skill in skills for known in names_of(skill)}))
    if not all(_is_mirror(other, found[0]) for other in found[1:]):
        places = listing(shown(skill.folder) for skill in found[:10])
        raise UsageError(f"different skills are called `{name}`: {places}; give the path of one")
    return found[0]


def _is_mirror(other: Skill, skill: Skill) -> bool:
    if other.folder_name != skill.folder_name or other.library is not skill.library:
        return False
    if other.placements[0].root is skill.placements[0].root or other.files.keys() != skill.files.keys():
        return False
    return all(file.content == skill.files[name].content for name, file in other.files.items())
