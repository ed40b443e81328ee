"""The baseline's format: JSON with one sorted entry to a line, so that git merges it like any text."""

import json
import os
from functools import lru_cache
from hashlib import scrypt
from typing import Any

from skilllint.config.baseline import BaselineLocation
from skilllint.config.errors import SettingsError, load_json, text_of
from skilllint.lazy import regex
from skilllint.records import NamedTuple

DIGEST = regex(r"scrypt-([89]|1[0-4])-[0-9a-f]{16}-[0-9a-f]{16}")
_COSTS = ((32, 14), (288, 11))  # Up to so many digests in a baseline, and the logarithm of scrypt's N for them.
_LEAST_COST = 8
_MOST_WORK = 2**22  # The sum of N for one baseline, besides the least cost for each finding.
_VERSION = 2
_HEADER = regex(r'(?m)^\{"version": [12], "baseline": \[\r?\n')
_CONFLICT_MARKER = regex(r"(?m)^(?:[<|>]{7}(?: .*+)?|={7})\r?$")


def scheme_of(digest: str) -> str:
    """Return the part of a digest that gives its cost and salt."""
    return digest.rpartition("-")[0]


def cost_of(digest: str) -> int:
    return int(digest.split("-")[1])


class Hasher:
    """Makes and compares the digests of one baseline, within a fixed budget of work."""

    def __init__(self, recorded: list[str]) -> None:
        # With the salt that is there, two branches that record the same finding write the same line.
        self._salt = min((digest.split("-")[2] for digest in recorded), default=os.urandom(8).hex())
        self._count = len(recorded)
        self._work_left = _MOST_WORK
        self.has_given_up = False

    def digest(self, content: bytes) -> str:
        cost = next((cost for most, cost in _COSTS if self._count < most), _LEAST_COST)
        self._count += 1
        return _digest(f"scrypt-{cost}-{self._salt}", content)

    def find(self, content: bytes, digests: list[str]) -> str | None:
        """Return the digest that was made from `content`, if any."""
        self._work_left += 2**_LEAST_COST
        for scheme in sorted(set(map(scheme_of, digests)), key=lambda scheme: (cost_of(scheme), scheme)):
            if 2 ** cost_of(scheme) > self._work_left:
                self.has_given_up = True
                break
            self._work_left -= 2 ** cost_of(scheme)
            if (digest := _digest(scheme, content)) in digests:
                return digest
        return None


@lru_cache(maxsize=4096)  # An editor asks again at each keystroke.
def _digest(scheme: str, content: bytes) -> str:
    return f"{scheme}-{scrypt(content, salt=scheme.encode(), n=2 ** cost_of(scheme), r=8, p=1, dklen=8).hex()}"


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
