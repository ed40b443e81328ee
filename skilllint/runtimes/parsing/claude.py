"""Claude Code's repairs and clean-up. Its source is closed, so these rules are fitted to what it was seen to do."""

from skilllint.lazy import regex
from skilllint.runtimes.parsing.dialects import BUN, Fields
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.strings import TERMINAL_CODE, is_quoted

_ENTRY = regex(r"([a-zA-Z_-]++):\s++([^\r\u2028\u2029]++)")
_PUNCTUATION = regex(r"[{}\[\]*&#!|>%@`]|: ")
_MEANS_MORE_THAN_TEXT = regex(r"\A[\"'|>*&!#]|\s#|\A\[(?!.*\]\Z)")
_BEYOND_ASCII = regex(r"[^\t\n -~]")
_BLANK_LETTER = regex(r"[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINERS = "\u200c\u200d\ufe0e\ufe0f"
_KEYCAP = "\u20e3"


def retry(text: str) -> Fields | None:
    """Repair and parse YAML that failed to parse, as Claude Code does.

    The first attempt cannot quote a line that ends in CRLF. The second can, but gives up rather than change a meaning.
    """
    fields = BUN.load("\n".join(map(_repair, text.split("\n"))))
    if fields.faults and "\r\n" in text:
        lines = text.replace("\r\n", "\n").split("\n")
        if not any((entry := _to_quote(line)) and _MEANS_MORE_THAN_TEXT.search(entry[1]) for line in lines):
            fields = BUN.load("\n".join(map(_repair, lines)))
    return None if fields.faults else fields


def _repair(line: str) -> str:
    if entry := _to_quote(line):
        escaped = entry[1].replace("\\", "\\\\").replace('"', '\\"')
        return f'{entry[0]}: "{escaped}"'
    rest = line.lstrip("\t")
    return "  " * (len(line) - len(rest)) + rest


def _to_quote(line: str) -> tuple[str, str] | None:
    """Return the key and value of a top-level line that holds punctuation, even if that is a block's `>` or `|`."""
    entry = _ENTRY.fullmatch(line)
    if entry is None or not _PUNCTUATION.search(entry[2]) or is_quoted(entry[2]):
        return None
    if entry[2][0] in "[\"'":
        alone = BUN.load(f"key: {entry[2]}\n")
        if not alone.faults and alone.type("key") in (Type.LIST, Type.STRING):
            return None
    return entry[1], entry[2]


def visible(text: str) -> str:
    """Return text without terminal codes, and with a space for each invisible character."""
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    text = TERMINAL_CODE.sub("", text)
    return _BEYOND_ASCII.sub(lambda found: found[0] if _is_seen(text, found.start()) else " ", text)


def _is_seen(text: str, index: int) -> bool:
    character = text[index]
    if character in _JOINERS:
        return not text[index - 1 : index].isascii() or text.startswith(_KEYCAP, index + 1)
    is_emoji = "\U0001f000" <= character <= "\U0001faff"  # Python may not know the newest ones.
    return is_emoji or (character.isprintable() and not _BLANK_LETTER.match(character))
