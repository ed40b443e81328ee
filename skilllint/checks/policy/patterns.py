"""A team's patterns, compiled."""

from functools import cache
from typing import Any

from skilllint.lazy import re2_pattern
from skilllint.secrets import pattern_error


@cache
def spellings(pattern: str) -> list[Any]:
    """An accent is one character or two, depending on where the text was typed. A class holds only the first kind."""
    if pattern.isascii():
        return [re2_pattern(pattern, unicode=True)]
    from unicodedata import normalize

    forms = {normalize("NFC", pattern), pattern if "[" in pattern else normalize("NFD", pattern)}
    return [
        re2_pattern(form, unicode=True) for form in [form for form in forms if not pattern_error(form)] or [pattern]
    ]
