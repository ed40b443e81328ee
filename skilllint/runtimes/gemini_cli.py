"""Gemini CLI tries js-yaml, and falls back on scanning lines for its two fields."""

from collections.abc import Iterator
from typing import Any

from skilllint.lazy import regex
from skilllint.runtimes.base import Override, OverrideSettings, Reading, Runtime, Search, Source
from skilllint.runtimes.parsing.delimiters import WIDE_BOMS, DelimiterPattern
from skilllint.runtimes.parsing.dialects import JS_YAML_4
from skilllint.runtimes.parsing.faults import dropped, missing
from skilllint.runtimes.parsing.strings import js_trim, lines_of, unquote

_FENCE = DelimiterPattern(r"---[ \t]*+\r?\n", r"(?m)^---[ \t]*+(?:\r?\n|\Z)", needs_a_line=True)
_FIELD = regex(r"(?ai)([ \t]*+)(name|description)[ \t]*+:")
_KEY = regex(r"([ \t]*+)[a-zA-Z0-9_-]++[ \t]*+:")
_BLOCK_HEADERS = (">", ">-", ">+", "|", "|-", "|+")
_UNSAFE_IN_PATHS = str.maketrans(dict.fromkeys(':\\/<>*?"|', "-"))
_SETTINGS = (".gemini/settings.json",)
_UNDO = "remove the skill from `skills.disabled` in {settings}"
_SCANNED = "falls back on scanning the lines, since YAML gives no name and description"


def read(source: Source) -> Reading:
    if source.data.startswith(WIDE_BOMS):
        encoding = "utf-32" if b"\0\0" in source.data[:4] else "utf-16"
        source = Source(source.data.decode(encoding, "replace").encode(), source.folder)
    block = _FENCE.split(source)
    if block.text is None:
        return dropped(*block.faults)
    fields = JS_YAML_4.load(block.text)
    name, description = fields.string("name"), fields.string("description")
    if not fields.faults and name is not None and description is not None:
        return Reading(True, name.translate(_UNSAFE_IN_PATHS), description)
    found = _scan(block.text)
    if len(found) < 2:
        return dropped(*(missing(key) for key in ("name", "description") if key not in found))
    return Reading(True, found["name"].translate(_UNSAFE_IN_PATHS), found["description"], notes=(_SCANNED,))


def _scan(text: str) -> dict[str, str]:
    """Find the two keys in any case and at any indent. The last of each wins."""
    parts: dict[str, list[str]] = {}
    open_indent = None
    for line in lines_of(text):
        if field := _FIELD.match(line):
            key, value = field[2].lower(), js_trim(line[field.end() :])
            open_indent = len(field[1]) if key == "description" else None
            parts[key] = [] if key == "description" and value in _BLOCK_HEADERS else [value]
        elif open_indent is not None and _continues(line, open_indent):
            parts["description"].append(js_trim(line))
        else:
            open_indent = None
    return {key: unquote(" ".join(filter(None, lines))) for key, lines in parts.items()}


def _continues(line: str, indent: int) -> bool:
    key = _KEY.match(line)
    return line.lstrip(" \t")[:1] not in ("", "#") and not (key and len(key[1]) <= indent)


def _overrides(skills: Any) -> Iterator[Override]:
    names = skills.get("disabled") if isinstance(skills, dict) else None
    return (Override("off", name) for name in (names if isinstance(names, list) else [names]) if isinstance(name, str))


RUNTIME = Runtime(
    id="gemini-cli",
    title="Gemini CLI",
    version="0.72.0",
    is_mainstream=True,
    roots=(".agents/skills", ".gemini/skills", "~/.agents/skills", "~/.gemini/skills"),
    own_roots=(".gemini/skills",),
    needs_trust=True,
    search=Search(reads_root_file=True, skipped_folders=("node_modules",)),
    plugin_markers=("gemini-extension.json",),
    other_manifests=("gemini-extension.json",),
    read=read,
    parser="js-yaml 4; falls back on scanning lines",
    on_unreadable="dropped silently",
    overrides=OverrideSettings("skills.disabled", "skills", _overrides, _UNDO, _SETTINGS, _SETTINGS, ignores_case=True),
)
