"""Tells from its surroundings that a random value under a weak name is an id or a part of a public address.

Such a value is still a hit, and so is still masked. A name such as `api_key`, `secret` or `password` is never doubted.
"""

import re

from skilllint.lazy import regex
from skilllint.secrets.values import words_of

_DOCUMENT = (
    rb"(?:base|bitable|block|board|doc|docs|docx|document|file|folder|image|img|media|mindnote|minute|node|obj|parent"
    rb"|record|sheet|slide|space|spreadsheet|table|view|whiteboard|wiki)s?"
)
_AUTHENTICATING = frozenset(
    b"""access admin api auth authorization bearer bot client deploy jwt login oauth password personal private refresh
    secret security service session tenant user verification verify webhook""".split()
)
_IS_DOCUMENT = regex(_DOCUMENT)
_ID = regex(rb"(?![0-9a-f]+\Z)[A-Za-z0-9]{20,28}")  # Tokens that authenticate are mostly longer, or hexadecimal.
_LARK = regex(rb"(?i)feishu|\blark|\xe9\xa3\x9e\xe4\xb9\xa6")
_LARK_ID = regex(rb"(?:bas|box|doc|dox|fld|ob|sht|wik)cn[A-Za-z0-9]{18,24}")
_LARK_ID_LENGTH = 27
_OTHER_ID = regex(
    rb"(?i)(?<![a-z])%b[_-]?(?:id|token|type)\b|(?<![a-z])type\W{1,6}%b\b|\b(?:width|height)\W{1,6}\d"
    % (_DOCUMENT, _DOCUMENT)
)
_IN_AN_ELEMENT = regex(rb"(?i)<(?:[a-z]+-)?%b\s[^<>]*\Z" % _DOCUMENT)
_EDGE = regex(rb"[{}]|\n\r?\n|```")  # Of an object or a paragraph.
_PATH_BEFORE_QUERY = regex(rb"""https?://[^\s"'`<>?/]++([^\s"'`<>?]*+)\?[^\s"'`<>]*+\Z""")
_REST_OF_ADDRESS = regex(rb"""[^\s"'`<>]*""")
_ONE_DOCUMENT = regex(rb"(?i)\.(?:png|jpe?g|gif|webp|svg|avif|mp[34]|pdf|docx?|xlsx?|pptx?|hwp)\Z|/embeds?/")
_EXPIRY = regex(rb"(?i)[?&;](?:x-\w+-)?expires=")
_SIGNATURE = regex(rb"(?i)[?&;](?:x-\w+-)?sig(?:nature)?=")
_FINGERPRINT = regex(rb"[0-9A-Fa-f]{40}")
_BASE58 = b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_NEARBY = 200
_LONGEST_ADDRESS = 1000
_FAR = 4000  # How far off a use of the value is looked for. A bound keeps the search linear.


def lookalike(data: bytes, start: int, value: bytes, name: bytes) -> str:
    """Return what the value at `start` seems to be, or nothing if it may well be a credential."""
    name, end = name.rpartition(b" ")[2].lstrip(b"-"), start + len(value)
    words = words_of(name)
    if not words:
        return ""
    around = data[max(start - _FAR, 0) : end + _FAR]
    if words[-1] == b"key" and _FINGERPRINT.fullmatch(value) and _follows(rb"--recv(?:-keys?)?", name, around):
        return "the fingerprint of a public key"
    is_token = words[-1] in (b"token", b"tokens") and _AUTHENTICATING.isdisjoint(words)
    if not (is_token or words in ([b"credential"], [b"access", b"key"], [b"key"])):
        return ""
    if _follows(rb"(?i:bearer|authorization)", name, around):
        return ""
    if _is_base58_address(value):
        return "an address on a blockchain"
    if _is_in_address_of_document(data, start, end):
        return "a part of one document's address"
    return "the id of a document" if is_token and _is_id(data, start, value, name, around) else ""


def _follows(lead: bytes, name: bytes, text: bytes) -> bool:
    """Return whether a variable is used right after a pattern, as in `Bearer ${name}`."""
    return re.search(rb"%b(?:[^\w\n]|f\"|[Tt]oken ){1,12}(?:\w+\.)?%b\b" % (lead, re.escape(name)), text) is not None


def _is_base58_address(value: bytes) -> bool:
    """Return whether a value is 21 bytes and their checksum, as on Bitcoin and TRON. A private key is longer."""
    if len(value) > 34 or value.translate(None, _BASE58):
        return False
    from hashlib import sha256

    data = sum(_BASE58.index(digit) * 58**place for place, digit in enumerate(reversed(value))).to_bytes(25)
    return sha256(sha256(data[:21]).digest()).digest()[:4] == data[21:]


def _is_in_address_of_document(data: bytes, start: int, end: int) -> bool:
    address = _PATH_BEFORE_QUERY.search(data, max(start - _LONGEST_ADDRESS, 0), start)
    if address is None:
        return False
    rest = _REST_OF_ADDRESS.match(data, end, end + _LONGEST_ADDRESS)
    whole = address[0] + (rest[0] if rest else b"")
    return bool(_ONE_DOCUMENT.search(address[1]) or (_EXPIRY.search(whole) and _SIGNATURE.search(whole)))


def _is_id(data: bytes, start: int, value: bytes, name: bytes, around: bytes) -> bool:
    before, end = data[max(start - _NEARBY, 0) : start], start + len(value)
    if _LARK_ID.fullmatch(value) or _IN_AN_ELEMENT.search(before):
        return True
    if re.search(rb"/%b/%b\b" % (_DOCUMENT, re.escape(value)), around):
        return True
    if not _ID.fullmatch(value):
        return False
    if len(value) == _LARK_ID_LENGTH and _LARK.search(around):
        return True
    # An environment variable such as `WIKI_TOKEN` is more often named after the service that it opens.
    if not name.isupper() and any(map(_IS_DOCUMENT.fullmatch, words_of(name)[-2:-1])):
        return True
    neighbours = _EDGE.split(b"".join(before.rsplit(name, 1)))[-1] + _EDGE.split(data[end : end + _NEARBY])[0]
    return _OTHER_ID.search(neighbours) is not None
