"""Cursor, from its documentation, which gives no limits and does not say what becomes of an invalid skill."""

from collections.abc import Iterator

from skilllint.runtimes.base import Duplicates, LoaderFault, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.dialects import Fields
from skilllint.runtimes.parsing.documented import read_documented

_SWITCHES = ("disable-model-invocation",)
_ROOTS = (".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills")


def read(source: Source) -> Reading:
    return read_documented(source, _objections, _SWITCHES)


def _objections(fields: Fields, folder: str) -> Iterator[LoaderFault]:
    yield from specification.absences(fields)
    name_rules = (specification.NAME_CHARACTERS, specification.NAME_MISMATCH)
    yield from (fault for fault in specification.violations(fields, folder) if fault in name_rules)


RUNTIME = Runtime(
    id="cursor",
    title="Cursor",
    version=None,
    read=read,
    roots=(*_ROOTS, *(f"~/{root}" for root in _ROOTS)),
    search=Search(max_depth=None, reads_root_file=True, enters_skills=True),
    duplicates=Duplicates.UNSPECIFIED,
    fields=("name", "description", "paths", "globs", "metadata", "icon", "color", *_SWITCHES),
    switches=_SWITCHES,
    on_drop="may drop the skill",
)
