"""Everything that the fixes do to one file."""

from bisect import bisect_left, insort
from collections.abc import Iterable

from skilllint.findings import Fix
from skilllint.fs.paths import join, parent_of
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
    """The skill files and library folders whose findings it mends."""
    makes_executable: bool = False
    repaired: tuple[str, ...] = ()
    """The rule of each finding that it was asked to mend, and does."""
    rules: frozenset[str] = frozenset()
    """Every rule whose fix it holds, with those that came to light on the way."""

    def with_fixes(self, fixes: Iterable[Fix]) -> "Change":
        """A fix that touches the text of an earlier one is left for the next pass."""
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
