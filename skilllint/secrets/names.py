"""Classifies a name by what it implies of its value: much for `DB_PASSWORD`, little for `key`, none for `token_id`."""

from functools import lru_cache
from typing import Literal

from skilllint.lazy import regex
from skilllint.secrets.patterns import is_excepted, listed

Role = Literal["password", "secret", "key"]  # A mere "key" may as well belong to a map, a cache or a table.

LONGEST_NAME = 80

_WORD = regex(rb"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


@lru_cache(maxsize=1024)
def role_of(name: bytes) -> Role | None:
    words = [word.lower() for word in _WORD.findall(name)]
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
