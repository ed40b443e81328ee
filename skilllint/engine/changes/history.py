"""Checks a push: its last commit, and the secrets in the commits before it."""

import os
from collections.abc import Iterator

from skilllint.config import SETTINGS_FILES, Options
from skilllint.config.finder import named_file
from skilllint.engine.changes.impact import is_own_file
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.run import check_selection
from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.git import Blob, CommitGit, Git
from skilllint.fs.git_diff import Diff, commit_id, range_changes, untracked_paths
from skilllint.fs.git_tree import BlobReader, GitTreeFileSystem
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import is_within, is_within_any, join, name_of, parent_of, upward
from skilllint.fs.real import RealFileSystem
from skilllint.model.discovery import discover
from skilllint.model.file import has_known_format
from skilllint.model.layout import is_skill_file
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.secrets import find_secrets
from skilllint.syntax.text import decode

_RULE = "hardcoded-secret"
_RAW_DIFF = ("-z", "-r", "-c", "--raw", "--root", "--no-renames")
_ADVICE = "revoke it, or take it out of that commit with `git rebase -i` before you push"


class Push(NamedTuple):
    start: str | None
    """The commit that the remote has, or None if it has no part of the history."""
    end: str


def requested_push() -> Push | None:
    """Return the range of a push, or of `--from-ref` and `--to-ref`."""
    start, end = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if start and end:
        return Push(start, end)
    branch = os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
    return Push(None, branch) if branch else None


class Pushed:
    def __init__(self, work_tree: Git, push: Push) -> None:
        self._work_tree = work_tree
        self.git = CommitGit(work_tree.top, commit_id(work_tree, push.end))
        self.start = commit_id(work_tree, push.start) if push.start else None
        """The commit that the push starts from, or None if the whole history is sent."""
        if self.start:
            self.diff = range_changes(self.git, self.start, self.git.commit)
        else:
            self.diff = Diff(self.git, self.git.commit, frozenset(), frozenset())

    def paths(self, named: list[str]) -> list[str]:
        """Return `named`, and the changed paths that pre-commit could not name since the work tree lacks them."""
        changed = self.diff.paths if self.start else self.git.blobs
        unnamed = [
            path
            for path in sorted(changed)
            if not os.path.lexists(path) or not (self.start or path in self._work_tree.modes)
        ]
        # What a partial clone lacks came from the remote, and is not sent.
        absent = self.git.absent_blobs(self.git.commit) if unnamed or named else ()
        return [path for path in (*named, *unnamed) if path in self.git.blobs and self.git.blobs[path].id not in absent]

    def file_system(self, options: Options) -> FileSystem:
        real = RealFileSystem()
        tree = GitTreeFileSystem(self.git, self.git.blobs, real)
        own = {path: real.read(path) for path in self._local_settings(options, real) if path not in self.git.blobs}
        files = {path: content.data for path, content in own.items() if not content.problem}
        return OverlayFileSystem(tree, files) if files else tree

    def _local_settings(self, options: Options, real: FileSystem) -> Iterator[str]:
        """Yield skilllint's own untracked files, which count as they do for a commit."""
        top = self.git.top
        yield from (named_file(file, real) for file in options.named_files)
        for path in (*(join(top, name) for name in real.entries(top)), *untracked_paths(self._work_tree)):
            if is_own_file(path) and path not in self._work_tree.modes and is_within(real.real_path(path), top):
                yield path


class History:
    def __init__(self, pushed: Pushed, named: list[str], workspace: Workspace) -> None:
        self._pushed = pushed
        self._workspace = workspace
        self._top = pushed.git.top
        self._reader = BlobReader(pushed.git)
        # pre-commit names every other path that differs, unless the user has excluded it there.
        self._excluded = (pushed.git.blobs.keys() & (pushed.diff.paths if pushed.start else pushed.git.blobs)) - {
            *named
        }
        self._commits = self._superseded_blobs()

    def removed_secrets(self) -> Iterator[FullDiagnostic]:
        """Yield each such credential once, at the first commit that has it."""
        commits, seen = self._commits, set[tuple[str, str]]()
        earlier = self._pushed.git.blobs_of(self._pushed.diff.base) if commits and self._pushed.start else {}
        known = {*earlier, *self._pushed.git.blobs, *(path for blobs in commits.values() for path in blobs)}
        skills = {parent_of(path): path for path in known if is_skill_file(name_of(path))}
        for commit, blobs in commits.items():
            contents = ((path, self._reader.read(blob.id).data) for path, blob in blobs.items())
            # Any other file counts only if a skill runs it, which is not worth asking unless it holds a secret.
            files = {
                path: data
                for path, data in contents
                if data and (is_within_any(path, skills) or _may_be_a_manifest(path) or self._has_secret(data))
            }
            for found in self._secrets_in(files, skills) if files else ():
                value = _text_at(found, files[found.path])
                ends = (tree[found.path] for tree in (earlier, self._pushed.git.blobs) if found.path in tree)
                # One that the last commit still has is reported there. One that the remote has is not news.
                is_kept = any(value in _text(self._reader.read(blob.id).data) for blob in ends)
                if not is_kept and (found.path, value) not in seen:
                    seen.add((found.path, value))
                    reason = f"it is gone now, but the push includes commit {commit[:7]}, which has it"
                    yield found._replace(message=f"{found.message}; {reason}", help=_ADVICE, fix=None, edit_places=())

    def _has_secret(self, data: bytes) -> bool:
        settings = self._workspace.settings.for_folder(self._top, self._workspace.repository(self._top))
        return not has_known_format(data) and bool(find_secrets(data, settings.secret_patterns))

    def _superseded_blobs(self) -> dict[str, dict[str, Blob]]:
        """Return, oldest first, what each commit wrote that the last one no longer has. No remote has these commits."""
        git, start = self._pushed.git, self._pushed.start
        ids = git.output("rev-list", "--reverse", git.commit, "--not", "--remotes", *filter(None, [start]), "--")
        words = iter(git.run("diff-tree", "--stdin", *_RAW_DIFF, stdin=ids) if ids else ())
        commits: dict[str, dict[str, Blob]] = {}
        commit = ""
        for word in words:
            if not word.startswith(":"):
                commit = word
                continue
            fields, path = word.lstrip(":").split(), join(self._top, next(words))
            blob = Blob(fields[len(fields) // 2 - 1], fields[-2])  # A merge has a mode and an id for each parent too.
            is_settings = is_own_file(path) or name_of(path) in SETTINGS_FILES
            is_superseded = blob.mode.startswith("100") and git.blobs.get(path, blob._replace(id="")).id != blob.id
            if is_superseded and not is_settings and path not in self._excluded:
                commits.setdefault(commit, {})[path] = blob
        return commits

    def _secrets_in(self, files: dict[str, bytes], skills: dict[str, str]) -> list[FullDiagnostic]:
        """Lay the earlier files over the last commit, so that today's settings and baseline apply."""
        present = self._workspace.disk
        owners = {skills[above] for path in files for above in upward(parent_of(path), self._top) if above in skills}
        gone = {owner: b"" for owner in owners if present.entry(owner) is None}
        disk = OverlayFileSystem(present, gone | files)
        settings = self._workspace.settings
        repository = self._workspace.repository(self._top)
        paths = [
            path
            for path in files
            if disk.entry(path) is EntryKind.FILE and settings.for_folder(parent_of(path), repository).runs(_RULE)
        ]
        workspace = self._workspace.reopened(disk, self._workspace.options._replace(select=(_RULE,)))
        report = check_selection(discover(paths, workspace))
        return [found for found in report.diagnostics if found.rule == _RULE and found.path in files]


def _may_be_a_manifest(path: str) -> bool:
    return path.endswith(".json") or "/skills/" in path


def _text(data: bytes) -> str:
    return decode(data.replace(b"\0", b""))


def _text_at(found: FullDiagnostic, data: bytes) -> str:
    """Return the text that a finding marks, or the whole file's where its place cannot be read back."""
    lines = decode(data).removeprefix("\ufeff").replace("\r\n", "\n").split("\n")[found.line - 1 : found.end_line]
    if len(lines) == 1:
        lines = [lines[0][found.column - 1 : found.end_column - 1]]
    return max(lines, key=len, default="").replace("\0", "") or _text(data)
