"""Finds the frontmatter that the author meant, even if it is misplaced or its delimiters are wrong."""

from enum import Enum, auto

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import BOM, Span, line_around
from skilllint.syntax.yaml.parse import parse_yaml

_SEARCHED_LENGTH = 8000  # Further down than this, a block is a sample and not misplaced frontmatter.
_OPENING = regex(r"[ \t]*+(?:-{3,}+|[—–][—–-]*+)[ \t]*+(\w*+)[ \t]*+")
_OPENING_LINE = regex(r"(?m)^[ \t]*+---[ \t]*+\r?$")
_OWN_KEY = regex(r"(?im)^[ \t]*+[\"']?(?:name|description)[\"']?[ \t]*+:")
_KEY_LINE = regex(r"[\w.-]++[ \t]*+:")
_CLOSING = regex(r"(?m)^(?:-{3,}+|[—–][—–-]*+|\.\.\.)[ \t]*+\r?$")
_BLANK_LINE_THEN_TEXT = regex(r"\n[ \t]*+\r?\n(?=[^\s])")
_PROSE_LINE = regex(r"(?m)^(?![\w.\"'-]++[ \t]*+:|[\s#}\]]|- |\Z)")
_LAST_HEADER_LINE = regex(r"(?m)^(?:\r?\n(?![ \t]|[\w.-]++:)|#{1,6} |[ \t]*+-{2,}+[ \t]*+\r?$|---|```)")


class DelimiterState(Enum):
    SOUND = auto()
    MISSING = auto()
    UNOPENED = auto()
    """The file starts with keys, and no delimiter comes before them."""
    UNCLOSED = auto()
    DISPLACED = auto()
    """Other text stands above the frontmatter."""


class Delimiters(NamedTuple):
    state: DelimiterState
    opening: Span
    """The opening line, without its line end."""
    inner: Span
    closing: Span
    """The closing line, or an empty span at the end of `inner` if there is none."""
    body_start: int
    language: str = ""
    """A word after the opening dashes, as in `---js`."""

    @property
    def holds_yaml(self) -> bool:
        return self.state is not DelimiterState.MISSING and self.language.lower() in ("", "yaml", "yml", "json")


def find_delimiters(text: str) -> Delimiters:
    start = int(text.startswith(BOM))
    first = Span(start, max(line_around(text, start).end, start))
    if text[start : first.end] == "---":
        return _close(text, first, DelimiterState.SOUND)
    if opening := _OPENING.fullmatch(text, *first):
        return _close(text, first, DelimiterState.SOUND)._replace(language=opening[1])
    nothing = Span(start, start)
    if _KEY_LINE.match(text[start : start + 80]) and _OWN_KEY.search(text[start : _header_end(text, start)]):
        return _close(text, nothing, DelimiterState.UNOPENED)._replace(state=DelimiterState.UNOPENED)
    return _displaced(text, start) or Delimiters(DelimiterState.MISSING, nothing, nothing, nothing, start)


def _displaced(text: str, start: int) -> Delimiters | None:
    for dashes in _OPENING_LINE.finditer(text, start, _SEARCHED_LENGTH):
        delimiters = _close(text, line_around(text, dashes.start()), DelimiterState.DISPLACED)
        inner, above = text[slice(*delimiters.inner)], text[start : dashes.start()]
        is_sample = above.count("```") % 2 and not above.lstrip().startswith("```")
        if not is_sample and _KEY_LINE.match(inner.lstrip()) and _OWN_KEY.search(inner):
            return delimiters._replace(state=DelimiterState.DISPLACED)
    return None


def _close(text: str, opening: Span, state: DelimiterState) -> Delimiters:
    start = _next_line(text, opening.end) if opening.end > opening.start else opening.end
    closing = _closing_line(text, start)
    if closing is None or _runs_into_the_body(text[start : closing.start]):
        end = _header_end(text, start)
        return Delimiters(DelimiterState.UNCLOSED, opening, Span(start, end), Span(end, end), end)
    return Delimiters(state, opening, Span(start, closing.start), closing, _next_line(text, closing.end))


def _closing_line(text: str, start: int) -> Span | None:
    dashes = text.find("\n---", start - 1) + 1 if start else 0
    if dashes and text[slice(*(line := line_around(text, dashes)))] == "---" and "\n..." not in text[start:dashes]:
        return line
    match = _CLOSING.search(text, start)
    if match and match[0].startswith(".") and dashes and not text[match.end() : dashes].strip():
        return line_around(text, dashes)  # YAML's own end mark, and then the delimiter.
    return line_around(text, match.start()) if match else None


def _runs_into_the_body(inner: str) -> bool:
    """Return whether the dashes after `inner` are a horizontal rule below frontmatter that was never closed."""
    if "\n#" not in inner and "\n---" not in inner:
        return False
    gap = _BLANK_LINE_THEN_TEXT.search(inner)
    if gap is None or not _PROSE_LINE.search(inner, gap.end()):
        return False
    if (key := _OWN_KEY.search(inner)) and key.start() > gap.end() and "```" not in inner:
        return False  # The text was put above the keys, which the dashes do close.
    return parse_yaml(inner).problem is not None


def _header_end(text: str, start: int) -> int:
    last = _LAST_HEADER_LINE.search(text, start)
    return last.start() if last else len(text)


def _next_line(text: str, offset: int) -> int:
    return text.find("\n", offset) + 1 or len(text)
