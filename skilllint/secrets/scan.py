"""Runs the detectors. A first search tells which of them could find something in a file, and only those run."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice

from skilllint.lazy import re2_pattern, re2_set, regex
from skilllint.limits import MAX_SECRET_CANDIDATES
from skilllint.records import NamedTuple
from skilllint.secrets import assignments, invisible, logins, private_keys, seed_phrases, tables, tokens
from skilllint.secrets.patterns import Detector, Hit
from skilllint.syntax.text import ByteOffsets, Edit, Span, apply_edits

ExtraPatterns = tuple[tuple[str, str], ...]
# A search may read to the end of the file for each match. Past this, the rest of the file counts as one match.
_MOST_SEARCHED_BYTES = 2**28
_MOST_HITS = 5000  # Likewise, and far more than are ever listed.
_INVISIBLE = Detector(invisible.TRIGGER, lambda _: iter(()))
_NOT_LINE_END = regex(r"[^\r\n]++")


class Secret(NamedTuple):
    span: Span  # The value alone, in code points of the decoded file.
    kind: str
    lookalike: str = ""  # What it seems to be, if it is probably no credential. It is masked all the same.


def find_secrets(data: bytes, extra: ExtraPatterns = ()) -> list[Secret]:
    """Return every secret once, in order. `extra` is a team's own (label, RE2 pattern) pairs."""
    hits = _scan(data, extra)
    if not hits:
        return []
    offset = ByteOffsets(data)
    return [Secret(Span(offset(start), offset(end)), kind, lookalike) for start, end, kind, lookalike in hits]


def mask(text: str, extra: ExtraPatterns = ()) -> str:
    """Replace each character of a secret with `*`, keeping the text's length and line ends."""
    secrets = find_secrets(text.encode("utf-8", "replace"), extra)
    return mask_spans(text, (secret.span for secret in secrets)) if secrets else text


def mask_spans(text: str, spans: Iterable[Span]) -> str:
    """Replace the characters in `spans` with `*`, keeping line ends. The spans must not overlap."""
    stars = (Edit(span, _NOT_LINE_END.sub(lambda run: "*" * len(run[0]), text[slice(*span)])) for span in spans)
    return apply_edits(text, stars)


def _scan(data: bytes, extra: ExtraPatterns) -> list[Hit]:
    """Search the bytes as they are, and again without invisible characters if some stand among the letters."""
    detectors, has_invisible = _triggered(data)
    hits = _hits(data, detectors, extra)
    if not has_invisible:
        return hits
    visible = invisible.VisibleText(data)
    return _merged([*visible.placed(_hits(visible.data, _triggered(visible.data)[0], extra)), *hits])


def has_too_many_candidates(data: bytes) -> bool:
    """Return whether a file has too many candidates to examine. Counting them is much quicker than examining them."""
    detectors, has_invisible = _triggered(data)
    if _exceeds_limit(data, detectors):
        return True
    return has_invisible and _exceeds_limit(visible := invisible.VisibleText(data).data, _triggered(visible)[0])


def _triggered(data: bytes) -> tuple[list[Detector], bool]:
    """Return the detectors that could find something, and whether invisible characters could hide more."""
    found = [detectors[index] for detectors, search in _searches() for index in sorted(search(data) or ())]
    has_invisible = _INVISIBLE in found
    return [detector for detector in found if detector is not _INVISIBLE] if has_invisible else found, has_invisible


def _hits(data: bytes, detectors: list[Detector], extra: ExtraPatterns) -> list[Hit]:
    hits = [hit for detector in detectors for hit in _limited_hits(detector, data)]
    if extra:
        hits += _extra_hits(data, extra)
    return _merged(hits) if len(hits) > 1 else hits


def _exceeds_limit(data: bytes, detectors: list[Detector]) -> bool:
    found = (match for detector in detectors for match in re2_pattern(detector.trigger).finditer(data))
    return next(islice(chain(found, tables.secret_cells(data)), MAX_SECRET_CANDIDATES, None), None) is not None


def _limited_hits(detector: Detector, data: bytes) -> Iterator[Hit]:
    for number, hit in enumerate(detector.find(data)):
        if number == _MOST_HITS:
            yield hit._replace(end=len(data), lookalike="")
            return
        yield hit


def pattern_error(pattern: str) -> str | None:
    """Return the reason why a team's pattern cannot be used, or None if it can."""
    import re2

    try:
        re2_pattern(pattern, unicode=True)
    except re2.error as error:
        reason = error.args[0]
        return reason.decode("utf-8", "replace") if isinstance(reason, bytes) else str(reason)
    return None


@cache
def _searches() -> list[tuple[list[Detector], Callable[[bytes], list[int] | None]]]:
    """Return the detectors and searches for their triggers. The most specific come first, and name a value's kind."""
    # RE2 builds a state for each mixture of triggers that it meets, so one search for all takes twice as long as these.
    groups = [
        [*private_keys.DETECTORS, *tokens.detectors()],
        [*seed_phrases.DETECTORS, *logins.DETECTORS],
        [*assignments.DETECTORS, *tables.DETECTORS, _INVISIBLE],
    ]
    return [(group, re2_set([detector.trigger for detector in group])) for group in groups]


def _extra_hits(data: bytes, extra: ExtraPatterns) -> Iterator[Hit]:
    """Yield the matches of a team's patterns: the group named `secret` if there is one, or else the whole match."""
    for label, source in extra:
        pattern = re2_pattern(source, unicode=True)
        group = pattern.groupindex.get(b"secret", 0)
        for number, match in enumerate(pattern.finditer(data)):
            start, end = match.span(group)
            if number * len(data) > _MOST_SEARCHED_BYTES:
                yield Hit(match.start(), len(data), label)
                break
            if start < end:
                yield Hit(start, end, label)


def _merged(hits: list[Hit]) -> list[Hit]:
    """Merge overlapping hits into one that covers them all."""
    merged: list[Hit] = []
    best = 0
    for rank, hit in sorted(enumerate(hits), key=lambda ranked: ranked[1].start):
        if merged and hit.start < merged[-1].end:
            last = merged[-1]
            kind = hit.kind if rank < best else last.kind
            merged[-1] = Hit(last.start, max(last.end, hit.end), kind, last.lookalike and hit.lookalike)
            best = min(best, rank)
        else:
            merged.append(hit)
            best = rank
    return merged
