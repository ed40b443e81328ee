"""Parses a script into a tree, even where its syntax is newer than the Python that runs skilllint."""

import ast
import warnings
from bisect import bisect_left

from skilllint.lazy import cached
from skilllint.syntax.python.newer import (
    formatted_strings,
    string_parts,
    without_newer_syntax,
    without_unpacking_in_comprehensions,
)
from skilllint.syntax.text import BOM, Lines, Span, decode

_LONGEST_MEASURED_LINE = 10_000


class PythonTree:
    """A script's tree and the places of its nodes. It raises what `ast.parse` raises."""

    def __init__(self, source: bytes) -> None:
        self.text = decode(source)
        self._lines = self._parsed_lines = Lines(self.text)
        self.is_rewritten = False
        try:
            self.root = _parse(source)
        except SyntaxError:
            self.is_rewritten = True
            self.root = self._parse_as_older(self.text.removeprefix(BOM).replace("\r\n", "\n"))

    def _parse_as_older(self, text: str) -> ast.Module:
        older = without_newer_syntax(text)
        try:
            root = _parse(older)
        except SyntaxError:
            root = _parse(older := without_unpacking_in_comprehensions(older))
        self._parsed_lines = Lines(older)
        self._restore_strings(root)
        return root

    def _restore_strings(self, root: ast.Module) -> None:
        """Put back the f-strings, which were blanked so that the rest would parse."""
        starts = [span.start for span in formatted_strings(self.text)]

        def restored(node: object) -> object:
            if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
                return node
            start, end = self.span(node)
            index = bisect_left(starts, start - 1)
            if index == len(starts) or starts[index] >= end:
                return node
            start = min(start, starts[index])
            self._restored_spans[joined := _joined(self.text[start:end])] = Span(start, end)
            return ast.copy_location(joined, node)

        for node in list(ast.walk(root)):
            for field, value in ast.iter_fields(node):
                setattr(node, field, [*map(restored, value)] if isinstance(value, list) else restored(value))

    @cached
    def _restored_spans(self) -> dict[ast.AST, Span]:
        return {}

    def span(self, node: ast.expr | ast.stmt | ast.alias | ast.arg) -> Span:
        """Return a node's place. Ask for an f-string's and not for its parts', which differ between versions."""
        if node in self._restored_spans:
            return self._restored_spans[node]
        start = self._offset(node.lineno, node.col_offset)
        return Span(start, max(start, self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)))

    def _offset(self, line: int, byte: int) -> int:
        start, end = self._parsed_lines.span(line)
        if not self._is_ascii and byte < _LONGEST_MEASURED_LINE:
            byte = len(self._parsed_lines.text[start : min(end, start + byte)].encode()[:byte].decode(errors="ignore"))
        return self._lines.offset(line, byte + 1)

    @cached
    def _is_ascii(self) -> bool:
        return self.text.isascii()


def _parse(source: bytes | str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _joined(strings: str) -> ast.JoinedStr:
    """Return the tree of adjacent string literals."""
    values: list[ast.expr] = []
    for part, is_field in string_parts(strings):
        value = _expression(part)
        values.append(ast.FormattedValue(value, -1, None) if is_field else value)
    return ast.JoinedStr(values)


def _expression(text: str) -> ast.expr:
    if next(formatted_strings(text.strip()), None) == (0, len(text.strip())):
        return _joined(text.strip())
    try:
        statement = _parse(without_newer_syntax(f"({text}\n)")).body[0]
    except SyntaxError:
        statement = None
    return statement.value if isinstance(statement, ast.Expr) else ast.Constant(...)
