"""Finds the line of a `.gitattributes` that stores a file in Git LFS."""

from collections.abc import Iterator
from contextlib import suppress

from skilllint.config.globs import Globs
from skilllint.fs.paths import join, parent_of, upward
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.records import NamedTuple

_LINE = regex(r'\s*+(?:"([^"]*+)"|([^\s#!]\S*+))\s++(\S.*+)')


class FilterRule(NamedTuple):
    file: File
    line: int
    pattern: str
    globs: Globs
    is_lfs: bool


def lfs_rule_for(path: str, library: Library) -> FilterRule | None:
    repository = library.repository
    for folder in upward(parent_of(path), repository.top):
        if repository.disk.has(folder, ".gitattributes"):
            for rule in library.workspace.library(folder, repository).memo(_rules_last_first):
                if rule.globs.match_itself(path):
                    return rule if rule.is_lfs else None
    return None


def _rules_last_first(library: Library) -> list[FilterRule]:
    return list(_filter_rules(library.file_at(join(library.folder, ".gitattributes"))))[::-1]


def _filter_rules(file: File) -> Iterator[FilterRule]:
    for number, text in enumerate(file.text.removeprefix("\ufeff").split("\n"), 1):
        if "filter" not in text or not (line := _LINE.match(text)):
            continue
        filters = [word for word in line[3].split() if word.lstrip("-!").partition("=")[0] == "filter"]
        pattern = line[1] or line[2] or ""
        if filters and not pattern.startswith("[attr]"):
            with suppress(ValueError):  # git passes over a pattern that can match nothing, too.
                globs = Globs([pattern.replace("[[:space:]]", "[ ]")], parent_of(file.path))
                yield FilterRule(file, number, pattern, globs, filters[-1] == "filter=lfs")
