"""Finds the targets of links in a Markdown text, including those in code samples."""

from collections.abc import Iterator
from enum import Enum, auto

from skilllint.lazy import regex

_LONGEST_LABEL = 160
_AFTER_BRACKET = regex(
    r"\](?:\((?!https?:)[ \t]*+(?:<([^<>\n]{1,300}+)>|((?>(?:[^\s()]{1,300}+|\([^\s()]{0,40}+\)){1,5})))"
    r"|:[ \t]*+(?!https?:)<?+([^\s<>]{1,300}+)>?+[ \t]*+(?:[\"'(\r\n]|\Z))"
)
_DEFINED = 3  # The group of a definition's target.
_LINKING_TAG = regex(r"<(?:a|img)\s")
_ATTRIBUTE = regex(r"=(?:(?<=\shref=)|(?<=\ssrc=))[\"'](?!https?:)([^\"'\n]{1,300}+)[\"']")


class Form(Enum):
    """The way in which a reference is written."""

    LINK = auto()  # `[text](target)` or `![text](target)`
    DEFINITION = auto()  # `[label]: target`
    ATTRIBUTE = auto()  # `href` or `src` in HTML
    PATH = auto()  # A bare path in backticks, a command or plain text


def link_targets(text: str) -> Iterator[tuple[int, str, Form]]:
    """Yield the offset, text and form of each link target that is not a web address."""
    for match in _AFTER_BRACKET.finditer(text) if "]" in text else ():
        group = match.lastindex or 0
        if group != _DEFINED:
            yield match.start(group), match[group], Form.LINK
        elif _starts_with_a_label(text, match.start()):
            yield match.start(group), match[group], Form.DEFINITION
    if "<" in text and _LINKING_TAG.search(text):
        for match in _ATTRIBUTE.finditer(text):
            yield match.start(1), match[1], Form.ATTRIBUTE


def _starts_with_a_label(text: str, end: int) -> bool:
    line = text[max(end - _LONGEST_LABEL, 0) : end].rpartition("\n")[2].lstrip(" ")
    return line.startswith("[") and not line.startswith("[^") and "]" not in line
