"""Tells what stands where in a Markdown text. Answers are computed on demand, and the parser runs at most once."""

from bisect import bisect_left, bisect_right
from typing import Any, TypeVar

from skilllint.lazy import cached, regex
from skilllint.syntax.markdown.code_fences import CodeFence, find_code_fences
from skilllint.syntax.text import BOM, ByteOffsets, Span

_Spanned = TypeVar("_Spanned", Span, CodeFence)
_PARAGRAPH_SEARCHED = 4000
_COMMENT = regex(r"(?s)<!--.*?(?:-->|\Z)")


class Outline:
    """The elements that the parser found. Each list is in order, and its spans do not overlap."""

    __slots__ = ("code_spans", "headings", "html", "indented_code", "link_ends")

    def __init__(self) -> None:
        self.code_spans: list[Span] = []  # The spans include the backticks.
        self.indented_code: list[Span] = []
        self.html: list[Span] = []
        self.headings: list[str] = []  # The markup is removed.
        self.link_ends: list[int] = []  # Each is the end of a `[text](target)`.


class Markdown:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached
    def fences(self) -> list[CodeFence]:
        return find_code_fences(self.text)

    @cached
    def outline(self) -> Outline:
        """Parse the text, which costs some thirty times as much as finding its fences."""
        return _outline(self._without_fences())

    @cached
    def _comments(self) -> list[Span]:
        return [Span(*comment.span()) for span in self.outline.html for comment in _COMMENT.finditer(self.text, *span)]

    @cached
    def _has_comments(self) -> bool:
        return "<!--" in self.text

    def fence_at(self, offset: int) -> CodeFence | None:
        return _around(self.fences, offset)

    def code_span_at(self, offset: int) -> Span | None:
        return _around(self.outline.code_spans, offset)

    def is_code(self, offset: int) -> bool:
        """Return whether an offset lies in a fence, between backticks or in an indented block."""
        if self.fence_at(offset) or self.code_span_at(offset):
            return True
        return _around(self.outline.indented_code, offset) is not None

    def is_html(self, offset: int) -> bool:
        return _around(self.outline.html, offset) is not None

    def is_comment(self, offset: int) -> bool:
        text, start = self.text, max(offset - 10 * _PARAGRAPH_SEARCHED, 0)
        may_be_open = self._has_comments and text.rfind("<!--", start, offset) > text.rfind("-->", start, offset)
        return may_be_open and _around(self._comments, offset) is not None

    def is_link(self, target: Span) -> bool:
        """Return whether the text after a `](` is really the target of a link."""
        if self.fence_at(target.start) or self.is_comment(target.start):
            return False
        if self._is_plainly_a_link(target):
            return True
        ends = self.outline.link_ends
        index = bisect_left(ends, target.end)
        is_closed = index < len(ends) and ends[index] - target.end < _PARAGRAPH_SEARCHED
        return is_closed and self.text.find("](", target.end, ends[index]) < 0 and not self.is_code(target.start)

    def _is_plainly_a_link(self, target: Span) -> bool:
        """Return True, without a parse, if the paragraph so far has no indent, escape, open backtick or bracket."""
        _, gap, before = self.text[max(target.start - _PARAGRAPH_SEARCHED, 0) : target.start].rpartition("\n\n")
        if not gap or before.startswith(("    ", "\t", "<")) or "\\" in before or "``" in before:
            return False
        is_balanced = before.count("`") % 2 == 0 and before.count("[") == before.count("]")
        return is_balanced and self.text.startswith(")", target.end)

    def _without_fences(self) -> str:
        """Return the text with each fenced block turned into a thematic break of the same length."""
        pieces, done = [], 0
        for start, end, *_ in self.fences:
            pieces += [self.text[done:start], "_" * (end - start - 1), " " if self.text[end : end + 1] < " " else "\n"]
            done = end
        return "".join([*pieces, self.text[done:]]).replace(BOM, " ", 1)


def _around(spans: list[_Spanned], offset: int) -> _Spanned | None:
    index = bisect_right(spans, (offset + 1,)) - 1
    return spans[index] if index >= 0 and offset < spans[index].end else None


def _outline(text: str) -> Outline:
    from pyromark import Options, events_with_range

    outline, offset = Outline(), ByteOffsets(text.encode())
    heading: list[str] | None = None
    events: Any = events_with_range(text, options=Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES)
    for event, place in events:
        if type(event) is str:
            continue
        ((kind, value),) = event.items()
        if heading is not None and kind in ("Text", "Code"):
            heading.append(value)
        if kind == "Code":
            outline.code_spans.append(Span(offset(place["start"]), offset(place["end"])))
        elif kind == "InlineHtml" or (kind == "Start" and value == "HtmlBlock"):
            outline.html.append(Span(offset(place["start"]), offset(place["end"])))
        elif kind == "End" and value in ("Link", "Image"):
            outline.link_ends.append(offset(place["end"]))
        elif type(value) is dict and "CodeBlock" in value:
            outline.indented_code.append(Span(offset(place["start"]), offset(place["end"])))
        elif type(value) is dict and "Heading" in value:
            if heading is not None:
                outline.headings.append("".join(heading))
            heading = [] if kind == "Start" else None
    return outline
