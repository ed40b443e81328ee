"""Infers from where a skill sits which runtimes must be able to use it."""

from collections.abc import Callable, Container
from functools import cache
from typing import TYPE_CHECKING

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, is_within, name_of, parent_of
from skilllint.model.layout import SHARED_ROOT
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, MAINSTREAM, runtime
from skilllint.runtimes.base import Route
from skilllint.runtimes.index import FRAMEWORK_ROOTS, OWN_FILE_NAMES, OWN_ROOTS, PLUGIN_FOLDERS, PLUGIN_MARKERS

if TYPE_CHECKING:
    from skilllint.model.library import Root
    from skilllint.model.skill import Skill

_PLUGIN_MARKERS = (*PLUGIN_MARKERS, ".plugin")


class Placement(NamedTuple):
    root: "Root"
    path: str
    """The skill file as a runtime reaches it: through the link, if there is one."""
    route: Route
    targets: tuple[str, ...]
    installed: tuple[str, ...]
    """The targets that read the skill in place. The others get a copy from an installer."""
    is_published: bool


def place(skill: "Skill") -> tuple[Placement, ...]:
    workspace, repository = skill.workspace, skill.repository
    placements = [_placement(skill, skill.path, is_linked_folder=False)]
    for path in workspace.aliases_of(skill):
        # A link in no root is only a shortcut, which no runtime follows.
        if _root_around(path, skill).name:
            is_linked_folder = repository.disk.real_path(parent_of(path)) != parent_of(path)
            placements.append(_placement(skill, path, is_linked_folder=is_linked_folder))
    return tuple(placements)


def _root_around(path: str, skill: "Skill") -> "Root":
    """Return the root around a link to the skill, which may be in the home folder, outside its repository."""
    repository = skill.repository if is_within(path, skill.repository.top) else skill.workspace.repository_of(path)
    return skill.workspace.root_of(parent_of(path), repository)


def _placement(skill: "Skill", path: str, *, is_linked_folder: bool) -> Placement:
    disk, folder = skill.repository.disk, parent_of(path)
    root = _root_around(path, skill)
    outer = skill.outer_folder if path == skill.path else None
    route = Route(
        name_of(path),
        tuple(filter(None, below(folder, root.path).split("/"))),
        is_linked_folder and disk.real_path(root.path) == root.path,  # A root that is a link is opened like any.
        disk.entry(skill.path if is_linked_folder else path) is EntryKind.LINK,
        outer is not None and is_within(outer, root.path),
    )
    installed, is_published = inferred_targets(root)
    if root.name == SHARED_ROOT and route.file_name in OWN_FILE_NAMES and skill.summary.has_dotagents_keys:
        installed = (OWN_FILE_NAMES[route.file_name], *(target for target in installed if target not in MAINSTREAM))
    if skill.settings.targets is not None:
        return Placement(root, path, route, skill.settings.targets, skill.settings.targets, is_published)
    return Placement(
        root, path, route, _with_mainstream(installed) if is_published else installed, installed, is_published
    )


def inferred_targets(root: "Root") -> tuple[tuple[str, ...], bool]:
    """Return the ids of the runtimes that read a root in place, and whether its skills are published."""
    return root.memo(_infer)


def _infer(root: "Root") -> tuple[tuple[str, ...], bool]:
    library = root.library
    return infer_targets(
        root.name, library.entries, library.folder == library.repository.top, lambda: library.frameworks
    )


def infer_targets(
    root: str, entries: Container[str], is_top: bool, frameworks: Callable[[], Container[str]]
) -> tuple[tuple[str, ...], bool]:
    """Return the ids of the runtimes that read a root in place, and whether its skills are published.

    `entries` are the names in the library's folder. `frameworks` reads files, so it is called only if needed.
    """
    is_published = False
    if root in OWN_ROOTS:
        installed = [OWN_ROOTS[root]]
    elif root == SHARED_ROOT:
        installed = [target for target in MAINSTREAM if SHARED_ROOT in runtime(target).roots]
    else:
        installed = [target for folder, target in PLUGIN_FOLDERS.items() if root == "skills" and folder in entries]
        is_published = not installed or is_top or any(name in entries for name in _PLUGIN_MARKERS)
    if root not in OWN_ROOTS or root in FRAMEWORK_ROOTS:
        used = frameworks()
        models = [runtime(target) for target in IDS if target in used and target not in installed]
        installed += [model.id for model in models if root in model.roots]
        # A framework without roots is handed a path by the application.
        installed += [model.id for model in models if not model.roots and root not in OWN_ROOTS]
    return tuple(installed), is_published


@cache
def _with_mainstream(installed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(target for target in IDS if target in MAINSTREAM or target in installed)
