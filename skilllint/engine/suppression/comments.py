"""Reads the suppression comments of a file."""

from enum import Enum, auto
from itertools import islice
from re import Match

from skilllint.engine.suppression.context import CommentContext, Region
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.records import NamedTuple
from skilllint.syntax.text import Span

_LOOK_BACK = 200
_MOST_COMMENTS = 10_000  # Any after these silence nothing.
_MOST_NAMES = 20
_ATTEMPT = regex(
    r"(?i)(?P<tool>skil{2,3}int)(?P<gap>[ \t]?[:-]?[ \t]{0,9}+)(?P<verb>[a-z][a-z_-]{0,30}+(?>(?: file\b)?))"
    r"(?:(?P<space>[ \t]{0,9}+)\[(?P<names>[^\[\]\r\n]{0,500}+)\])?"
)
_VERB = regex(r"(?i)(?:ignore|disable|noqa|suppress|skip|off)(?:[_ -](?:file|line|next|next-line|all))?-*+")
_NAME = regex(r"[^\s,]+")
_CLOSED_STRING = regex(r"""(["'`])(?>(?:\\.|(?!\1)[^\\])*)\1""")
_APOSTROPHE = regex(r"\w'\w")
_HTML = "<!--"
_LEADERS = ("#", "//", "/*", "/**", _HTML, "--", ";", "%", "::", "REM", "rem")


class CommentError(Enum):
    SPELLING = auto()
    NOT_A_COMMENT = auto()
    """The directive stands in Markdown without `<!-- -->`."""
    TRAILING = auto()
    INSIDE_VALUE = auto()
    HTML_IN_FRONTMATTER = auto()


class RuleName(NamedTuple):
    text: str
    span: Span


class SuppressionComment(NamedTuple):
    span: Span
    """The span from `skilllint` to the closing bracket."""
    names: tuple[RuleName, ...]
    lines: range | None
    """The lines that the comment covers, or None for the whole file."""
    kind: CommentError | None
    is_sample: bool
    """Whether it is in a code block, where it may be an example, and so works but is never reported."""

    @property
    def works(self) -> bool:
        return self.kind not in (CommentError.SPELLING, CommentError.NOT_A_COMMENT)


def comments_in(file: File) -> list[SuppressionComment]:
    attempts = islice(filter(_is_directive, _ATTEMPT.finditer(file.text)), _MOST_COMMENTS)
    return [comment for match in attempts if (comment := _comment(file, match))]


def _is_directive(match: Match[str]) -> bool:
    """Tell an attempt at a suppression from a remark about skilllint."""
    if _VERB.fullmatch(match["verb"]):
        return bool(match["gap"].strip()) or match["names"] is not None
    return ":" in match["gap"] and match["space"] == ""


def _comment(file: File, match: Match[str]) -> SuppressionComment | None:
    before = file.text[max(match.start() - _LOOK_BACK, 0) : match.start()]
    before = before.rstrip() if before.rstrip().endswith(_HTML) else before.rstrip(" \t")
    leader = max((leader for leader in _LEADERS if before.endswith(leader)), key=len, default=None)
    if leader is None:
        return None
    code = before[before.rfind("\n") + 1 : -len(leader)].lstrip("\ufeff \t")
    context, is_whole_file = file.memo(CommentContext), match["verb"].lower() == "ignore-file"
    region = context.at(match.start())
    if _is_quoted(region, code) or (region is Region.CODE_BLOCK and is_whole_file):
        return None
    listed = _NAME.finditer(file.text, *match.span("names")) if match["names"] else ()
    names = tuple(RuleName(name[0], Span(*name.span())) for name in islice(listed, _MOST_NAMES))
    is_spelt = match["tool"].lower() == "skilllint" and ":" in match["gap"] and bool(names)
    is_spelt &= is_whole_file or match["verb"].lower() == "ignore"
    if region is Region.PROSE and leader != _HTML and (code or not is_spelt or leader not in ("#", "//")):
        return None
    kind = _misplacement(region, leader, code, context) if is_spelt else CommentError.SPELLING
    lines = None if is_whole_file else context.lines_covered(file.lines.position(match.start()).line)
    return SuppressionComment(Span(*match.span()), names, lines, kind, region is Region.CODE_BLOCK)


def _is_quoted(region: Region, code: str) -> bool:
    """Return whether a directive is only mentioned, in a code span or a string."""
    if region is Region.SCRIPT:
        return _opens_a_string(code)
    if region in (Region.VALUE, Region.QUOTED_VALUE):
        return bool(code) and (region is Region.QUOTED_VALUE or code.count("`") % 2 == 1)
    return region is Region.CODE_SPAN


def _opens_a_string(code: str) -> bool:
    """Return whether code leaves a string open. An apostrophe within a word opens none."""
    rest = _CLOSED_STRING.sub("", code)
    return '"' in rest or "`" in rest or "'" in _APOSTROPHE.sub("", rest)


def _misplacement(region: Region, leader: str, code: str, context: CommentContext) -> CommentError | None:
    if region is Region.PROSE:
        return None if leader == _HTML else CommentError.NOT_A_COMMENT
    if region in (Region.SCRIPT, Region.CODE_BLOCK) or not context.is_read_by_runtimes:
        return None
    if region is not Region.FRONTMATTER:
        return CommentError.INSIDE_VALUE
    if leader == _HTML:
        return CommentError.HTML_IN_FRONTMATTER
    return CommentError.TRAILING if code and not code.startswith("#") else None
