"""The folders that a project hands to a runtime, by a manifest or by a link in a root."""

from collections.abc import Iterator

from skilllint.fs.paths import is_within, parent_of, upward
from skilllint.fs.repository import PathKind, Repository
from skilllint.model.layout import LIBRARY_MARKERS, RUNTIME_ROOTS
from skilllint.model.library import Library
from skilllint.model.manifests import MARKETPLACES, plugin_sources, skill_paths
from skilllint.model.walk import skill_file_in
from skilllint.model.workspace import Workspace


def is_shipped_from(holder: str, folder: str, repository: Repository, workspace: Workspace) -> bool:
    """Whether a library above `holder` ships `folder`, which lies within it."""
    disk, steps = repository.disk, list(upward(folder, repository.top))
    for above in steps[steps.index(holder) + 1 :]:
        library = workspace.library(above, repository)
        plugins, groups = library.memo(_plugin_folders), library.memo(_skill_folders)
        if any(step in plugins and is_within(step, holder) for step in steps):
            return True
        for step in steps[: steps.index(above)]:
            if step != folder and skill_file_in(step, disk):  # What lies inside a shipped skill is only its sample.
                break
            if step in groups:
                return True
            if step != folder and not LIBRARY_MARKERS.isdisjoint(disk.entries(step)):  # Another project.
                break
    return False


def _plugin_folders(library: Library) -> set[str]:
    files = (file for name, file in library.manifests.items() if name in MARKETPLACES)
    return {folder for file in files for _, _, folder in plugin_sources(library, file) if folder}


def _skill_folders(library: Library) -> set[str]:
    """Each is a skill, or a folder of skills."""
    return {*_listed(library), *_linked(library)}


def _listed(library: Library) -> Iterator[str]:
    for file in library.manifests.values():
        for listed in skill_paths(library, file):
            reach, path, _ = library.repository.locate(listed.folder, listed.text)
            if reach is not PathKind.MISSING:
                yield parent_of(path) if reach is PathKind.FILE else path


def _linked(library: Library) -> Iterator[str]:
    roots = (root for root in library.named_roots if root.name in RUNTIME_ROOTS)
    return (skill.folder for root in roots for skill in root.linked)
