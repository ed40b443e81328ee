"""Works out which stored results still hold. Each fact that does is carried over into the new recording."""

from typing import Any

from skilllint.cache.facts import FILE, LISTING, SCOPE, SELECTED, digest, is_unchanged, stamp
from skilllint.cache.listings import changed_names, parts_with
from skilllint.cache.models import SUMMARY
from skilllint.cache.observers import BOUNDARY_NAMES, IGNORED, MODES, RecordedGit, recording
from skilllint.fs.git import GitError
from skilllint.inputs import EVERYONE, UNKNOWN, Key, Packed, checksum, checksums_in
from skilllint.model.workspace import Workspace

Work = dict[int, Packed]


def carry_over_files(facts: dict[Key, Any]) -> None:
    """Record the files and folders whose stamps are as they were. This needs no discovery, and no answer from git."""
    known = recording().facts
    for key, value in facts.items():
        if value and (kind := key[0]) in (FILE, LISTING):
            earlier = value if kind == FILE else value[0]
            if earlier and stamp(key[1:]) == earlier:  # type: ignore[arg-type]
                known[key] = value


def stale_work(facts: dict[Key, Any], derived: dict[Key, Any], work: Work, workspace: Workspace) -> set[int]:
    """Return the ids of the work that rests on a fact that has changed."""
    same = recording().facts
    keys = [key for key, old in facts.items() if not (old and same.get(key) is old) and not _holds(key, old, workspace)]
    if (parts := _changed_parts(keys, facts)) is None:
        return {EVERYONE}
    changed = set(map(checksum, [UNKNOWN, *keys, *parts]))
    if not changed.isdisjoint(checksums_in(work[EVERYONE][0])):
        return {EVERYONE}
    known, doubtful = recording().derived, changed.union(map(checksum, derived))
    for key, pair in derived.items():
        if doubtful.isdisjoint(checksums_in(pair[1])):
            known.setdefault(key, pair)
        else:
            _derive(str(key), workspace)
    changed.update(checksum(key) for key, (value, _) in derived.items() if key not in known or known[key][0] != value)
    return _with_users({n for n, inputs in work.items() if not changed.isdisjoint(checksums_in(inputs[0]))}, work)


def _holds(key: Key, value: Any, workspace: Workspace) -> bool:
    if value is None:
        return False
    known = recording().facts
    if isinstance(key, tuple):
        if key not in known and (git := _git(key[0], workspace)):
            try:
                git.ask_again(*key[1:])
            except GitError:
                return False
        return bool(known.get(key) == value)
    kind = key[0]
    if kind == LISTING:
        if key not in known:
            workspace.disk.entries(key[1:])
        return bool(known[key][1] == value[1])
    if kind in (SELECTED, SCOPE):  # Asking records it.
        return bool((note_scope(workspace) if kind == SCOPE else key[1:] in workspace.selected) == value)
    if kind in (IGNORED, MODES):
        top, _, path = key[1:].partition("\0")
        if key not in known and (git := _git(top, workspace)):
            known[key] = git.view(kind, path)
    elif key not in known and is_unchanged(key, value):
        known[key] = value
    return bool(known.get(key) == value)


def note_scope(workspace: Workspace) -> bytes:
    """Record all the paths that the run covers as one fact, and return its value."""
    known = recording().facts
    if SCOPE not in known:
        known[SCOPE] = digest(ascii(sorted(workspace.scope)).encode())
    return known[SCOPE]  # type: ignore[no-any-return]


def _git(top: str, workspace: Workspace) -> RecordedGit | None:
    git = workspace.repository(top).git if workspace.disk.is_work_tree(top) else None
    return git if isinstance(git, RecordedGit) else None


def _changed_parts(changed: list[Key], facts: dict[Key, Any]) -> list[str] | None:
    """Return the parts of listings that changed, or None if one may have gained or lost settings or a repository."""
    parts = []
    for key in changed:
        if isinstance(key, str) and key[0] == LISTING:
            if facts[key] is None:
                return None
            if not BOUNDARY_NAMES.isdisjoint(names := changed_names(facts[key][1], recording().facts[key][1])):
                return None
            parts += parts_with(key[1:], names)
    return parts


def _derive(key: str, workspace: Workspace) -> None:
    """Work a fact out afresh, which records it."""
    path, _, name = key[1:].partition("\0")
    try:
        repository = workspace.repository_of(path)
    except StopIteration:
        return
    if key[0] != SUMMARY:
        _ = workspace.library(path, repository).root(name)._walk
    elif path in workspace.selected:
        skill = workspace.skill(path, repository)
        _ = skill.file, skill.summary  # As in its check, the summary comes from the loaded file.
        skill.release()
    else:
        _ = workspace.skill(path, repository).summary


def _with_users(stale: set[int], work: Work) -> set[int]:
    users: dict[int, list[int]] = {}
    for number, inputs in work.items() if stale else ():
        for each in inputs[1:]:
            users.setdefault(each, []).append(number)
    waiting = stale
    while waiting := {user for number in waiting for user in users.get(number, ()) if user not in stale}:
        stale.update(waiting)
    return stale
