"""Leads from a changed file to the skills and hooks that run it, or that track it among their dependencies."""

from collections.abc import Iterable, Iterator

from skilllint.fs.paths import below, name_of, parent_of
from skilllint.fs.repository import PathKind, Repository
from skilllint.model.discovery import enclosing_skill_file
from skilllint.model.file import File
from skilllint.model.layout import DEPENDENCY_FOLDERS, is_skill_file
from skilllint.model.references.attached import attached_to_skill, may_hold_a_secret
from skilllint.model.workspace import Workspace


def paths_to_search(changed: Iterable[str], repository: Repository, workspace: Workspace) -> Iterator[str]:
    """The changed files that could hold a secret, for their libraries to judge, and the skills that they go with.

    Reading every skill is slow, so it is done only once there is such a file.
    """
    outside = (path for path in changed if _is_a_dependency(path, repository) or not _is_in_a_skill(path, repository))
    unresolved = {path for path in outside if _is_suspect(path, repository, workspace)}
    yield from sorted(path for path in unresolved if not _is_a_dependency(path, repository))
    for path in repository.git.modes if unresolved and repository.git else ():
        if is_skill_file(name_of(path)) and not _is_a_dependency(path, repository) and repository.disk.entry(path):
            skill = workspace.skill(path, repository)
            files, unread = attached_to_skill(skill)
            if not unresolved.isdisjoint([*(file.path for file in files), *unread]):
                yield path
            skill.release()


def _is_suspect(path: str, repository: Repository, workspace: Workspace) -> bool:
    if repository.follow(path) != (path, path, PathKind.FILE):
        return False
    folder = parent_of(path)
    while _is_a_dependency(folder, repository):  # A package's own settings are not the project's.
        folder = parent_of(folder)
    return may_hold_a_secret(File(path, name_of(path), repository, workspace.settings.for_folder(folder, repository)))


def _is_in_a_skill(path: str, repository: Repository) -> bool:
    """Then it is searched with that skill."""
    return enclosing_skill_file(parent_of(path), repository) is not None


def _is_a_dependency(path: str, repository: Repository) -> bool:
    return not DEPENDENCY_FOLDERS.isdisjoint(below(path, repository.top).split("/"))
