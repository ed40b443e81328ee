"""Text and places in it. Offsets count code points; bytes, lines and UTF-16 units are converted here."""

from bisect import bisect_right
from collections.abc import Iterable, MutableSequence, Sequence
from itertools import accumulate, count
from operator import add

from skilllint.lazy import cached
from skilllint.records import NamedTuple

BOM = "\ufeff"
_MANY_LINES = 50_000


class Span(NamedTuple):
    start: int
    end: int


class Edit(NamedTuple):
    span: Span
    text: str


class Position(NamedTuple):
    """A line and column, both from 1. A BOM takes no column, as in an editor."""

    line: int
    column: int


def decode(data: bytes) -> str:
    """Decode UTF-8, keeping a BOM and line ends so that an edit changes no other byte."""
    return data.decode("utf-8", "replace")


def utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def collapse(text: str) -> str:
    return " ".join(text.split())


def line_around(text: str, offset: int) -> Span:
    """Return the line that holds `offset`, without its line end."""
    start = text.rfind("\n", 0, offset) + 1
    end = text.find("\n", offset)
    end = len(text) if end < 0 else end
    return Span(start, end - 1 if end > start and text[end - 1] == "\r" else end)


def ends_in_brackets(text: str) -> bool:
    """Return whether the last round bracket of a text is an opening one."""
    return text.rfind("(") > text.rfind(")")


def newline_of(text: str) -> str:
    """Return the line end that an edit to `text` should write."""
    first = text.find("\n")
    return "\r\n" if first > 0 and text[first - 1] == "\r" else "\n"


class ByteOffsets:
    """Turns UTF-8 offsets into code point offsets, in linear time when they come in rough order."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._is_ascii = data.isascii()
        self._byte = self._offset = 0

    def __call__(self, byte: int) -> int:
        if self._is_ascii:
            return byte
        if byte >= self._byte:
            self._offset += len(decode(self._data[self._byte : byte]))
        else:
            self._offset -= len(decode(self._data[byte : self._byte]))
        self._byte = byte
        return self._offset


class Lines:
    """Converts between offsets and positions."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached
    def _starts(self) -> Sequence[int]:
        # One character stands for each line end, so that splitting, which is fast, keeps every length.
        text = self.text.replace("\r\n", " \n").replace("\r", "\n") if "\r" in self.text else self.text
        lines = text.split("\n")
        lines.pop()
        offsets = map(add, accumulate(map(len, lines), initial=0), count())
        starts = list(offsets) if len(lines) < _MANY_LINES else _packed(offsets)
        starts[0] = int(text.startswith(BOM))
        return starts

    def __len__(self) -> int:
        return len(self._starts)

    def position(self, offset: int) -> Position:
        line = max(bisect_right(self._starts, offset), 1)
        return Position(line, max(offset - self._starts[line - 1], 0) + 1)

    def span(self, line: int) -> Span:
        """Return a line, counted from 1, without its line end. Past the last line, return the end of the text."""
        starts = self._starts
        if line >= len(starts):
            return Span(starts[-1] if line == len(starts) else len(self.text), len(self.text))
        return Span(starts[line - 1], starts[line] - (2 if self.text.startswith("\r\n", starts[line] - 2) else 1))

    def offset(self, line: int, column: int) -> int:
        start, end = self.span(max(line, 1))
        return min(start + max(column, 1) - 1, end)


def _packed(numbers: Iterable[int]) -> MutableSequence[int]:
    """Return the numbers as an array, which takes a tenth of the memory of a list."""
    from array import array

    return array("I", numbers)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Return `text` with the edits applied. They must not overlap."""
    pieces, done = [], 0
    for (start, end), replacement in sorted(edits, key=lambda edit: edit.span):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])
