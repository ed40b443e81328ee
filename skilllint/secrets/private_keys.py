"""Finds private keys in PEM armour: as files hold them, escaped in JSON, or split into quoted lines."""

from collections.abc import Iterator

from skilllint.lazy import re2_pattern, regex
from skilllint.secrets.patterns import Detector, Hit
from skilllint.secrets.values import is_random

_BEGIN = r"BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)? ?-{3,}"
_HEADER = rb"(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,200}"
_BREAK = rb"""(?:\\{1,4}[nr]|[\s"'`,+>#\\])"""
_LINE = rb"(?:[A-Za-z0-9+/=]|\\/)"
_GAP = rb"(?>%b*)" % _BREAK
_LONG_LINE = rb"(?>%b{20,})" % _LINE
_LONG_LINES = regex(
    rb"%b(?>(?:%b%b){0,4})(%b(?>(?:(?>%b+)%b)*))" % (_GAP, _HEADER, _GAP, _LONG_LINE, _BREAK, _LONG_LINE)
)
_SHORT_LINES = regex(rb"(?:(?>%b+)(?>%b{1,19})){1,2}(?=%b---)" % (_BREAK, _LINE, _GAP))
_CUT_SHORT = regex(rb"%b(?:\.\.\.|\xe2\x80\xa6|[\[(<])" % _GAP)
_SHORTEST_KEY = 60  # An Ed25519 key takes 64 characters.
_LONGEST_EXCERPT = 200  # Documentation shows a line or two, and then an ellipsis.


def _private_keys(data: bytes) -> Iterator[Hit]:
    for begin in re2_pattern(_BEGIN).finditer(data):
        lines = _LONG_LINES.match(data, begin.end())
        if lines is None:
            continue
        start, end = lines.span(1)
        if end - start < (_LONGEST_EXCERPT if _CUT_SHORT.match(data, end) else _SHORTEST_KEY):
            continue
        # A key's start and end hold fixed fields and padding, so any one random stretch is enough.
        if any(is_random(data[at : at + 48]) for at in range(start, min(end - 47, start + 480), 48)):
            yield Hit(start, last.end() if (last := _SHORT_LINES.match(data, end)) else end, "private key")


DETECTORS = [Detector("PRIVATE KEY", _private_keys)]
