"""Puts a proven change on disk."""

from skilllint.engine.fixes.change import Change
from skilllint.fs.git import Git, GitError
from skilllint.fs.paths import name_of
from skilllint.fs.writing import WriteError, make_executable, rename_file, replace_file


def write_change(change: Change, git: Git | None) -> None:
    if change.new != change.old:
        replace_file(change.path, change.old, change.new, change.top)
    if change.makes_executable:
        make_executable(change.path, change.top)
        if git and change.path in git.modes and not git.trusts_disk_modes:
            try:
                git.record_as_executable(change.path)
            except GitError as error:
                raise WriteError(change.path, f"git did not record its mode: {error}") from error
    if change.new_path != change.path:
        rename_file(change.path, name_of(change.new_path), change.top)
