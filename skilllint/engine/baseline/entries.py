"""Turns findings into baseline entries, and matches those with the recorded ones."""

from collections import ChainMap, Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, TypeAlias

from skilllint.config.baseline import BaselineLocation
from skilllint.config.settings import NOT_SEARCHED_RULES
from skilllint.engine.baseline.file import BaselineEntry, Hasher
from skilllint.engine.baseline.fingerprints import fingerprint, unstarred
from skilllint.engine.diagnostics import FullDiagnostic, Place, excerpt_of
from skilllint.fs.paths import archive_of, relative
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.model.discovery import Selection
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.references.attached import attached_to_library, attached_to_skill
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.secrets import ExtraPatterns, mask
from skilllint.severity import Severity
from skilllint.syntax.text import Span

if TYPE_CHECKING:
    from skilllint.model.archive import Archive

_Owner: TypeAlias = "Skill | Library | Archive"
SECRET = "hardcoded-secret"
_MOST_HASHED_BYTES = 2**30


class TooMuchError(Exception):
    """The content cannot be read to its end, so no hash would show that it has changed."""


def needs_evidence(found: FullDiagnostic) -> bool:
    return found.rule == SECRET or (found.rule in NOT_SEARCHED_RULES and not found.excerpt and not found.size)


def evidence_of(found: FullDiagnostic, file: File, owner: _Owner, baseline: str, *, is_last: bool) -> bytes:
    """Return a fast hash, which must never be stored. The last listed secret covers the unlisted ones too."""
    if found.rule == SECRET:
        return _quick_hash(_secrets(found, file.searched, with_rest=is_last))
    if archive_of(found.path) != found.path or not isinstance(owner, Skill | Library):
        return _quick_hash(_contents([archive_of(found.path)], owner))
    paths = [] if file.is_text else [found.path]
    if found.rule == "over-limit" and (not paths or found.path == found.owner):
        paths += _paths_past_limit(owner)
    return _quick_hash(_contents([path for path in sorted(paths) if path != baseline], owner))


def _secrets(found: FullDiagnostic, file: File, *, with_rest: bool) -> Iterator[bytes]:
    start, end = file.lines.offset(found.line, found.column), file.lines.offset(found.end_line, found.end_column)
    rest = [secret.span for secret in file.secrets if secret.span.start >= end] if with_rest else []
    # Indenting a private key, or changing its line ends, leaves it the same key.
    return (" ".join(file.text[start:end].split()).encode() + b"\n" for start, end in [(start, end), *rest])


def _paths_past_limit(owner: Skill | Library) -> list[str]:
    if isinstance(owner, Skill):
        return [*owner.contents.paths_past_limit(), *attached_to_skill(owner).unread]
    return attached_to_library(owner).unread


def _contents(paths: list[str], owner: _Owner) -> Iterator[bytes]:
    repository, total = owner.repository, 0
    for path in paths:
        data, size, problem = content = repository.read(path)
        if (total := total + size) > _MOST_HASHED_BYTES:
            raise TooMuchError
        if len(paths) > 1:
            yield f"\0{relative(path, owner.folder)}\0".encode("utf-8", "replace")
        if problem:  # Its size is all that can be known.
            yield b"%d" % (repository.disk.size(path) if repository.follow(path).target == path else 0)
        try:
            for chunk in repository.disk.chunks(path) if content.is_too_large else [data]:
                yield chunk.replace(b"\r", b"")  # git may change line ends from one checkout to the next.
        except OSError as error:
            raise TooMuchError from error


def _quick_hash(pieces: Iterable[bytes]) -> bytes:
    state = sha256()
    for piece in pieces:
        state.update(piece)
    return state.digest()


class Occurrence(NamedTuple):
    """One place of a finding."""

    entry: BaselineEntry
    """The entry without its digest, which depends on the baseline's salt."""
    content: bytes | None = b""
    """The input of the digest. It is empty if none is needed, and None if there is too much to read."""


def occurrences_of(
    findings: list[FullDiagnostic], location: BaselineLocation, selection: Selection
) -> Iterator[list[Occurrence]]:
    """Yield the occurrences of each finding, one per place, since a new place can join a known finding."""
    owners = ChainMap[str, _Owner](selection.skills, selection.archives, selection.libraries)  # type: ignore[arg-type]
    numbers, file = Counter[tuple[str, str]](), None
    for found in findings:
        owner = owners[found.owner]
        if file is None or file.path != found.path:
            file = _file_at(found.path, owner)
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
        yield [
            Occurrence(BaselineEntry(path, found.rule, found.severity.value, id_, found.size), content) for id_ in ids
        ]


def _file_at(path: str, owner: _Owner) -> File:
    if archive_of(path) == path:
        return owner.file_at(path)
    from skilllint.model.members import member_at

    return member_at(path, owner.file_at(archive_of(path)))


def _moved(found: FullDiagnostic, file: File, places: list[Place]) -> Iterator[FullDiagnostic]:
    """Yield the finding as it would be at each place, so that fixing the first of a group leaves the rest known."""
    for place in places:
        start = file.lines.offset(place.line, place.column)
        yield found._replace(column=place.column, message="", excerpt=excerpt_of(file, Span(start, start + 1)))


@lru_cache(maxsize=16)
def _stored_path(path: str, base: str, extra: ExtraPatterns) -> str:
    return unstarred(mask(relative(path, base), extra))


class EntryMatcher:
    """The entries of one baseline, each of which is taken by as many findings as it counts."""

    def __init__(self, counts: Mapping[BaselineEntry, int]) -> None:
        self.left = Counter(counts)
        self.hasher = Hasher([entry.digest for entry in counts if entry.digest])
        self._by_place: dict[tuple[str, str, str], list[BaselineEntry]] = {}
        for entry in sorted(counts, key=lambda entry: (entry.is_bare, entry.size)):
            self._by_place.setdefault((entry.path, entry.rule, entry.id), []).append(entry)

    def take(self, seen: Occurrence) -> BaselineEntry | None:
        """Consume an entry with the same content and room for the size or, failing that, one that has neither."""
        entries = self._open_to(seen)
        digest = self.hasher.find(seen.content, [e.digest for e in entries if e.digest]) if seen.content else None
        fitting = (
            e for e in entries if e.is_bare or (e.digest == digest if e.digest else 0 < seen.entry.size <= e.size)
        )
        return self._taken(next(fitting, None))

    def take_outdated(self, seen: Occurrence) -> BaselineEntry | None:
        """Consume an entry that matched the finding before it grew or changed."""
        return self._taken(next(iter(self._open_to(seen)), None))

    def _open_to(self, seen: Occurrence) -> list[BaselineEntry]:
        """Return the unused entries at this place. A recorded error covers a warning, but not the reverse."""
        path, rule, severity, id_, *_ = seen.entry
        entries = [entry for entry in self._by_place.get((path, rule, id_), ()) if self.left[entry] > 0]
        return [e for level in dict.fromkeys([severity, Severity.ERROR.value]) for e in entries if e.severity == level]

    def _taken(self, entry: BaselineEntry | None) -> BaselineEntry | None:
        if entry:
            self.left[entry] -= 1
        return entry
