"""Finds the start and end of the frontmatter as each loader does."""

import re

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.runtimes.base import Cause, LoaderFault, Source
from skilllint.runtimes.parsing.faults import (
    BARE_RETURNS,
    HAS_BOM,
    INNER_DASHES,
    NO_CLOSING,
    NO_LINE_END,
    NO_OPENING,
    NOT_UTF8,
    SPACED_OPENING,
)
from skilllint.syntax.text import BOM

WIDE_BOMS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")  # Of UTF-16 and UTF-32.
EXACT_LINE = r"---\r?\n"
LINE_START = r"(?m)^---"
CLOSING_LINE = r"(?<=\n)---[^\S\n]*+\n"
ANYWHERE = "---"
_NEAR_OPENINGS = {"--- ": SPACED_OPENING, "---\t": SPACED_OPENING, "---\r": BARE_RETURNS}
_REAL_CLOSING = regex(r"(?m)^---")


class Block(NamedTuple):
    """The frontmatter that a loader finds. `text` is None where it finds none, and `faults` then say why."""

    text: str | None
    body_start: int = 0
    """The offset after the closing dashes."""
    faults: tuple[LoaderFault, ...] = ()
    is_cut: bool = False
    """Whether dashes inside the frontmatter ended it early."""

    def explain_cut(self, faults: list[LoaderFault]) -> list[LoaderFault]:
        """Replace the faults that an early `---` caused with the one fault that names it."""
        if not self.is_cut:
            return faults
        others = [fault for fault in faults if fault.cause not in (Cause.YAML, Cause.MISSING)]
        return faults if others == faults else [INNER_DASHES, *others]


def with_line_feeds(source: Source) -> Source:
    """Return the file as a loader that turns every line end into LF splits it. A usual CRLF file is left as it is."""
    if source.block is not None or b"\r" not in source.data:
        return source
    return Source(source.data.replace(b"\r\n", b"\n").replace(b"\r", b"\n"), source.folder, source.group)


class DelimiterPattern:
    def __init__(
        self,
        opening: str,
        closing: str,
        *,
        skips_bom: bool = True,
        needs_utf8: bool = False,
        needs_a_line: bool = False,
    ) -> None:
        """Take the two patterns. With `needs_a_line`, dashes right after the opening line do not close the block."""
        self.opening = regex(opening)
        self.closing = regex(closing)
        self.skips_bom = skips_bom
        self.needs_utf8 = needs_utf8
        self.needs_a_line = needs_a_line

    def split(self, source: Source) -> Block:
        """Return a file's frontmatter. It is returned even from a refused file, so that other faults are found too."""
        faults: tuple[LoaderFault, ...] = (NOT_UTF8,) if self.needs_utf8 and not source.is_utf8 else ()
        if (block := source.block) is not None:
            return Block(block, len(block) + (7 if source.text[3] == "\n" else 8), faults)
        if source.data.startswith(WIDE_BOMS):
            return Block(None, faults=(NOT_UTF8,))
        text = source.text
        opening = self.opening.match(text, int(text.startswith(BOM)))
        if opening is None:
            return Block(None, faults=(*faults, _NEAR_OPENINGS.get(text[:5].removeprefix(BOM)[:4], NO_OPENING)))
        if opening.start() and not self.skips_bom:
            faults += (HAS_BOM,)
        return self._close(text, opening, faults)

    def _close(self, text: str, opening: re.Match[str], faults: tuple[LoaderFault, ...]) -> Block:
        closing = self.closing.search(text, opening.end() + self.needs_a_line)
        if closing is None:
            lacks_line_end = self.closing.search(f"{text}\n", opening.end() + self.needs_a_line)
            return Block(None, faults=(*faults, NO_LINE_END if lacks_line_end else NO_CLOSING))
        is_inner = _REAL_CLOSING.match(text, closing.start()) is None
        is_cut = is_inner and _REAL_CLOSING.search(text, closing.end()) is not None
        return Block(text[opening.end() : closing.start()], closing.end(), faults, is_cut)
