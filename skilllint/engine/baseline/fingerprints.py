"""Computes ids that survive edits to a finding's file. Baselines store them, so the method must never change."""

from collections.abc import Callable, Iterable

from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.lazy import regex

_BEFORE, _AFTER = 100, 200  # Well inside an excerpt, whose own ends move with the length of a secret.
_MASK = "****"
_STARS = regex(r"\*+")
_QUOTED = regex(r"`([^`]*+)`")


def fingerprint(diagnostic: FullDiagnostic, path: str) -> str:
    """Hash the rule, `path` and the text around the finding, but not its line number or any trace of a secret."""
    from hashlib import sha256

    before, after = _context(diagnostic)
    # A delimiter, or a whole file, can have many findings. What the message quotes tells them apart.
    subjects = [] if any(map(str.isalnum, before + after)) else _QUOTED.findall(diagnostic.message.partition("; ")[0])
    parts = [diagnostic.rule, unstarred(path), before, after, *(subject for subject in subjects if "*" not in subject)]
    return sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:16]


def fingerprints(diagnostics: Iterable[FullDiagnostic], show_path: Callable[[str], str]) -> list[str]:
    """Return a unique fingerprint for each diagnostic, numbering equal ones in order."""
    seen: dict[str, int] = {}
    numbered = []
    for diagnostic in diagnostics:
        mark = fingerprint(diagnostic, show_path(diagnostic.path))
        seen[mark] = seen.get(mark, 0) + 1
        numbered.append(f"{mark}:{seen[mark]}")
    return numbered


def unstarred(text: str) -> str:
    """Collapse each mask to one star, so that the length of its secret is not stored."""
    return _STARS.sub("*", text) if "*" in text else text


def _context(diagnostic: FullDiagnostic) -> tuple[str, str]:
    """Return the line's text before and after the finding's start, as far as the nearest mask."""
    if diagnostic.excerpt is None:
        return "", ""
    text, column = diagnostic.excerpt
    before = text[: diagnostic.column - column].rpartition(_MASK)[2]
    after = text[diagnostic.column - column :].partition(_MASK)[0]
    return " ".join(unstarred(before)[-_BEFORE:].split()), " ".join(unstarred(after)[:_AFTER].split())
