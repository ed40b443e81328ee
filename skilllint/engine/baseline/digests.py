"""Salted, slow hashes, by which a baseline knows a secret again without giving it away."""

import os
from functools import lru_cache
from hashlib import scrypt

from skilllint.lazy import regex

DIGEST = regex(r"scrypt-([89]|1[0-4])-[0-9a-f]{16}-[0-9a-f]{16}")
_COSTS = ((32, 14), (288, 11))  # Up to so many digests in a baseline, and the logarithm of scrypt's N for them.
_LEAST_COST = 8
_MOST_WORK = 2**22  # The sum of N for one baseline, besides the least cost for each finding.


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
