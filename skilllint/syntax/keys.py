"""Tells a misspelt frontmatter key from one that is merely unknown."""

from functools import lru_cache

_KNOWN = (
    *("name", "description", "license", "compatibility", "metadata", "allowed-tools", "disallowed-tools"),
    *("argument-hint", "user-invocable", "disable-model-invocation", "when_to_use"),
)
_OTHER_SPELLINGS = {
    **dict.fromkeys(["nmae", "naem", "nam", "namme"], "name"),
    **dict.fromkeys(["desc", "descr"], "description"),
    **dict.fromkeys(["licence", "lisence", "liscense", "lisense"], "license"),
    **dict.fromkeys(["allowtools", "toolsallowed"], "allowed-tools"),
    **dict.fromkeys(["arghint", "argshint"], "argument-hint"),
    **dict.fromkeys(["disablemodelinvoke", "disablemodelinvocable"], "disable-model-invocation"),
}
_SHORTEST_FOR_TYPOS = 8  # One letter away from a shorter key is often another word: `models`, `names`.


@lru_cache(maxsize=1024)
def meant_key(key: str) -> str | None:
    if key in _KNOWN:
        return None
    bare = _bare(key)
    for known in _KNOWN:
        if bare == _bare(known) or (len(known) >= _SHORTEST_FOR_TYPOS and _is_one_typo_apart(bare, _bare(known))):
            return known if key[:1] != "_" else None
    return _OTHER_SPELLINGS.get(bare)


def _bare(key: str) -> str:
    return key.lower().replace("-", "").replace("_", "").replace(" ", "")


def _is_one_typo_apart(typed: str, word: str) -> bool:
    """Return whether two words differ by one letter added, dropped or changed, or by two swapped."""
    if abs(len(typed) - len(word)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    typed, word = typed[same:], word[same:]
    return word in (typed[1:], typed[1::-1] + typed[2:]) or word[1:] in (typed, typed[1:])
