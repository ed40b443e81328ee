"""Escapes users' text for a terminal or a CI log, and colours skilllint's own."""

import os
from typing import TextIO

_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "good": "32", "bold": "1", "dim": "2", "frame": "1;34"}
_JOINERS = "\u200c\u200d"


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


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")
