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
    """In Markdown, without `<!-- -->`."""
    TRAILING = auto()
    INSIDE_VALUE = auto()
    HTML_IN_FRONTMATTER = auto()


class Name(NamedTuple):
    text: str
    span: Span


class Comment(NamedTuple):
    span: Span
    """From `skilllint` to the closing bracket."""
    names: tuple[Name, ...]
    lines: range | None
    """Those that it covers. None is the whole file."""
    kind: CommentError | None
    is_sample: bool
    """In a code block it may be there to be read, so it works but is never reported."""

    @property
    def works(self) -> bool:
        return self.kind not in (CommentError.SPELLING, CommentError.NOT_A_COMMENT)


def comments_in(file: File) -> list[Comment]:
    attempts = islice(filter(_is_meant, _ATTEMPT.finditer(file.text)), _MOST_COMMENTS)
    return [comment for match in attempts if (comment := _comment(file, match))]


def _is_meant(match: Match[str]) -> bool:
    """Tells an attempt at a suppression from a remark about skilllint."""
    if _VERB.fullmatch(match["verb"]):
        return bool(match["gap"].strip()) or match["names"] is not None
    return ":" in match["gap"] and match["space"] == ""


def _comment(file: File, match: Match[str]) -> Comment | None:
    before = file.text[max(match.start() - _LOOK_BACK, 0) : match.start()]
    before = before.rstrip() if before.rstrip().endswith(_HTML) else before.rstrip(" \t")
    leader = max((leader for leader in _LEADERS if before.endswith(leader)), key=len, default=None)
    if leader is None:
        return None
    code = before[before.rfind("\n") + 1 : -len(leader)].lstrip("\ufeff \t")
    around, is_whole_file = file.memo(CommentContext), match["verb"].lower() == "ignore-file"
    setting = around.at(match.start())
    if _is_quoted(setting, code) or (setting is Region.CODE_BLOCK and is_whole_file):
        return None
    listed = _NAME.finditer(file.text, *match.span("names")) if match["names"] else ()
    names = tuple(Name(name[0], Span(*name.span())) for name in islice(listed, _MOST_NAMES))
    is_spelt = match["tool"].lower() == "skilllint" and ":" in match["gap"] and bool(names)
    is_spelt &= is_whole_file or match["verb"].lower() == "ignore"
    if setting is Region.PROSE and leader != _HTML and (code or not is_spelt or leader not in ("#", "//")):
        return None
    kind = _misplacement(setting, leader, code, around) if is_spelt else CommentError.SPELLING
    lines = None if is_whole_file else around.lines_covered(file.lines.position(match.start()).line)
    return Comment(Span(*match.span()), names, lines, kind, setting is Region.CODE_BLOCK)


def _is_quoted(setting: Region, code: str) -> bool:
    """Whether it is only mentioned, in a code span or a string."""
    if setting is Region.SCRIPT:
        return _opens_a_string(code)
    if setting in (Region.VALUE, Region.QUOTED_VALUE):
        return bool(code) and (setting is Region.QUOTED_VALUE or code.count("`") % 2 == 1)
    return setting is Region.CODE_SPAN


def _opens_a_string(code: str) -> bool:
    """An apostrophe after a word, as in an earlier comment on the line, opens none."""
    rest = _CLOSED_STRING.sub("", code)
    return '"' in rest or "`" in rest or "'" in _APOSTROPHE.sub("", rest)


def _misplacement(setting: Region, leader: str, code: str, around: CommentContext) -> CommentError | None:
    if setting is Region.PROSE:
        return None if leader == _HTML else CommentError.NOT_A_COMMENT
    if setting in (Region.SCRIPT, Region.CODE_BLOCK) or not around.is_read_by_runtimes:
        return None
    if setting is not Region.FRONTMATTER:
        return CommentError.INSIDE_VALUE
    if leader == _HTML:
        return CommentError.HTML_IN_FRONTMATTER
    return CommentError.TRAILING if code and not code.startswith("#") else None
