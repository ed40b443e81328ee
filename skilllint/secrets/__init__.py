"""Finds credentials in a file's bytes, and masks them in text that is about to be shown."""

from collections.abc import Iterable

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.secrets.scan import ExtraPatterns, has_too_many_candidates, pattern_error, scan
from skilllint.syntax.text import ByteOffsets, Span

__all__ = ["ExtraPatterns", "Secret", "find_secrets", "has_too_many_candidates", "mask", "mask_spans", "pattern_error"]

_NOT_LINE_END = regex(r"[^\r\n]++")


class Secret(NamedTuple):
    span: Span  # The value alone, in code points of the decoded file.
    kind: str


def find_secrets(data: bytes, extra: ExtraPatterns = ()) -> list[Secret]:
    """Return every secret once, in order. `extra` is a team's own (label, RE2 pattern) pairs."""
    hits = scan(data, extra)
    if not hits:
        return []
    offset = ByteOffsets(data)
    return [Secret(Span(offset(start), offset(end)), kind) for start, end, kind in hits]


def mask(text: str, extra: ExtraPatterns = ()) -> str:
    """Replace each character of a secret with `*`, keeping the text's length and line ends."""
    secrets = find_secrets(text.encode("utf-8", "replace"), extra)
    return mask_spans(text, (secret.span for secret in secrets)) if secrets else text


def mask_spans(text: str, spans: Iterable[Span]) -> str:
    """Replace the characters in `spans` with `*`, keeping line ends. The spans are in order and do not overlap."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        pieces += text[done:start], _NOT_LINE_END.sub(lambda run: "*" * len(run[0]), text[start:end])
        done = end
    return "".join(pieces) + text[done:]
