"""Finds random values assigned to secret-like names in code, settings, flags, query strings, XML and prose."""

from collections.abc import Iterator
from functools import partial

from skilllint.lazy import re2_pattern, regex
from skilllint.secrets.lookalikes import lookalike
from skilllint.secrets.patterns import Detector, Hit, is_excepted, listed
from skilllint.secrets.values import (
    LONGEST_NAME,
    Role,
    is_generated_password,
    is_generated_token,
    is_uuid,
    role_of,
    says_password,
)

_KEYWORD = r"(?i:key|token|secret|pass|pwd|cred|auth|_pat\b|_pw\b)[\w.-]*"
_ASIDE = r"(?: (?:for|of|to|in|on|\([\w ]+\))(?: [\w-]+){0,4}?)??"  # "the key for staging is …"
_MARKS = r"""(?:[ \t"'`*\[\]():=|>?]|\\["']|, ?["']| <?- |\xe2\x80[\x93\x94]|\xef\xbc\x9a)+"""
_FILLER = (
    r"(?:is|to|or|as|value|--value|--body|content|default|&?str|[Ss]tring|[bru]"
    r"|Secret(?:Str|String)?|\s*\.(?:unwrap_or|unwrap_or_else\(\|_|orElse))"
)
_NAMED_ARGUMENT = r"""["'],?\s*(?:value|default|defaultValue|fallback)["']? ?[:=] ?["']"""
_NEXT_LINE = (
    r"(?:(?:[-,\\]|, +(?:#|//) .*)?\r?\n[ \t]+(?:(?:or|\|\||\?[?:]) )?|\r?\n[ \t]*- |"
    r""",?\r?\n[ \t]+"?(?:value|default)"?(?:: | += )|\r?\n(?:\r?\n)?```\w*\r?\n)["']?"""
)
_NEXT_ELEMENT = (
    r"""(?:</[\w:-]+>|"(?: [\w:]+="\w*")*>)\s*<(?:string|data|td|dd|[\w:-]*[Vv]alue)(?: [^<>]*)?>\s*(?:<code>)?"""
)
_GAP = (
    rf""":-["']?|{_NAMED_ARGUMENT}|(?:{_NEXT_ELEMENT}|"?>\s*)<!\[CDATA\[|{_NEXT_ELEMENT}|["']\) \{{ ["']"""
    rf"|{_MARKS}(?:{_FILLER}{_MARKS})?|(?:{_MARKS})?{_NEXT_LINE}"
)
# Where a random value first differs from words: a digit beside a letter, capitals or a symbol in its midst.
_MIXTURE = r"[A-Za-z][0-9]|[0-9][A-Za-z]|[a-z][A-Z][A-Z]|[A-Z][a-z][A-Z]|\w[!#$%^+]\w"
_ASSIGNMENT = rf"({_KEYWORD}){_ASIDE}({_GAP})[!#-&(-_a-~]*?(?:{_MIXTURE})"
# XML gives attributes no order, so `value=` may come before the `key=` or `name=` that says what it is,
# and others may stand between them.
_ATTRIBUTE = r"""\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*')"""
_VALUE_BEFORE_NAME = (
    r"""\s(?:\w+:)?(?i:value)\s*=\s*("[^"<]+"|'[^'<]+')"""
    rf"""(?:{_ATTRIBUTE})*?\s+(?:\w+:)?(?i:key|name)\s*=\s*["']([^"'<]*{_KEYWORD})"""
)
_NAME_BEFORE_VALUE = (
    rf"""\s(?:\w+:)?(?i:key|name|id)\s*=\s*["']([^"'<]*{_KEYWORD})["']"""
    rf"""(?:{_ATTRIBUTE}|\s+[\w-]+)+?\s+(?:\w+:)?(?i:value)\s*=\s*("[^"<]+"|'[^'<]+')"""
)

_NAME_START = regex(rb"(?:[A-Za-z]+ )?[\w.-]*\Z")
_SETTING = regex(rb"--|\b[A-Z\d]+_[A-Z\d_]+\b|^[A-Z]+$")  # A flag or an environment variable.
_LONG_ENOUGH = regex(rb"[^\s\"'`,]{8}")
_EXPLICIT = regex(rb"[:=|>\xe2\xef]|- |\b(?:is|to|or)\b|^[\"'](?:,|\) \{).*\s*[\"']$")
_TOKEN = regex(rb"[\w.~+/%-]{1,4096}(?:[:|][\w+/-]{16,4096})?(?:![\w.+/-]{8,4096})?=*")
_UNQUOTED = regex(rb"(?:[^\s\"'`,;&<|\\]|&(?!\w+=|&)){1,256}")
_CLOSERS = regex(rb"\]\]>$|(?<![:)\]}])[:)\]}]*+(?<!\.)\.?$")
_QUOTED = regex(rb"([^\s\"'`]{1,256}?)\\?[\"'`]")
_GOES_ON = regex(rb"\.\.\.|\xe2\x80\xa6|\*\*\*|\(|@[\w-]+\.|\]\{\d")
_NEXT_ITEM = regex(rb""",(?: +(?:#|//) .*)?\r?\n[ \t]+["']?$|\n[ \t]*- ["']?$""")
_OPEN_CALL = regex(rb"""\((?>(?:[^()\[\]{}]|\([^()]*\))*)\Z""")
_UUID_TAIL = regex(rb"-[0-9a-f]{4}-[0-9a-f]{12}")
_DIGEST = regex(rb"[0-9a-f]{40}|[0-9a-f]{64}")
# The end of a document's or script's name. A file such as `secret.txt` or `token.json` may hold the value itself.
_FILE_SUFFIX = regex(rb"\.(?:md|mdx|rst|py|sh|[cm]?[jt]sx?|rb|go|rs|java|ps1|html|css)\Z")
_CHECKSUM = regex(rb"(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{128})(?![\w+/=-])")
_PREPOSITIONS = (b"in", b"of", b"on", b"for")
_LOOK_BACK = 256  # How much of a match is read again, for a name inside it. A bound keeps the search linear.


def _assignments(data: bytes) -> Iterator[Hit]:
    search = re2_pattern(_ASSIGNMENT).search
    position = 0
    while match := search(data, position):
        (name_start, name_end), start = match.span(1), match.end(2)
        position = max(start, match.end() - _LOOK_BACK)
        if name_end - name_start > LONGEST_NAME or not _LONG_ENOUGH.match(data, start):
            continue
        if data[name_end:start].strip(b" `") in _PREPOSITIONS and _DIGEST.match(data, start):
            continue  # "Rotated the key in 3f2a…" names a commit.
        if _FILE_SUFFIX.search(match[1]) and _CHECKSUM.match(data, start):
            continue  # A list of checksums names each file, as in `"find_secret.py": "3f2a…"`.
        if is_excepted("before_name", data[max(name_start - 40, 0) : name_start]):
            continue
        qualifier = _NAME_START.search(data[max(name_start - 40, 0) : name_start])
        name = (qualifier[0] if qualifier else b"") + match[1]
        if _NEXT_ITEM.search(match[2]) and not _names_next_item(name, data, name_start, match[2]):
            continue
        if (role := role_of(name)) and (value := value_at(data, start, role, name, match[2])):
            position = max(position, start + len(value))
            yield hit_of(start, value, role)._replace(lookalike=lookalike(data, start, value, name))


def _attribute_values(pattern: str, name_group: int, value_group: int, data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(pattern).finditer(data):
        start, name = match.start(value_group) + 1, _NAME_START.search(match[name_group][-LONGEST_NAME:])
        if name and (role := role_of(name[0])) and (value := value_at(data, start, role, name[0], b'="')):
            yield hit_of(start, value, role)


def _names_next_item(name: bytes, data: bytes, name_start: int, gap: bytes) -> bool:
    """Return whether a name labels the next item: a flag does in a list, and any quoted name among arguments."""
    if name.rpartition(b" ")[2].startswith(b"--"):
        return True
    is_quoted = gap.startswith((b'",', b"',")) and gap.endswith((b'"', b"'"))
    return is_quoted and _OPEN_CALL.search(data, max(name_start - _LOOK_BACK, 0), name_start) is not None


def hit_of(start: int, value: bytes, role: Role) -> Hit:
    return Hit(start, start + len(value), "password" if role == "password" else "secret")


def value_at(data: bytes, start: int, role: Role, name: bytes, gap: bytes) -> bytes | None:
    """Return the secret at `start`, if any. The weaker the name and syntax, the more random the value must be."""
    is_explicit = bool(_EXPLICIT.search(gap) or _SETTING.search(name))
    if not is_explicit and name.rpartition(b" ")[2] == b"Pass":  # The verb.
        return None
    password = b""
    # In a list of tags such as `"org-secret-exposure", "CIS-Top-18"`, one does not name the next.
    is_next_item = gap.startswith((b'",', b"',")) and name.islower() and name.count(b"-") > 1 and b"--" not in name
    if role == "password" or (is_explicit and b"secret" in name.lower() and not is_next_item):
        password = _password_at(data, start, is_quoted=gap.endswith((b'"', b"'", b"`")))
        shortest = 16 if role != "password" else 8 if is_explicit else 12
        if len(password) >= shortest and is_generated_password(password):
            return password
    token = _TOKEN.match(data, start)
    if token is None or b"..." in token[0] or _GOES_ON.match(data, token.end()):
        return None
    value = token[0].rstrip(b".")
    if not is_generated_token(value) or (role == "password" and says_password(value)):
        return None
    if role == "key":
        is_in_a_query = (name, gap) == (b"key", b"=") and not data.endswith(b", key=", 0, start)
        return value if _is_secret_key(value, name, is_explicit=is_explicit, is_in_a_query=is_in_a_query) else None
    return max(value, password, key=len) if is_explicit or len(value) >= 20 else None


def _is_secret_key(value: bytes, name: bytes, *, is_explicit: bool, is_in_a_query: bool) -> bool:
    """Return whether the value of a plain "key" is secret. A UUID or digest counts only under a more specific name."""
    if len(value) < (20 if is_explicit else 32):
        return False
    if is_uuid(value) and name.lower().replace(b"-", b"_").endswith(tuple(listed("keys_that_are_ids"))):
        return False
    if _SETTING.search(name) or is_in_a_query:
        return True
    if len(_UUID_TAIL.findall(value)) > 1 or (b"/" in value and _UUID_TAIL.search(value)):  # An id made of parts.
        return False
    is_one_case = value.islower() or value.isupper()
    return (
        not is_uuid(value)
        and not value.startswith(b"0x")
        and (not is_one_case or (is_explicit and name.endswith((b"_key", b"Key"))))
    )


def _password_at(data: bytes, start: int, *, is_quoted: bool) -> bytes:
    """Return the value at `start` with its punctuation, or nothing if it is long and plain enough to be a token."""
    if is_quoted:
        value = quoted[1] if (quoted := _QUOTED.match(data, start)) else b""
    else:
        value = _CLOSERS.sub(b"", bare[0]) if (bare := _UNQUOTED.match(data, start)) else b""
    return b"" if len(value) >= 24 and _TOKEN.fullmatch(value) else value


DETECTORS = [
    Detector(_ASSIGNMENT.replace("{0,4}", "*"), _assignments),
    Detector(_VALUE_BEFORE_NAME, partial(_attribute_values, _VALUE_BEFORE_NAME, 2, 1)),
    Detector(_NAME_BEFORE_VALUE, partial(_attribute_values, _NAME_BEFORE_VALUE, 1, 2)),
]
