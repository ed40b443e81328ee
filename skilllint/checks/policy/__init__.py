"""Rules that enforce a team's own policy. Each does nothing until its setting is set."""

from functools import cache
from typing import Any

from skilllint.lazy import re2_pattern
from skilllint.secrets import pattern_error


@cache
def spellings(pattern: str) -> list[Any]:
    """Compile a pattern with its accents as one character each and, unless it has a class, as two."""
    if pattern.isascii():
        return [re2_pattern(pattern, unicode=True)]
    from unicodedata import normalize

    forms = {normalize("NFC", pattern), pattern if "[" in pattern else normalize("NFD", pattern)}
    return [
        re2_pattern(form, unicode=True) for form in [form for form in forms if not pattern_error(form)] or [pattern]
    ]
