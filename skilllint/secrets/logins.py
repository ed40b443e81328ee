"""Finds credentials in URLs, authorization headers and command-line logins."""

from collections.abc import Iterator
from functools import partial

from skilllint.lazy import re2_pattern, regex
from skilllint.secrets.patterns import Detector, Hit, is_excepted, listed
from skilllint.secrets.values import (
    base64_decoded,
    is_code,
    is_generated_password,
    is_generated_token,
    is_placeholder,
    says_password,
)

_URL_LOGIN = r"""://([^\s:/@"'`]*):([^\s/"'`]+)@([\w.${<\[-]+)"""
_URL_TOKEN = r"https?://([\w-]{20,})(?::|:x-oauth-basic)?@([\w.-]+)"
_SCHEME = r"""(?:[Bb]earer|BEARER|(?i:authorization)["'\]]*[:=, ]+["'`]?[A-Za-z-]+) +"""
_BEARER = _SCHEME + r"([\w.~+/|:-]{16,}=*)"
_BASIC = r"""\b(?:Basic +|_auth ?= ?"?|"auth": ?")([A-Za-z0-9+/]{12,}=*)"""
_USER_FLAG = r"""\s(?:-u ?|--user[ =]|--proxy-user )["']?([\w.@${}/-]*):([^\s"'`]*)"""
_PASSWORD_FLAG = (
    r"\b(?:(?:mysql\w*|mariadb) (?:\S+ ){0,8}?-p|(?:sshpass|login(?: \S+){0,6}?) -p ?|redis-cli (?:\S+ ){0,6}?-a )"
    r"""["']?([^\s"'`]+)"""
)
_LOGIN_PAIR = r"""(?:auth ?= ?|BasicAuth|\.login|NetworkCredential)\(\s*(?:["'][^\s"']*["']|[\w.]+),\s*["']([^\s"']+)"""
_PASSWORD_STATEMENT = (
    r"""(?:(?i:identified by\s+|ConvertTo-SecureString(?:[\s`]+-\w+)*[\s`(]+)["']|密码(?:：|: ?|是)[`"]?)"""
    r"([!#-&(-_a-~]+)"
)
_PASSWORD_READER = r"sudo -S|--password-stdin|--with-token|passwd --stdin|chpasswd|(?i:ConvertTo-SecureString)"
_PIPED_PASSWORD = (
    r"""(?:(?:echo(?: -n)?|printf(?: ["']?%s(?:\\n)?["']?)?) ["']?|["'])(?:[a-z][\w-]*:)?([^\s"'`]+)["']?"""
    rf"[\s\\`]*\|\s*[^\n|]*?(?:{_PASSWORD_READER})"
)
_HERE_STRING = rf"""(?:{_PASSWORD_READER})[^\n<]*<<< ?["']?(?:[a-z][\w-]*:)?([^\s"'`]+)"""
_GO_DSN = r"""\w:([^\s:"'`]+)@tcp\("""
_PGPASS_LINE = r"(?m)^[\w.*-]+:5432:[\w*-]+:[\w.@-]+:(\S+)"

_NOT_A_SERVER = regex(
    rb"(?i)^[^.]*$|^(?:127\.|0\.0\.0\.0)|^(?:localhost|host|server|my|your)|example|xxx|\.(?:local|localhost|test|invalid)$"
    rb"|[${<]"
)


def _is_password(password: bytes, *, on_server: bool) -> bool:
    """Return whether a login's password is a secret: a generated one always is, and a weak one on a real server."""
    if not 6 <= len(password) <= 512 or password.lower() in listed("default_passwords"):
        return False
    if is_generated_password(password) or is_generated_token(password):
        return True
    if not on_server or len(password) < 8 or is_code(password) or says_password(password) or is_placeholder(password):
        return False
    return not password.translate(None, b"-_.").isalpha() and not password.isupper()


def _urls(data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(_URL_LOGIN).finditer(data):
        user, password, host = match.groups()
        on_server = not _NOT_A_SERVER.search(host) and not is_excepted("login_host", host)
        if password != user and _is_password(password, on_server=on_server):
            yield Hit(match.start(2), match.end(2), "password in a URL")


def _url_tokens(data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(_URL_TOKEN).finditer(data):
        if not is_excepted("url_host", match[2]) and is_generated_token(match[1]):
            yield Hit(match.start(1), match.end(1), "token in a URL")


def _bearer_tokens(data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(_BEARER).finditer(data):
        token = match[1].rstrip(b".:")
        is_basic = match[0].lower().endswith(b"basic " + match[1].lower())
        if not is_basic and b"..." not in match[1] and is_generated_token(token):
            yield Hit(match.start(1), match.start(1) + len(token), "token in an authorization header")


def _basic_logins(data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(_BASIC).finditer(data):
        user, colon, password = base64_decoded(match[1]).partition(b":")
        if colon and user.isascii() and password.isascii():
            is_secret = _is_password(password, on_server=True) or is_generated_token(user)
        else:
            is_secret = is_generated_token(match[1])
        if is_secret and not data.startswith(b"...", match.end()):
            yield Hit(match.start(1), match.end(1), "login in an authorization header")


def _user_flags(data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(_USER_FLAG).finditer(data):
        if not match[2].startswith(b"//") and _is_password(match[2], on_server=False):
            yield Hit(match.start(2), match.end(2), "password in a command")
        elif is_generated_token(match[1]):
            yield Hit(match.start(1), match.end(1), "token in a command")


def _passwords_after(pattern: str, data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(pattern).finditer(data):
        if _is_password(match[1], on_server=False):
            yield Hit(match.start(1), match.end(1), "password")


DETECTORS = [
    Detector(r"""://[^\s:/@"'`]*:[^\s/"'`]+@""", _urls),
    Detector(r"://[\w-]+(?::|:x-oauth-basic)?@", _url_tokens),
    Detector(_SCHEME + r"[\w.~+/|:-]*(?:\d|[a-z][A-Z])", _bearer_tokens),
    Detector(r"""(?:Basic +|_auth ?= ?"?|"auth": ?")[A-Za-z0-9+/]*(?:\d|[a-z][A-Z])""", _basic_logins),
    Detector(r"""\s(?:-u ?|--user[ =]|--proxy-user )["']?[^\s:"'`]*:""", _user_flags),
    Detector(r"mysql\w* -|mariadb -|sshpass -|login (?:\S+ )?-|redis-cli -", partial(_passwords_after, _PASSWORD_FLAG)),
    Detector(r"(?:auth ?= ?|BasicAuth|\.login|NetworkCredential)\(", partial(_passwords_after, _LOGIN_PAIR)),
    Detector(r"(?i:identified by|ConvertTo-SecureString)|密码", partial(_passwords_after, _PASSWORD_STATEMENT)),
    Detector(_PASSWORD_READER, partial(_passwords_after, _PIPED_PASSWORD)),
    Detector(r"<<<", partial(_passwords_after, _HERE_STRING)),
    Detector(r"@tcp\(", partial(_passwords_after, _GO_DSN)),
    Detector(r":5432:", partial(_passwords_after, _PGPASS_LINE)),
]
