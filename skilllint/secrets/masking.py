"""Masks text that belongs to no one file, such as a path or an error, by the team's patterns as well as ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from skilllint.messages import register_masker
from skilllint.secrets.scan import ExtraPatterns, mask

_SCOPES: ContextVar[tuple[set[tuple[str, str]], ...]] = ContextVar("scopes", default=())


@contextmanager
def masking(patterns: ExtraPatterns = ()) -> Iterator[None]:
    """Make `masked` use these patterns. The outermost scope, a whole run, also learns those of all settings read."""
    token = _SCOPES.set((*_SCOPES.get(), set(patterns)))
    try:
        yield
    finally:
        _SCOPES.reset(token)


def learn(patterns: ExtraPatterns) -> None:
    if scopes := _SCOPES.get():
        scopes[0].update(patterns)


def known_patterns() -> ExtraPatterns:
    return tuple(sorted(scopes[-1])) if (scopes := _SCOPES.get()) else ()


def masked(text: str) -> str:
    return mask(text, known_patterns())


register_masker(masked)
