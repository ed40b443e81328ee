"""Combines the fixes to one file, and writes them."""

from bisect import bisect_left, insort
from collections.abc import Iterable

from skilllint.findings import Fix
from skilllint.fs.git import Git, GitError
from skilllint.fs.paths import join, name_of, parent_of
from skilllint.fs.writing import WriteError, make_executable, rename_file, replace_file
from skilllint.records import NamedTuple
from skilllint.syntax.text import Edit, Span, apply_edits, decode


class Change(NamedTuple):
    path: str
    new_path: str
    old: bytes
    new: bytes
    top: str
    """The top of the file's repository, beyond which nothing is written."""
    owners: frozenset[str] = frozenset()
    """The skill files and library folders whose findings the change fixes."""
    makes_executable: bool = False
    repaired: tuple[str, ...] = ()
    """The rule of each requested finding that the change fixes."""
    rules: frozenset[str] = frozenset()
    """Every rule whose fix is applied, including those uncovered by earlier fixes."""

    def with_fixes(self, fixes: Iterable[Fix]) -> "Change":
        """Return the change with the fixes applied. One that overlaps an earlier fix waits for the next pass."""
        change, taken, edits = self, list[Span](), list[Edit]()
        for fix in fixes:
            if not any(_touches(edit.span, taken) for edit in fix.edits):
                edits += fix.edits
                for edit in fix.edits:
                    insort(taken, edit.span)
                change = change._replace(
                    new_path=join(parent_of(self.path), fix.new_name) if fix.new_name else change.new_path,
                    makes_executable=change.makes_executable or fix.makes_executable,
                )
        return change._replace(new=apply_edits(decode(self.new), edits).encode()) if edits else change


def _touches(span: Span, taken: list[Span]) -> bool:
    index = bisect_left(taken, span)
    return any(other.start <= span.end and span.start <= other.end for other in taken[max(index - 1, 0) : index + 1])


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
