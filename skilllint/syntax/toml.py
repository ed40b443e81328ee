"""Reads TOML, and finds the place of a key in it, which tomllib does not keep."""

import tomllib
from collections.abc import Iterator
from typing import Any

from skilllint.lazy import regex
from skilllint.limits import MAX_SETTINGS_LENGTH
from skilllint.records import NamedTuple
from skilllint.syntax.text import Lines

KeyPath = tuple[str | int, ...]

_MOST_KEY_PARTS = 32  # tomllib takes quadratic time and memory in the parts of a dotted key.
_STRING = r"""(?:"(?>(?:[^"\\\n]++|\\.)*)"|'[^'\n]*+')"""
_LONG_STRING = r'''"""(?>(?:[^"\\]++|\\[\s\S]|"(?!""))*)"{3,5}|\'\'\'(?>(?:[^']++|'(?!''))*)'{3,5}'''
_TOKEN = regex(rf"""#.*+|{_LONG_STRING}|{_STRING}|[\[\]{{}},=.\n]|[^\s\[\]{{}},=.#"']++|["'][\s\S]*+""")
_PLACE = regex(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_CHARACTERS = {
    "\xa0": "this is a no-break space; type an ordinary one",
    "`": "backticks mean nothing here; remove a Markdown fence, and put text in quotes",
    **dict.fromkeys("“”‘’", "this is a curly quote; type a straight one"),
}
_CAUSES = {
    "Invalid value": "text needs straight quotes, and a switch is `true` or `false`",
    "Unescaped '\\' in a string": "put text that holds a backslash in 'single quotes'",
    "Invalid hex value": "put text that holds a backslash in 'single quotes'",
    "Expected '=' after a key in a key/value pair": "write `key = value`, with quotes around a key that is a pattern",
    "Invalid statement": "write `key = value`, with quotes around a key that is a pattern, and `#` before a comment",
    "Cannot overwrite a value": "this key is set twice",
    "Unclosed array": "a list needs a comma between items and `]` at its end",
    "Illegal character '\\n'": "a closing quote is missing",
}


class TomlProblem(NamedTuple):
    """Why a text cannot be read as TOML, in words for the user."""

    reason: str
    line: int = 1
    column: int = 1


def parse_toml(text: str) -> dict[str, Any] | TomlProblem:
    """Return the top-level table, or the problem that prevents reading it."""
    if len(text) > MAX_SETTINGS_LENGTH:
        return TomlProblem(f"it is over {MAX_SETTINGS_LENGTH:,} characters long")
    if problem := _long_key(text):
        return problem
    if text.count("\r") != text.count("\r\n"):
        return TomlProblem("a line ends with a lone CR, which TOML forbids; save the file with LF or CRLF")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        words = _PLACE.sub("", str(error))
        place = _PLACE.search(str(error))
        line, column = map(int, place.groups()) if place and place[1] else Lines(text).position(len(text.rstrip()))
        here = text[Lines(text).offset(line, column) :][:1]
        reason = _CHARACTERS.get(here) or _CAUSES.get(words, words[:1].lower() + words[1:200])
        return TomlProblem(f"this is not valid TOML: {reason}", line, column)
    except (RecursionError, ValueError):
        return TomlProblem("it is nested too deeply, or holds too long a number")


def _long_key(text: str) -> TomlProblem | None:
    dots, has_many_dots = 0, any(line.count(".") >= _MOST_KEY_PARTS for line in text.split("\n"))
    for token in _TOKEN.finditer(text) if has_many_dots else ():
        dots = 0 if token[0] in "\n,=" else dots + (token[0] == ".")
        if dots == _MOST_KEY_PARTS:
            return TomlProblem("this key has too many parts", *Lines(text).position(token.start()))
    return None


def tokens_of(text: str) -> Iterator[str]:
    """Yield the tokens other than comments, even where the TOML is invalid."""
    return (token[0] for token in _TOKEN.finditer(text) if token[0][0] != "#")


def offset_of(text: str, wanted: KeyPath) -> int:
    """Return the offset of a key or list item in valid TOML."""
    return next((offset for path, offset in _KeyLocator(text).document() if path == wanted), 0)


class _KeyLocator:
    """A parser that yields the path and offset of each key and item, in order."""

    def __init__(self, text: str) -> None:
        self._tokens = (token for token in _TOKEN.finditer(text) if token[0][0] != "#")
        self._last_items: dict[KeyPath, int] = {}
        self._token, self._offset = "", 0
        self._advance()

    def _advance(self) -> None:
        token = next(self._tokens, None)
        self._token, self._offset = (token[0], token.start()) if token else ("", 0)

    def document(self) -> Iterator[tuple[KeyPath, int]]:
        table: KeyPath = ()
        while self._token:
            if self._token == "[":
                places = self._header()
                table = places[-1][0]
                yield from places
            elif self._token in "\n]":
                self._advance()
            else:
                yield from self._pair(table)

    def _header(self) -> list[tuple[KeyPath, int]]:
        self._advance()
        if self._token != "[":
            return self._key(())
        self._advance()
        places = self._key(())
        path, offset = places[-1]
        self._last_items[path] = self._last_items.get(path, -1) + 1
        return [*places, ((*path, self._last_items[path]), offset)]

    def _key(self, path: KeyPath) -> list[tuple[KeyPath, int]]:
        places = []
        while self._token not in "=]":
            if self._token != ".":
                item = (self._last_items[path],) if path in self._last_items else ()
                path = (*path, *item, *tomllib.loads(f"{self._token} = 0"))
                places.append((path, self._offset))
            self._advance()
        return places

    def _pair(self, table: KeyPath) -> Iterator[tuple[KeyPath, int]]:
        places = self._key(table)
        self._advance()
        yield from places
        yield from self._value(places[-1][0])

    def _value(self, path: KeyPath) -> Iterator[tuple[KeyPath, int]]:
        opening, index = self._token, 0
        self._advance()
        if opening not in "[{":
            while self._token not in "\n,]}":
                self._advance()
            return
        while self._token not in "]}":
            if self._token in "\n,":
                self._advance()
            elif opening == "{":
                yield from self._pair(path)
            else:
                yield (*path, index), self._offset
                yield from self._value((*path, index))
                index += 1
        self._advance()
