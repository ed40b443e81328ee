"""What is known about the standard libraries, and about the packages of PyPI and npm."""

import json
from functools import cache

from skilllint.data import read_data
from skilllint.lazy import regex
from skilllint.model.scripts.facts import ScriptLanguage

_SEPARATORS = regex(r"[-_.]++")


@cache
def _table(name: str) -> dict[str, str]:
    return _tables()[name]


@cache
def _tables() -> dict[str, dict[str, str]]:
    tables: dict[str, dict[str, str]] = json.loads(read_data("packages.json"))
    return tables


@cache
def _names(table: str) -> frozenset[str]:
    return frozenset(name for names in _table(table).values() for name in names.split())


def is_standard(name: str, language: ScriptLanguage | None) -> bool:
    """Return whether an import is of the language's own library, in any of its versions."""
    if language is ScriptLanguage.PYTHON:
        return name.partition(".")[0] in _names("python-standard")
    return name.startswith(("node:", "bun:")) or name.partition("/")[0] in _names("node-standard")


def package_name(name: str, language: ScriptLanguage | None) -> str:
    """Return the part of an import that names its package: `yaml` or `@scope/name`."""
    if language is ScriptLanguage.PYTHON:
        return name.partition(".")[0]
    return "/".join(name.split("/")[: 2 if name.startswith("@") else 1])


def normalized(name: str) -> str:
    return _SEPARATORS.sub("-", name.lower())


def distributions_of(name: str, language: ScriptLanguage | None) -> list[str]:
    """Return the known packages that supply an import, the usual one first."""
    if language is not ScriptLanguage.PYTHON:
        return [top] if (top := package_name(name, language)) in _names("npm") else []
    parts = name.split(".", 3)
    for length in range(min(len(parts), 3), 0, -1):
        if found := _table("python-imports").get(".".join(parts[:length])):
            return found.split()
    return [normalized(parts[0])] if parts[0] in _names("python") else []


def is_known(distribution: str) -> bool:
    """Return whether the tables tell which imports a Python package supplies."""
    return normalized(distribution) in _known_distributions()


@cache
def _known_distributions() -> frozenset[str]:
    return frozenset(map(normalized, _names("python") | _names("python-imports") | _names("python-tools")))


def is_common_word(name: str) -> bool:
    """Return whether a package is named like a word of prose, so that the word alone does not declare it."""
    return name in _names("words")


def bringers_of(distribution: str, language: ScriptLanguage | None) -> set[str]:
    """Return the packages that depend on one, directly or in turn."""
    table = _table("python-brings" if language is ScriptLanguage.PYTHON else "npm-brings")
    found, waiting = set[str](), [distribution]
    while waiting:
        wanted = waiting.pop()
        more = {name for name, brought in table.items() if wanted in brought.split()} - found
        found |= more
        waiting += more
    return found


def is_usually_local(name: str) -> bool:
    """Return whether a Python module is named as a project's own files are, and as installed packages are not."""
    return name in _names("local") or name.startswith("_") or name.endswith(("_utils", "_helpers", "_common", "_lib"))
