"""Recognises a fragment that a build step lays over a whole skill, and that no runtime loads by itself."""

from skilllint.fs.paths import below, name_of, parent_of, upward
from skilllint.model.layout import LIBRARY_MARKERS, root_of, runtime_root_name
from skilllint.model.library import Library
from skilllint.model.roles import has_inactive_folder
from skilllint.model.skill import Skill
from skilllint.model.walk import walk
from skilllint.syntax.delimiters import DelimiterState


def is_overlay(skill: Skill) -> bool:
    """Return whether a skill has no frontmatter, lies in no root, and has the name of a whole skill elsewhere."""
    if skill.summary.name or skill.summary.description or _may_be_loaded(skill):
        return False
    if skill.frontmatter.delimiters.state is not DelimiterState.MISSING or not skill.file.text.strip():
        return False
    repository = skill.repository
    namesakes = skill.workspace.library(repository.top, repository).memo(_skill_files).get(skill.folder_name, ())
    active = (path for path in namesakes if not has_inactive_folder(below(path, repository.top).split("/")[:-2]))
    return any(skill.workspace.skill(path, repository).summary.description for path in active)


def _may_be_loaded(skill: Skill) -> bool:
    top = skill.repository.top
    library, root = root_of(skill.folder, top)
    is_plugin = root == "skills" and not skill.repository.disk.entries(library).keys().isdisjoint(LIBRARY_MARKERS)
    return library == top or is_plugin or any(map(runtime_root_name, upward(skill.folder, top)))


def _skill_files(top: Library) -> dict[str, list[str]]:
    by_name: dict[str, list[str]] = {}
    for path in walk(top.folder, top.repository).skill_files:
        by_name.setdefault(name_of(parent_of(path)), []).append(path)
    return by_name
