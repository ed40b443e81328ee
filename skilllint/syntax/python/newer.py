"""Rewrites syntax that came after Python 3.11 into something that 3.11 parses, on the same lines.

The result is only ever parsed, so it need not mean the same.
"""

import re
from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.syntax.script_facts import VersionNeed
from skilllint.syntax.text import Span

_MOST_NESTED_STRINGS = 50
_STRING_OR_COMMENT = regex(r"#[^\n]*+|(?:(?<!\w)([A-Za-z]{1,2}))?('''|\"\"\"|'|\")")
_QUOTE_OR_HASH = regex(r"[#'\"]")
_IN_STRING = regex(r"\\N\{[\w -]*+\}|\\[^{}]|\{\{|\}\}|[{}'\"\n]")
_IN_FIELD = regex(r"#[^\n]*+|(?:(?<!\w)([A-Za-z]{1,2}))?('''|\"\"\"|'|\")|[()\[\]{}:]")
_BRACE = regex(r"[{}]")
_BRACKETED = r"\[(?>(?:[^\[\]]|\[(?>(?:[^\[\]]|\[[^\[\]]{0,200}+\]){0,400})\]){1,1000})\]"
_BLANKED = (
    regex(rf"\b(?:def|class) \w++ *+({_BRACKETED})", start=r"(?:def|class) [\w?]+ *\["),  # Type parameters.
    regex(rf"(?m)^ *+type \w++ *+({_BRACKETED})", start="(?m)^ *type "),
    regex(r"(?m)^ *+type( ++\w++) *+[=\\]", start="(?m)^ *type "),
    # No brackets around several exceptions.
    regex(r"(?m)^ *+except\*? [\w.]++((?>(?: *+, *+[\w.]++)+)) *+:", start="(?m)^ *except"),
)
_UNPACKING = regex(r"[\[({]\s{0,80}+(\*\*?+)(?=[^\n]{1,200}?\sfor )")
_LAZY_IMPORT = regex(r"(?m)^( *+)lazy (?=import |from )", start="(?m)^ *lazy ")
_FEATURES = (
    ("a type parameter", 12),
    ("a `type` statement", 12),
    ("a `type` statement", 12),
    ("`except` without brackets", 14),
    ("`lazy import`", 15),
)
_AFTER_EXPRESSION = regex(r"""=?(?:![rsa])?(?::[^'"()\[\]]{0,80}+)?\Z""")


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


def _spaces(text: str) -> str:
    return "\n".join([" " * len(line) for line in text.split("\n")])


def _with_plain_strings(source: str) -> str:
    """Replace f-strings, whose fields may hold any expression since 3.12, and t-strings with plain strings."""
    pieces, done = [], 0
    for start, end in formatted_strings(source):
        pieces += [source[done:start], f' "{_blank(source[start + 3 : end])}"']
        done = end
    return "".join([*pieces, source[done:]])


def _strings_and_comments(source: str) -> Iterator[tuple[re.Match[str], int]]:
    """Yield the opening and the end of each, as far as a string that is not closed."""
    position = 0
    while (mark := _QUOTE_OR_HASH.search(source, position)) and (
        opening := _STRING_OR_COMMENT.search(source, max(position, mark.start() - 2))
    ):
        try:
            position = _string_end(source, opening.end(), opening[1], opening[2], 0) if opening[2] else opening.end()
        except _UnclosedStringError:
            return
        yield opening, position


def formatted_strings(source: str) -> Iterator[Span]:
    return (Span(opening.start(), end) for opening, end in _strings_and_comments(source) if _has_fields(opening[1]))


def string_parts(source: str) -> Iterator[tuple[str, bool]]:
    """Split adjacent string literals into the source of plain strings and of fields. True marks a field."""
    for opening, end in _strings_and_comments(source):
        if _has_fields(opening[1]):
            quote, done = opening[2], opening.end()
            prefix = "r" * ("r" in opening[1].lower())
            for start, field_end in [*_fields(source, opening), (end - len(quote) + 1, end)]:
                text = source[done : start - 1].replace("{{", "{").replace("}}", "}")
                yield prefix + quote + text + " " * text.endswith(quote[0]) + quote, False
                if field_end < end:
                    yield _AFTER_EXPRESSION.sub("", source[start : field_end - 1]), True
                done = field_end
        elif opening[2]:
            yield source[opening.start() : end], False


def _fields(source: str, opening: re.Match[str]) -> Iterator[Span]:
    """Yield the fields of an f-string that is known to be closed, each from after its `{` to after its `}`."""
    position = opening.end()
    while (mark := _IN_STRING.search(source, position)) and not source.startswith(opening[2], mark.start()):
        position = _field_end(source, mark.end(), 1) if mark[0] == "{" else mark.end()
        if mark[0] == "{":
            yield Span(mark.end(), position)


def newer_syntax_in(source: str) -> Iterator[VersionNeed]:
    """Yield the syntax that came after 3.11. This goes by the text, since only a newer tree would show it."""
    pieces, done = [], 0
    for opening, end in _strings_and_comments(source):
        pieces += [source[done : opening.start()], _spaces(source[opening.start() : end])]
        done = end
        if _has_fields(opening[1]) and "t" in opening[1].lower():
            yield VersionNeed("a t-string", (3, 14), Span(opening.start(), end))
        elif _has_fields(opening[1]):
            fields = (_AFTER_EXPRESSION.sub("", source[start : stop - 1]) for start, stop in _fields(source, opening))
            refused = (opening[2], "\\", "\n") if len(opening[2]) == 1 else (opening[2], "\\")
            if any(mark in field for field in fields for mark in refused):
                feature = "an f-string with its own quote, a backslash or a line break in a field"
                yield VersionNeed(feature, (3, 12), Span(opening.start(), end))
    code = "".join([*pieces, source[done:]])
    for pattern, (feature, minor) in zip((*_BLANKED, _LAZY_IMPORT), _FEATURES, strict=True):
        for found in pattern.finditer(code):
            yield VersionNeed(feature, (3, minor), Span(found.end() - len(found[0].lstrip()), found.end()))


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
