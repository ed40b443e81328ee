"""Finds fenced code blocks as their author meant them, which is how an agent reads them.

CommonMark ends a sample at the first fence inside it. Here a fence that names a language opens a block of its own.
"""

import re

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import BOM, Span

# Its groups are the margin, the mark and the info string.
_FENCE_LINE = regex(
    r"\n(?=[ >`~\t\d*+-])([ \t>]*+(?>(?:[-*+] ++|\d++[.)] ++)?))(`{3,}+(?![^\r\n`]*+`)|~{3,}+)"
    r"[ \t\u200b]*+([^\r\n]*+)"  # Authors guard an inner fence with a zero-width space.
)
_AFTER_PLAIN_FENCE = regex(rb"```(?:(?:(?<=\n```)|(?<=  ```))([^`]))?")
_END_OF_QUOTE = regex(r"\n(?![ \t]*+>)")
_LANGUAGE = regex(r"[{.]*+([\w+-]*+)")
_LINE_ENDS = frozenset([b"\n", b"\r"])
_PROSE_LANGUAGES = ("", "markdown", "md", "mdx", "text", "txt", "plaintext")


class CodeFence(NamedTuple):
    start: int
    end: int
    opening_end: int
    info: str
    is_closed: bool

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def opening(self) -> Span:
        return Span(self.start, self.opening_end)

    @property
    def language(self) -> str:
        """Return the block's language in lower case."""
        return _language(self.info)


def may_leave_a_fence_open(data: bytes) -> bool:
    """Return False where every second fence is a bare one of three backticks, as in most files."""
    after = _AFTER_PLAIN_FENCE.findall(data) if b"`" in data else []
    is_paired = len(after) % 2 == 0 and all(after) and _LINE_ENDS.issuperset(after[1::2])
    return not is_paired or (b"~" in data and b"~~~" in data)


def find_code_fences(text: str) -> list[CodeFence]:
    """Return the outermost fenced blocks, in order."""
    lines = list(_FENCE_LINE.finditer("\n" + text.replace(BOM, " ", 1)))  # Its offsets are one too high.
    fences = _pair(text, lines, nests_in_code=True)
    return _pair(text, lines, nests_in_code=False) if fences and not fences[-1].is_closed else fences


def _pair(text: str, lines: list[re.Match[str]], *, nests_in_code: bool) -> list[CodeFence]:
    fences: list[CodeFence] = []
    opened: list[re.Match[str]] = []
    limit = quote_end = 0
    for line in lines:
        if opened and line.start() > limit:
            fences.append(_block(opened[0], limit, is_closed=True))
            opened.clear()
        if not opened:
            if ">" in line[1] and line.start() >= quote_end:
                quote_end = end.start() if (end := _END_OF_QUOTE.search(text, line.start())) else len(text)
            limit = quote_end if ">" in line[1] else len(text)  # A block in a quotation ends with it.
            opened.append(line)
        elif not _is_fence_within(line, opened[-1]):
            continue
        elif not line[3]:
            opening = opened.pop()
            if not opened:
                fences.append(_block(opening, line.end() - 1, is_closed=True))
        elif nests_in_code or _language(opened[0][3]) in _PROSE_LANGUAGES:
            opened.append(line)
        else:
            fences.append(_block(opened[0], line.start(2) - 1, is_closed=False))
            opened = [line]
    return [*fences, _block(opened[0], limit, is_closed=">" in opened[0][1])] if opened else fences


def _is_fence_within(line: re.Match[str], opening: re.Match[str]) -> bool:
    """Return whether a line is a fence, and not just text, in the block that `opening` starts."""
    margin, own = line[1], opening[1]
    is_level = margin == own or (len(margin) < len(own) + 4 and margin.count(">") == own.count(">"))
    return is_level and line[2].startswith(opening[2])


def _block(opening: re.Match[str], end: int, *, is_closed: bool) -> CodeFence:
    return CodeFence(opening.start(2) - 1, end, opening.end() - 1, opening[3], is_closed)


def _language(info: str) -> str:
    word = _LANGUAGE.match(info)
    return word[1].lower() if word else ""
