"""String operations that behave as they do in the runtimes' languages, JavaScript and Rust."""

from skilllint.lazy import regex
from skilllint.syntax.text import utf16_length

_SPACES = "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
_SPACES += "\u2028\u2029\u202f\u205f\u3000"
JS_SPACE = _SPACES + "\ufeff"
RUST_SPACE = _SPACES + "\x85"
TERMINAL_CODE = regex(r"\x1b(?:\][^\x07\x1b]*+(?:\x07|\x1b\\)|[P^_][^\x1b]*+\x1b\\|\[[0-?]*+[ -/]*+[@-~]|[ -~])")


def js_trim(text: str) -> str:
    return text.strip(JS_SPACE)


def js_number(written: str) -> str:
    """Return a YAML number as JavaScript prints it."""
    from decimal import Decimal

    digits = written.lower()
    if digits.endswith((".inf", ".nan")):
        digits = digits.replace(".", "")
    is_radix = "x" in digits or "o" in digits
    value = float(Decimal(int(digits[:400], 0))) if is_radix else float(digits)
    if 1e-6 <= abs(value) < 1e21 or value == 0:
        return f"{Decimal(repr(value + 0.0)).normalize():f}"
    return repr(value).replace("inf", "Infinity").replace("nan", "NaN").replace("e-0", "e-")


def lines_of(text: str) -> list[str]:
    """Split text at LF and CRLF only, unlike `str.splitlines`. A final line end starts no line."""
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def universal_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_quoted(value: str) -> bool:
    return len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"


def unquote(value: str) -> str:
    """Remove one pair of quote marks, and leave escapes as they are."""
    return value[1:-1] if is_quoted(value) else value


def cut_utf16(text: str, limit: int, mark: str = "", half: str = "") -> str:
    """Cut text to `limit` UTF-16 units, ending in `mark` if it was cut. `half` replaces half a surrogate pair."""
    if utf16_length(text) <= limit:
        return text
    room = limit - len(mark)
    kept = text[:room].encode("utf-16-le", "surrogatepass")[: 2 * room].decode("utf-16-le", "ignore")
    return kept + half * (room - utf16_length(kept)) + mark
