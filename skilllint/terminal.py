"""Escapes users' text for a terminal or a CI log, fits it to the terminal's width, and colours skilllint's own."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

from skilllint.lazy import regex

DEFAULT_COLUMNS = 80
_FEWEST_COLUMNS = 20
_LONGEST_SPACED_PATH = 64  # Longer text in backticks is a command or a sentence, and may break at its spaces.

_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "good": "32", "bold": "1", "dim": "2", "frame": "1;34"}
_JOINERS = "\u200c\u200d"
_PHRASE = regex(r" *+(?>(?:`[^`]{1,200}+`|[^ ])+)")  # A word, in which text between backticks counts as one letter.
_WORD = regex(r" *+[^ ]++")
_PATH = regex(r"[^ ][/\\][^ ]|[^ .]\.[a-z]{1,5}\b")
_CLOSERS = "\u3001\u3002\uff0c\uff1a\uff1b\uff01\uff1f\uff09\u300d\u300f\u3011\u300b`,.;:)"


def inert(text: str) -> str:
    """Return the text on one line, with control and invisible characters and CI runner commands escaped."""
    if not text.isprintable():
        text = "".join(_spelt_out(text, index) for index in range(len(text)))
    # Runners obey `##[…]` and `##vso[…]` anywhere in a line, and `::` at its start.
    text = text.replace("##[", "##\\[").replace("##vso[", "##vso\\[").replace("##teamcity[", "##teamcity\\[")
    return text.replace("::", ":\\:", 1) if text.lstrip().startswith("::") else text


def _spelt_out(text: str, index: int) -> str:
    character = text[index]
    if character.isprintable() or (character in _JOINERS and _joins_letters_or_emoji(text, index)):
        return character
    return {"\t": "    ", "\n": "\\n", "\r": "\\r"}.get(character) or f"<U+{ord(character):04X}>"


def _joins_letters_or_emoji(text: str, index: int) -> bool:
    around = text[index - 1 : index] + text[index + 1 : index + 2]
    return len(around) == 2 and around.isprintable() and min(around) > "\u05ff"


def width(text: str) -> int:
    """Return how many terminal columns the text takes."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(0 if category(c) in ("Mn", "Me", "Cf") else 1 + (east_asian_width(c) in "WF") for c in text)


def columns(stream: TextIO | None = None, fallback: int = DEFAULT_COLUMNS) -> int:
    """Return the width to fit: that of `COLUMNS`, or else of the stream's terminal, or else the fallback."""
    found = 0
    with suppress(ValueError):
        found = int(os.environ.get("COLUMNS") or 0)
    if found <= 0 and stream is not None:
        with suppress(OSError, ValueError):
            found = os.get_terminal_size(stream.fileno()).columns
    return max(found, _FEWEST_COLUMNS) if found > 0 else fallback


def wrap(text: str, room: int, first: str = "", rest: str | None = None) -> list[str]:
    """Escape text and break it at words into lines of `room` columns. A path is never split, so it can be longer.

    The first line starts with `first`, and the others with `rest`, which is as many spaces by default.
    """
    rest = " " * width(first) if rest is None else rest
    lines, lead, line, used = [], first, "", width(first)
    for piece in _pieces(inert(text), room - width(rest)):
        if used + width(piece) > room and (line or used > width(rest)):
            lines.append((lead + line).rstrip())
            lead, line, used = rest, "", width(rest)
        piece = piece if line else inert(piece.lstrip())  # It now starts a line, where a runner obeys `::`.
        line, used = line + piece, used + width(piece)
    return [*lines, (lead + line).rstrip()]


def labelled(label: str, style: str, text: str, room: int, colour: bool) -> list[str]:
    """Wrap text beside a coloured label, such as `help:`."""
    first, *others = wrap(text, room, f"{label} ")
    return [paint(label, style, colour) + first[len(label) :], *others]


def _pieces(text: str, room: int) -> Iterator[str]:
    """Yield the parts between which a line may break, each with the spaces before it."""
    for phrase in _PHRASE.findall(text.rstrip()):
        if width(phrase.lstrip()) <= room or (_PATH.search(phrase) and width(phrase.lstrip()) <= _LONGEST_SPACED_PATH):
            yield phrase
            continue
        for word in _WORD.findall(phrase):
            yield from [word] if word.isascii() or _PATH.search(word) else _at_wide_characters(word)


def _at_wide_characters(word: str) -> Iterator[str]:
    """Split a run of Chinese or Japanese, which has no spaces between its words."""
    start = 0
    for index in range(len(word) - len(word.lstrip()) + 1, len(word)):
        before, after = word[index - 1], word[index]
        if 2 in (width(before), width(after)) and width(before) and width(after) and after not in _CLOSERS:
            yield word[start:index]
            start = index
    yield word[start:]


def clipped(text: str, room: int) -> str:
    """Return escaped text cut to `room` columns, ending in `...` if anything was cut."""
    if width(text) <= room:
        return text
    used = 0
    return "".join(c for c in text[: 4 * room] if (used := used + width(c)) <= room - 3) + "..."


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")
