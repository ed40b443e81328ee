"""Converts between skilllint's places and an editor's, which count from 0 and in UTF-16 units."""

from lsprotocol import types

from skilllint.engine.diagnostics import Place
from skilllint.syntax.text import BOM, Lines, Span, utf16_length


class PositionEncoder:
    """Converts offsets to positions and back. Unlike pygls, it ends lines only at LF, CRLF and CR, as LSP does."""

    def __init__(self, text: str, *, shows_bom: bool = False) -> None:
        """Index `text`. Most editors keep a BOM out of the buffer; with `shows_bom` it takes a column."""
        self.text = text
        self.lines = Lines(text)
        self.start = int(text.startswith(BOM) and not shows_bom)
        """The offset at which the editor's buffer begins."""
        self._last = (-1, 0, 0)
        """The line, offset and column last asked for, so that many places on one long line take linear time."""

    def position(self, offset: int) -> types.Position:
        line = self.lines.position(offset).line - 1
        _, known, column = self._last if self._last[0] == line else (line, self._line(line).start, 0)
        offset = max(offset, self.start)
        column += utf16_length(self.text[known:offset]) - utf16_length(self.text[offset:known])
        self._last = (line, offset, column)
        return types.Position(line, column)

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def span(self, place: Place) -> Span:
        return Span(self.lines.offset(place.line, place.column), self.lines.offset(place.end_line, place.end_column))

    def offset(self, position: types.Position) -> int:
        start, end = self._line(position.line)
        units = self.text[start:end].encode("utf-16-le")[: 2 * position.character]
        return start + len(units.decode("utf-16-le", "ignore"))

    def _line(self, line: int) -> Span:
        start, end = self.lines.span(line + 1)
        return Span(start if line else self.start, end)
