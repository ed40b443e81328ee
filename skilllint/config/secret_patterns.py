"""A team's secret patterns, picked out of settings that may be invalid, so that the error quotes no secret."""

import tomllib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from skilllint.lazy import re2_pattern
from skilllint.limits import MAX_SETTINGS_LENGTH
from skilllint.secrets import ExtraPatterns, pattern_error
from skilllint.syntax.toml import tokens_of


def usable_patterns(text: str) -> ExtraPatterns:
    sources = _sources(text[:MAX_SETTINGS_LENGTH]) if "secret-patterns" in text else ()
    valid = (source for source in sources if pattern_error(source) is None)
    return tuple(("", source) for source in valid if not re2_pattern(source, unicode=True).search(b""))


def _sources(text: str) -> Iterator[str]:
    table, before = "", deque[str](maxlen=2)
    for token in tokens_of(text):
        word = token.strip("\"'")
        if word.endswith(("secret-patterns", "forbidden-text")):
            table = word
        elif table.endswith("secret-patterns") and word != token and tuple(before) == ("pattern", "="):
            with suppress(tomllib.TOMLDecodeError):
                yield tomllib.loads(f"pattern = {token}")["pattern"]
        before.append(word)
