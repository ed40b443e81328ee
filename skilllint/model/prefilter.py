"""Scans a file once to learn which checks could match in it, so that the others can be skipped."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from skilllint.lazy import re2_set

Prefilter = Literal[
    "invisible", "decoding", "download", "credential file", "home", "conflict", "related", "suppression", "zsh variable"
]

CREDENTIAL_FILE = (
    r"\.ssh\b|id_(?:rsa|ed25519|ecdsa|dsa)\b|\.aws\b|\.gnupg\b|\.(?:netrc|npmrc|pypirc|pgpass|git-credentials)\b"
    r"|\.kube/config|\.docker/config\.json|\.config/g(?:h|cloud)\b|\.credentials\.json|\.codex/auth\.json"
    r"""|/etc/(?:shadow|passwd)|[/@ "'`=<]\.env\b"""
)
_PATTERNS: dict[Prefilter, str] = {
    # In UTF-8: zero-width and direction marks, tags, a BOM past the start, variation selectors in a row.
    "invisible": r"\xe2\x80[\x8b-\x8d\xaa-\xae]|\xe2\x81[\xa0-\xa9]|\xf3\xa0|(?s:.)\xef\xbb\xbf|\xef\xb8.\xef\xb8",
    "decoding": r"base(?:64|32)(?: +-|.\))|xxd +-|openssl (?:enc|base64)|b64decode|atob\(|(?i:FromBase64|-ec? \w|-enc)",
    "download": r"\| *(?:sudo |env |[/\w]*sh\b|python|(?i:iex|invoke-e))|[$<]\((?:curl|wget)|(?i:iex) ?\(",
    "credential file": CREDENTIAL_FILE,
    "home": r"/home/|(?i:[/\\]users[/\\])",
    "conflict": r"<<<<<<< |>>>>>>> ",
    "related": r"[Rr]elated [Ss]kill|RELATED SKILL",
    "suppression": r"llint",  # Also matches "skillint", a common typo.
    "zsh variable": r"(?m:^|[\s;`(])(?:status|path)=|for (?:status|path) in | -r (?:status|path)\b",
}
_NAMES = tuple(_PATTERNS)


def find_prefilter_hits(data: bytes) -> frozenset[Prefilter]:
    found = _pattern_set()(data) if data else None
    return frozenset(map(_NAMES.__getitem__, found or ()))


@cache
def _pattern_set() -> Callable[[bytes], list[int] | None]:
    return re2_set(list(_PATTERNS.values()))
