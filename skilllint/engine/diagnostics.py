"""Findings as users get them: placed at a line and column, and free of secrets."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from skilllint.engine.rating import RatedFinding
from skilllint.findings import WHOLE_FILE, Fix
from skilllint.fs.paths import archive_of, split_member
from skilllint.model.file import File
from skilllint.records import NamedTuple
from skilllint.secrets import ExtraPatterns, find_secrets, mask, mask_spans
from skilllint.secrets.masking import masked
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_EXCERPT_MARGIN = 200
_MOST_RELATED = 100
_SHORTEST_SECRET = 6
_LONGEST_SECRET = 4000
_IDENTIFYING_LENGTH = 12  # Fewer characters of a secret than this could be any text.


class Place(NamedTuple):
    """A range in a file. Lines and columns count from 1, in code points, and the end is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int


class RelatedPlace(NamedTuple):
    place: Place
    message: str


class Excerpt(NamedTuple):
    """The first line of a finding, with secrets masked. A long line is cut to the part around the finding."""

    text: str
    column: int
    """The column at which `text` starts."""


class FullDiagnostic(NamedTuple):
    path: str
    """The absolute path, with `/` as its separator."""
    line: int
    column: int
    end_line: int
    end_column: int
    rule: str
    severity: Severity
    message: str
    help: str
    targets: tuple[str, ...]
    related: tuple[RelatedPlace, ...]
    excerpt: Excerpt | None
    """The source line, or None for a finding about a whole file."""
    fix: Fix | None
    """The fix, whose edits are unmasked. Show them only where `edit_places` is not empty."""
    edit_places: tuple[Place, ...]
    """The place of each edit of `fix`, or none at all if an edit holds a secret."""
    owner: str
    """The skill file, or the library's folder, whose check found it."""
    is_failure: bool
    """Whether it fails the run, as an error does, or a warning under `strict`."""
    size: int = 0

    @property
    def identity(self) -> tuple[str, int, int, int, int, str, Severity, str]:
        """Return the fields by which diagnostics are deduplicated and sorted."""
        return self[:8]

    @property
    def places(self) -> list[Place]:
        return [Place(*self[:5]), *(related.place for related in self.related)]


def sorted_once(diagnostics: Iterable[FullDiagnostic]) -> list[FullDiagnostic]:
    """Sort diagnostics and drop repeats, which arise when two skills, or a skill and its library, share a file."""
    unique: dict[tuple[object, ...], FullDiagnostic] = {}
    for found in diagnostics:
        unique.setdefault(found.identity, found)
    return sorted(unique.values(), key=lambda found: found.identity)


def on_archive(found: FullDiagnostic) -> FullDiagnostic:
    """Move a finding from a member to its archive, for tools that can point only at a file on disk."""
    archive, member = split_member(found.path)
    related = (RelatedPlace(_on_disk(place), _in_member(place, message)) for place, message in found.related)
    found = found._replace(related=tuple(related))
    if member is None:
        return found
    message = _in_member(found.places[0], found.message)
    return found._replace(path=archive, line=1, column=1, end_line=1, end_column=1, message=message, excerpt=None)


def _on_disk(place: Place) -> Place:
    return place if archive_of(place.path) == place.path else Place(archive_of(place.path), 1, 1, 1, 1)


def _in_member(place: Place, message: str) -> str:
    member = split_member(place.path)[1]
    return f"in `{masked(member)}`, line {place.line}: {message}" if member else message


def to_diagnostic(rated: RatedFinding, owner: str) -> FullDiagnostic:
    finding = rated.finding
    file, fix = finding.file, finding.fix
    edits = fix.edits if fix else ()
    has_secrets = file.secrets or _secrets_in_path(file.path, file.settings.secret_patterns)
    shows_edits = not has_secrets or all(hide_secrets(edit.text, file, edit.span) == edit.text for edit in edits)
    related = (
        RelatedPlace(place_of(other.file, other.span), hide_secrets(other.message, other.file, other.span))
        for other in finding.related[:_MOST_RELATED]
    )
    return FullDiagnostic(
        *place_of(file, finding.span),
        rated.rule.name,
        rated.severity,
        hide_secrets(finding.message, file, finding.span),
        hide_secrets(finding.help, file, finding.span),
        finding.targets,
        tuple(related),
        excerpt_of(file, finding.span),
        fix._replace(title=hide_secrets(fix.title, file, finding.span)) if fix else None,
        tuple(place_of(file, edit.span) for edit in edits) if shows_edits else (),
        owner,
        rated.is_failure,
        finding.size,
    )


def place_of(file: File, span: Span) -> Place:
    if span == WHOLE_FILE:
        return Place(file.path, 1, 1, 1, 1)
    return Place(file.path, *file.lines.position(span.start), *file.lines.position(span.end))


def masked_text(file: File) -> str:
    """Return the file's text with every secret starred out, at the same offsets."""
    return mask_spans(file.text, (secret.span for secret in file.secrets))


def excerpt_of(file: File, span: Span) -> Excerpt | None:
    if span == WHOLE_FILE:
        return None
    line = file.lines.span(file.lines.position(span.start).line)
    start, end = max(line.start, span.start - _EXCERPT_MARGIN), min(line.end, span.start + 2 * _EXCERPT_MARGIN)
    return Excerpt((file.memo(masked_text) if file.secrets else file.text)[start:end], start - line.start + 1)


def hide_secrets(message: str, file: File, span: Span) -> str:
    """Mask the secrets in a message, even where it quotes one in part or without the name that marks it."""
    patterns = file.settings.secret_patterns
    if "`" in message or "/" in message or patterns:
        message = mask(message, patterns)
    if in_path := _secrets_in_path(file.path, patterns):
        message = _hide(message, in_path)
    if not file.secrets:
        return message
    nearby = max(bisect_left(file.secrets, span.start, key=lambda secret: secret.span.end) - 20, 0)
    spans = (secret.span for secret in file.secrets[nearby : nearby + 100])
    values = {word for secret in spans for word in _part_near(span, secret, file.text).lower().split()}
    return _hide(message, values)


@lru_cache(maxsize=64)
def _secrets_in_path(path: str, patterns: ExtraPatterns) -> set[str]:
    return {path[slice(*secret.span)].lower() for secret in find_secrets(path.encode("utf-8", "replace"), patterns)}


def _part_near(span: Span, secret: Span, text: str) -> str:
    """Return a secret's text or, if it is longer than any key, the part near `span`."""
    start = max(secret.start, min(span.start - _EXCERPT_MARGIN, secret.end - _LONGEST_SECRET))
    return text[start : min(start + _LONGEST_SECRET, secret.end)]


def _hide(message: str, values: set[str]) -> str:
    """Star out each short value, and each stretch from anywhere in a long one."""
    folded = "".join(character.lower()[0] for character in message) if not message.isascii() else message.lower()
    shown, joined = list(message), "\n".join(values)
    short = [value for value in values if _SHORTEST_SECRET <= len(value) < _IDENTIFYING_LENGTH and value in folded]
    for start in range(len(folded)):
        stretch = folded[start : start + _IDENTIFYING_LENGTH]
        if len(stretch) < _IDENTIFYING_LENGTH or " " in stretch or "\n" in stretch or stretch not in joined:
            stretch = max(filter(stretch.startswith, short), key=len, default="") if short else ""
        shown[start : start + len(stretch)] = "*" * len(stretch)
    return "".join(shown)
