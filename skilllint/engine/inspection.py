"""Takes the inventories of skills that nobody trusts, compares them with a commit's, and masks their secrets."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress

from skilllint.config import Options
from skilllint.engine.untrusted import FileSystemWithoutGit, dependency_folders, isolated
from skilllint.errors import UsageError
from skilllint.fs.base import FileSystem
from skilllint.fs.git import SUBMODULE_MODE, Git, GitError
from skilllint.fs.git_diff import branch_changes
from skilllint.fs.git_tree import GitTreeFileSystem
from skilllint.fs.paths import absolute, is_within, join, name_of, parent_of, upward
from skilllint.fs.real import RealFileSystem
from skilllint.lazy import regex
from skilllint.model.discovery import discover
from skilllint.model.inventory import Item, Topic, Trigger, inventory_of
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.secrets.masking import masked

_NEAR_SECRETS = 50
_SHORTEST_PART = 8  # A value this long that stands within a secret gives some of it away.
# These are masked whether or not they look like credentials: a login, and a long value in a query.
_IN_AN_ADDRESS = regex(r"(?<=://)[^\s/@$]{1,300}+(?=@)|(?<=[?&])([\w-]{1,40}+=)[\w%.~+/-]{16,}+")


class Entry(NamedTuple):
    """An item with its secrets masked. It holds no file, so the skill can be freed."""

    topic: Topic
    value: str
    path: str
    line: int
    when: Trigger | None
    is_unasked: bool
    command: str
    event: str
    identity: bytes
    """A digest that stays the same when the item only moves."""


class Inspection(NamedTuple):
    path: str
    entries: list[Entry]
    """What the skill has or, in a comparison, what it has gained."""
    removed: list[Entry]
    change: str = ""
    """In a comparison, whether the skill is `new`, `deleted` or `changed`."""


class _CommitWithoutGit(GitTreeFileSystem):
    def has(self, folder: str, name: str) -> bool:
        return name != ".git" and super().has(folder, name)


def inspect(paths: Sequence[str]) -> list[Inspection]:
    found = _entries_by_skill(paths, FileSystemWithoutGit())
    return [Inspection(path, entries, []) for path, entries in found.items()]


def inspect_since(ref: str, paths: Sequence[str]) -> list[Inspection]:
    """Return the skills that have gained or lost an item since the branch left `ref`, committed or not."""
    disks = _commit_before(ref, paths), FileSystemWithoutGit()
    present = [[path for path in paths if _exists(path, disk)] for disk in disks]
    for path in (path for path in paths if path not in present[0] and path not in present[1]):
        raise UsageError(f"{path}: no such file or folder")
    old, new = map(_entries_by_skill, present, disks)
    changes = []
    for path in sorted(old.keys() | new.keys()):
        before, now = old.get(path, []), new.get(path, [])
        change = "new" if path not in old else "deleted" if path not in new else "changed"
        changes.append(Inspection(path, _only_in(now, before), _only_in(before, now), change))
    return [one for one in changes if one.entries or one.removed or one.change != "changed"]


def _only_in(entries: list[Entry], others: list[Entry]) -> list[Entry]:
    known = {entry.identity for entry in others}
    return [entry for entry in entries if entry.identity not in known]


def _exists(path: str, disk: FileSystem) -> bool:
    path = absolute(path)
    return "\0" not in path and (disk.is_folder(path) or disk.has(parent_of(path), name_of(path)))


def _commit_before(ref: str, paths: Sequence[str]) -> FileSystem:
    disk = RealFileSystem()
    real = [disk.real_path(absolute(path.replace("\0", ""))) for path in paths]
    top = next((folder for folder in upward(real[0]) if disk.has(folder, ".git")), None)
    if top is None:
        raise UsageError("--since needs a git repository, and there is none here; leave it out to see everything")
    if not all(is_within(path, top) for path in real):
        raise UsageError("--since takes the paths of one git repository at a time")
    try:
        diff = branch_changes(git := Git(top), ref)
        blobs = git.blobs_of(diff.base)
    except GitError as error:
        raise UsageError(f"could not ask git what has changed: {error}") from error
    # A submodule's old files are not at hand, so the skills of one that has changed count as new.
    kept = {path: blob for path, blob in blobs.items() if blob.mode != SUBMODULE_MODE or path not in diff.paths}
    return _CommitWithoutGit(git, kept, disk)


def _entries_by_skill(paths: Sequence[str], disk: FileSystem) -> dict[str, list[Entry]]:
    tops = [_plugin_around(path, disk) or path for path in paths]
    workspace = isolated(tops, Workspace(Options(trusts_project=False), disk))
    selection = discover(paths, workspace)
    # A skill that is named by a file may hold other skills, and a folder may hold packed ones.
    for path in [*(parent_of(owner) for owner in selection.named.values() if owner), *selection.archives]:
        if path not in selection.named_archives:
            selection.add_path(path)
    selection.require_readable_archives()
    for folder, reason in disk.unreadable.items():
        if not any(is_within(folder, skill.folder) for skill in selection.skills.values()) and workspace.covers(folder):
            raise UsageError(f"could not read {folder}: {reason}")
    found = {}
    for path, skill in selection.skills.items():
        found[path] = list(map(_entry, inventory_of(skill)))
        skill.release()
    return found


def unsearched_folders(paths: Sequence[str], inspections: list[Inspection]) -> list[str]:
    """Return the folders of dependencies that belong to no skill. They may hold skills, which were not looked for."""
    disk, listed = FileSystemWithoutGit(), {entry.path for one in inspections for entry in one.entries}
    found = dependency_folders([path for path in paths if disk.is_folder(absolute(path))], disk)
    return sorted(folder for folder in found if folder not in listed and name_of(folder) != ".git")


def _plugin_around(path: str, disk: FileSystem) -> str | None:
    """Return the plugin or marketplace that a path is part of, whose hooks are installed with its skills."""
    for folder in upward(disk.in_real_folder(absolute(path.replace("\0", "")))):
        is_marked = disk.has(folder, ".claude-plugin") or disk.has(folder, ".codex-plugin")
        if is_marked or (disk.has(folder, "skills") and disk.has(join(folder, "hooks"), "hooks.json")):
            return folder
        if ".git" in disk.entries(folder):
            break
    return None


def _entry(item: Item) -> Entry:
    secrets = _secrets_near(item)
    value, command, event = (_masked(text, secrets) for text in (item.value, item.command, item.event))
    identity = hashlib.sha256()
    for part in _identity(item):
        identity.update(part)
    place = item.file.path, max(item.line, 1)
    return Entry(item.topic, value, *place, item.when, item.is_unasked, command, event, identity.digest())


def _identity(item: Item) -> Iterator[bytes]:
    """Yield what makes an item the same. For what was not read that is its text, since any change may matter."""
    file = item.file
    yield ascii((item.topic, item.value, item.is_unasked, item.command.split(), item.event)).encode()
    if item.topic is Topic.UNREAD and item.line:
        yield file.text[slice(*file.lines.span(item.line))].strip().encode(errors="replace")
    elif item.topic is Topic.UNREAD:
        yield ascii(file.name).encode()
        content = file.repository.read(file.path)
        with suppress(OSError):
            whole = file.repository.disk.chunks(file.path) if content.is_too_large else None
            yield from whole or [content.data.replace(b"\r\n", b"\n")]


def _masked(text: str, secrets: tuple[str, ...]) -> str:
    """Mask a text from a file, in which a secret may have lost its letter case or the words that give it away."""
    if not text:
        return text
    if len(text) >= _SHORTEST_PART and any(text.lower() in secret for secret in secrets):
        return "*" * len(text)
    for secret in secrets:
        if secret in text.lower():
            text = re.sub(re.escape(secret), "*" * len(secret), text, flags=re.IGNORECASE)
    return _IN_AN_ADDRESS.sub(lambda found: (found[1] or "").ljust(len(found[0]), "*"), masked(text))


def _secrets_near(item: Item) -> tuple[str, ...]:
    """Return the secrets of an item's file in lower case, the longest first. Of very many, only the nearest count."""
    file = item.file
    if not file.secrets:
        return ()
    index = bisect_left(file.secrets, file.lines.span(max(item.line, 1)).start, key=lambda secret: secret.span.end)
    near = file.secrets[max(index - _NEAR_SECRETS, 0) : index + _NEAR_SECRETS]
    return tuple(sorted({file.text[slice(*secret.span)].lower() for secret in near}, key=len, reverse=True))
