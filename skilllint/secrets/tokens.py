"""Tokens that their shape gives away: the providers' formats in `rules/secrets.json`, and JWTs.

A format's value is `lead`, `prefix` and `body` in a row. `context` comes before it and `after` follows it.
Its `trigger`, by default the context or prefix, is all that the first pass over a file looks for.
Its `lengths`, if it has that key, are those of a whole value. One of another length may have been cut short.
Its `source` is where the shape was checked: an address, or a rule in one of the catalog's `sources`.
It is `public`, if it has that key, where the text before it matches `name` and the same block holds `beside`.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from skilllint.lazy import re2_pattern, regex
from skilllint.secrets.patterns import Detector, Hit, catalog, is_excepted
from skilllint.secrets.values import base64_decoded, is_random

_JWT = r"eyJ[\w-]{8,}\.(eyJ[\w-]{4,})\.([\w-]{20,})"
_SAMPLE_CLAIMS = regex(rb'"sub": ?"1234567890"|"name": ?"John Doe"')  # Those that jwt.io starts with.
_TEXT = regex(rb"[A-Za-z _-]{15,}+[ -~]*+")  # A real signature decodes to random bytes.
_BASE64_RUN = regex(rb"[A-Za-z0-9+/]{40}[+/]")
_STARS = regex(rb"(?:\\?\*){4}")  # Fewer may end an emphasis.
_VARIABLE = regex(rb"\$\{[^{}]*\}")
_BLOCK_EDGE = regex(rb"[{}]|\n\[|:[ \t]*\r?\n(?![ \t]*[\"'])")  # Of an object, an INI section or a YAML mapping.
_NEARBY = 400


def detectors() -> list[Detector]:
    formats = [
        Detector(entry.get("trigger") or entry.get("context") or entry["prefix"], partial(_tokens, entry))
        for entry in catalog()["formats"]
    ]
    return [*formats, Detector(r"\.eyJ", _jwts)]


def _tokens(entry: dict[str, Any], data: bytes) -> Iterator[Hit]:
    context, lead, prefix, after = (entry.get(part, "") for part in ("context", "lead", "prefix", "after"))
    for match in re2_pattern(f"{context}(({lead}){prefix}({entry['body']}))(?:{after})").finditer(data):
        start, end = match.span(1)
        in_blob = _BASE64_RUN.fullmatch(data, max(start - 41, 0), start) and not context
        if (
            not in_blob
            and not is_excepted("token", match[1])
            and not ("public" in entry and _is_public(entry["public"], data, start, end))
            and is_random(max(match[2], match[3], key=len), most_words=0.8)
        ):
            is_partial = "lengths" in entry and end - start not in entry["lengths"]
            is_cut_short = is_partial and _STARS.match(data, end) and not data.endswith(b"*", 0, start)
            yield Hit(start, end, entry["kind"], "a key with its end starred out" if is_cut_short else "")


def _is_public(public: dict[str, str], data: bytes, start: int, end: int) -> bool:
    before = _BLOCK_EDGE.split(_VARIABLE.sub(b"", data[max(start - _NEARBY, 0) : start]))[-1]
    after = _BLOCK_EDGE.split(_VARIABLE.sub(b"", data[end : end + _NEARBY]))[0]
    return public["beside"].encode() in before + after and re.search(public["name"].encode(), before) is not None


def _jwts(data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(_JWT).finditer(data):
        if is_random(match[2], most_words=0.7) and not is_excepted("jwt_claims", claims := base64_decoded(match[1])):
            is_sample = _SAMPLE_CLAIMS.search(claims) or _TEXT.fullmatch(base64_decoded(match[2]))
            lookalike = "a sample token" if is_sample else ""
            yield Hit(match.start(), match.end(), "JSON Web Token", lookalike)
