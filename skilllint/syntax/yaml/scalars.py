"""Writes text as a one-line YAML value that the most loaders read alike."""

from skilllint.lazy import regex

_WORDS_WITH_A_TYPE = frozenset(["null", "true", "false", "yes", "no", "on", "off", "y", "n"])
_UNPRINTABLE = regex("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_NUMBER_OR_DATE = regex(r"[0-9][0-9a-fA-FoxTtZ_.:+ -]*")


def write_scalar(text: str) -> str:
    """Write a value plain if that is safe, then quoted, then escaped, since some loaders keep quotes or escapes."""
    return text if _can_be_plain(text) else write_quoted(text)


def write_quoted(text: str) -> str:
    if text.isprintable() or not _UNPRINTABLE.search(text):
        if '"' not in text and "\\" not in text:
            return f'"{text}"'
        if "'" not in text:
            return f"'{text}'"
    return write_escaped(text)


def write_escaped(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", escaped) + '"'


def _can_be_plain(text: str) -> bool:
    return (
        text[:1].isalnum()
        and text.isprintable()
        and not text.endswith((":", " "))
        and ": " not in text
        and " #" not in text
        and text.lower() not in _WORDS_WITH_A_TYPE
        and not (text[0].isdigit() and _NUMBER_OR_DATE.fullmatch(text))
    )
