"""Sorts out a few skills with much the same name: which are copies, and which get in each other's way."""

from collections.abc import Iterator

from skilllint.model.catalog.mirrors import Drift, first_drift, is_copy, is_tailored
from skilllint.model.catalog.names import loose
from skilllint.model.catalog.precedence import LoadedSkill, NameConflict, group_by_scope, name_conflicts
from skilllint.model.layout import SHARED_ROOT
from skilllint.model.library import Library, Root
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes.base import Reading

_ORIGINALS_FIRST = {"skills": 0, "": 1, SHARED_ROOT: 2}


class Drifted(NamedTuple):
    copy: Skill
    original: Skill
    drift: Drift
    is_tailored: bool


class DuplicateGroup(NamedTuple):
    drifts: list[Drifted]
    lost: dict[Skill, list[NameConflict]]
    lookalikes: dict[Skill, Skill]
    """Each with an earlier one that a runtime lists beside it, under the same name but for case and punctuation."""
    published_twice: dict[Skill, Skill]
    """Each with an earlier one of the same name in another group."""


def duplicates_among(skills: list[Skill], library: Library) -> DuplicateGroup:
    originals, drifts = _trace_copies(skills)
    clashes = DuplicateGroup(drifts, {}, {}, {})
    if len(set(originals.values())) == 1:
        return clashes
    scopes = group_by_scope(skills, library)
    for conflict in (conflict for copies in scopes.values() for conflict in name_conflicts(map(_as_meant, copies))):
        if originals[conflict.loser.skill] is not originals[conflict.winner.skill]:
            clashes.lost.setdefault(conflict.loser.skill, []).append(conflict)
    in_conflict = {*clashes.lost, *(conflict.winner.skill for lost in clashes.lost.values() for conflict in lost)}
    for skill, earlier in (pair for copies in scopes.values() for pair in _lookalikes(copies)):
        if originals[skill] is not originals[earlier] and not {skill, earlier} <= in_conflict:
            clashes.lookalikes.setdefault(skill, earlier)
    first: dict[tuple[Root, str], Skill] = {}
    for skill in skills:
        earlier = first.setdefault((skill.placements[0].root, skill.summary.name), skill)
        is_reported = skill in in_conflict and earlier in in_conflict
        if skill.is_published and skill.summary.name and originals[skill] is not originals[earlier] and not is_reported:
            clashes.published_twice[skill] = earlier
    return clashes


def _trace_copies(skills: list[Skill]) -> tuple[dict[Skill, Skill], list[Drifted]]:
    """The original of each skill, which may be itself, and where the copies in other roots depart from theirs."""
    originals, drifts = dict[Skill, Skill](), list[Drifted]()
    by_text, by_folder = dict[int, Skill](), dict[str, Skill]()
    for skill in sorted(skills, key=lambda skill: _ORIGINALS_FIRST.get(skill.placements[0].root.name, 3)):
        twin = by_text.setdefault(hash(skill.repository.read(skill.path).data), skill)
        mirrored = by_folder.setdefault(skill.folder_name, skill)
        if _root(mirrored) is not _root(skill) and is_copy(skill, mirrored):
            originals[skill] = originals[mirrored]
            if drift := first_drift(skill, mirrored):
                drifts.append(Drifted(skill, mirrored, drift, is_tailored(skill, mirrored)))
        else:
            originals[skill] = originals.get(twin, skill)
    return originals, drifts


def _as_meant(copy: LoadedSkill) -> LoadedSkill:
    """A skill with faulty frontmatter competes under the name that its author wrote, as it will once it is mended."""
    if not copy.reading.faults or copy.target == "claude-code":
        return copy
    summary = copy.skill.summary
    identity = summary.id or copy.identity if copy.target == "dotagents" else summary.name or copy.skill.folder_name
    return copy._replace(reading=Reading(True, loose(identity) if copy.target == "agentsroom" else identity))


def _root(skill: Skill) -> Root:
    return skill.placements[0].root


def _lookalikes(copies: list[LoadedSkill]) -> Iterator[tuple[Skill, Skill]]:
    first: dict[str, Skill] = {}
    for copy in sorted(copies, key=lambda copy: _label(copy) != copy.skill.folder_name):
        label = _label(copy)
        key = loose(label) + "+" * label.count("+") + "#" * label.count("#")  # C, C++ and C# are three things.
        yield copy.skill, first.setdefault(key, copy.skill)


def _label(copy: LoadedSkill) -> str:
    return copy.identity if copy.target == "dotagents" else copy.skill.summary.name or copy.skill.folder_name
