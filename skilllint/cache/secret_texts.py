"""Finds the secrets among texts that are about to be stored."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from skilllint.secrets import find_secrets
from skilllint.secrets.masking import known_patterns

_Key = TypeVar("_Key")
_SCANNED_AT_ONCE = 2000


def has_secret(texts: Iterable[str]) -> bool:
    waiting = iter(texts)
    while piece := list(islice(waiting, _SCANNED_AT_ONCE)):
        if find_secrets("\n".join(piece).encode(errors="replace"), known_patterns()):
            return True
    return False


def keys_with_secrets(summaries: Mapping[_Key, tuple[Any, ...]]) -> list[_Key]:
    """Return the keys of the skills' summaries that hold a secret."""
    if not has_secret(map(_text_of, summaries.values())):
        return []
    return [key for key, summary in summaries.items() if has_secret([_text_of(summary)])]


def _text_of(summary: tuple[Any, ...]) -> str:
    return "\n".join(summary[:5])
