"""Finds the names in a "Related Skills" list."""

from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import Span

_TITLES = ("Related Skill", "Related skill", "related skill", "RELATED SKILL")
_LANDMARK = regex(
    r"(?im)\n(?=[ `~#*])(?: {0,3}+(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?P<info>.*+)"
    r"|(?P<level>#{1,6}+|\*\*)(?:(?P<title>[^\w\n]{0,8}+related skills?[*: \t#]*+\r?$)|(?<=#)[ \t]|[^*\n]++\*\*:?\r?$))"
)
_NAME = r"[^\W_][\w.-]{0,99}+"
_ENTRY = regex(
    rf"(?m)^(?:(?:[-*+]|\d++\.) ++(?:(?>(?:\*\*|__|`|\[){{1,3}})[@/$]?(?P<marked>{_NAME})(?=\*\*|`|\])"
    rf"|[@/$]?(?P<bare>{_NAME})(?= *+(?:\r?$|[—–:]|- )))"
    rf"|\| *+(?>(?:\*\*|`|\[){{1,3}})[@/$]?(?P<cell>{_NAME})(?=\*\*|`|\]))"
)
_LINK_ELSEWHERE = regex(r"[*`]*+\]\((?:https?:)?//")
_FILE_NAME = regex(r"\.[a-z]{1,4}\Z")


class RelatedSkill(NamedTuple):
    name: str
    span: Span
    is_remote: bool
    """This is true if the name is the text of a link to a web page."""


def related_skills(text: str) -> Iterator[RelatedSkill]:
    """Yield the name that opens each item or table row: in bold, in backticks, as a link, or alone before a dash."""
    if not any(title in text for title in _TITLES):
        return
    for start, end in _listings(text):
        for entry in _ENTRY.finditer(text, start, end):
            style = entry.lastgroup or ""
            name = entry[style]
            # A capitalised word is a label, as in `- **Note**: …`.
            if (name.islower() or "-" in name) and not _FILE_NAME.search(name):
                is_remote = bool(_LINK_ELSEWHERE.match(text, entry.end()))
                yield RelatedSkill(name, Span(*entry.span(style)), is_remote)


def _listings(text: str) -> Iterator[Span]:
    """Yield the spans under each "Related Skills" title, down to the next title of its rank, without code fences."""
    fence, level, start = "", 0, 0
    for mark in _LANDMARK.finditer("\n" + text):  # It starts at a line end to be fast, so its ends are one too high.
        if fence:
            if (mark["fence"] or "").startswith(fence) and not mark["info"].strip():
                fence, start = "", mark.end() - 1
            continue
        if level:
            yield Span(start, mark.start())
        start = mark.end() - 1
        if mark["fence"]:
            fence = mark["fence"]
            continue
        rank = 7 if mark["level"] == "**" else len(mark["level"])
        level = rank if mark["title"] else level if rank > level else 0
    if level and not fence:
        yield Span(start, len(text))
