"""Hashes what a fingerprint omits: the value of a secret, or the content of files that were not searched."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from skilllint.config.settings import NOT_SEARCHED_RULES
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.fs.paths import relative
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.references.attached import attached_to_library, attached_to_skill
from skilllint.model.skill import Skill

SECRET = "hardcoded-secret"
_MOST_HASHED_BYTES = 2**30


class TooMuchError(Exception):
    """The content cannot be read to its end, so no hash would show that it has changed."""


def needs_evidence(found: FullDiagnostic) -> bool:
    return found.rule == SECRET or (found.rule in NOT_SEARCHED_RULES and not found.excerpt and not found.size)


def evidence_of(found: FullDiagnostic, file: File, owner: Skill | Library, baseline: str, *, is_last: bool) -> bytes:
    """Return a fast hash, which must never be stored. The last listed secret covers the unlisted ones too."""
    if found.rule == SECRET:
        return _quick_hash(_secrets(found, file.searched, with_rest=is_last))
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


def _contents(paths: list[str], owner: Skill | Library) -> Iterator[bytes]:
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
