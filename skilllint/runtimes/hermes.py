"""Hermes Agent lists every skill file, and splits lines at their first colon where PyYAML fails."""

from collections.abc import Iterator
from typing import Any

from skilllint.runtimes.base import Cause, Duplicates, LoaderFault, Reading, Runtime, Search, Signs, Source
from skilllint.runtimes.fields import Key
from skilllint.runtimes.gates import SYSTEMS, Gate, Need
from skilllint.runtimes.parsing import python_values
from skilllint.runtimes.parsing.delimiters import CLOSING_LINE, DelimiterPattern, with_line_feeds
from skilllint.runtimes.parsing.faults import BAD_YAML, NO_MAP, NOT_UTF8, dropped, missing
from skilllint.runtimes.parsing.python_values import as_text
from skilllint.runtimes.parsing.strings import universal_newlines

_LONGEST_DESCRIPTION = 60
_FENCE = DelimiterPattern("---", CLOSING_LINE)
_SPLIT = "falls back on splitting each line at its first colon"
_SYSTEMS = {"macos": "darwin", "windows": "win32", "termux": "android"}
_ENVIRONMENTS = ("kanban", "docker", "s6")
_CONDITIONS = {
    "requires_tools": Need.TOOL,
    "requires_toolsets": Need.TOOLSET,
    "fallback_for_tools": Need.NO_TOOL,
    "fallback_for_toolsets": Need.NO_TOOLSET,
}
NO_SYSTEM = LoaderFault(Cause.VALUE, "finds no operating system among the `platforms`", "platforms")


def read(source: Source) -> Reading:
    if not source.is_utf8:
        return Reading(True, source.folder, "", (NOT_UTF8,), notes=("cannot open the skill",))
    block = _FENCE.split(with_line_feeds(source))
    if block.text is None:
        return Reading(True, source.folder, "", block.faults)
    values, notes = python_values.load(block.text), tuple[str, ...]()
    if values is None:
        entries = (line.partition(":") for line in universal_newlines(block.text).split("\n"))
        values, notes = {key.strip(): value.strip() for key, colon, value in entries if colon}, (_SPLIT,)
    if crashes := list(_crashes(values)):
        return dropped(*crashes)
    gates = tuple(_gates(values))
    if gates and gates[0].need is Need.SYSTEM and gates[0].is_impossible:
        return Reading(False, faults=(BAD_YAML if notes else NO_SYSTEM,), notes=notes, gates=() if notes else gates)
    description = as_text(values.get("description") or "").strip().strip("'\"")
    faults = () if description else (BAD_YAML if notes else missing("description") if values else NO_MAP,)
    return Reading(True, as_text(values.get("name", source.folder)), description, faults, notes=notes, gates=gates)


def _conditions(values: dict[Any, Any]) -> dict[str, Any]:
    metadata = values.get("metadata")
    block = metadata.get("hermes") if isinstance(metadata, dict) else None
    return {key: block[key] for key in _CONDITIONS if key in block} if isinstance(block, dict) else {}


def _crashes(values: dict[Any, Any]) -> Iterator[LoaderFault]:
    """Yield the values that Hermes cannot loop over, which stops it while it builds the list of all skills."""
    looped = {("platforms", "platforms"): values.get("platforms") or []}
    looped |= {(key, "metadata"): value for key, value in _conditions(values).items()}
    for (key, top_key), value in looped.items():
        if not isinstance(value, str | list | dict):
            yield LoaderFault(Cause.TYPE, f"fails to list any skill unless `{key}` is a list", top_key)


def _gates(values: dict[Any, Any]) -> Iterator[Gate]:
    if platforms := _words(values.get("platforms")):
        yield Gate(Need.SYSTEM, tuple(system for word in platforms for system in _systems(word)), ("platforms",))
    environments = tuple(filter(None, _words(values.get("environments"))))
    if environments and all(word in _ENVIRONMENTS for word in environments):
        yield Gate(Need.ENVIRONMENT, environments, ("environments",))
    for key, names in _conditions(values).items():
        # It loops over a string as over a list, and so looks for a tool named after each letter.
        items = names[:1] if isinstance(names, str) else names
        yield from (Gate(_CONDITIONS[key], (as_text(item),), ("metadata", "hermes", key)) for item in items)


def _words(value: object) -> list[str]:
    return [as_text(item).lower().strip() for item in (value if isinstance(value, list) else [value])] if value else []


def _systems(word: str) -> list[str]:
    """Return the systems that a word names. Any start of a system's name will do, such as `win`."""
    return [system for system in SYSTEMS if system.startswith(_SYSTEMS.get(word, word))] or [word]


def _to_model(description: str) -> str:
    return description if len(description) <= _LONGEST_DESCRIPTION else f"{description[: _LONGEST_DESCRIPTION - 3]}..."


RUNTIME = Runtime(
    id="hermes",
    title="Hermes Agent",
    version="0.19.0",
    roots=("~/.hermes/skills",),
    own_roots=(".hermes/skills",),
    home_variable=("HERMES_HOME", ".hermes"),
    search=Search(
        max_depth=None,
        reads_root_file=True,
        enters_skills=True,
        enters_hidden=True,
        skipped_folders=(".git", ".github", ".hub", ".archive", ".venv", "venv", "node_modules", "site-packages"),
        skipped_in_skills=("references", "templates", "assets", "scripts"),
    ),
    implied_by=Signs(metadata_keys=("hermes",)),
    read=read,
    parser="PyYAML; falls back on splitting lines",
    on_unreadable="listed with wrong or empty fields",
    fields=("name", "description", "metadata", "platforms", "environments"),
    own_keys={
        "platforms": Key("A list of the systems on which the skill is offered: `macos`, `linux`, `windows`."),
        "environments": Key("A list of the places in which the skill is offered: `kanban`, `docker`, `s6`."),
    },
    strips_quote_marks=True,
    duplicates=Duplicates.BOTH_UNUSABLE,
    to_model=_to_model,
    longest_description=_LONGEST_DESCRIPTION,
)
