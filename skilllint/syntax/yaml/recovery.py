"""Reads frontmatter that is not valid YAML one entry at a time, so that an error loses only its own entry."""

from collections.abc import Iterator
from functools import partial

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import Edit, Span, apply_edits, line_around
from skilllint.syntax.yaml.errors import BrokenValue, Diagnosis, YamlError, YamlErrorKind, fold
from skilllint.syntax.yaml.parse import parse_yaml
from skilllint.syntax.yaml.tree import Kind, Node, YamlProblem

_MOST_ERRORS = 50
_DEEPEST = 8
_KEY = r"(?P<key>[\w$][\w.$/-]*+|\"[^\"\n]++\"|'[^'\n]++')"
_HEAD = regex(rf"(?m)^(?P<indent> *+)(?:{_KEY}[ \t]*+(?::(?=\s|\Z)|(?P<tight>[:：])(?!//))|(?P<dash>-)(?=[ \r\n]|\Z))")
_CONTENT = regex(r"(?m)^[ \t]*+[^\s#]")
_GAP = regex(r"(?>(?:[ \t\r\n]++|(?<=\s)#[^\n]*+)*)")
_TAB_INDENT = regex(r"(?m)^ *+\t[ \t]*+(?=\S)")
_ODD_INDENT = regex(r"(?m)^ *+[\xa0\u3000][ \xa0\u3000]*+")
_ALIAS = regex(r"\*([\w-]++)")
_UNPRINTABLE = regex("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


class RecoveredEntry(NamedTuple):
    key: str
    key_span: Span
    value_span: Span
    value: Node | None
    """The parsed value, or None if the entry is broken."""
    text: str | None


class Recovery:
    def __init__(self, source: str, inner: Span) -> None:
        self.source = source
        self.inner = inner
        self.errors: list[YamlError] = []
        self.entries = list(self._entries(inner, depth=0))

    def _entries(self, region: Span, depth: int) -> Iterator[RecoveredEntry]:
        first = _CONTENT.search(self.source, *region)
        if first is None:
            return
        heads = self._heads(region, is_top=depth == 0)
        if not heads or heads[0].start > first.start():
            line = line_around(self.source, first.start())
            self.errors.append(YamlError(YamlErrorKind.NOT_A_KEY, Span(first.end() - 1, line.end)))
        for head, end in zip(heads, [*(head.start for head in heads[1:]), region.end], strict=False):
            if len(self.errors) < _MOST_ERRORS:
                yield self._entry(head, self._trimmed(head, end), depth)

    def _heads(self, region: Span, *, is_top: bool) -> list["_Head"]:
        """Return the lines that start an entry: keys, or list items, that are indented no more than the first."""
        heads: list[_Head] = []
        for match in _HEAD.finditer(self.source, *region):
            is_item, key = bool(match["dash"]), match["key"] or ""
            if match["tight"] and not (key.isascii() and key.islower()):
                continue
            if is_item and (is_top or (heads and heads[0].key)):
                continue
            if not heads or len(match["indent"]) <= heads[0].indent:
                key_span = Span(*match.span("dash" if is_item else "key"))
                heads.append(_Head(match.start(), match.end(), len(match["indent"]), key.strip("\"'"), key_span))
        return heads

    def _trimmed(self, head: "_Head", end: int) -> int:
        """Return the end of an entry, without the blank lines and comments that follow it."""
        while (line := line_around(self.source, end - 1)).start > head.start:
            text = self.source[line.start : min(line.end, end)]
            if text.strip() and not text[: head.indent + 1].endswith("#"):
                break
            end = line.start
        return head.end + len(self.source[head.end : end].rstrip(" \t\r\n"))

    def _entry(self, head: "_Head", end: int, depth: int) -> RecoveredEntry:
        gap = _GAP.match(self.source, head.end, end)
        value_span = Span(gap.end() if gap else end, end)
        written, entry = self.source[head.start : end], partial(RecoveredEntry, head.key, head.key_span)
        if spacing := self._spacing(head, value_span):
            self.errors.append(spacing)
            repaired = parse_yaml(f"key: {self.source[value_span.start : end].strip()}").root
            text = repaired.children[1].text if repaired else fold(self.source[value_span.start : end].strip())
            return entry(value_span, None, text)
        root, problem, _ = parse_yaml(written + "\n")
        if root and root.kind is not Kind.SCALAR and len(root.children) <= 2:
            value = root.children[-1]
            span = Span(min(head.start + value.start, end), min(head.start + value.end, end))
            return entry(span, value, value.text if value.kind is Kind.SCALAR else None)
        problem = problem or YamlProblem(value_span.start - head.start, "found an unexpected line")
        problem = problem._replace(offset=head.start + problem.offset)
        if self._is_known_alias(problem) or (root and root.kind is Kind.LIST):
            return entry(value_span, None, None)
        return entry(value_span, None, self._recover(head, value_span, problem, depth))

    def _spacing(self, head: "_Head", value: Span) -> YamlError | None:
        colon, following = self.source[head.end - 1], self.source[head.end : head.end + 1]
        if not head.key or (colon == ":" and following in " \t\r\n"):
            return None
        if following.isspace() and following not in " \t\r\n":
            span = Span(head.end, head.end + 1)
            return YamlError(YamlErrorKind.NO_BREAK_SPACE, span, head.key, (Edit(span, " "),))
        span = Span(head.end - 1, head.end)
        return YamlError(YamlErrorKind.NO_SPACE, span, head.key, (Edit(span, ":" if value.start > head.end else ": "),))

    def _is_known_alias(self, problem: YamlProblem) -> bool:
        alias = _ALIAS.match(self.source, problem.offset) if "alias" in problem.reason else None
        return bool(alias and f"&{alias[1]}" in self.source[self.inner.start : problem.offset])

    def _recover(self, head: "_Head", value: Span, problem: YamlProblem, depth: int) -> str | None:
        """Record a broken entry's errors, and return the text that its author evidently meant."""
        source = self.source
        diagnosis = self._bad_character(head, value)
        if diagnosis is None and depth < _DEEPEST and (nested := self._nested(head, value)):
            before = len(self.errors)
            if not head.key:  # The dash of `- key: value` counts as indentation.
                self.source = f"{source[: head.end - 1]} {source[head.end :]}"
            list(self._entries(nested, depth + 1))
            if len(self.errors) == before:
                line = line_around(source, min(problem.offset, value.end - 1))
                self.errors.append(YamlError(YamlErrorKind.INDENTATION, line, head.key))
            return None
        if diagnosis is None and value.start == value.end:
            diagnosis = Diagnosis(YamlError(YamlErrorKind.OTHER, head.key_span, head.key, detail=problem.reason), None)
        diagnosis = diagnosis or BrokenValue(source, value, head.key, problem, head.indent).diagnose()
        self.errors.append(diagnosis.error)
        return diagnosis.text

    def _nested(self, head: "_Head", value: Span) -> Span | None:
        """Return the span of the entries inside this one, if it holds a map or a list and not text."""
        line_start = line_around(self.source, value.start).start
        if line_start <= head.start:
            is_map_item = not head.key and _HEAD.match(self.source[value.start : value.end].partition("\n")[0])
            return Span(head.start, value.end) if is_map_item and is_map_item["key"] else None
        first = _HEAD.match(self.source, line_start, value.end)
        is_text = first is None or first["tight"] or (head.key == "description" and not first["dash"])
        return None if is_text else Span(line_start, value.end)

    def _bad_character(self, head: "_Head", value: Span) -> Diagnosis | None:
        written = self.source[head.start : value.end]
        if odd := _UNPRINTABLE.search(self.source, head.start, value.end):
            error = YamlError(YamlErrorKind.CONTROL_CHARACTER, Span(*odd.span()), head.key)
            return Diagnosis(error, _text_of(_UNPRINTABLE.sub("", written)))
        for kind, pattern in ((YamlErrorKind.TAB, _TAB_INDENT), (YamlErrorKind.NO_BREAK_SPACE, _ODD_INDENT)):
            if found := list(pattern.finditer(written)):
                edits = [Edit(Span(*match.span()), " " * len(match[0].replace("\t", "  "))) for match in found]
                placed = tuple(Edit(Span(head.start + a, head.start + b), text) for (a, b), text in edits)
                return Diagnosis(
                    YamlError(kind, placed[0].span, head.key, placed), _text_of(apply_edits(written, edits))
                )
        return None


class _Head(NamedTuple):
    start: int
    end: int
    indent: int
    key: str
    """The entry's key, or an empty string for a list item."""
    key_span: Span


def _text_of(entry: str) -> str | None:
    root = parse_yaml(entry).root
    return root.children[-1].text if root and root.children and root.children[-1].kind is Kind.SCALAR else None
