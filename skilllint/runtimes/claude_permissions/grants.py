"""Splits a list of tools into rules, and matches a command against the pattern of a `Bash(...)` rule."""

from collections.abc import Iterable

from skilllint.lazy import regex
from skilllint.records import NamedTuple

_ENTRY = regex(r"(?>(?:[^ ,(]++|\([^)]*+\)?)+)")
_RULE = regex(r"(?s)(\w++)(?:\((.*)\))?")
_SPACES = regex(r"  ++")


class Grants(NamedTuple):
    patterns: tuple[str, ...] = ()
    """What stands between the brackets of each `Bash(...)`."""
    allows_all: bool = False
    reads_elsewhere: bool = False
    """Whether a `Read(...)` rule names a path outside the project."""
    edits: bool = False
    """Whether an `Edit(...)` rule names a path."""


def split_rules(text: str) -> list[str]:
    """Split at spaces and commas outside brackets. Brackets do not nest, and a line end splits nothing."""
    return [entry for found in _ENTRY.findall(text) if (entry := found.strip())]


def grants_of(rules: Iterable[str]) -> Grants:
    parsed = [(rule[1], rule[2] or "*") for rule in map(_RULE.fullmatch, rules) if rule]
    patterns = tuple(pattern.replace("\\(", "(").replace("\\)", ")") for tool, pattern in parsed if tool == "Bash")
    reads = any(tool == "Read" and path.startswith(("/", "~", "..")) for tool, path in parsed)
    return Grants(patterns, "*" in patterns, reads, any(tool == "Edit" and path != "*" for tool, path in parsed))


def matches(pattern: str, command: str) -> bool:
    """Return whether a pattern grants one simple command. Quotes and paths are compared as text."""
    if "*" not in pattern:
        return pattern == command
    pattern, command = _SPACES.sub(" ", pattern), _SPACES.sub(" ", command)
    if pattern.endswith(":*"):
        return f"{command} ".startswith(f"{pattern[:-2]} ")
    first, *middle, last = pattern.strip().split("*")
    if not middle and not last and first == f"{command} ":
        return True
    position = len(first)
    for piece in middle:
        if (found := command.find(piece, position)) < 0:
            return False
        position = found + len(piece)
    return command.startswith(first) and command[position:].endswith(last)
