"""Codex reads three fields with serde_yaml, and quotes prose that YAML trips over."""

from collections.abc import Iterator
from typing import Any

from skilllint.lazy import regex
from skilllint.runtimes.base import (
    Budget,
    Duplicates,
    ListEntry,
    LoaderFault,
    Override,
    OverrideSettings,
    PluginStore,
    Reading,
    Runtime,
    Search,
    Source,
)
from skilllint.runtimes.parsing.delimiters import DelimiterPattern
from skilllint.runtimes.parsing.dialects import SERDE_STRUCT, Fields
from skilllint.runtimes.parsing.faults import (
    INNER_DASHES,
    REPAIRED,
    dropped,
    missing,
    repeated_key,
    too_long,
    wrong_type,
)
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.strings import RUST_SPACE, lines_of
from skilllint.syntax.text import collapse
from skilllint.syntax.yaml.parse import parse_yaml
from skilllint.syntax.yaml.tree import Kind, Node

_FIELDS = ("name", "description", "metadata")
_FENCE = DelimiterPattern(r"[^\S\n]*+---[^\S\n]*+\n", r"(?m)^[^\S\n]*+---[^\S\n]*+$", skips_bom=False, needs_utf8=True)
_MARKUP_BYTES = 50  # For each listed skill, with the part of its path that lies above the project.
_COMMENT = regex(r"(?<!\S)#")
_COLON = regex(r":\s")


def read(source: Source) -> Reading:
    block = _FENCE.split(source)
    if block.text is None:
        return dropped(*block.faults)
    fields = SERDE_STRUCT.load(block.text)
    notes: tuple[str, ...] = ()
    if faults := _shape_faults(fields):
        repaired = SERDE_STRUCT.load("".join(f"{line}\n" for line in _repair(block.text)))
        if not repaired.is_unreadable:
            fields, faults, notes = repaired, _shape_faults(repaired), (REPAIRED,)
    if fields.is_unreadable:
        return dropped(*block.faults, *block.explain_cut(list(fields.faults)))
    name, description = _text(fields, "name") or collapse(source.folder), _text(fields, "description")
    if len(name) > 64:
        faults.append(too_long("name", 64))
    if not description and fields.type("description") not in (Type.LIST, Type.MAP):
        faults.append(missing("description"))
    if faults or block.faults:
        return dropped(*block.faults, *block.explain_cut(faults))
    return Reading(True, name, description, (INNER_DASHES,) if block.is_cut else (), notes=notes)


def _text(fields: Fields, key: str) -> str:
    node = fields.nodes.get(key)
    return "" if node is None or fields.type(key) is Type.NULL else collapse(node.text)


def _shape_faults(fields: Fields) -> list[LoaderFault]:
    """Return what keeps serde from filling its struct. Keys outside the struct may repeat and hold anything."""
    faults, nodes = list(fields.faults), fields.nodes
    if not fields.document.is_common:
        faults += _repeats(fields.document.tree.root, _FIELDS, None)
    for key in ("name", "description"):
        if key in nodes and nodes[key].kind is not Kind.SCALAR:
            faults.append(wrong_type(key))
    if (metadata := nodes.get("metadata")) is None:
        return faults
    if metadata.kind is not Kind.MAP:
        if metadata.text or metadata.style or metadata.children:
            faults.append(wrong_type("metadata", "a map"))
    elif (short := metadata.get("short-description")) is not None:
        faults += _repeats(metadata, ("short-description",), "metadata")
        if short.kind is not Kind.SCALAR:
            faults.append(wrong_type("short-description")._replace(key="metadata"))
    return faults


def _repeats(node: Node | None, keys: tuple[str, ...], under: str | None) -> list[LoaderFault]:
    written = [key.text for key, _ in node.pairs()] if node else []
    return [repeated_key(key, under) for key in keys if written.count(key) > 1]


def _repair(text: str) -> Iterator[str]:
    block_indent = None
    for line in lines_of(text):
        indent = len(line) - len(line.lstrip(" "))
        if block_indent is not None and (indent > block_indent or not line.strip(RUST_SPACE)):
            yield line
            continue
        key, _, rest = line.partition(":")
        comment = _COMMENT.search(rest)
        value = rest[: comment.start() if comment else None].strip(RUST_SPACE)
        is_entry = bool(key.strip() and value) and rest[0] in RUST_SPACE
        block_indent = indent if is_entry and value[0] in "|>" else None
        if is_entry and _needs_quotes(value):
            line = key + ":" + rest.replace(value, "'" + value.replace("'", "''") + "'", 1)
        yield line


def _needs_quotes(value: str) -> bool:
    if value[0] in "|>'\"":
        return False
    return bool(_COLON.search(value)) or (value[0] in "[{@`" and parse_yaml(value).problem is not None)


def _cost(entry: ListEntry) -> int:
    return _MARKUP_BYTES + len((entry.name + entry.path).encode(errors="replace"))


def _overrides(skills: Any) -> Iterator[Override]:
    entries = skills.get("config") if isinstance(skills, dict) else None
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict) and isinstance(entry.get("enabled"), bool):
            mode, name, path = "on" if entry["enabled"] else "off", entry.get("name"), entry.get("path")
            if isinstance(name, str) and path is None:  # Codex ignores an entry that has both.
                yield Override(mode, name.strip())
            elif isinstance(path, str) and name is None:
                yield Override(mode, path=path)


def _invalid_setting(settings: dict[str, Any]) -> str | None:
    if not isinstance(skills := settings.get("skills", {}), dict):
        return "skills"
    entries = skills.get("config", [])
    is_sound = isinstance(entries, list) and all(
        isinstance(entry, dict) and isinstance(entry.get("enabled"), bool) for entry in entries
    )
    return None if is_sound else "[[skills.config]]"


def _hiding_setting(settings: dict[str, Any]) -> str | None:
    return "`include_instructions = false`" if settings.get("skills", {}).get("include_instructions") is False else None


RUNTIME = Runtime(
    id="codex",
    title="Codex",
    version="0.177.4",
    is_mainstream=True,
    roots=(".agents/skills", ".codex/skills", "~/.agents/skills", "~/.codex/skills"),
    own_roots=(".codex/skills",),
    inherited_roots=(".agents/skills", ".codex/skills"),
    plugin_store=PluginStore(
        ".codex/plugins",
        "plugins",
        lambda entry: isinstance(entry, dict) and entry.get("enabled") is not False,
        (".codex-plugin/plugin.json", ".claude-plugin/plugin.json"),
        list_replaces_default=True,
    ),
    home_variable=("CODEX_HOME", ".codex"),
    search=Search(max_depth=6, reads_root_file=True, enters_skills=True, follows_linked_files=False),
    own_groups=(".system",),
    plugin_markers=(".codex-plugin",),
    plugin_manifest=".codex-plugin/plugin.json",
    marketplace_manifest=".agents/plugins/marketplace.json",
    read=read,
    parser="serde_yaml; retries with prose quoted",
    on_unreadable="dropped",
    fields=_FIELDS,
    duplicates=Duplicates.BOTH_KEPT,
    to_model=lambda description: "",  # Its list holds names and paths alone.
    budget=Budget(22_000, "bytes", _cost, "left out"),
    policy_switch=("agents/openai.yaml", "policy", "allow_implicit_invocation"),
    product="codex",
    overrides=OverrideSettings(
        "[[skills.config]]",
        "skills",
        _overrides,
        "write `enabled = true` in the skill's entry in {settings}",
        user_files=(".codex/config.toml",),
        invalid_key=_invalid_setting,
        refusal_stops_all=True,
        hiding_setting=_hiding_setting,
    ),
)
