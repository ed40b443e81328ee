"""The baseline's format: JSON with one sorted entry to a line, so that git merges it like any text."""

import json
from typing import Any

from skilllint.config.baseline import BaselineLocation
from skilllint.config.errors import SettingsError, load_json, text_of
from skilllint.engine.baseline.digests import DIGEST
from skilllint.lazy import regex
from skilllint.records import NamedTuple

_VERSION = 2
_HEADER = regex(r'(?m)^\{"version": [12], "baseline": \[\r?\n')
_CONFLICT_MARKER = regex(r"(?m)^(?:[<|>]{7}(?: .*+)?|={7})\r?$")


class BaselineEntry(NamedTuple):
    path: str
    rule: str
    severity: str
    id: str
    size: int = 0
    """The measured size, for a finding about a limit."""
    digest: str = ""
    """The slow hash of a secret, or of content that was not searched."""

    @property
    def is_bare(self) -> bool:
        """Return whether the entry matches any size and content, as all version 1 entries do."""
        return not self.size and not self.digest


class Baseline(NamedTuple):
    counts: dict[BaselineEntry, int]
    """How many places each entry stands for."""
    data: bytes | None
    """The file's bytes, or None if there is no file."""


def read_baseline(location: BaselineLocation, *, merges: bool = False) -> Baseline:
    """Read a baseline. With `merges`, keep both sides of a merge conflict."""
    if not location.exists:
        return Baseline({}, None)
    content = location.project.read(location.path)
    text = text_of(location.path, content)
    if "<<<<<<<" in text and (marker := _CONFLICT_MARKER.search(text)):
        if not merges:
            line = text.count("\n", 0, marker.start()) + 1
            raise SettingsError(location.path, "this is a merge conflict; --write-baseline resolves it", line)
        text = _CONFLICT_MARKER.sub("", text)
        if headers := _HEADER.findall(text):  # The sides may be of different versions.
            text = max(headers) + _HEADER.sub("", text)
    return Baseline(_counts(location.path, load_json(location.path, text)) if text.strip() else {}, content.data)


def _counts(path: str, document: Any) -> dict[BaselineEntry, int]:
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > _VERSION and "baseline" in document:
        raise SettingsError(path, f"this baseline has format version {version}, which needs a newer skilllint")
    if version not in (1, _VERSION) or not isinstance(document.get("baseline"), list):
        raise SettingsError(path, "this is not a skilllint baseline")
    counts: dict[BaselineEntry, int] = {}
    for number, row in enumerate(filter(None, document["baseline"]), 1):
        values: Any = [row.get(key) for key in BaselineEntry._fields[:4]] if isinstance(row, dict) else [None]
        if not all(isinstance(value, str) for value in values) or not isinstance(row.get("count", 1), int):
            raise SettingsError(path, f"entry {number} needs `path`, `rule`, `severity` and `id`, and a whole `count`")
        size, digest = row.get("size", 0), row.get("digest", "")
        if not isinstance(size, int) or not isinstance(digest, str) or (digest and not DIGEST.fullmatch(digest)):
            raise SettingsError(path, f"entry {number} has a damaged `size` or `digest`; remove the entry")
        entry = BaselineEntry(*values)._replace(size=size, digest=digest)
        counts[entry] = max(row.get("count", 1), counts.get(entry, 0))  # A merge can keep a line of each side.
    return counts


def format_baseline(counts: dict[BaselineEntry, int]) -> bytes:
    """Serialise a baseline. A closing `null` lets every entry end with a comma, so adding one changes no other line."""
    rows = (_row(entry) | ({"count": count} if count > 1 else {}) for entry, count in sorted(counts.items()))
    lines = "".join(f"{json.dumps(row)},\n" for row in rows)
    return f'{{"version": {_VERSION}, "baseline": [\n{lines}null]}}\n'.encode()


def _row(entry: BaselineEntry) -> dict[str, Any]:
    return {key: value for key, value in entry._asdict().items() if value or key in BaselineEntry._fields[:4]}
