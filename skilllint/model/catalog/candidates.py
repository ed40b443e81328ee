"""Picks the skills of a library that have to be compared, from their summaries alone."""

from collections.abc import Iterator

from skilllint.model.catalog.names import loose
from skilllint.model.layout import RUNTIME_ROOTS
from skilllint.model.library import Library, Root
from skilllint.model.skill import Skill
from skilllint.runtimes import runtime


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
    workspace, holders = library.workspace, dict[str, list[Skill]]()
    for skill in library.members if len(library.members) > 1 else ():
        summary = skill.summary
        is_usual = summary.name == skill.folder_name and not summary.id
        for key in (
            (loose(summary.name),) if is_usual else {loose(summary.name), loose(skill.folder_name), loose(summary.id)}
        ):
            holders.setdefault(key, []).append(skill)
    shared = (group for key, group in holders.items() if key and len(group) > 1)
    wanted = (group for group in shared if any(skill.path in workspace.selected for skill in group))
    groups = {tuple(filter(workspace.counts, group)) for group in wanted}
    return [list(group) for group in sorted(groups, key=lambda group: [s.path for s in group]) if len(group) > 1]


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
    groups: dict[str, list[Skill]] = {}
    for skill in (skill for root in library.roots if root.name not in RUNTIME_ROOTS for skill in root.found):
        groups.setdefault(skill.folder.rpartition("/")[0], []).append(skill)
    return list(groups.values())
