"""What kind of text stands at a place in a file, which decides what a comment there means."""

from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto

from skilllint.fs.paths import name_of
from skilllint.lazy import cached
from skilllint.model.file import File
from skilllint.model.layout import is_skill_file
from skilllint.records import NamedTuple
from skilllint.syntax.delimiters import DelimiterState
from skilllint.syntax.frontmatter import Field, Frontmatter, parse_frontmatter
from skilllint.syntax.text import BOM, Span
from skilllint.syntax.yaml.tree import Kind, Node


class Region(Enum):
    SCRIPT = auto()
    """Any file that is not Markdown."""
    FRONTMATTER = auto()
    VALUE = auto()
    QUOTED_VALUE = auto()
    PROSE = auto()
    CODE_SPAN = auto()
    CODE_BLOCK = auto()


class _ValueSpan(NamedTuple):
    """A scalar or flow collection of the frontmatter."""

    key_start: int
    span: Span
    style: str = ""


class CommentContext:
    def __init__(self, file: File) -> None:
        self.text = file.text
        self.lines = file.lines
        self.is_markdown = file.is_markdown
        self.markdown = file.markdown
        self.is_read_by_runtimes = is_skill_file(name_of(file.name))

    @cached
    def frontmatter(self) -> Frontmatter | None:
        frontmatter = parse_frontmatter(self.text) if self.is_markdown else None
        if frontmatter and self.is_read_by_runtimes:
            return None if frontmatter.delimiters.state is DelimiterState.MISSING else frontmatter
        is_sound = frontmatter and frontmatter.root and frontmatter.delimiters.state is DelimiterState.SOUND
        return frontmatter if is_sound else None

    @property
    def first_line_is_fixed(self) -> bool:
        """Return whether no comment may be put above the first line."""
        return self.text.startswith(("#!", "---", "<?"), self.text.startswith(BOM))

    def at(self, offset: int) -> Region:
        if not self.is_markdown:
            return Region.SCRIPT
        inner = self.frontmatter.delimiters.inner if self.frontmatter else Span(0, 0)
        if inner.start <= offset < inner.end:
            index = bisect_right(self._values, offset, key=lambda value: value.span.start)
            if not index or offset >= self._values[index - 1].span.end:
                return Region.FRONTMATTER
            return Region.QUOTED_VALUE if self._values[index - 1].style in ("'", '"') else Region.VALUE
        if not self.markdown.is_code(offset):
            return Region.PROSE
        return Region.CODE_SPAN if self.markdown.code_span_at(offset) else Region.CODE_BLOCK

    def lines_covered(self, line: int) -> range:
        """Return a comment's own line and the next, extended over lines that cannot hold a comment themselves."""
        first = 1 if line == 2 and self.first_line_is_fixed else line
        return range(first, self._value_ends.get(line + 1, line + 1) + 1)

    def key_line_of(self, line: int) -> int:
        """Return the line on which the frontmatter value that includes `line` begins."""
        return next((first for first, last in self._value_ends.items() if first < line <= last), line)

    @cached
    def _value_ends(self) -> dict[int, int]:
        """Return the last line of each frontmatter value, by the line of its key."""
        position = self.lines.position
        return {position(start).line: position(span.end).line for start, span, _ in self._values}

    @cached
    def _values(self) -> list[_ValueSpan]:
        values = []
        for field in self.frontmatter.fields if self.frontmatter else ():
            if field.node is None:
                values.append(_ValueSpan(field.key_span.start, field.value_span))
                continue
            for start, node in _leaves(field, field.node, field.key_span.start):
                span = field.span_of(node)
                end = span.start + len(self.text[slice(*span)].rstrip())
                values.append(_ValueSpan(start, Span(span.start, end), node.style))
        return values


def _leaves(field: Field, node: Node, key_start: int) -> Iterator[tuple[int, Node]]:
    if node.kind is Kind.SCALAR or node.style or node.is_alias:
        yield key_start, node
        return
    for key, value in node.pairs() or [(item, item) for item in node.children]:
        yield from _leaves(field, value, field.span_of(key).start)
