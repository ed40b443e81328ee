"""Asks git what it would ignore after a rename that has not been made, for a caller that cannot take one back."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from skilllint.engine.rename.ignore_files import IGNORE_FILE, personal_ignore_file
from skilllint.engine.rename.plan import RenamePlan, some_of
from skilllint.errors import UsageError
from skilllint.fs.base import EntryKind
from skilllint.fs.git import Git, GitError
from skilllint.fs.paths import below, join, name_of, parent_of, upward
from skilllint.fs.real import RealFileSystem


def refuse_ignore_change(plan: RenamePlan) -> None:
    """Raise `UsageError` unless the moved files stay ignored or not, whether or not the ignore files get saved."""
    git = plan.skill.repository.git
    if git is None or not plan.moves:
        return
    try:
        _compare(plan, git)
    except (GitError, OSError) as error:
        raise UsageError(f"git could not say which files it ignores ({error})") from error


def _compare(plan: RenamePlan, git: Git) -> None:
    personal = ("-c", f"core.excludesFile={personal_ignore_file(git)}")

    def files(*which: str) -> set[str]:
        places = (below(place, git.top) for place in plan.moves)
        listed = git.run(*personal, "--literal-pathspecs", "ls-files", "-z", *which, "--", *places)
        return {join(git.top, path.rstrip("/")) for path in listed}

    ignored, forced = files("-oi", "--exclude-standard"), files("-ci", "--exclude-standard")
    known = files("-co", "--exclude-standard") - forced
    disk, folders = RealFileSystem(), {up for path in ignored | known for up in upward(parent_of(path), git.top)}
    holders = (folder for folder in folders if disk.entries(folder).get(IGNORE_FILE) is EntryKind.FILE)
    saved = {path: disk.read(path).data for path in (join(folder, IGNORE_FILE) for folder in holders)}
    edited = saved | {file.path: new for file, new in plan.rewrites if name_of(file.path) == IGNORE_FILE}
    for rules in [saved] if edited == saved else [saved, edited]:
        after = _ignored_after(plan, git, personal, rules, ignored | known)
        if exposed := ignored - after:
            raise UsageError(f"git would no longer ignore {some_of(exposed)}")
    if hidden := known & after:
        raise UsageError(f"git would then ignore {some_of(hidden)}")


def _ignored_after(
    plan: RenamePlan, git: Git, options: tuple[str, ...], rules: Mapping[str, bytes], paths: set[str]
) -> set[str]:
    """Return those of `paths` that git ignores at their new places, in a work tree that holds only `rules`."""
    moved = {f"./{below(plan.path_after(path), git.top)}": path for path in paths}
    git_folder = git.run("rev-parse", "--absolute-git-dir")[0].removesuffix("\n")
    with TemporaryDirectory() as scratch:
        for path, data in rules.items():
            copy = Path(scratch, below(plan.path_after(path), git.top))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(data)
        command = ("-C", scratch, f"--git-dir={git_folder}", *options, "check-ignore", "-z", "--no-index", "--stdin")
        return {moved[name] for name in git.run(*command, stdin=b"\0".join(map(os.fsencode, moved)), accept=(0, 1))}
