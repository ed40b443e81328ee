"""Finds the skills of a library that must be compared, and tells copies from conflicts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from skilllint.fs.paths import name_of, parent_of
from skilllint.model.catalog.mirrors import Drift, first_drift, is_derived_from, is_tailored
from skilllint.model.catalog.names import all_loose, loose
from skilllint.model.catalog.precedence import LoadedSkill, NameConflict, group_by_scope, name_conflicts
from skilllint.model.layout import RUNTIME_ROOTS, SHARED_ROOT
from skilllint.model.library import Library, Root
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Reading
from skilllint.runtimes.index import OWN_ROOTS

_ORIGINALS_FIRST = {"skills": 0, "": 1, SHARED_ROOT: 2}


def runtimes_of(root: Root) -> tuple[str, ...]:
    """Return the ids of the runtimes that load this root in place."""
    return root.library.settings.targets or root.inferred_targets[0]


def roots_read_by(root: Root, target: str) -> list[Root]:
    """Return the roots that the target reads along with this one, strongest first."""
    present = {other.name: other for other in root.library.named_roots}
    names = runtime(target).roots
    return [present[name] for name in names if name in present] if root.name in names else [root]


def same_name_groups(library: Library) -> list[list[Skill]]:
    """Return the groups that share a name, folder or id, but for case and punctuation, and hold a selected skill."""
    workspace, members = library.workspace, library.members
    shared = _sharing_a_name(members) if len(members) > 1 else ()
    wanted = (group for group in shared if any(skill.path in workspace.selected for skill in group))
    groups = {tuple(filter(workspace.counts, group)) for group in wanted}
    return [list(group) for group in sorted(groups, key=lambda group: [s.path for s in group]) if len(group) > 1]


def _sharing_a_name(skills: list[Skill]) -> Iterable[list[Skill]]:
    """Group skills by each name that several have. An editor does this at each keystroke, so most get no list."""
    folders = all_loose([skill.folder_name for skill in skills])
    other_names = {
        place: {loose(summary.name), loose(summary.id)} - {folders[place]}
        for place, skill in enumerate(skills)
        if (summary := skill.summary).name != skill.folder_name or summary.id
    }
    counts = Counter(chain(folders, *other_names.values()))
    holders: dict[str, list[Skill]] = {name: [] for name, count in counts.items() if count > 1 and name}
    for place, skill in enumerate(skills if holders else ()):
        for name in (folders[place], *other_names.get(place, ())):
            holders.get(name, []).append(skill)
    return holders.values()


def sibling_groups(library: Library) -> Iterator[tuple[list[Skill], list[Skill]]]:
    """Yield each set of skills that an agent chooses among, and the selected ones in it."""
    for skills in (*_installed_together(library), *_published_together(library)):
        if len(skills) > 1 and (selected := [skill for skill in skills if skill.path in library.workspace.selected]):
            yield skills, selected


def _installed_together(library: Library) -> Iterator[list[Skill]]:
    roots = [root for root in library.named_roots if root.name in RUNTIME_ROOTS]
    sets = dict.fromkeys(frozenset(roots_read_by(root, target)) for root in roots for target in runtimes_of(root))
    for together in sets:
        if not any(together < other for other in sets):
            yield list(dict.fromkeys(skill for root in roots if root in together for skill in root.members))


def _published_together(library: Library) -> list[list[Skill]]:
    """Group published skills by parent folder, since in `skills/AUTHOR/NAME` each folder is another person's."""
    return [group for root in library.roots if root.name not in RUNTIME_ROOTS for group in root.by_parent]


class Drifted(NamedTuple):
    copy: Skill
    original: Skill
    drift: Drift
    is_tailored: bool


class DuplicateGroup(NamedTuple):
    drifts: list[Drifted]
    lost: dict[Skill, list[NameConflict]]
    lookalikes: dict[Skill, Skill]
    """Each skill, with an earlier one that is listed under the same name but for case and punctuation."""
    published_twice: dict[Skill, Skill]
    """Each published skill, with an earlier one of the same name in another group."""


def duplicates_among(skills: list[Skill], library: Library) -> DuplicateGroup:
    contents = ((skill, skill.repository.read(skill.path)) for skill in skills)
    hashes = {skill: hash(content.data) for skill, content in contents if not content.problem}
    skills = list(hashes)  # One that cannot be read claims no name.
    originals, drifts = _trace_copies(hashes)
    group = DuplicateGroup(drifts, {}, {}, {})
    if len(set(originals.values())) <= 1:
        return group
    scopes = group_by_scope(skills, library)
    for conflict in (conflict for together in scopes.values() for conflict in name_conflicts(map(_as_meant, together))):
        if originals[conflict.loser.skill] is not originals[conflict.winner.skill]:
            group.lost.setdefault(conflict.loser.skill, []).append(conflict)
    in_conflict = {*group.lost, *(conflict.winner.skill for lost in group.lost.values() for conflict in lost)}
    for skill, earlier in (pair for together in scopes.values() for pair in _lookalikes(together)):
        if originals[skill] is not originals[earlier] and not {skill, earlier} <= in_conflict:
            group.lookalikes.setdefault(skill, earlier)
    first: dict[tuple[Root, str], Skill] = {}
    for skill in skills:
        earlier = first.setdefault((skill.placements[0].root, skill.summary.name), skill)
        is_reported = skill in in_conflict and earlier in in_conflict
        if skill.is_published and skill.summary.name and originals[skill] is not originals[earlier] and not is_reported:
            group.published_twice[skill] = earlier
    return group


def _trace_copies(hashes: dict[Skill, int]) -> tuple[dict[Skill, Skill], list[Drifted]]:
    """Return the original of each skill, which may be itself, and where each mirror differs from its original."""
    originals, drifts = dict[Skill, Skill](), list[Drifted]()
    by_text, by_folder, twins = dict[int, Skill](), dict[str, Skill](), dict[Skill, Skill]()
    for skill in sorted(hashes, key=lambda skill: _ORIGINALS_FIRST.get(skill.placements[0].root.name, 3)):
        twins[skill] = twin = by_text.setdefault(hashes[skill], skill)
        mirrored = by_folder.setdefault(skill.folder_name, skill)
        if _root(mirrored) is not _root(skill) and is_derived_from(skill, mirrored):
            originals[skill] = originals[mirrored]
            if drift := first_drift(skill, mirrored):
                are_ports = _root(skill).name in OWN_ROOTS and _root(mirrored).name in OWN_ROOTS
                drifts.append(Drifted(skill, mirrored, drift, are_ports or is_tailored(skill, mirrored)))
        else:
            originals[skill] = originals.get(twin, skill)
    versions: dict[Skill, set[Skill]] = {}
    for drifted in drifts:
        versions.setdefault(drifted.original, set()).add(twins[drifted.copy])
    # Copies that fell behind are alike. Those that differ among themselves were each written for their runtime.
    return originals, [one._replace(is_tailored=one.is_tailored or len(versions[one.original]) > 1) for one in drifts]


def _as_meant(loaded: LoadedSkill) -> LoadedSkill:
    """Give a skill with faulty frontmatter the name that its author wrote, which it will have once it is mended."""
    model, summary = runtime(loaded.target), loaded.skill.summary
    if not loaded.reading.faults or model.named_by == "folder":
        return loaded
    identity = (model.named_by == "id" and summary.id) or _label(loaded)
    return loaded._replace(reading=Reading(True, loose(identity) if model.compares_names_loosely else identity))


def _root(skill: Skill) -> Root:
    return skill.placements[0].root


def _lookalikes(together: list[LoadedSkill]) -> Iterator[tuple[Skill, Skill]]:
    first: dict[str, Skill] = {}
    for loaded in sorted(together, key=lambda loaded: _label(loaded) != loaded.skill.folder_name):
        label = _label(loaded)
        key = loose(label) + "+" * label.count("+") + "#" * label.count("#")  # C, C++ and C# are three things.
        yield loaded.skill, first.setdefault(key, loaded.skill)


def _label(loaded: LoadedSkill) -> str:
    is_named_by_id = runtime(loaded.target).named_by == "id"
    # A link may give the folder another name.
    return loaded.identity if is_named_by_id else loaded.skill.summary.name or name_of(parent_of(loaded.path))
