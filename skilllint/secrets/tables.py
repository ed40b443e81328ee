"""Finds random values under a column heading such as "Password" in Markdown, CSV, aligned text, HTML and SQL."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from skilllint.lazy import re2_pattern, regex
from skilllint.secrets.assignments import hit_of, value_at
from skilllint.secrets.patterns import Detector, Hit
from skilllint.secrets.values import LONGEST_NAME, Role, role_of

Cell = tuple[int, int, Role]  # Its start and end, and what its heading says of it.

_KEYWORD = r"(?i:key|token|secret|pass|pwd|_pat)"
_LAST_WORD = r"(?i:[ _i-]key|token|secret|pass(?:word|wd|phrase)?|pwd|_pat)(?: \([\w ]+\))?"
_MARKDOWN = rf"(?m)^[ >]*\|(.*{_KEYWORD}.*)\n[ >]*\|[ :]*-.*\n((?:[ >]*\|.*\n?)+)"
_HEADING_TEXT = r"""[\w\x80-\xff \t"'`*,;|()#/.-]*"""
_DELIMITER = r"(?: ?[,;\t|]|  )"
_DELIMITED = (
    rf"""(?m)^{_HEADING_TEXT}(?:{_LAST_WORD}["`*]*{_DELIMITER}{_HEADING_TEXT}"""
    rf"""|{_DELIMITER}["`*\w -]*{_LAST_WORD}["`* ]*)\r?\n"""
)
# From the heading that names a secret to the first delimiter of the next line, in fewer words than most sentences have.
_FEW_WORDS = r"[^\s,;|]+(?: [^\s,;|]+){0,3}"
_END_OF_HEADINGS = rf'{_LAST_WORD}["`*]*(?:{_DELIMITER} *{_FEW_WORDS})* *\r?\n *(?:[^\s].*)?(?:[,;\t|]|\S  |--)'
_HTML = r"(?is)<tr\b[^<>]*>((?:\s*<t[hd]\b[^<>]*>[^<>]*</t[hd]>)+)\s*</tr>(.*?)(?:</table>|$)"
_SQL = rf"""(?i)insert into [\w."`\[\]]+\s*\(([^()]*{_KEYWORD}[^()]*)\)\s*values((?:'[^']*'|[^';])+)"""

_MARKDOWN_CELL = regex(rb"\|[ `*]*+((?>(?:\\\||[^|\n])*))")
_HTML_CELL = regex(rb"(?i)<t[hd]\b[^<>]*+>(?>(?:\s|<(?:code|b|strong|span)\b[^<>]*+>)*)([^<>\r\n]*+)")
_HTML_ROW = regex(rb"(?is)<tr\b(?>(?:(?!<tr\b).)*)")
_SQL_CELL = regex(rb"[(,]\s*+(?:N?'([^']*+)'|\"([^\"]*+)\"|((?>(?:[^(),]|\([^()]*+\))*)))")
_SQL_ROW = regex(rb"\((?>(?:'[^']*+'|[^()']|\([^()]*+\))*)")
_LINE = regex(rb"[^\r\n]+")
_NEXT_LINE = regex(rb"([^\r\n]++)\r?\n?")
_RULE = regex(rb"[-=+|: \t]+")
_PASS = regex(rb"(?i)\W*+pass\b")
_DELIMITED_CELLS = {
    delimiter: regex(rb'(?:\A|%b) *+(?:"((?>(?:[^"]|"")*))"|((?>(?:(?!%b).)*)))' % (pattern, pattern))
    for delimiter, pattern in {b"\t": rb"\t", b"|": rb"\|", b",": b",", b";": b";", b"  ": b"  "}.items()
}
_LONGEST_HEADING = 4  # In words. More make a sentence.


def secret_cells(data: bytes) -> Iterator[Cell]:
    """Yield the cells below every heading that names a secret."""
    return chain(_markdown_cells(data), _delimited_cells(data), _html_cells(data), _sql_cells(data))


def _roles(headings: list[bytes]) -> list[Role | None]:
    """Return the role of each column, or nothing if no heading names a secret."""
    has_logins = any(b"user" in heading.lower() for heading in headings)  # If not, "Pass" is the opposite of "Fail".
    roles = [role_of(each[:LONGEST_NAME]) if has_logins or not _PASS.match(each) else None for each in headings]
    return roles if "secret" in roles or "password" in roles else []


def _cells(roles: list[Role | None], row: Iterable[re.Match[bytes]], offset: int = 0) -> Iterator[Cell]:
    for role, cell in zip(roles, row, strict=False):
        if role:
            start, end = cell.span(cell.lastindex or 0)
            yield offset + start, offset + end, role


def _markdown_cells(data: bytes) -> Iterator[Cell]:
    for table in re2_pattern(_MARKDOWN).finditer(data):
        if roles := _roles(table[1].split(b"|")):
            for row in _LINE.finditer(data, *table.span(2)):
                yield from _cells(roles, _MARKDOWN_CELL.finditer(data, *row.span()))


def _delimited_cells(data: bytes) -> Iterator[Cell]:
    """Yield the secret cells of delimited text. A table ends at a row with another number of cells than its header."""
    search = re2_pattern(_DELIMITED).search
    position = 0
    while head := search(data, position):
        position, line = head.end(), head[0].strip()
        split = next((cell.finditer for mark, cell in _DELIMITED_CELLS.items() if mark in line), None)
        headings = [cell[cell.lastindex or 0] for cell in split(line)] if split else []
        if not split or not all(0 < len(heading.split()) <= _LONGEST_HEADING for heading in headings[1:]):
            continue
        roles = _roles(headings)
        while roles and (row := _NEXT_LINE.match(data, position)):
            cells = list(split(row[1].rstrip(b" ")))
            if len(cells) == len(roles):
                yield from _cells(roles, cells, position)
            elif not _RULE.fullmatch(row[1]):
                break
            position = row.end()


def _html_cells(data: bytes) -> Iterator[Cell]:
    for table in re2_pattern(_HTML).finditer(data):
        if roles := _roles(_HTML_CELL.findall(table[1])):
            for row in _HTML_ROW.finditer(data, *table.span(2)):
                yield from _cells(roles, _HTML_CELL.finditer(data, *row.span()))


def _sql_cells(data: bytes) -> Iterator[Cell]:
    for statement in re2_pattern(_SQL).finditer(data):
        if roles := _roles(statement[1].split(b",")):
            for row in _SQL_ROW.finditer(data, *statement.span(2)):
                yield from _cells(roles, _SQL_CELL.finditer(data, *row.span()))


def _first_words(data: bytes) -> Iterator[Hit]:
    """Yield the secret that starts each Markdown cell, where a remark may follow it."""
    for start, _, role in _markdown_cells(data):
        if value := value_at(data, start, role, b"", b"|"):
            yield hit_of(start, value, role)


def _whole_cells(data: bytes, cells: Iterable[Cell]) -> Iterator[Hit]:
    for start, end, role in cells:
        text = data[start:end].rstrip(b" `")
        bare = text.lstrip(b"`")
        if bare and value_at(bare + b'"', 0, role, b"", b'|"') == bare:
            yield hit_of(start + len(text) - len(bare), bare, role)


DETECTORS = [
    Detector(rf"{_LAST_WORD}[ `*]*\|", _first_words),
    Detector(_END_OF_HEADINGS, lambda data: _whole_cells(data, _delimited_cells(data))),
    Detector(rf"{_LAST_WORD} *</(?i:t[hd])>", lambda data: _whole_cells(data, _html_cells(data))),
    Detector(r"(?i:insert into)", lambda data: _whole_cells(data, _sql_cells(data))),
]
