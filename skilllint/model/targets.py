"""Infers from where a skill sits which runtimes must be able to use it."""

from functools import cache
from typing import TYPE_CHECKING

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, is_within, name_of, parent_of
from skilllint.model.layout import OWN_ROOTS, SHARED_ROOT
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, MAINSTREAM, runtime
from skilllint.runtimes.base import Route

if TYPE_CHECKING:
    from skilllint.model.library import Library, Root
    from skilllint.model.skill import Skill

_OTHER_PLUGIN_MANIFESTS = (".codex-plugin", ".cursor-plugin", ".opencode", ".plugin", "gemini-extension.json")


class Placement(NamedTuple):
    root: "Root"
    path: str
    """The skill file as a runtime reaches it: through the link, if there is one."""
    route: Route
    targets: tuple[str, ...]
    installed: tuple[str, ...]
    """The targets that read it right here. The others get a copy from an installer."""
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
    """A link in the home folder may lie outside the skill's repository."""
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
    if root.name == SHARED_ROOT and route.file_name == "skill.md" and skill.summary.has_dotagents_keys:
        installed = ("dotagents", *(target for target in installed if target not in MAINSTREAM))
    if skill.settings.targets is not None:
        return Placement(root, path, route, skill.settings.targets, skill.settings.targets, is_published)
    return Placement(
        root, path, route, _with_mainstream(installed) if is_published else installed, installed, is_published
    )


def inferred_targets(root: "Root") -> tuple[tuple[str, ...], bool]:
    """The runtimes that read a root where it is, and whether its skills are published."""
    return root.memo(_infer)


def _infer(root: "Root") -> tuple[tuple[str, ...], bool]:
    library, is_published = root.library, False
    if root.name in OWN_ROOTS:
        installed = [OWN_ROOTS[root.name]]
    elif root.name == SHARED_ROOT:
        installed = [target for target in MAINSTREAM if SHARED_ROOT in runtime(target).roots]
    elif root.name == "skills" and ".claude-plugin" in library.entries:
        installed, is_published = ["claude-code"], _is_shared_plugin(library)
    else:
        installed, is_published = [], True
    if root.name in (SHARED_ROOT, ".agent/skills") and "agent-native" in library.frameworks:
        installed.append("agent-native")
    if root.name not in OWN_ROOTS and "agno" in library.frameworks:
        installed.append("agno")
    return tuple(installed), is_published


def _is_shared_plugin(library: "Library") -> bool:
    return library.folder == library.repository.top or any(name in library.entries for name in _OTHER_PLUGIN_MANIFESTS)


@cache
def _with_mainstream(installed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(target for target in IDS if target in MAINSTREAM or target in installed)
