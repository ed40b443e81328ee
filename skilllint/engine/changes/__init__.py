"""Works out which skills a commit or a branch affects.

A skill with a changed file is checked whole. Any other skill is reported only for what the change broke.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from skilllint.config import Options
from skilllint.engine.changes.affected import Affected
from skilllint.engine.changes.history import Pushed, requested_push
from skilllint.engine.changes.impact import is_own_file
from skilllint.engine.changes.pre_commit import HookCall
from skilllint.errors import UsageError
from skilllint.fs.base import FileSystem
from skilllint.fs.git import Git, GitError
from skilllint.fs.git_diff import Diff, branch_changes, is_checked_out, staged_changes
from skilllint.fs.paths import absolute, is_within, name_of
from skilllint.fs.real import RealFileSystem
from skilllint.fs.repository import Repository
from skilllint.fs.staged import Index, StagedFileSystem
from skilllint.model.discovery import Selection, discover
from skilllint.model.layout import DEPENDENCY_FOLDERS, is_skill_file
from skilllint.model.workspace import Workspace

__all__ = ["Affected", "by_branch", "by_commit"]


def by_commit(names: Sequence[str], options: Options, *, will_fix: bool = False) -> Affected:
    """Return what a hook's commit or push affects. pre-commit names the existing files, and git the deleted ones."""
    here = RealFileSystem().working_folder()
    git = _git_of(Selection(Workspace(options, RealFileSystem())).repository_around(here), "--hook")
    named = [absolute(os.path.join(here, name)) for name in names]
    with _git_errors_as_usage_errors():
        if push := requested_push():
            affected = _by_push(git, Pushed(git, push), named, here, options, will_fix=will_fix)
        else:
            diff = staged_changes(git)
            # With --files or --all-files, the user asks about the work tree and not about a commit.
            is_commit = diff.paths.issuperset(named)
            disk = _staged(git, options) if is_commit else RealFileSystem()
            diff = diff if is_commit else _with_named_settings(diff, named)
            affected = Affected(diff, named, {here}, Workspace(options, disk, named=()))
    HookCall(git.top, names, options).skip_done_and_record(affected)
    return affected


def _by_push(git: Git, pushed: Pushed, named: list[str], here: str, options: Options, *, will_fix: bool) -> Affected:
    """Read the pushed commit itself. Only fixes need the work tree, and get it only where it is that commit."""
    paths = pushed.paths(named)
    diff = _with_named_settings(pushed.diff, paths)
    disk: FileSystem
    if will_fix and is_checked_out(git, pushed.git.commit):
        diff, disk = diff._replace(git=git), _staged(git, options)
    else:
        disk = pushed.file_system(options)
    return Affected(diff, paths, {here}, Workspace(options, disk, named=()), pushed)


def _staged(git: Git, options: Options) -> FileSystem:
    named = [absolute(file) for file in options.named_files]
    return StagedFileSystem(Index(git, partial(_holds_settings, named)), _stays_visible)


def _holds_settings(named: list[str], path: str) -> bool:
    return is_own_file(path) or any(is_within(file, path) for file in named)


def _stays_visible(index: Index, folder: str, name: str) -> bool:
    """Return whether an untracked name is a dependency folder, or a skill file that `--fix` renamed."""
    if is_skill_file(name):
        lost = index.names_in(folder).difference(RealFileSystem().scan(folder))
        return any(map(is_skill_file, lost))
    return name in DEPENDENCY_FOLDERS


def _with_named_settings(diff: Diff, named: list[str]) -> Diff:
    """Count settings that are named without any skill as changed, so that they are checked."""
    if any(is_skill_file(name_of(path)) for path in named):
        return diff
    return diff._replace(paths=diff.paths.union(filter(is_own_file, named)))


def by_branch(ref: str, paths: Sequence[str], options: Options) -> Affected:
    """Return what is affected, within `paths`, by all changes since the branch left `ref`, committed or not."""
    workspace = discover(paths, Workspace(options, RealFileSystem())).workspace
    git = _git_of(next(iter(workspace.repositories.values())), "--since")
    if not all(is_within(path, git.top) for path in map(workspace.disk.real_path, map(absolute, paths))):
        raise UsageError("--since takes the paths of one git repository at a time")
    with _git_errors_as_usage_errors():
        diff = branch_changes(git, ref)
        named = sorted(filter(workspace.covers, diff.paths))
        return Affected(diff, named, workspace.scope, Workspace(options, workspace.disk, workspace.named))


def _git_of(repository: Repository, flag: str) -> Git:
    if repository.git is None:
        raise UsageError(f"{flag} needs a git repository, and there is none here; leave it out to check every skill")
    return repository.git


@contextmanager
def _git_errors_as_usage_errors() -> Iterator[None]:
    try:
        yield
    except GitError as error:
        raise UsageError(f"could not ask git what has changed: {error}") from error
