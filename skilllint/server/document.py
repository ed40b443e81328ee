"""A file that is open in the editor, and places in it as the editor counts them."""

import os

from lsprotocol import types
from pygls.uris import to_fs_path

from skilllint.engine.diagnostics import Place
from skilllint.fs.paths import absolute
from skilllint.fs.real import RealFileSystem
from skilllint.syntax.text import BOM, Lines, Span, decode, utf16_length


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


def path_of(uri: str) -> str | None:
    """Return a URI's path, or None if it names no file, such as an untitled buffer or an old revision."""
    path = to_fs_path(uri)
    return absolute(path) if path and os.path.isabs(path) and "\0" not in path else None


class OpenDocument:
    def __init__(self, uri: str, named: str, text: str, version: int) -> None:
        self.uri = uri
        self.named = named
        """The document's path as the editor spells it."""
        self.path = RealFileSystem().in_real_folder(named)
        self.target = RealFileSystem().real_path(named)
        """The real path, which differs from `path` if the document is a link."""
        self.text = text
        self.version = version
        self.is_edited = False
        """Whether the document has changed since it was opened or saved."""
        self.saved = b""

    @property
    def is_transcoded(self) -> bool:
        """Whether the editor shows, decoded, a saved file that is not UTF-8."""
        return not self.is_edited and decode(self.saved).encode() != self.saved

    @property
    def data(self) -> bytes:
        """The bytes that saving would write. Editors hide a BOM and an encoding, and write both back."""
        if self.is_transcoded:
            return self.saved
        hides_bom = self.saved.startswith(BOM.encode()) and not self.text.startswith(BOM)
        return (BOM * hides_bom + self.text).encode("utf-8", "replace")

    def encoder(self) -> PositionEncoder:
        return PositionEncoder(decode(self.data), shows_bom=self.text.startswith(BOM))
