"""Names that are nearly the same. Every search is by look-up, so none grows with the size of a library."""

from collections.abc import Iterable, Iterator

from skilllint.lazy import cached
from skilllint.messages import closest
from skilllint.syntax.names import MAX_NAME_LENGTH, normal_form, slug

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ENDINGS = ("ing", "ies", "ed", "es", "s", "e", "y")
_SHORTEST_MISTYPED = 4  # A letter apart, shorter words are other words: `js` and `ts`.
_MOST_SUGGESTED = 10


def loose(name: str) -> str:
    """Return the name without case, spaces and punctuation."""
    bare = name.replace("-", "")
    return (
        bare.lower() if bare.isascii() and bare.isalnum() else "".join(filter(str.isalnum, normal_form(name).lower()))
    )


def all_loose(names: list[str]) -> list[str]:
    """Return `loose` of each name. Ordinary names are done all at once, which is ten times as fast."""
    text = "\0".join(names).replace("-", "")
    if text.isascii() and text.replace("\0", "a").isalnum() and text.count("\0") == len(names) - 1:
        return text.lower().split("\0")
    return [loose(name) if name else "" for name in names]


def stem(word: str) -> str:
    """Return the start of the word that its other English forms share."""
    for ending in _ENDINGS if word.endswith(_ENDINGS) and not word.endswith("ss") else ():
        if word.endswith(ending) and len(word) - len(ending) >= 3:
            word = word.removesuffix(ending)
            break
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1].isalpha() else word


def typos_of(word: str) -> list[str]:
    """Return every variant of a word with one wrong, missing, extra or swapped letter."""
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    at_letters = [(head, tail[0], tail[1:]) for head, tail in cuts if tail[:1].isalpha()]
    return [
        *(head + tail for head, _, tail in at_letters),
        *(head + tail[:1] + letter + tail[1:] for head, letter, tail in at_letters),
        *[head + letter + tail for head, tail in cuts for letter in _LETTERS],
        *[head + letter + tail for head, _, tail in at_letters for letter in _LETTERS],
    ]


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self.exact = dict.fromkeys(names)

    @cached
    def _by_loose(self) -> dict[str, str]:
        return {loose(name): name for name in reversed(self.exact)}

    @cached
    def _by_stem(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for name in self.exact:
            for word in _stems(name):
                index.setdefault(word, []).append(name)
        return index

    def near_miss(self, name: str) -> str | None:
        """Return the known name that this one is very likely a typo for."""
        found = self._by_loose.get(loose(name)) or next(self._mistyped_as(name), None)
        return found or next((other for other in self._sharing_a_word(name) if _is_reworded(name, other)), None)

    def _mistyped_as(self, name: str) -> Iterator[str]:
        words = slug(name[:MAX_NAME_LENGTH]).split("-")
        shortest = _SHORTEST_MISTYPED + (len(words) == 1)
        for place, word in enumerate(words):
            if len(word) + 1 >= shortest and not word.isdigit():
                before, after = "".join(words[:place]), "".join(words[place + 1 :])
                meant = typos_of(word) if len(word) >= shortest else [s for s in typos_of(word) if len(s) == shortest]
                yield from filter(None, map(self._by_loose.get, [before + typo + after for typo in meant]))

    def nearest(self, name: str) -> str | None:
        return closest(name, self._sharing_a_word(name), cutoff=0.7)

    def _sharing_a_word(self, name: str) -> list[str]:
        return [other for word in _stems(name) for other in self._by_stem.get(word, ())[:_MOST_SUGGESTED]]


def _stems(name: str) -> list[str]:
    return [stem(word) for word in name.lower().replace("_", "-").split("-")]


def _is_reworded(name: str, other: str) -> bool:
    """Return whether two names have the same words. Order counts around `to`, as in `csv-to-json`."""
    ours, theirs = _stems(name), _stems(other)
    return ours == theirs or (sorted(ours) == sorted(theirs) and "to" not in ours)
