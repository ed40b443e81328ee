"""The types that all detectors share, and the data of `rules/secrets.json`."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Literal

from skilllint.data import read_data
from skilllint.records import NamedTuple

Part = Literal["value", "token", "name", "before_name", "url_host", "login_host", "jwt_claims"]


class Hit(NamedTuple):
    """A secret's place, in bytes."""

    start: int
    end: int
    kind: str
    lookalike: str = ""
    """What the value seems to be, if its surroundings say that it is no credential."""


class Detector(NamedTuple):
    trigger: str  # A cheap pattern that matches wherever `find` could find something.
    find: Callable[[bytes], Iterator[Hit]]


@cache
def catalog() -> dict[str, Any]:
    import json

    return dict(json.loads(read_data("secrets.json")))


@cache
def listed(name: str) -> frozenset[bytes]:
    return frozenset(catalog()[name].encode().split())


def is_excepted(part: Part, text: bytes) -> bool:
    """Return whether a listed exception for a provider's public values matches this part of a candidate."""
    return _exceptions(part).search(text) is not None


@cache
def _exceptions(part: Part) -> re.Pattern[bytes]:
    patterns = [f"(?:{entry['pattern']})" for entry in catalog()["exceptions"] if entry["of"] == part]
    return re.compile("|".join(patterns).encode())
