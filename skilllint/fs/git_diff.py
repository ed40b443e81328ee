"""Asks git which paths differ from an earlier commit, and what they held then."""

import os

from skilllint.errors import UsageError
from skilllint.fs.git import Blob, Git, GitError
from skilllint.fs.paths import join
from skilllint.messages import quote
from skilllint.records import NamedTuple

_PLAIN_DIFF = ("--name-status", "-z", "--no-renames", "--no-ext-diff", "--no-textconv")
_SUBMODULES = "--ignore-submodules=dirty"  # Looking inside one would run git there, with that repository's settings.
_UNSHALLOW = "run `git fetch --unshallow`, or set `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab"


class Diff(NamedTuple):
    git: Git
    base: str
    """The commit that is compared against."""
    paths: frozenset[str]
    """The paths that were added, changed or deleted. A rename gives both of its names."""
    deleted: frozenset[str]
    added: frozenset[str] = frozenset()
    """The paths that git reports as new. An untracked file is not among them."""


def staged_changes(git: Git) -> Diff:
    _ = git.modes  # Outside a repository that it accepts, `git diff` complains of its options and not of the cause.
    if git.failure:
        raise GitError(git.failure)
    return _diff(git, "HEAD", "--cached")  # With no commit named, this works before the first one too.


def range_changes(git: Git, start: str, end: str) -> Diff:
    start, end = commit_id(git, start), commit_id(git, end)
    base = _merge_base(git, start, end) or start  # As pre-commit does for unrelated histories.
    return _diff(git, base, base, end)


def branch_changes(git: Git, ref: str) -> Diff:
    base = _merge_base(git, commit_id(git, ref), commit_id(git, "HEAD"))
    if base is None:
        if _is_shallow(git):
            raise UsageError(f"this clone is too shallow to show where the branch left {quote(ref)}; {_UNSHALLOW}")
        raise UsageError(f"{quote(ref)} shares no history with HEAD; name the branch that this one started from")
    staged = _diff(git, base, "--cached", base)
    rows = git.run(*_without_filters(git), "ls-files", "-zmo", "--exclude-standard")
    paths = staged.paths | {join(git.top, row.rstrip("/")) for row in rows}
    absent = (path for path in paths if not os.path.lexists(path))
    return staged._replace(paths=paths, deleted=frozenset(path for path in absent if path not in git.skipped_blobs))


def untracked_paths(git: Git) -> list[str]:
    """Return the untracked paths that are not ignored. A wholly untracked folder is listed in place of its files."""
    rows = git.run("ls-files", "-zo", "--exclude-standard", "--directory", "--no-empty-directory")
    return [join(git.top, row.rstrip("/")) for row in rows]


def is_checked_out(git: Git, commit: str) -> bool:
    """Return whether the index and the tracked files of the work tree are all as in `commit`."""
    is_staged = not _diff(git, commit, "--cached", commit).paths
    return is_staged and not git.run(*_without_filters(git), "ls-files", "-zm")


def old_blobs(diff: Diff) -> dict[str, Blob]:
    """Return the blobs that the changed paths had in the base commit."""
    return {path: blob for path, blob in diff.git.blobs_of(diff.base).items() if path in diff.paths}


def _diff(git: Git, base: str, *sides: str) -> Diff:
    words = git.run("diff", *_PLAIN_DIFF, _SUBMODULES, *sides, "--")
    states = {join(git.top, name): state for state, name in zip(words[::2], words[1::2], strict=True)}
    deleted, added = (frozenset(path for path, state in states.items() if state == wanted) for wanted in "DA")
    return Diff(git, base, frozenset(states), deleted, added)


def commit_id(git: Git, ref: str) -> str:
    """Resolve a ref to a commit id. Only ids go into other commands, so no ref is ever taken for an option."""
    is_name = ref and not ref.startswith(("-", "^")) and ".." not in ref and "\0" not in ref
    found = git.run("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}", accept=(0, 1)) if is_name else []
    if found:
        return found[0].strip()
    if not is_name:
        raise UsageError(f"{quote(ref)} does not name one commit; give a branch, tag or id, such as `origin/main`")
    if ref == "HEAD":
        raise UsageError("this repository has no commit yet; leave out --since to check every skill")
    if _is_shallow(git):
        raise UsageError(f"this shallow clone has no commit {quote(ref)}; fetch it with its history: {_UNSHALLOW}")
    raise UsageError(
        f"git knows no commit {quote(ref)}; check the name or run `git fetch` (in CI, a branch is `origin/NAME`)"
    )


def _merge_base(git: Git, first: str, second: str) -> str | None:
    return next((row.strip() for row in git.run("merge-base", first, second, accept=(0, 1))), None)


def _is_shallow(git: Git) -> bool:
    return git.output("rev-parse", "--is-shallow-repository").strip() == b"true"


def _without_filters(git: Git) -> list[str]:
    """Return options that turn off every filter, since git runs a clean filter to compare a file with the index."""
    keys = git.run("config", "-z", "--name-only", "--get-regexp", r"^filter\.", accept=(0, 1))
    drivers = dict.fromkeys(key.rpartition(".")[0] for key in keys)
    if any("=" in driver for driver in drivers):  # `-c` would end the key there, and leave the filter on.
        raise GitError("a filter with `=` in its name cannot be turned off")
    settings = (f"{driver}.{setting}" for driver in drivers for setting in ("clean=", "process=", "required=false"))
    return [word for setting in settings for word in ("-c", setting)]
