"""The list of repositories, and the labels of their findings."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SETS = ("tuning", "held-out")
VERDICTS = ("true", "harmless", "false")


class EcosystemError(Exception):
    """Something that stops a measurement, in words for the person who asked for it."""


class Repository(NamedTuple):
    name: str
    commit: str
    set: str

    @property
    def folder(self) -> str:
        return self.name.replace("/", "+")


class Place(NamedTuple):
    """What a label is about: one rule, on one line."""

    repository: str
    path: str
    line: int
    rule: str

    def __str__(self) -> str:
        return f"{self.repository.replace('/', '+')}/{self.path}:{self.line} {self.rule}"


def read_repositories(data: Path) -> list[Repository]:
    return [Repository(*row) for _, row in _rows(data / "repositories.tsv", 3, SETS)]


def read_labels(data: Path, set_name: str) -> dict[Place, str]:
    labels = {}
    for where, (repository, path, line, rule, verdict) in _rows(data / "labels" / f"{set_name}.tsv", 5, VERDICTS):
        if not line.isdecimal():
            raise EcosystemError(f"{where}: {line!r} is not a line number")
        if labels.setdefault(Place(repository, path, int(line), rule), verdict) != verdict:
            raise EcosystemError(f"{where}: an earlier row gives this finding another verdict")
    return labels


def _rows(file: Path, width: int, last: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    with file.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    for number, row in enumerate(rows[1:], 2):
        if not row:
            continue
        if len(row) != width or row[-1] not in last:
            raise EcosystemError(f"{file}:{number}: expected {width} columns, the last one of {', '.join(last)}")
        yield f"{file}:{number}", row
