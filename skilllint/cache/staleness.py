"""Works out which stored results still hold. Each fact that does is carried over into the new recording."""

from collections.abc import Iterable
from typing import Any

from skilllint.cache.facts import LISTING, PART, SCOPE, SELECTED, digest, is_unchanged, stamp
from skilllint.cache.listings import ListingChange
from skilllint.cache.models import SUMMARY
from skilllint.cache.observers import BOUNDARY_NAMES, IGNORED, MODES, RecordedGit, recording
from skilllint.fs.git import GitError
from skilllint.inputs import EVERYONE, UNKNOWN, Key
from skilllint.model.workspace import Workspace

Work = dict[int, tuple[Key | int, ...]]


def stale_work(facts: dict[Key, Any], derived: dict[Key, Any], work: Work, workspace: Workspace) -> set[Key | int]:
    """Return the keys of the facts that have changed, and the ids of the work that rests on them."""
    changed: set[Key | int] = {UNKNOWN}
    changed.update([key for key, value in facts.items() if key[0] != PART and not _holds(key, value, workspace)])
    if (changes := _listing_changes(changed, facts)) is None:
        return {EVERYONE}
    changed.update([key for key in facts if key[0] == PART and not _part_holds(str(key), facts, changes)])
    if not changed.isdisjoint(work[EVERYONE]):
        return {EVERYONE}
    for key, (value, keys) in derived.items():
        if changed.isdisjoint(keys) and derived.keys().isdisjoint(keys):
            recording().derived.setdefault(key, (value, keys))
        else:
            _derive(str(key), workspace)
    known = recording().derived
    changed.update([key for key, (value, _) in derived.items() if key not in known or known[key][0] != value])
    return _with_users(changed, work)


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
            if value[0] is not None and stamp(key[1:]) == value[0]:
                known[key] = value
            else:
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


def _listing_changes(changed: set[Key | int], facts: dict[Key, Any]) -> dict[str, ListingChange] | None:
    """Return how each folder has changed, or None if one may have gained or lost a settings file or a repository."""
    changes = {}
    for key in changed:
        if isinstance(key, str) and key[0] == LISTING:
            if facts[key] is None:
                return None
            change = changes[key[1:]] = ListingChange(facts[key][1], recording().facts[key][1])
            if not BOUNDARY_NAMES.isdisjoint(change.names):
                return None
    return changes


def _part_holds(key: str, facts: dict[Key, Any], changes: dict[str, ListingChange]) -> bool:
    folder, _, tag = key[1:].rpartition("\0")
    if not (facts[key] and LISTING + folder in facts) or (folder in changes and changes[folder].touches(tag)):
        return False
    recording().facts[key] = True
    return True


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


def _with_users(changed: set[Key | int], work: Work) -> set[Key | int]:
    waiting: Iterable[int] = [number for number, inputs in work.items() if not changed.isdisjoint(inputs)]
    users: dict[int, list[int]] = {}
    for number, inputs in work.items() if waiting else ():
        for each in inputs:
            if type(each) is int:
                users.setdefault(each, []).append(number)
    while waiting:
        changed.update(waiting)
        waiting = {user for number in waiting for user in users.get(number, ()) if user not in changed}
    return changed
