"""Finds what Windows PowerShell 5.1 misreads in a script. Only comments and strings are told from code."""

from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.text import Span

_TOKEN = regex(
    r"""(?sx) (?P<comment> <\#.*?(?:\#>|\Z) | (?<![^\s;(){}])\#[^\n]*+ )
    | (?P<here> @(?P<quote>["'])[ \t\r]*+\n.*?(?:\n(?P=quote)@|\Z) )
    | (?P<single> '[^']*+'? ) | (?P<double> "(?>(?:[^"`]++|`.)*)"? )
    | (?P<operator> &&|\|\||(?<=\s)\?\?=?(?=\s) ) | `. | (?P<other> [^\x00-\x7f] )"""
)
_NOT_ASCII = regex(r"[^\x00-\x7f]")
# In Windows-1252 these bytes are curly quotes, which PowerShell takes for straight ones.
_SINGLE, _DOUBLE = b"\x82\x91\x92", b"\x84\x93\x94"
_QUOTES = {"single": _SINGLE, "double": _DOUBLE, "other": _SINGLE + _DOUBLE, "here": b""}


class MisreadCharacter(NamedTuple):
    span: Span
    is_taken_for_a_quote: bool


def misread_characters(text: str) -> Iterator[MisreadCharacter]:
    """Yield the characters outside comments that change when UTF-8 is read as Windows-1252."""
    for token in _TOKEN.finditer(text):
        if (quotes := _QUOTES.get(token.lastgroup or "")) is not None:
            for match in _NOT_ASCII.finditer(text, *token.span()):
                yield MisreadCharacter(Span(*match.span()), any(byte in quotes for byte in match[0].encode()))


def newer_operators(text: str) -> Iterator[Span]:
    """Yield each `&&`, `||` and `??`, which came with PowerShell 7."""
    return (Span(*token.span()) for token in _TOKEN.finditer(text) if token.lastgroup == "operator")
