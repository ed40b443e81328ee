"""The cheap tests that tell whether a module of this package has anything to check."""

import sys
from collections.abc import Iterator

from skilllint.fs.paths import join
from skilllint.fs.repository import Repository
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.model.stand_ins import may_stand_in
from skilllint.runtimes import runtime


def may_have_twins_in_git(library: Library) -> bool:
    """On Linux the disk shows both of two names that differ in case, so a run on a few files need not ask git."""
    return library.repository.git is not None and (sys.platform != "linux" or library.workspace.covers(library.folder))


def may_lose_files(skill: Skill) -> bool:
    omissions = filter(None, (runtime(target).left_out for target in skill.targets))
    names = "/".join(skill.files)
    return any(each.hidden or any(name in names for name in (*each.names, *each.folders)) for each in omissions)


def may_have_stand_ins(skill: Skill) -> bool:
    uses_lfs = any(library.memo(_mentions_lfs) for library in _holders(skill, ".gitattributes"))
    return uses_lfs or ".gitattributes" in "/".join(skill.files) or any(map(may_stand_in, skill.files.values()))


def may_be_in_npm_package(owner: Skill | Library) -> bool:
    return any(_holders(owner, "package.json"))


def is_uploaded(skill: Skill) -> bool:
    return any(runtime(target).upload for target in skill.targets)


def _holders(owner: Skill | Library, name: str) -> Iterator[Library]:
    """Yield the folders, from the owner's upward, that hold a file of this name."""
    repository = owner.repository
    return (owner.workspace.library(each, repository) for each in repository.folders_where(owner.folder, _has, name))


def _has(repository: Repository, folder: str, name: str) -> bool:
    return repository.disk.has(folder, name)


def _mentions_lfs(library: Library) -> bool:
    return b"lfs" in library.repository.read(join(library.folder, ".gitattributes")).data
