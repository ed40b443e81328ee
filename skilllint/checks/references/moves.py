"""Guesses where a missing file went, and groups the references that one move broke."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from operator import eq

from skilllint.checks.references.confidence import confidence_for
from skilllint.checks.references.cues import Confidence
from skilllint.fs.paths import name_of, parent_of, upward
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.messages import closest
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference, line_before
from skilllint.model.references.resolver import Resolver
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base

_MANY = 4
_MOST_NAMED = 10
_COPIES = regex(r"(?i)\b(?:cp|rsync|cop(?:y|ies|ied|ying)|install(?:s|ed)?|vendor(?:s|ed)?|scaffold(?:s|ed)?)\b")
_INTO_A_PROJECT = regex(r"(?i)[^\n]{0,120}?\b(?:project|repo|repository|codebase|workspace)\b")


class BrokenReference(NamedTuple):
    reference: Reference
    moved_to: str | None
    """This is the path to write instead, where one file of the same name is evidently meant."""


def grouped_by_cause(skill: Skill, references: list[Reference]) -> list[list[BrokenReference]]:
    """Group the broken references of each file by the move or deletion that broke them."""
    distinct = {(ref.file, ref.written, ref.form): ref for ref in references}
    moves = {key: _moved_to(skill, reference) for key, reference in distinct.items()}
    broken = [BrokenReference(ref, moves[ref.file, ref.written, ref.form]) for ref in references]
    lost = {(ref.file, ref.target.path) for ref, moved_to in broken if not moved_to}
    lost_from = Counter((file, parent_of(path)) for file, path in lost)
    groups: dict[object, list[BrokenReference]] = {}
    for one in broken:
        file, path = one.reference.file, one.reference.target.path
        if one.reference.target.relative.startswith("../"):
            cause = ".."
        elif name_of(path) != name_of(one.reference.written):
            cause = path  # A whole folder is gone.
        elif one.moved_to:
            cause = _move(one.reference.written, one.moved_to)
        else:
            cause = parent_of(path) if lost_from[file, parent_of(path)] >= _MANY else path
        groups.setdefault((file, cause), []).append(one)
    return [part for group in groups.values() for part in _split_for_messages(group)]


def _split_for_messages(group: list[BrokenReference]) -> Iterator[list[BrokenReference]]:
    """Split a group into parts whose missing files are few enough for one message to name."""
    lost = dict.fromkeys(broken.reference.written for broken in group if not broken.moved_to)
    part_of = {written: index // _MOST_NAMED for index, written in enumerate(lost)}
    parts: dict[int, list[BrokenReference]] = {}
    for broken in group:
        parts.setdefault(part_of.get(broken.reference.written, 0), []).append(broken)
    return iter(parts.values())


def has_surely_moved(skill: Skill, broken: BrokenReference) -> bool:
    """Return whether the new path is safe to write. A bare path may mean the user's own file, or a copy."""
    reference = broken.reference
    if not broken.moved_to or reference.form is not Form.PATH or reference.target.base is not Base.RELATIVE:
        return bool(broken.moved_to)
    if confidence_for(skill, reference) <= Confidence.POSSIBLE:
        return False
    if reference.written.replace("\\", "/").removeprefix("./") == broken.moved_to:
        return True
    original = skill.files.get(broken.moved_to)
    mentions = graph_of(skill).references_to.get(original.path, []) if original else []
    if any(_COPIES.search(line_before(mention)) for mention in mentions[:_MOST_NAMED]):
        return False
    return reference.written.endswith(".md") or not any(
        file.memo(_copies_into_a_project) for file in (skill.file, reference.file)
    )


def _copies_into_a_project(file: File) -> bool:
    return any(_INTO_A_PROJECT.match(file.text, verb.end()) for verb in _COPIES.finditer(file.text))


def most_confident(skill: Skill, group: list[BrokenReference]) -> tuple[Confidence, BrokenReference]:
    """Return the group's highest confidence, and the first reference that has it."""
    best = Confidence.NONE, group[0]
    for broken in group:
        if best[0] is Confidence.CERTAIN:
            break
        if (confidence := confidence_for(skill, broken.reference)) > best[0]:
            best = confidence, broken
    return best


def similar_path(skill: Skill, reference: Reference) -> str | None:
    """Return the written path with the missing name replaced by a close one from the same folder."""
    missing = name_of(reference.target.path)
    names = list(skill.repository.disk.entries(parent_of(reference.target.path)))[:200]
    before, found, after = reference.written.rpartition(missing)
    similar = closest(missing, names, cutoff=0.8) if found and reference.target.kind is PathKind.MISSING else None
    return before + similar + after if similar else None


def _move(old: str, new: str) -> str:
    """Return a key for a move, made of the two paths without the end that they share."""
    shared = sum(takewhile(bool, map(eq, reversed(old.replace("\\", "/")), reversed(new))))
    return f"{old[: len(old) - shared]}\0{new[: len(new) - shared]}"


def _moved_to(skill: Skill, reference: Reference) -> str | None:
    target = reference.target
    relative = target.relative.replace("\\", "/")
    path = _found_above(skill, relative) if relative.startswith("../") else None
    path = path or _found_inside(skill, relative)
    if path is None or path == reference.file.path or target.base in (Base.PLUGIN, Base.PROJECT):
        return None
    is_link = reference.form is not Form.PATH
    start = parent_of(reference.file.path) if is_link and target.base is Base.RELATIVE else skill.folder
    base = reference.written.removesuffix(target.relative) if target.base is Base.SKILL else ""
    rest = posixpath.relpath("/" + path, "/" + start)
    return base + (rest.replace(" ", "%20") if is_link else rest)


def _found_above(skill: Skill, relative: str) -> str | None:
    """Return the file meant by a path that climbs too far or not far enough, or goes through a removed group."""
    parts = [part for part in relative.split("/") if part not in ("..", "")]
    for rest in dict.fromkeys(["/".join(parts), "/".join(parts[1:])][: len(parts) - 1]):
        for folder in upward(skill.folder, skill.repository.top):
            kind, path, _ = skill.repository.locate(folder, rest)
            if kind in (PathKind.FILE, PathKind.FOLDER):
                return path
    return None


def _found_inside(skill: Skill, relative: str) -> str | None:
    if file := skill.files.get(relative.removeprefix("./")):
        return file.path
    candidates = skill.memo(Resolver).by_name.get(name_of(relative).lower(), [])
    is_common_name = name_of(relative).lower() in ("skill.md", "readme.md", "index.md")
    return candidates[0].path if len(candidates) == 1 and not is_common_name else None
