"""Checks unchanged skills before and after a change, and keeps the findings that are new."""

from collections.abc import Callable, Collection, Iterator

from skilllint.config.finder import named_file
from skilllint.engine.diagnostics import FullDiagnostic, Place
from skilllint.engine.results import Report
from skilllint.engine.run import check_selection
from skilllint.errors import UsageError
from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.git import LINK_MODE, GitError
from skilllint.fs.git_diff import Diff, old_blobs
from skilllint.fs.git_tree import BlobReader
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import name_of, parent_of, suffix_of, upward
from skilllint.lazy import cached
from skilllint.model.discovery import discover
from skilllint.model.file import MARKDOWN_SUFFIXES
from skilllint.model.workspace import Workspace
from skilllint.severity import Severity
from skilllint.syntax.shebang import SCRIPT_SUFFIXES
from skilllint.syntax.text import decode

_READ_SUFFIXES = MARKDOWN_SUFFIXES | SCRIPT_SUFFIXES | {"", ".json", ".toml", ".txt", ".in", ".yaml", ".yml"}


def new_diagnostics(diff: Diff, dependents: list[str], checked: Collection[str], workspace: Workspace) -> Report:
    """Return the errors and warnings that the change causes in `dependents`, other than the skills in `checked`."""
    now = _check(dependents, workspace, workspace.disk, lambda skill: skill not in checked)
    new, notes = [d for d in now.diagnostics if d.severity is not Severity.INFO], now.notes
    if new:
        base = _BaseRevision(diff, workspace)
        folders = {folder for d in new for place in d.places for folder in upward(place.path)}
        unresolved = {d.owner for d in new}.intersection(now.skills)
        unresolved.update(skill for skill in now.skills if parent_of(skill) in folders)
        try:
            then = _check([*dependents, *unresolved], workspace, base.disk, unresolved.__contains__)
            known = {
                key: _severity_rank(d) for d in sorted(then.diagnostics, key=_severity_rank) for key in _match_keys(d)
            }
            new = [
                d
                for d in new
                if any(known.get(key, ()) < _severity_rank(d) for key in _match_keys(d)) or base.hides_cause_of(d)
            ]
        except (GitError, UsageError):  # A first commit, or settings that were invalid.
            notes += ("the earlier state could not be checked, so every finding counts as new",)
    affected = sorted({d.owner for d in new}.intersection(now.skills))
    return now._replace(diagnostics=new, skills=affected, targets=now.targets if affected else (), notes=notes)


def _check(paths: list[str], workspace: Workspace, disk: FileSystem, is_wanted: Callable[[str], bool]) -> Report:
    present = (path for path in paths if disk.has(parent_of(path), name_of(path)))
    selection = discover(present, workspace.reopened(disk))
    selection.skills = {path: skill for path, skill in selection.skills.items() if is_wanted(path)}
    return check_selection(selection)


def _match_keys(found: FullDiagnostic) -> Iterator[tuple[Place, str]]:
    """Yield the keys that match a finding in unchanged text: its span, or its rule where it has none."""
    rule = "" if found.excerpt else found.rule
    return ((place, rule) for place in found.places if place.path == found.path)


def _severity_rank(found: FullDiagnostic) -> tuple[bool, ...]:
    """Return a sort key by which a finding that has become more severe counts as new."""
    return found.is_failure, found.severity is Severity.ERROR, found.severity is Severity.WARNING


class _BaseRevision:
    """The repository before the change."""

    def __init__(self, diff: Diff, workspace: Workspace) -> None:
        self._diff = diff
        self._present = workspace.disk
        self._baseline = workspace.options.baseline and named_file(workspace.options.baseline, workspace.disk)
        self._old_links: list[str] = []
        self._unknown_pages: list[str] = []

    @cached
    def disk(self) -> FileSystem:
        blobs, present = old_blobs(self._diff), self._present
        self._old_links = [name_of(path) for path, blob in blobs.items() if blob.mode == LINK_MODE]
        files = {path: blob for path, blob in blobs.items() if blob.mode.startswith("100")}
        # Of any other file, only its presence matters to a dependent.
        read = [path for path in files if suffix_of(path) in _READ_SUFFIXES]
        overlay: dict[str, bytes | None] = {
            path: None for path in self._diff.paths if path not in blobs or present.entry(path) is EntryKind.LINK
        }
        overlay |= {path: b"" for path in files if path in self._diff.deleted}
        if self._baseline and self._baseline in overlay:
            overlay[self._baseline] = b""  # One that the command line names has to exist.
        reader = BlobReader(self._diff.git)
        for path in read:
            if not (content := reader.read(files[path].id)).problem:
                overlay[path] = b"".join(reader.chunks(files[path].id)) if content.is_too_large else content.data
            elif suffix_of(path) in MARKDOWN_SUFFIXES:  # A partial clone lacks it.
                self._unknown_pages.append(name_of(path))
            elif path not in self._diff.deleted:
                raise GitError("this clone lacks the earlier content of a file")
        return OverlayFileSystem(present, overlay)

    def hides_cause_of(self, found: FullDiagnostic) -> bool:
        """Return whether a finding may stem from a link, ignore rule or page that the overlay cannot restore."""
        if found.excerpt and any(name in found.excerpt.text for name in self._old_links):
            return True
        if found.excerpt and any(f"{name}#" in found.excerpt.text for name in self._unknown_pages):
            return True  # The heading that it links to may have been there.
        rules = (place for place in found.places if name_of(place.path) == ".gitignore")
        return any(self._is_new_ignore_rule(place) for place in rules if place.path in self._diff.paths)

    def _is_new_ignore_rule(self, place: Place) -> bool:
        old, new = (decode(disk.read(place.path).data).splitlines() for disk in (self.disk, self._present))
        lost_an_exception = any(line.startswith("!") for line in set(old) - set(new))
        return lost_an_exception or not set(new[place.line - 1 : place.line]) <= set(old)
