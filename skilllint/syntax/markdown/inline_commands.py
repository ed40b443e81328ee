"""Finds the commands that Claude Code runs from a skill's body before the model sees it."""

import re
from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import Span

_BLOCK = regex(r"(?s)```!(.*?)(```|\Z)")
_INLINE = regex(r"!`(?<!\S!`)([^`]++)`")
_PAIR = regex(r"`[^`\n]++`")


class InlineCommand(NamedTuple):
    span: Span
    """The whole of an inline command, or the opening mark of a block."""
    text: str
    start: int
    """The offset of the text."""
    is_block: bool


def inline_commands(text: str, start: int) -> Iterator[InlineCommand]:
    for block in _BLOCK.finditer(text, start) if "```!" in text else ():
        if block[2] and block[1].strip():
            yield InlineCommand(Span(block.start(), block.start(1)), block[1], block.start(1), True)
    for inline in _INLINE.finditer(_PAIR.sub(_blanked, text), start) if "!`" in text else ():
        if inline[1].strip():
            yield InlineCommand(Span(*inline.span()), inline[1], inline.start(1), False)


def _blanked(pair: re.Match[str]) -> str:
    """Blank the text between a pair of backticks, as Claude Code does unless it follows `!` or a backtick."""
    return pair[0] if pair.string.endswith(("!", "`"), 0, pair.start()) else "`".ljust(len(pair[0]) - 1) + "`"
