"""What makes a finding the same one after its file has been edited. Baselines store it, so it never changes."""

from collections.abc import Callable, Iterable

from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.lazy import regex

_BEFORE, _AFTER = 100, 200  # Well inside an excerpt, whose own ends move with the length of a secret.
_MASK = "****"
_STARS = regex(r"\*+")
_QUOTED = regex(r"`([^`]*+)`")


def fingerprint(diagnostic: FullDiagnostic, path: str) -> str:
    """From the rule, `path` and the text around the finding: not its line number, nor any trace of a secret."""
    from hashlib import sha256

    before, after = _context(diagnostic)
    # A fence, or a file as a whole, has many faults alike. What the message quotes tells them apart.
    subjects = [] if any(map(str.isalnum, before + after)) else _QUOTED.findall(diagnostic.message.partition("; ")[0])
    parts = [diagnostic.rule, unstarred(path), before, after, *(subject for subject in subjects if "*" not in subject)]
    return sha256("\0".join(parts).encode("utf-8", "replace")).hexdigest()[:16]


def fingerprints(diagnostics: Iterable[FullDiagnostic], show_path: Callable[[str], str]) -> list[str]:
    """One for each, all different: findings that are alike are numbered in order."""
    seen: dict[str, int] = {}
    numbered = []
    for diagnostic in diagnostics:
        mark = fingerprint(diagnostic, show_path(diagnostic.path))
        seen[mark] = seen.get(mark, 0) + 1
        numbered.append(f"{mark}:{seen[mark]}")
    return numbered


def unstarred(text: str) -> str:
    """A mask is as long as its secret, and that length is not to be kept."""
    return _STARS.sub("*", text) if "*" in text else text


def _context(diagnostic: FullDiagnostic) -> tuple[str, str]:
    """The line on each side of the finding's start, as far as the nearest mask."""
    if diagnostic.excerpt is None:
        return "", ""
    text, column = diagnostic.excerpt
    before = text[: diagnostic.column - column].rpartition(_MASK)[2]
    after = text[diagnostic.column - column :].partition(_MASK)[0]
    return " ".join(unstarred(before)[-_BEFORE:].split()), " ".join(unstarred(after)[:_AFTER].split())
