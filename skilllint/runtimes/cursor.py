"""Cursor, from its documentation, which gives no limits and does not say what becomes of an invalid skill."""

from collections.abc import Iterator

from skilllint.runtimes.base import Duplicates, LoaderFault, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing import specification
from skilllint.runtimes.parsing.dialects import Fields
from skilllint.runtimes.parsing.specification import read_documented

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
    roots=(*_ROOTS, *(f"~/{root}" for root in _ROOTS)),
    own_roots=(".cursor/skills",),
    search=Search(max_depth=None, reads_root_file=True, enters_skills=True),
    plugin_markers=(".cursor-plugin",),
    plugin_manifest=".cursor-plugin/plugin.json",
    marketplace_manifest=".cursor-plugin/marketplace.json",
    read=read,
    fields=("name", "description", "paths", "globs", "metadata", "icon", "color", *_SWITCHES),
    switches=_SWITCHES,
    on_drop="may drop the skill",
    duplicates=Duplicates.UNSPECIFIED,
)
