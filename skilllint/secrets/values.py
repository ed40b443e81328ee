"""Judges from a value and its name whether it is a real secret or a stand-in."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

from skilllint.lazy import re2_set, regex
from skilllint.secrets.patterns import is_excepted, listed

Role = Literal["password", "secret", "key"]  # A mere "key" may as well belong to a map, a cache or a table.

LONGEST_NAME = 80

_WORD = regex(rb"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PIECE = regex(rb"[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])")
_ALPHANUMERIC = regex(rb"[A-Za-z0-9]+")
_IDENTIFIER = regex(
    rb"(?:[a-z_]+\.)*_?[A-Z]?[a-z]{2,}"
    rb"(?:[A-Z](?:[a-z]{2,}|[aeiouy]|[fnst](?=[A-Z])))+(?:[A-Z]{2,4}|\d{1,3})?"
)
_PARTS_OF_A_NAME = rb"(?>(?:[A-Z]?[a-z]{2,12}+(?![a-z])|[A-Z]{2,12}(?![a-z]|[A-Z]{2})|[A-Z](?=[A-Z][a-z]{3})|[_.-])*)"
_NAME_OF_A_SECRET = regex(  # Words and one number at most, as in `rsa2048PrivateKey`.
    rb"(?=.*(?:[Tt]oken|[Ss]ecret|Auth|[a-z]Key(?![a-z])))%b\d{0,5}+%b" % (_PARTS_OF_A_NAME, _PARTS_OF_A_NAME)
)
_DNA = regex(rb"[ACGTN]{16,}")  # `ACCA` also starts a key of AWS.
_LEET = bytes.maketrans(b"@4310$5", b"aaeioss")
_ENCODED_FILLER = regex(
    rb"(?i)(?=[ -~]+\n?$).*(?:test|secret|passw|example|your|sample|dummy|fake|change|hello|admin|\bmy[_-])"
)
_VOWEL = regex(rb"[aeiouy]")
_REPEATS = regex(rb"(.)\1{6}|(..)\2{4}|(.{3,8})\3\3|(\w)\4{3}(\w)\5{3}")
_UUID = regex(rb"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_NOT_SECRET = regex(
    rb"sha\d+[:=-]|\$(?:2[aby]|argon2|[156]\$)|pbkdf2|(?:\d+:)?0x[0-9a-fA-F]{1,63}$"  # Digests and addresses.
    rb"|(?>(?:[A-Z][a-z]{2,})+)\.[A-Z][A-Z\d_]{1,15}+\)?$"  # A class's constant.
    rb"|\w{1,30}+\.(?>(?:[A-Z]{2,}+_)+)[A-Z]{2,}$|(?>(?:[A-Za-z][a-z_]{2,}+\d{0,2}+\.){2,})[a-z_]+$"  # Attributes.
    rb"|eyJ[\w-]*(?:\.|$)"  # A JWT may be public, which its own detector can tell.
    rb"|[a-z][a-z0-9+]*://|[.~]+/|/[a-z]+/"  # Where a secret is.
    rb"|[a-z][a-z/_-]{0,80}/20\d\d/[01]\d/[0-3]\d/"  # The key of an object, filed by date.
)
_FILE_NAME = regex(rb"\.[a-z]{2,4}$")
_CODE = regex(
    rb"\$\{\w|\$\([a-z]{2}|\$[A-Z]+_[A-Z]|\$env:|^[$%:@*](?:[A-Z_\d]+|[a-z_\d]+)%?$"  # Variables.
    rb"|\{\{|^[{<\[]|%\(\w+\)s|\*\*\*|\.\.\.|[^ -~]"  # Templates, text left out.
    rb"|^\^[\[(].*\$$|(?i:a-[fz]).*0-9|0-9.*(?i:a-[fz])|a-zA-Z|A-Za-z|\[\^.\][*+]"  # Patterns.
    rb"|^[a-z_]{3,}[.=][a-z_]{3}|^(?>(?:[A-Z]?[a-z_]{3,}\d*\.?)+)[(\[]|^[A-Z\d]+\([a-z_]+$"  # Attributes and calls.
)
# Each letter, then the letters that commonly follow it in English and in identifiers.
_FOLLOWERS = (
    b"abcdfgiklmnprstuvwxyz baeijlorsuy cacehiklortuy dabdeiorsuy eabcdefgiklmnpqrstvwxy faefilortuy gaeghilnorsu "
    b"haeiortu iabcdefglmnoprstvxz jaeosuw kaeis ladeilostuy mabeimopsuy nacdefgiknostuvy oabcdfgijklmnoprstuvwx "
    b"paehiloprstuy qlu racdegikmnorstuvy sacehiklopqstuwy tacehiloprstuy uabcdegilmnprst vaeio waehino xaeipt "
    b"yelmnopst zaeo"
)
_SYMBOLS = frozenset(b"!@#$%^&*+=")
_RUN = 6  # So many characters in a row of an alphabet are no accident.
_SAMPLE_LENGTH = 512  # Enough of a value to classify it.


def words_of(name: bytes) -> list[bytes]:
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=1024)
def role_of(name: bytes) -> Role | None:
    words = words_of(name)
    roles = [(index, role) for index, word in enumerate(words) if (role := _role_of_word(word))]
    if not roles or is_excepted("name", name):
        return None
    index, role = roles[-1]
    before = words[index - 1] if index else b""
    if not listed("words_after_no_secret").isdisjoint(words[index + 1 :]):
        return None
    is_vague = words[index] in (b"key", b"keys", b"token", b"tokens")
    if words[index] == b"pass" and before in (b"first", b"second", b"last", b"next"):
        return None
    if before in (b"hashed", b"encrypted") or (is_vague and before in listed("words_before_no_secret")):
        return None
    if not listed("public_words").isdisjoint(words) and {b"secret", b"private", b"password"}.isdisjoint(words):
        return None
    is_of_a_thing = words[0] in (b"file", b"download") or b"record" in words
    if role == "key" and is_of_a_thing and before not in listed("words_before_secret_key"):
        return None
    if role == "key" and (len(roles) > 1 or before in listed("words_before_secret_key")):
        return "secret"
    return role


def _role_of_word(word: bytes) -> Role | None:
    if word.endswith((b"password", b"passwd", b"passphrase")) or word in (b"pass", b"pwd", b"pw", b"requirepass"):
        return "password"
    if word.endswith((b"secret", b"token", b"apikey", b"accesskey", b"secretkey", b"privatekey", b"authkey")):
        return "secret"
    if word in (b"creds", b"credential", b"credentials", b"auth", b"authorization", b"pat", b"appkey", b"privkey"):
        return "secret"
    return "key" if word in (b"key", b"keys", b"tokens", b"secrets") else None


def is_placeholder(value: bytes) -> bool:
    """Return whether a value holds a filler word, a sequence, a repeated character or a provider's published sample."""
    value = value[:_SAMPLE_LENGTH]
    return (
        _fillers()(value) is not None
        or _REPEATS.search(value) is not None
        or _ENCODED_FILLER.match(base64_decoded(value.rpartition(b"_")[2])) is not None
    )


def says_password(value: bytes) -> bool:
    """Return whether a short value spells a word like "password" or "secret", even as `P@ssw0rd`."""
    plain = value.lower().translate(_LEET)
    return len(value) < 32 and any(word in plain for word in listed("password_words"))


def is_random(value: bytes, *, most_words: float = 0.5) -> bool:
    """Return whether words make up less than the share `most_words` of a value that is no placeholder."""
    value = value[:_SAMPLE_LENGTH]
    if _IDENTIFIER.fullmatch(value) or _NAME_OF_A_SECRET.fullmatch(value) or _DNA.fullmatch(value):
        return False
    in_words = sum(len(piece) for piece in _PIECE.findall(value) if _is_word(piece.lower()))
    return in_words < most_words * sum(map(len, segments(value))) and not is_placeholder(value)


def is_generated_token(value: bytes) -> bool:
    """Return whether a value is long and random, and is not an id, a digest or a public key."""
    if len(value) < 16 or _is_no_secret(value) or _FILE_NAME.search(value[-5:]):
        return False
    if is_uuid(value):
        return not is_placeholder(value)
    longest = max(segments(value[:_SAMPLE_LENGTH]), key=len, default=b"")
    is_mixed_case = not value.islower() and not value.isupper()
    if len(longest) < (7 if is_mixed_case else 12) or longest.isdigit():
        return False
    return is_random(value, most_words=0.6) and (is_mixed_case or longest == value or is_random(longest))


def is_generated_password(value: bytes) -> bool:
    """Return whether a value is a random password, which may be shorter than a token and hold any punctuation."""
    if is_code(value) or _is_no_secret(value) or _FILE_NAME.search(value) or says_password(value):
        return False
    letters = b"".join(segments(value))
    is_mixed_case = not letters.islower() and not letters.isupper()
    is_dense = len(max(segments(value), key=len, default=b"")) >= 10 or len(_SYMBOLS.intersection(value)) >= 4
    has_digits = not letters.isalpha() and is_dense
    if len(value) < 8 or letters.isdigit() or not (is_mixed_case or has_digits):
        return False
    return is_random(value) and is_random(value.translate(_LEET), most_words=0.8)


def is_code(value: bytes) -> bool:
    """Return whether a value is a variable, a template or an expression."""
    return _CODE.search(value) is not None


def is_uuid(value: bytes) -> bool:
    return _UUID.fullmatch(value) is not None


def base64_decoded(text: bytes) -> bytes:
    """Decode Base64 in either alphabet, padded or not. Return nothing if the text is not Base64."""
    import binascii

    try:
        return binascii.a2b_base64(text.replace(b"-", b"+").replace(b"_", b"/") + b"==")
    except binascii.Error:
        return b""


def segments(value: bytes) -> list[bytes]:
    """Return the runs of letters and digits in a value."""
    return _ALPHANUMERIC.findall(value)


def _is_no_secret(value: bytes) -> bool:
    return _NOT_SECRET.match(value) is not None or is_excepted("value", value)


def _is_word(letters: bytes) -> bool:
    if len(letters) < 3 or not _VOWEL.search(letters):
        return False
    common = _common_pairs()
    return sum(pair not in common for pair in pairwise(letters)) <= len(letters) // 7


@cache
def _fillers() -> Callable[[bytes], object]:
    """Return a search for placeholder words, published samples and sequences such as `cdefgh` or `345678`."""
    alphabets = (b"abcdefghijklmnopqrstuvwxyz", b"01234567890", b"9876543210")
    runs = [alphabet[start : start + _RUN] for alphabet in alphabets for start in range(len(alphabet) - _RUN + 1)]
    words = b"|".join(map(re.escape, [*listed("placeholder_words"), *runs])).decode()
    samples = b"|".join(map(re.escape, listed("sample_fragments"))).decode()
    return re2_set([f"(?i:{words})", samples])


@cache
def _common_pairs() -> frozenset[tuple[int, int]]:
    return frozenset((row[0], follower) for row in _FOLLOWERS.split() for follower in row[1:])
