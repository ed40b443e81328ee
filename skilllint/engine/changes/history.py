"""Finds credentials that one pushed commit adds and a later one removes. The history still publishes them."""

from collections.abc import Iterator

from skilllint.config import SETTINGS_FILES
from skilllint.engine.changes.impact import is_own_file
from skilllint.engine.changes.pushed import Pushed
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.run import check_selection
from skilllint.fs.base import EntryKind
from skilllint.fs.blobs import BlobReader
from skilllint.fs.git import Blob
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import is_within_any, join, name_of, parent_of, upward
from skilllint.model.discovery import discover
from skilllint.model.file import has_known_format
from skilllint.model.layout import is_skill_file
from skilllint.model.workspace import Workspace
from skilllint.secrets import find_secrets
from skilllint.syntax.text import decode

_RULE = "hardcoded-secret"
_RAW_DIFF = ("-z", "-r", "-c", "--raw", "--root", "--no-renames")
_ADVICE = "revoke it, or take it out of that commit with `git rebase -i` before you push"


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
