"""Finds the markers that an unfinished merge leaves in a file."""

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import BOM, Span

_MARKER = regex(r"(?m)^(?:<{7}|>{7})(?>(?: [^\r\n]*+)?)(?=\r?$)")


class Conflict(NamedTuple):
    marker: Span
    """The line of the conflict's first marker."""
    end: int
    is_whole: bool
    """Whether both markers are there, and not just one that was overlooked."""


def find_conflicts(text: str) -> list[Conflict]:
    conflicts: list[Conflict] = []
    is_open = False
    for match in _MARKER.finditer(text.replace(BOM, "\n", 1) if text.startswith(BOM) else text):
        if match[0][0] == ">" and is_open:
            conflicts[-1] = Conflict(conflicts[-1].marker, match.end(), is_whole=True)
        elif match[0].strip("<> ") and match[0].strip()[-1] not in "<>":
            conflicts.append(Conflict(Span(*match.span()), match.end(), is_whole=False))
        else:
            continue
        is_open = match[0][0] == "<"
    return conflicts
