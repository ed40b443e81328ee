"""Lays out a rule's Markdown page for a terminal."""

from collections.abc import Iterator
from typing import Any

import pyromark

from skilllint.terminal import inert, paint, width, wrap

_WIDEST = 100  # Longer lines of prose are hard to read.
_INDENT = "  "


def render_page(page: str, room: int, colour: bool) -> str:
    layout = _Layout(min(room, _WIDEST), colour)
    for event in pyromark.events(page, options=pyromark.Options.ENABLE_TABLES):
        kind, value = _parts(event)
        if kind == "Start":
            layout.start(*_parts(value))
        elif kind == "End":
            layout.end(*_parts(value))
        else:
            layout.text += f"`{value}`" if kind == "Code" else value if isinstance(value, str) else " "
    return "\n".join(layout.lines).rstrip() + "\n"


def _parts(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Layout:
    def __init__(self, room: int, colour: bool) -> None:
        self.lines: list[str] = []
        self.text = ""
        """The text of the block that is being read."""
        self._room, self._colour = room, colour
        self._indent = self._bullet = self._address = ""
        self._numbers: list[int | None] = []
        """The next item's number in each open list, or None for bullets."""
        self._rows: list[list[str]] = []

    def start(self, tag: str, value: Any) -> None:
        if tag == "List":
            self._flush()
            self._numbers.append(value)
        elif tag == "Item":
            number = self._numbers[-1]
            self._bullet, self._numbers[-1] = ("- ", None) if number is None else (f"{number}. ", number + 1)
        elif tag == "CodeBlock":
            self._flush()
            if path := (_parts(value)[1] or "").partition(" ")[2]:
                self.lines += [paint(line, "dim", self._colour) for line in wrap(f"{path}:", self._room, self._indent)]
        elif tag in ("TableHead", "TableRow"):
            self._rows.append([])
        elif tag == "Link":
            self._address = value["dest_url"]

    def end(self, tag: str, value: Any) -> None:
        if tag == "Heading":
            self.lines.append(paint("# " * (value == "H1") + self._take(), "bold", self._colour))
            self.lines += [""] * (value == "H1")
            self._indent = "" if value == "H1" else _INDENT
        elif tag in ("Paragraph", "Item"):
            self._flush()
            self.lines += [""] * (tag == "Paragraph")
        elif tag == "List":
            self._numbers.pop()
            self.lines += [""] * (not self._numbers and self.lines[-1] != "")
        elif tag == "CodeBlock":
            self.lines += [*self._code(self._take()), ""]
        elif tag == "TableCell":
            self._rows[-1].append(self._take())
        elif tag == "Table":
            self.lines += [*self._table(*self._rows), ""]
            self._rows = []
        elif tag == "Link" and "://" in self._address and not self.text.endswith(self._address):
            self.text += f" ({self._address})"

    def _take(self) -> str:
        text, self.text = self.text, ""
        return text

    def _flush(self) -> None:
        if self.text:
            depth = _INDENT * max(len(self._numbers) - bool(self._bullet), 0)
            self.lines += wrap(self._take(), self._room, self._indent + depth + self._bullet)
            self._bullet = ""

    def _code(self, code: str) -> Iterator[str]:
        """Yield an example behind a bar. The rest of a line that is too long has no bar, to tell it from a new line."""
        bar = paint("|", "frame", self._colour)
        for line in code.rstrip("\n").split("\n"):
            lead = " " + inert(line[: len(line) - len(line.lstrip(" \t"))])
            first, *rest = wrap(line.lstrip(" \t"), self._room - len(self._indent) - 1, lead, f"{lead}    ")
            yield self._indent + bar + first
            yield from (f"{self._indent} {more}" for more in rest)

    def _table(self, head: list[str], *rows: list[str]) -> Iterator[str]:
        """Yield a table in columns if it fits, and else as one item for each row."""
        widths = [max(map(width, column)) + 2 for column in zip(head, *rows, strict=True)]
        if len(self._indent) + sum(widths) - 2 <= self._room:
            for row in (head, *rows):
                line = "".join(cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True))
                yield self._indent + paint(line.rstrip(), "dim", self._colour and row is head)
            return
        for subject, *cells in rows:
            if len(cells) == 1:
                yield from wrap(f"{subject}: {cells[0]}", self._room, f"{self._indent}- ")
                continue
            yield from wrap(subject, self._room, f"{self._indent}- ")
            for title, cell in zip(head[1:], cells, strict=True):
                yield from wrap(cell, self._room, f"{self._indent}  {title}: ", self._indent + " " * 4) if cell else ()
