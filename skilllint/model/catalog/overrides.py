"""The skills that Claude Code's, Codex's and Gemini CLI's own settings switch off or shorten."""

import os
from collections.abc import Iterator
from enum import StrEnum

from skilllint.config.errors import SettingsError
from skilllint.config.toml import parse_toml
from skilllint.fs.paths import absolute, parent_of
from skilllint.model.file import File
from skilllint.model.manifests import document_of
from skilllint.records import NamedTuple
from skilllint.syntax.json import JsonValue
from skilllint.syntax.text import BOM


class Mode(StrEnum):
    """Spelt as in `skillOverrides`."""

    ON = "on"
    NAME_ONLY = "name-only"
    USER_ONLY = "user-invocable-only"
    OFF = "off"


class Override(NamedTuple):
    """Of several for one skill, the last holds."""

    target: str
    mode: Mode
    setting: str
    file: str
    name: str | None = None
    path: str | None = None
    """The real path of a skill file."""

    def is_for(self, target: str, name: str, path: str) -> bool:
        return target == self.target and (path == self.path or self.name == _as_compared(name, target))


def _as_compared(name: str, target: str) -> str:
    return name.lower() if target == "gemini-cli" else name


def claude_overrides(file: File, home: str | None) -> Iterator[Override]:
    overrides = _json_at(file, "skillOverrides")
    for name, value in overrides.members.items() if overrides else ():
        if isinstance(name, str) and value.data in list(Mode):
            yield Override("claude-code", Mode(value.data), "skillOverrides", file.path, name)


def gemini_overrides(file: File, home: str | None) -> Iterator[Override]:
    skills = _json_at(file, "skills")
    for name in skills.strings("disabled") if skills else ():
        yield Override("gemini-cli", Mode.OFF, "skills.disabled", file.path, name.data.lower())


def codex_overrides(file: File, home: str | None) -> Iterator[Override]:
    skills = parse_toml(file.path, file.text.removeprefix(BOM)).get("skills")
    entries = skills.get("config") if isinstance(skills, dict) else None
    for entry in entries if isinstance(entries, list) else ():
        if not isinstance(entry, dict) or not isinstance(entry.get("enabled"), bool):
            continue
        override = Override("codex", Mode.ON if entry["enabled"] else Mode.OFF, "[[skills.config]]", file.path)
        name, path = entry.get("name"), entry.get("path")
        if isinstance(name, str) and path is None:  # Codex ignores an entry that has both.
            yield override._replace(name=name.strip())
        elif isinstance(path, str) and name is None and "\0" not in path:
            path = os.path.join(parent_of(file.path), home + path[1:] if home and path.startswith("~/") else path)
            yield override._replace(path=file.repository.disk.real_path(absolute(path)))


def _json_at(file: File, key: str) -> JsonValue | None:
    if key not in file.text:
        return None
    root = document_of(file).root
    if root is None:
        raise SettingsError(file.path, "this is not valid JSON")
    return root.at(key)
