"""Path patterns as in `.gitignore`. They run on RE2, so none can backtrack."""

from collections.abc import Callable, Iterable
from itertools import groupby

from skilllint.fs.paths import below, is_within
from skilllint.lazy import re2_pattern, regex
from skilllint.secrets import pattern_error
from skilllint.syntax.names import normal_form

_PIECE = regex(r"(?s)\*++|\[[!^]?+.[^\]]{0,200}+\]|.")


class Globs:
    def __init__(self, patterns: Iterable[str], base: str) -> None:
        """Raise `ValueError` for a pattern that can match nothing."""
        self._base = base
        self._folders: dict[str, bool] = {}
        self._runs: list[tuple[Callable[[bytes], object], bool]] = []
        """Each run of patterns that all include or all negate, with whether it includes. The last run comes first."""
        for is_negated, run in groupby(patterns, key=lambda pattern: pattern.startswith("!")):
            source = "(?s)" + "|".join(_translate(pattern.removeprefix("!")) for pattern in run)
            if reason := pattern_error(source):
                raise ValueError(reason.partition(":")[0])
            self._runs.insert(0, (re2_pattern(source, unicode=True).fullmatch, not is_negated))

    def match(self, path: str) -> bool:
        """Return whether the patterns match a file or a folder above it."""
        if not is_within(path, self._base):
            return False
        name, end = below(path, self._base), 0
        while end := name.find("/", end) + 1:
            folder = name[:end]
            if folder not in self._folders:
                self._folders[folder] = self._matches(folder)
            if self._folders[folder]:
                return True
        return self._matches(name)

    def match_itself(self, path: str) -> bool:
        """Return whether the patterns match a file, as in `.gitattributes`, where a folder's match does not count."""
        return is_within(path, self._base) and self._matches(below(path, self._base))

    def _matches(self, name: str) -> bool:
        """Return whether the last matching pattern includes `name`, which ends with `/` for a folder."""
        data = normal_form(name).encode("utf-8", "replace")
        return next((is_match for matches, is_match in self._runs if matches(data)), False)


def _translate(pattern: str) -> str:
    pattern = normal_form(pattern).strip().replace("\\", "/")
    parts = [part for part in pattern.split("/") if part not in ("", ".")]
    if ".." in parts:
        raise ValueError("`..` leads out of the settings file's folder")
    source = "" if "/" in pattern.rstrip("/") else "(?:.*/)?"
    *folders, last = parts or ["**"]
    source += "".join("(?:.*/)?" if folder == "**" else _segment(folder) + "/" for folder in folders)
    source += ".*[^/]" if last == "**" else "[^/]+" if last == "*" else _segment(last)
    return source + ("/" if pattern.endswith("/") else "/?")


def _segment(glob: str) -> str:
    return "".join(map(_piece, _PIECE.findall(glob)))


def _piece(piece: str) -> str:
    if piece.startswith(("*", "?")):
        return "[^/]" if piece == "?" else "[^/]*"
    if len(piece) == 1:
        return _literal(piece)
    is_negated = piece[1] in "!^"
    first, *rest = list(piece[1 + is_negated : -1])
    members = _literal(first) + "".join(member if member == "-" else _literal(member) for member in rest)
    return f"[^/{members}]" if is_negated else f"[{members}]"


def _literal(character: str) -> str:
    return character if character.isalnum() else f"\\x{{{ord(character):x}}}"
