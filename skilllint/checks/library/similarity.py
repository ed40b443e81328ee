"""Finds descriptions that say the same thing, without comparing every pair.

A description is a set of word stems. Two are alike if they are equal after each omits at most one ordinary word.
So each has a few fingerprints, one for every such omission, and alike descriptions meet at a fingerprint.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import compress, pairwise

from skilllint.model.catalog.names import loose, stem
from skilllint.model.skill import Skill

_FILLER = frozenset(
    """a an the and or of to into for in on at by with from as is are be it its this that these those their them they
    you your use used uses using when whenever if should can will skill skills user users someone ask asks asked asking
    want wants need needs request requests help helps any some also about has have""".split()  # noqa: SIM905
)
_NEGATIONS = frozenset(["never", "without", "except", "unless", "only", "before", "after"])
_SPACED = bytes(32 if chr(code) in "!\"$%&'()*,-./:;<=>?@[\\]^_`{|}~" else code for code in range(256))
_LONGEST_COMPARED = 2000
_FEWEST_WORDS = 2
_FEWEST_WORDS_TO_SPARE_ONE = 7
_SHORTEST_ORDINARY = 4  # Shorter words are mostly names: `go`, `pdf`, `aws`.
_MOST_SCREENED = 20
_SKILLS_PER_PART = 1000
_DIRECTION = "→"
_stem = cache(stem)


def alike_groups(skills: list[Skill], selected: list[Skill]) -> list[list[Skill]]:
    """Return groups of a skill and the later ones like it. Groups with no selected skill may be omitted."""
    is_few = len(selected) <= min(_MOST_SCREENED, len(skills) // 4)
    if is_few and not any(_has_similar(skill, skills) for skill in selected):
        return []
    shared = _shared_fingerprints(skills)
    groups, holders, names = dict[int, list[Skill]](), dict[int, int](), set[str]()
    for number, skill in enumerate(skills if shared else ()):
        if shared.isdisjoint(_fingerprints(_stems(skill.summary.description))) or not _is_compared(skill):
            continue
        own_names = (_name(skill), loose(skill.folder_name))
        if names.isdisjoint(own_names):  # A skill with the same name is a copy, or is reported as a duplicate.
            names.update(own_names)
            first = min(holders.setdefault(key, number) for key in _own_fingerprints(skill))
            if first != number and not _stresses_its_name(skill, skills[first]):
                groups.setdefault(first, [skills[first]]).append(skill)
    return list(groups.values())


def _stresses_its_name(skill: Skill, other: Skill) -> bool:
    """Return whether a skill uses a word of its own name more than the other, which may mention it only to contrast."""
    ours, theirs = _words(skill.summary.description.lower()), _words(other.summary.description.lower())
    own_words = set(_words(skill.folder_name)).difference(_words(other.folder_name))
    return any(ours.count(word) > theirs.count(word) > 0 for word in own_words)


def _shared_fingerprints(skills: list[Skill]) -> set[int]:
    """Return the fingerprints that several skills share. Any word may be omitted, since markers are slow to find."""
    from array import array

    parts = [array("q") for _ in range(len(skills) // _SKILLS_PER_PART + 1)]  # One set would take ten times the room.
    for skill in skills:
        for fingerprint in _fingerprints(_stems(skill.summary.description)):
            parts[fingerprint % len(parts)].append(fingerprint)
    return {fingerprint for part in parts for fingerprint, count in Counter(part).items() if count > 1}


def _is_compared(skill: Skill) -> bool:
    return not skill.summary.is_manual and skill.workspace.counts(skill)


def _name(skill: Skill) -> str:
    return loose(skill.summary.name or skill.folder_name)


def _has_similar(skill: Skill, skills: list[Skill]) -> bool:
    """Return whether another description is like this skill's, using substring tests to rule most out quickly."""
    stems = _stems(skill.summary.description)
    others = [other for other in skills if other is not skill] if stems else []
    pool = texts = [other.summary.description.lower() for other in others]
    words = sorted((word for word in stems if not word.startswith(_DIRECTION)), key=len, reverse=True)
    for marker in _markers(skill).intersection(words):
        pool = [text for text in pool if marker in text]
    for one, two in pairwise(words):
        pool = [text for text in pool if one in text or two in text]
    if not pool:
        return False
    ours, left = set(_own_fingerprints(skill)), compress(others, map(set(pool).__contains__, texts))
    return any(_name(other) != _name(skill) and not ours.isdisjoint(_own_fingerprints(other)) for other in left)


def _words(text: str) -> list[str]:
    return text[:_LONGEST_COMPARED].encode(errors="replace").translate(_SPACED).decode().split()


@lru_cache(maxsize=2048)
def _stems(description: str) -> frozenset[str]:
    words = _words(description.lower())
    stems = frozenset(map(_stem, set(words) - _FILLER))
    return stems.union(_destination(words)) if len(stems) >= _FEWEST_WORDS else frozenset()


def _destination(words: list[str]) -> Iterator[str]:
    """Yield the stem after "to", "into" or "not", which tells "CSV to JSON" from "JSON to CSV"."""
    for preposition in ("to", "into", "not"):
        if preposition in words and words[(place := words.index(preposition)) - 1] not in _FILLER:
            yield _DIRECTION + next((_stem(word) for word in words[place + 1 :] if word not in _FILLER), "")


def _fingerprints(stems: frozenset[str], kept: frozenset[str] = frozenset()) -> list[int]:
    whole = sum(map(hash, stems))
    if len(stems) < _FEWEST_WORDS_TO_SPARE_ONE:
        return [hash(whole)] if stems else []
    return [hash(whole), *map(hash, map(whole.__sub__, map(hash, stems - kept)))]  # Each fits in 64 bits.


def _own_fingerprints(skill: Skill) -> list[int]:
    return _fingerprints(_stems(skill.summary.description), _markers(skill))


def _markers(skill: Skill) -> frozenset[str]:
    """Return the stems that tell a skill from others of the same template."""
    description, name = skill.summary.description, _name(skill)
    sentences = (_words(sentence) for sentence in description[:_LONGEST_COMPARED].split(". "))
    proper = {_stem(w.lower()) for words in sentences for at, w in enumerate(words) if not w[not at :].islower()}
    lower = {_stem(word) for word in _words(description.lower()) if not _is_ordinary(word)}
    stems = _stems(description)
    return stems & (proper | lower) | {word for word in stems if word[:4] in name or word.startswith(_DIRECTION)}


def _is_ordinary(word: str) -> bool:
    return len(word) >= _SHORTEST_ORDINARY and word.isalpha() and word.isascii() and word not in _NEGATIONS
