"""Turns a file's old and new text into small edits that hold no secret."""

from collections.abc import Iterator
from io import StringIO
from itertools import compress, count, pairwise, zip_longest
from operator import ne

from lsprotocol import types

from skilllint.secrets import ExtraPatterns, find_secrets
from skilllint.server.document import PositionEncoder
from skilllint.syntax.text import BOM, Span


def text_edits(encoder: PositionEncoder, new: str, secret_patterns: ExtraPatterns) -> list[types.TextEdit]:
    """Return the edits that give `new`, or none if they would hold a secret or an editor cannot make them."""
    old = encoder.text[encoder.start :]
    new = new.removeprefix(BOM) if encoder.start else new
    old_pieces, new_pieces = (_split_at_secrets(text, secret_patterns) for text in (old, new))
    if len(new_pieces) == 1:
        old_pieces = [old]
    elif old_pieces[1::2] != new_pieces[1::2]:
        return []
    edits, offset = [], encoder.start
    for before, after in zip(old_pieces, new_pieces, strict=True):
        for old_part, new_part in _by_line(before, after):
            if old_part != new_part:
                (start, end), text = _difference(old_part, new_part)
                edits.append(types.TextEdit(encoder.range(Span(offset + start, offset + end)), text))
            offset += len(old_part)
    return edits


def changes_only_line_ends(encoder: PositionEncoder, new: str) -> bool:
    """Return whether only line ends or a hidden BOM change, which no edit in an editor can reach."""
    shown = new.removeprefix(BOM) if encoder.start else new
    return new != encoder.text and shown.replace("\r\n", "\n") == encoder.text[encoder.start :].replace("\r\n", "\n")


def _split_at_secrets(text: str, patterns: ExtraPatterns) -> list[str]:
    """Split text so that every second piece is a secret."""
    cuts = [0, *(cut for secret in find_secrets(text.encode(), patterns) for cut in secret.span), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _by_line(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Pair the old and new lines where possible, so that the cursor and marks between two changes stay put."""
    if old.count("\n") != new.count("\n"):
        return iter([(old, new)])
    return zip_longest(StringIO(old), StringIO(new), fillvalue="")


def _difference(old: str, new: str) -> tuple[Span, str]:
    """Return the span that differs and its new text. It never splits a CRLF, where the protocol has no position."""
    head = _shared_length(old, new)
    head -= old[:head].endswith("\r")
    tail = _shared_length(old[head:][::-1], new[head:][::-1])
    tail -= tail > 0 and old[: len(old) - tail].endswith("\r")
    return Span(head, len(old) - tail), new[head : len(new) - tail]


def _shared_length(one: str, other: str) -> int:
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))
