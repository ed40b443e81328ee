"""The entries that stand for a finding."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from skilllint.config.baseline import BaselineLocation
from skilllint.engine.baseline.evidence import TooMuchError, evidence_of, needs_evidence
from skilllint.engine.baseline.file import BaselineEntry
from skilllint.engine.baseline.fingerprints import fingerprint, unstarred
from skilllint.engine.diagnostics import FullDiagnostic, Place, excerpt_of
from skilllint.fs.paths import relative
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.model.discovery import Selection
from skilllint.model.file import File
from skilllint.records import NamedTuple
from skilllint.secrets import ExtraPatterns, mask
from skilllint.syntax.text import Span


class Sighting(NamedTuple):
    """One place of a finding."""

    entry: BaselineEntry
    """With no digest, since that depends on the baseline."""
    content: bytes | None = b""
    """What its digest is made from. Empty where it needs none, and None where there is too much to read."""


def sightings_of(
    findings: list[FullDiagnostic], location: BaselineLocation, selection: Selection
) -> Iterator[list[Sighting]]:
    """For each finding, one for each of its places, since another broken link or twin can join a finding."""
    numbers, file = Counter[tuple[str, str]](), None
    for found in findings:
        owner = selection.skills.get(found.owner) or selection.libraries[found.owner]
        if file is None or file.path != found.path:
            file = owner.file_at(found.path)
        path = _stored_path(found.path, location.base, owner.settings.secret_patterns)
        alike = [place for place, _ in found.related if place.path == found.path]
        members = [*[found] * (1 + len(found.related) - len(alike)), *_moved(found, file, alike)]
        ids = [fingerprint(member, path) for member in members]
        content: bytes | None = b""
        if needs_evidence(found):
            numbers[found.rule, path] += 1
            content, is_last = None, numbers[found.rule, path] >= MAX_FINDINGS_PER_RULE
            with suppress(TooMuchError):
                # With its place in it, one secret has a different digest in each file.
                content = ids[0].encode() + evidence_of(found, file, owner, location.path, is_last=is_last)
        yield [Sighting(BaselineEntry(path, found.rule, found.severity.value, id_, found.size), content) for id_ in ids]


def _moved(found: FullDiagnostic, file: File, places: list[Place]) -> Iterator[FullDiagnostic]:
    """The finding as it would be at each place, so that mending the first of a group leaves the rest known."""
    for place in places:
        start = file.lines.offset(place.line, place.column)
        yield found._replace(column=place.column, message="", excerpt=excerpt_of(file, Span(start, start + 1)))


@lru_cache(maxsize=16)
def _stored_path(path: str, base: str, extra: ExtraPatterns) -> str:
    return unstarred(mask(relative(path, base), extra))
