"""Small pieces of the sentences that users read."""

from collections.abc import Callable, Iterable

_LONGEST_QUOTE = 60
_maskers: list[Callable[[str], str]] = []


def register_masker(masker: Callable[[str], str]) -> None:
    """Set how secrets are masked in text that is about to be cut short, after which they cannot be recognised."""
    _maskers.append(masker)


def _masked(text: str) -> str:
    return _maskers[-1](text) if _maskers else "*" * len(text)


def quote(text: str) -> str:
    """Return a user's text in backticks, on one line and shortened, for use in a message."""
    text = " ".join(text[: 4 * _LONGEST_QUOTE].split())
    return f"`{text}`" if len(text) <= _LONGEST_QUOTE else f"`{_masked(text)[: _LONGEST_QUOTE - 3]}...`"


def quote_path(path: str) -> str:
    """Quote a path, keeping only the end of a long one."""
    return quote(path if len(path) <= 60 else "..." + path[max(path.find("/", -57), len(path) - 57) :])


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def agree(subjects: Iterable[str], clause: str) -> str:
    """Put subjects before a clause that is written for one: "Codex and pi drop the skill"."""
    names = list(subjects)
    return f"{listing(names)} {clause if len(names) == 1 else plural_clause(clause)}"


def plural_clause(clause: str) -> str:
    verb, space, rest = clause.partition(" ")
    if verb in ("never", "only", "also", "then", "silently"):
        return verb + space + plural_clause(rest)
    if verb.endswith(("sses", "shes", "ches", "oes")):
        return verb[:-2] + space + rest
    return {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s")) + space + rest


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:200], list(known), n=1, cutoff=cutoff)), None)


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    word = _masked(word)
    nearest = closest(word.lower(), known, cutoff=0.4)
    return f"unknown {kind} {quote(word)}" + (f"; did you mean `{nearest}`?" if nearest else "")
