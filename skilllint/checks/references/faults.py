"""Sorts a skill's references by what is wrong with them."""

from enum import Enum, auto
from itertools import islice

from skilllint.fs.paths import is_within, is_within_any
from skilllint.fs.repository import PathKind
from skilllint.model.file import File
from skilllint.model.references.anchors import has_anchor
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference, line_after, line_before
from skilllint.model.skill import Skill
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base

_MOST_FAULTS = 5000  # Far more than are ever listed.
_PROJECT_FILES = ("readme", "skill.", "agents.", "claude.", "gemini.", "changelog", "contributing", "package.")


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
    if target.is_exact and is_within(target.path, skill.folder) and not _lacks_anchor(skill, reference):
        return None
    from skilllint.checks.references.confidence import confidence_for, is_sample
    from skilllint.checks.references.outside import leaves_the_skill

    is_linked = is_within_any(target.path, skill.memo(_link_targets))
    if not target.exists:
        is_unknown = target.kind is PathKind.OUTSIDE and not skill.repository.git
        if is_linked or (is_unknown and not skill.is_published) or not confidence_for(skill, reference):
            return None
        if skill.repository.lacks_submodule_at(target.path):
            return None
        return ReferenceFault.OUTSIDE if is_unknown else ReferenceFault.MISSING
    if target.spelling != target.relative:
        fault = None if _may_be_another_file(reference) else ReferenceFault.MISCASED
    elif not is_linked and leaves_the_skill(skill, reference):
        fault = ReferenceFault.OUTSIDE
    else:
        fault = ReferenceFault.NO_ANCHOR if _lacks_anchor(skill, reference) else None
    return None if fault is None or is_sample(reference) else fault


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


def _link_targets(skill: Skill) -> set[str]:
    """Return the targets of the skill's symbolic links, whose faults are reported once, at the link."""
    return {link.target for link in skill.contents.links if not is_within(skill.folder, link.target)}


def _lacks_anchor(skill: Skill, reference: Reference) -> bool:
    if not reference.fragment or reference.target.kind is not PathKind.FILE:
        return False
    file = target_file(skill, reference)
    is_parsed = file.is_markdown and bool(file.data) and not file.is_too_long_to_parse
    return is_parsed and not has_anchor(file, reference.fragment)


def target_file(skill: Skill, reference: Reference) -> File:
    files, path = skill.memo(_files_by_path), reference.target.path
    if path not in files:
        files[path] = skill.file_at(path)
    return files[path]


def _files_by_path(skill: Skill) -> dict[str, File]:
    return {file.path: file for file in skill.files.values()}
