"""Finds a wallet's seed phrase (BIP 39): 12 to 24 short words, under a name such as `MNEMONIC`."""

from collections.abc import Iterator

from skilllint.lazy import re2_pattern, regex
from skilllint.secrets.patterns import Detector, Hit, catalog, listed

_NAME = r"(?i:mnemonic|seed\b|(?:seed|recovery|backup|secret|wallet|pass|from)[ _-]?(?:phrase|words))"
_GAP = r"""[\w.]*(?: \([\w -]+\))?(?:[\s"'`*\[(){:=|>?,\\-]|</?\w+>|```\w+\n|\bis\b|\bstr\b|\b1[.)])+"""
_WORD = r"[a-z]{3,8}\b"
# On one line, in a list, numbered, or wrapped over lines.
_SEPARATORS = (r" +", r"""["']?,\s*["']?""", r"\s+(?:\d+[.)]|-) +", r"""(?:\s+| ["'][\s+\\]+["'])""")
_PHRASE = _NAME + _GAP + "(" + "|".join(f"{_WORD}(?:{between}{_WORD}){{11,}}" for between in _SEPARATORS) + ")"

_LETTERS = regex(rb"[a-z]+")
_LENGTHS = (12, 15, 18, 21, 24, 25)  # Algorand's have a 25th word.


def _seed_phrases(data: bytes) -> Iterator[Hit]:
    for match in re2_pattern(_PHRASE).finditer(data):
        if _is_generated(_LETTERS.findall(match[1])):
            yield Hit(match.start(1), match.end(1), "seed phrase")


def _is_generated(words: list[bytes]) -> bool:
    """Return whether words look random: not a sentence, a repeat, the start of the word list or a published sample."""
    return (
        len(words) in _LENGTHS
        and listed("words_in_no_seed_phrase").isdisjoint(words)
        and len(set(words)) > len(words) // 2
        and words[:-1] != sorted(words[:-1])
        and b" ".join(words[:4]).decode() not in catalog()["sample_seed_phrases"]
    )


DETECTORS = [Detector(_NAME, _seed_phrases)]
