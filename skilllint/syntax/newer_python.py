"""Rewrites syntax that came after Python 3.11 into something that 3.11 parses, on the same lines.

The result is only ever parsed, so it need not mean the same.
"""

import re

from skilllint.lazy import regex

_MOST_NESTED_STRINGS = 50
_STRING_OR_COMMENT = regex(r"#[^\n]*+|(?:(?<!\w)([A-Za-z]{1,2}))?('''|\"\"\"|'|\")")
_IN_STRING = regex(r"\\N\{[\w -]*+\}|\\[^{}]|\{\{|\}\}|[{}'\"\n]")
_IN_FIELD = regex(r"#[^\n]*+|(?:(?<!\w)([A-Za-z]{1,2}))?('''|\"\"\"|'|\")|[()\[\]{}:]")
_BRACE = regex(r"[{}]")
_BRACKETED = r"\[(?>(?:[^\[\]]|\[(?>(?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,400})\]){1,1000})\]"
_BLANKED = (
    regex(rf"\b(?:def|class) \w++ *+({_BRACKETED})"),  # Type parameters.
    regex(rf"(?m)^ *+type \w++ *+({_BRACKETED})"),
    regex(r"(?m)^ *+type( ++\w++) *+[=\\]"),
    regex(r"(?m)^ *+except\*? [\w.]++((?>(?: *+, *+[\w.]++)+)) *+:"),  # No brackets around several exceptions.
)
_UNPACKING = regex(r"[\[({]\s{0,80}+(\*\*?+)(?=[^\n]{1,200}?\sfor )")
_LAZY_IMPORT = regex(r"(?m)^( *+)lazy (?=import |from )")


class _UnclosedStringError(Exception):
    """Raised for a string that no version of Python accepts."""


def without_newer_syntax(source: str) -> str:
    source = _LAZY_IMPORT.sub(r"\1", _with_plain_strings(source))
    for pattern in _BLANKED:
        source = pattern.sub(_blank_group, source)
    return source


def without_unpacking_in_comprehensions(source: str) -> str:
    """Blank out `*` and `**` in comprehensions. This can break `{**first, key: value}`, so it is tried last."""
    return _UNPACKING.sub(_blank_group, source)


def _blank_group(match: re.Match[str]) -> str:
    return match.string[match.start() : match.start(1)] + _blank(match[1]) + match.string[match.end(1) : match.end()]


def _blank(text: str) -> str:
    return "\\\n".join(" " * len(line) for line in text.split("\n"))


def _with_plain_strings(source: str) -> str:
    """Replace f-strings, whose fields may hold any expression since 3.12, and t-strings with plain strings."""
    pieces, done, position = [], 0, 0
    while opening := _STRING_OR_COMMENT.search(source, position):
        try:
            position = _string_end(source, opening.end(), opening[1], opening[2], 0) if opening[2] else opening.end()
        except _UnclosedStringError:
            break
        if _has_fields(opening[1]):
            pieces += [source[done : opening.start()], f' "{_blank(source[opening.start() + 3 : position])}"']
            done = position
    return "".join([*pieces, source[done:]])


def _has_fields(prefix: str | None) -> bool:
    return (prefix or "").lower().replace("r", "") in ("f", "t")


def _string_end(source: str, position: int, prefix: str | None, quote: str, depth: int) -> int:
    has_fields = _has_fields(prefix)
    while mark := _IN_STRING.search(source, position):
        position = mark.end()
        if source.startswith(quote, mark.start()):
            return mark.start() + len(quote)
        if (mark[0] == "\n" and len(quote) == 1) or (mark[0] == "}" and has_fields):
            break
        if mark[0] == "{" and has_fields:
            position = _field_end(source, position, depth + 1)
    raise _UnclosedStringError


def _field_end(source: str, position: int, depth: int) -> int:
    brackets, start = 0, position
    while depth < _MOST_NESTED_STRINGS and (mark := _IN_FIELD.search(source, position)):
        position = mark.end()
        if mark[2]:
            position = _string_end(source, position, mark[1], mark[2], depth)
        elif mark[0] in ":}" and not brackets:
            if not source[start : mark.start()].strip():
                break
            return position if mark[0] == "}" else _format_end(source, position, depth)
        else:
            brackets += (mark[0] in "([{") - (mark[0] in ")]}")
    raise _UnclosedStringError


def _format_end(source: str, position: int, depth: int) -> int:
    while brace := _BRACE.search(source, position):
        if brace[0] == "}":
            return brace.end()
        position = _field_end(source, brace.end(), depth + 1)
    raise _UnclosedStringError
