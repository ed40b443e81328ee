"""Finds the skills and hooks that run a changed file, or that track it among their dependencies."""

from collections.abc import Iterable, Iterator

from skilllint.engine.changes.impact import is_dependency
from skilllint.fs.paths import name_of, parent_of
from skilllint.fs.repository import PathKind, Repository
from skilllint.model.discovery import enclosing_skill_file
from skilllint.model.file import File
from skilllint.model.layout import is_skill_file
from skilllint.model.references.attached import attached_to_skill, may_hold_a_secret
from skilllint.model.workspace import Workspace


def paths_to_search(changed: Iterable[str], repository: Repository, workspace: Workspace) -> Iterator[str]:
    """Yield the changed files outside skills that could hold a secret, and the skills that use them.

    Reading every skill is slow, so it is done only once there is such a file.
    """
    outside = (p for p in changed if is_dependency(p, repository) or not enclosing_skill_file(parent_of(p), repository))
    unresolved = {path for path in outside if _may_hold_secret(path, repository, workspace)}
    yield from sorted(path for path in unresolved if not is_dependency(path, repository))
    for path in repository.git.modes if unresolved and repository.git else ():
        if is_skill_file(name_of(path)) and not is_dependency(path, repository) and repository.disk.entry(path):
            skill = workspace.skill(path, repository)
            files, unread = attached_to_skill(skill)
            if not unresolved.isdisjoint([*(file.path for file in files), *unread]):
                yield path
            skill.release()


def _may_hold_secret(path: str, repository: Repository, workspace: Workspace) -> bool:
    if repository.follow(path) != (path, path, PathKind.FILE):
        return False
    folder = parent_of(path)
    while is_dependency(folder, repository):  # A package's own settings are not the project's.
        folder = parent_of(folder)
    return may_hold_a_secret(File(path, name_of(path), repository, workspace.settings.for_folder(folder, repository)))
