"""Works out which skills a commit or a branch affects.

A skill with a changed file is checked whole. Any other is a bystander: it answers only for what the change newly broke.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from skilllint.changes.affected import Affected
from skilllint.changes.diff import branch_changes, range_changes, staged_changes
from skilllint.changes.pre_commit import Batch, requested_range
from skilllint.changes.ripples import is_own_file
from skilllint.changes.staged_disk import Index, StagedDisk
from skilllint.config import Options
from skilllint.discovery import Selection, discover
from skilllint.errors import UsageError
from skilllint.model.layout import is_skill_file
from skilllint.model.workspace import Workspace
from skilllint.paths import absolute, is_within, name_of
from skilllint.system.git import Git, GitError
from skilllint.system.real import RealFileSystem
from skilllint.system.repository import Repository

__all__ = ["Affected", "by_branch", "by_commit"]


def by_commit(names: Sequence[str], options: Options) -> Affected:
    """For a hook. pre-commit names the files that are there; git tells of the deleted ones."""
    here = RealFileSystem().working_folder()
    git = _git_of(Selection(Workspace(options, RealFileSystem())).repository_around(here), "--hook")
    named = [absolute(os.path.join(here, name)) for name in names]
    with _git_must_answer():
        pushed = requested_range()
        diff = range_changes(git, *pushed) if pushed else staged_changes(git)
        # With --files or --all-files, the user asks about the work tree and not about a commit.
        is_commit = not pushed and diff.paths.issuperset(named)
        if not is_commit and not any(is_skill_file(name_of(path)) for path in named):
            diff = diff._replace(paths=diff.paths.union(filter(is_own_file, named)))
        disk = StagedDisk(Index(git, options)) if is_commit else RealFileSystem()
        affected = Affected(diff, named, {here}, options, disk)
    Batch(git.top, names, options).take_turn(affected)
    return affected


def by_branch(ref: str, paths: Sequence[str], options: Options) -> Affected:
    """For `--since`: all that differs from where the branch left `ref`, committed or not, within `paths`."""
    workspace = discover(paths, Workspace(options, RealFileSystem())).workspace
    git = _git_of(next(iter(workspace.repositories.values())), "--since")
    if not all(is_within(path, git.top) for path in map(workspace.disk.real_path, map(absolute, paths))):
        raise UsageError("--since takes the paths of one git repository at a time")
    with _git_must_answer():
        diff = branch_changes(git, ref)
        named = sorted(filter(workspace.covers, diff.paths))
        return Affected(diff, named, workspace.scope, options, workspace.disk)


def _git_of(repository: Repository, flag: str) -> Git:
    if repository.git is None:
        raise UsageError(f"{flag} needs a git repository, and there is none here; leave it out to check every skill")
    return repository.git


@contextmanager
def _git_must_answer() -> Iterator[None]:
    try:
        yield
    except GitError as error:
        raise UsageError(f"could not ask git what has changed: {error}") from error
