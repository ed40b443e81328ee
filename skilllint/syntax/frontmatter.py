"""A skill's frontmatter as its author meant it. Any text gives a result, and every span is exact."""

from skilllint.syntax.delimiters import Delimiters, DelimiterState, find_delimiters
from skilllint.syntax.keys import meant_key
from skilllint.syntax.text import Edit, Span, line_around
from skilllint.syntax.yaml.errors import YamlError, YamlErrorKind
from skilllint.syntax.yaml.parse import parse_yaml
from skilllint.syntax.yaml.tree import Kind, Node, YamlProblem

_SCALAR = Kind.SCALAR
_ERRORS_THAT_HIDE_KEYS = (
    YamlErrorKind.NOT_A_KEY,
    YamlErrorKind.INDENTATION,
    YamlErrorKind.NO_BREAK_SPACE,
    YamlErrorKind.TAB,
    YamlErrorKind.MERGE_CONFLICT,
)
_NULLS = ("~", "null", "Null", "NULL")


class Field:
    """A top-level entry. Its spans are offsets into the file."""

    __slots__ = ("key", "key_span", "node", "origin", "text", "value_span")

    def __init__(self, key: str, key_span: Span, value_span: Span, node: Node | None, text: str | None) -> None:
        self.key = key
        self.key_span = key_span
        self.value_span = value_span
        """The whole value, including its quotes or block header."""
        self.node = node
        """The parsed value, or None if the entry is not valid YAML."""
        self.text = text
        """A scalar as it was typed (`no`, `1.10`), or the evident text of a broken one. None for a list or map."""
        self.origin = value_span.start - node.start if node else 0

    @property
    def span(self) -> Span:
        return Span(self.key_span.start, max(self.value_span.end, self.key_span.end))

    @property
    def is_blank(self) -> bool:
        if self.text is None or len(self.text) > 4:
            return self.text is not None and self.text.isspace()
        return not self.text.strip() or (self.text in _NULLS and self.node is not None and not self.node.style)

    def span_of(self, node: Node) -> Span:
        """Return the place in the file of a node inside this field's value."""
        return Span(self.origin + node.start, self.origin + node.end)


class Frontmatter:
    def __init__(
        self, delimiters: Delimiters, fields: list[Field], errors: list[YamlError], root: Node | None = None
    ) -> None:
        self.delimiters = delimiters
        self.fields = fields
        """The top-level entries in order, duplicates included."""
        self.errors = errors
        """The reasons why the frontmatter is not valid YAML."""
        self.root = root
        """The whole map, where it is valid. Its offsets count from `delimiters.inner.start`."""
        self._by_key = {field.key: field for field in fields}

    def get(self, key: str) -> Field | None:
        """Return the last field with this key, which is the one that most loaders keep."""
        return self._by_key.get(key)

    def lacks(self, key: str) -> bool:
        """Return whether `key` is surely absent, and not merely misspelt or lost in text that could not be read."""
        is_read = self.delimiters.holds_yaml and (bool(self.fields) or not self.errors)
        if key in self._by_key or not is_read or self.delimiters.state is DelimiterState.UNCLOSED:
            return False
        is_misspelt = any(meant_key(other) == key for other in self._by_key)
        return not is_misspelt and not any(error.kind in _ERRORS_THAT_HIDE_KEYS for error in self.errors)

    def text(self, key: str) -> str | None:
        field = self._by_key.get(key)
        return field.text if field else None


def parse_frontmatter(text: str) -> Frontmatter:
    delimiters = find_delimiters(text)
    if not delimiters.holds_yaml:
        return Frontmatter(delimiters, [], [])
    start, end = delimiters.inner
    root, problem, _ = parse_yaml(text[start:end])
    if root is None and problem is None:
        return Frontmatter(delimiters, [], [])
    if root and root.kind is Kind.MAP:
        nodes = iter(root.children)
        fields = [_field(text, start, key, value) for key, value in zip(nodes, nodes, strict=True)]
        if not any(_swallowed_its_value(text, field) for field in fields):
            return Frontmatter(delimiters, fields, [], root)
    if problem and problem.is_limit:
        return Frontmatter(delimiters, [], [_unexplained(text, delimiters, problem)])
    from skilllint.syntax.yaml.recovery import Recovery

    recovery = Recovery(text, delimiters.inner)
    fields = [Field(*entry) for entry in recovery.entries]
    if (marker := text.find("\n<<<<<<< ", start - 1, end)) >= 0:
        return Frontmatter(delimiters, fields, [YamlError(YamlErrorKind.MERGE_CONFLICT, line_around(text, marker + 1))])
    return Frontmatter(delimiters, fields, recovery.errors or [_unexplained(text, delimiters, problem)])


def _field(text: str, origin: int, key: Node, value: Node) -> Field:
    start, end = origin + value.start, origin + value.end
    if end > start and text[end - 1] in " \r\n":  # A block scalar takes in the line ends after it.
        end = start + len(text[start:end].rstrip(" \r\n"))
    key_span = Span(origin + key.start, origin + key.end)
    return Field(key.text, key_span, Span(start, end), value, value.text if value.kind is _SCALAR else None)


def _swallowed_its_value(text: str, field: Field) -> bool:
    """Return whether a key took in part of its value, as in `description:Use when: asked`, which is valid YAML."""
    is_glued = field.key.startswith(("name:", "description:", "name：", "description：", "\xa0", "\u3000"))
    return is_glued and text[field.key_span.start] not in "\"'"


def _unexplained(text: str, delimiters: Delimiters, problem: YamlProblem | None) -> YamlError:
    start, end = delimiters.inner
    offset = max(start, min(start + (problem.offset if problem else 0), end - 1))
    line = line_around(text, offset)
    span = Span(min(offset, line.end), line.end)
    if problem is None:
        return YamlError(YamlErrorKind.NOT_A_KEY, span)
    if problem.is_limit:
        return YamlError(YamlErrorKind.LIMIT, span, detail=problem.reason)
    is_indentation = problem.reason.startswith(("did not find expected key", "did not find expected <document"))
    return YamlError(YamlErrorKind.INDENTATION if is_indentation else YamlErrorKind.OTHER, span, detail=problem.reason)


def set_value(field: Field, written: str) -> Edit:
    """Return an edit that replaces a field's value with `written`, on the key's line."""
    if field.value_span.start == field.key_span.end + 2:
        return Edit(field.value_span, written)
    return Edit(Span(field.key_span.end, field.span.end), f": {written}")


def trailing_comment(text: str, field: Field) -> Span | None:
    """Return the comment on the last line of a field's value, if there is one."""
    end = field.value_span.end
    if text[end : end + 1] not in (" ", "\t"):
        return None
    rest = text[end : line_around(text, end).end]
    return Span(end + rest.index("#"), end + len(rest.rstrip())) if rest.lstrip().startswith("#") else None
