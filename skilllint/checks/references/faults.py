"""Sorts a skill's references by what is wrong with them."""

from enum import Enum, auto
from itertools import islice

from skilllint.checks.references.confidence import confidence_for
from skilllint.checks.references.context import is_sample
from skilllint.fs.paths import is_within, is_within_any, upward
from skilllint.fs.repository import PathKind
from skilllint.model.file import File
from skilllint.model.references.anchors import has_anchor
from skilllint.model.references.commands import line_after, line_before
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference
from skilllint.model.references.resolver import is_in_a_plugin
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base

_MOST_FAULTS = 5000  # Far more than are ever listed.
_PROJECT_FILES = (
    *("readme", "skill.", "agents.", "claude.", "gemini."),
    *("changelog", "contributing", "security.", "package."),
)


class ReferenceFault(Enum):
    MISSING = auto()
    MISCASED = auto()
    OUTSIDE = auto()  # The reference works here, but not in a copy of the skill's folder.
    NO_ANCHOR = auto()


def faults_of(skill: Skill) -> dict[ReferenceFault, list[Reference]]:
    faults: dict[ReferenceFault, list[Reference]] = {}
    found = ((fault, reference) for reference in graph_of(skill).unresolved if (fault := _fault(skill, reference)))
    for fault, reference in islice(found, _MOST_FAULTS):
        faults.setdefault(fault, []).append(reference)
    return faults


def _fault(skill: Skill, reference: Reference) -> ReferenceFault | None:
    target = reference.target
    if not target.exists:
        return _fault_of_missing(skill, reference)
    if target.spelling != target.relative:
        fault = None if _may_be_another_file(reference) else ReferenceFault.MISCASED
    elif _leaves_the_skill(skill, reference):
        fault = ReferenceFault.OUTSIDE
    else:
        fault = ReferenceFault.NO_ANCHOR if _lacks_anchor(skill, reference) else None
    return None if fault is None or is_sample(reference) else fault


def _fault_of_missing(skill: Skill, reference: Reference) -> ReferenceFault | None:
    target, links = reference.target, skill.memo(_link_targets)
    is_unknown = target.kind is PathKind.OUTSIDE and not skill.repository.git
    if (links and is_within_any(target.path, links)) or (is_unknown and not skill.is_published):
        return None
    fault = ReferenceFault.OUTSIDE if is_unknown else ReferenceFault.MISSING
    return fault if confidence_for(skill, reference) else None


def _may_be_another_file(reference: Reference) -> bool:
    """Return whether a bare path may mean another file, such as the project's `README.md` or a download."""
    if reference.form is not Form.PATH:
        return False
    is_beside_a_url = "://" in line_before(reference) or "://" in line_after(reference)
    written = reference.written.removeprefix("./")
    is_bare_name = "/" not in written
    if not is_bare_name and written.partition("/")[0].isupper() and reference.target.base is Base.RELATIVE:
        return True  # A placeholder, such as `SCRIPTS/build.py`.
    is_another = line_before(reference).endswith(("> ", "-o ", "your `", "your "))
    return is_another or (is_bare_name and (is_beside_a_url or written.lower().startswith(_PROJECT_FILES)))


def _leaves_the_skill(skill: Skill, reference: Reference) -> bool:
    """Return whether a copy of the skill lacks the target. Bare project paths and plugin variables are exempt."""
    target = reference.target
    if is_within(target.path, skill.folder) or target.base is Base.PLUGIN:
        return False
    if reference.file.name.lower().startswith("readme"):  # It is for people who browse the repository.
        return False
    if not skill.is_published:
        return target.relative.startswith("../") and _leaves_the_plugin(skill, target.path)
    if reference.form is Form.PATH and target.base is Base.PROJECT:
        return False
    if _is_in_a_codex_plugin(skill):
        return not is_within(target.path, skill.library.folder)
    links = skill.memo(_link_targets)
    is_linked_in = links and is_within_any(target.path, links)
    return not is_within(target.path, skill.memo(_outermost_folder)) and not is_linked_in


def _is_in_a_codex_plugin(skill: Skill) -> bool:
    """Return whether the skill is in a plugin below the repository's top that only Codex installs, as a whole."""
    library = skill.library
    is_codex_only = ".codex-plugin" in library.entries and ".claude-plugin" not in library.entries
    return is_codex_only and library.folder != skill.repository.top


def _outermost_folder(skill: Skill) -> str:
    """Return the folder of the outermost skill around this one, with which it is installed."""
    above = upward(skill.outer_folder, skill.repository.top) if skill.outer_folder else ()
    return [skill.folder, *(folder for folder in above if skill_file_in(folder, skill.repository.disk))][-1]


def _leaves_the_plugin(skill: Skill, path: str) -> bool:
    """Return whether a path lies outside the plugin's folder, which is all that Claude Code copies."""
    is_plugin = skill.placements[0].root.name == "skills" and is_in_a_plugin(skill)
    return is_plugin and not is_within(path, skill.library.folder)


def _link_targets(skill: Skill) -> set[str]:
    """Return the targets of the skill's symbolic links, whose faults are reported once, at the link."""
    return {link.target for link in skill.contents.links if not is_within(skill.folder, link.target)}


def _lacks_anchor(skill: Skill, reference: Reference) -> bool:
    if not reference.fragment or reference.target.kind is not PathKind.FILE:
        return False
    if not reference.written and _is_a_permalink(reference):
        return False
    file = target_file(skill, reference)
    is_parsed = file.is_markdown and bool(file.data) and not file.is_too_long_to_parse
    return is_parsed and not has_anchor(file, reference.fragment)


def _is_a_permalink(reference: Reference) -> bool:
    """Return whether a reference is a title's link to itself, left by the site that the page was saved from."""
    before, fragment = line_before(reference), reference.fragment
    is_alone = before.lower().replace(" ", "-") == f"[{fragment}](" and line_after(reference) == f"#{fragment})"
    return before.startswith("#") or (is_alone and "-" in fragment)


def target_file(skill: Skill, reference: Reference) -> File:
    files, path = skill.memo(_files_by_path), reference.target.path
    if path not in files:
        files[path] = skill.file_at(path)
    return files[path]


def _files_by_path(skill: Skill) -> dict[str, File]:
    return {file.path: file for file in skill.files.values()}
