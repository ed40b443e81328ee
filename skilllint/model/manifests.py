"""A library's manifests and runtime settings: which files they are, and what they say about skills."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import join, suffix_of, upward
from skilllint.fs.repository import PathKind
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST
from skilllint.records import NamedTuple
from skilllint.syntax.json import JsonDocument, JsonValue, parse_json

if TYPE_CHECKING:
    from skilllint.model.library import Library

CLAUDE_PLUGIN = ".claude-plugin/plugin.json"
CLAUDE_MARKETPLACE = ".claude-plugin/marketplace.json"
CLAUDE_SETTINGS = ".claude/settings.json"
AGENT_SETTINGS = "settings.json"
"""Those of @philschmid/agent."""
PLUGINS = (CLAUDE_PLUGIN, ".codex-plugin/plugin.json", ".cursor-plugin/plugin.json", ".github/plugin/plugin.json")
MARKETPLACES = (
    CLAUDE_MARKETPLACE,
    ".agents/plugins/marketplace.json",
    ".cursor-plugin/marketplace.json",
    ".github/plugin/marketplace.json",
)
_OTHERS = (AGENT_NATIVE_MANIFEST, CLAUDE_SETTINGS, ".mcp.json", ".agents/mcp.json", "gemini-extension.json")
_NAMES = [(name.partition("/")[0], name) for name in (*PLUGINS, *MARKETPLACES, *_OTHERS)]
_PROFILES = ".agents/agents"
_IMPORTED_RULES = {".cursor/rules": ".mdc", ".windsurf/rules": ".md"}


class Listed(NamedTuple):
    """A string in a manifest that names a skill or leads to some."""

    file: File
    value: JsonValue
    folder: str
    """Where it starts from, if it is a path."""

    @property
    def text(self) -> str:
        return str(self.value.data)


def manifest_paths(library: "Library") -> list[str]:
    """Each as the runtime reaches it, so a link keeps its own name."""
    entries = library.entries
    names = [name for first, name in _NAMES if first in entries]
    if "plugin.json" in entries and "skills" in entries:
        names.append("plugin.json")
    if AGENT_SETTINGS in entries and _runs_philschmid_agent(library):
        names.append(AGENT_SETTINGS)
    if ".agents" in entries:
        names += (f"{_PROFILES}/{profile}/config.json" for profile in _entries(library, _PROFILES))
    if "agentsroom" in (library.settings.targets or ()):
        names += (name for folder, suffix in _IMPORTED_RULES.items() for name in _rules(library, folder, suffix))
    return [join(library.folder, name) for name in names if _is_file(library, name)]


def _runs_philschmid_agent(library: "Library") -> bool:
    is_named = "philschmid-agent" in (library.settings.targets or ())
    return is_named or ".agent" in library.entries or "philschmid-agent" in library.frameworks


def _entries(library: "Library", name: str) -> dict[str, EntryKind]:
    reach, path, _ = library.repository.locate(library.folder, name)
    return library.repository.disk.entries(path) if reach is PathKind.FOLDER else {}


def _rules(library: "Library", top: str, suffix: str) -> Iterator[str]:
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        for name, entry in _entries(library, folder).items():
            if entry is EntryKind.FOLDER:
                waiting.append(f"{folder}/{name}")
            elif suffix_of(name) == suffix:
                yield f"{folder}/{name}"


def _is_file(library: "Library", name: str) -> bool:
    reach, _, spelling = library.repository.locate(library.folder, name)
    return reach is PathKind.FILE and spelling == name


def is_profile(file: File) -> bool:
    """Whether it configures one of DotAgents' agents."""
    return file.name.startswith(_PROFILES + "/")


def document_of(file: File) -> JsonDocument:
    return file.memo(_parse)


def _parse(file: File) -> JsonDocument:
    return parse_json(file.text)


def root_with(file: File | None, word: bytes) -> JsonValue | None:
    """A manifest's content, if it is JSON. A file without `word` is not even parsed."""
    return document_of(file).root if file and word in file.data else None


def disabled_skills(library: "Library") -> list[Listed]:
    """The frontmatter names that @philschmid/agent leaves out."""
    file = library.manifests.get(AGENT_SETTINGS)
    root = root_with(file, b"disabledSkills")
    return [Listed(file, name, library.folder) for name in root.strings("disabledSkills")] if file and root else []


class Profile(NamedTuple):
    """The choice of skills for one of DotAgents' agents."""

    file: File
    config: JsonValue
    """Its `skillsConfig`."""
    enabled_ids: list[JsonValue]
    is_restricted: bool
    """Unless it is, the agent has every skill, whatever `enabled_ids` holds."""

    @property
    def agent(self) -> str:
        return self.file.name.split("/")[-2]


def profiles(library: "Library") -> Iterator[Profile]:
    return filter(None, map(profile_in, filter(is_profile, library.manifests.values())))


def profile_in(file: File) -> Profile | None:
    root = root_with(file, b"skillsConfig")
    if root is None or (config := root.at("skillsConfig")) is None:
        return None
    switch = config.at("allSkillsDisabledByDefault")
    return Profile(file, config, config.strings("enabledSkillIds"), bool(switch and switch.data))


def plugin_sources(library: "Library", file: File) -> Iterator[tuple[JsonValue, Listed, str | None]]:
    """Each entry of a marketplace that is in this project, its source, and its real folder if it has one."""
    root = root_with(file, b"source")
    shared = root.string("metadata", "pluginRoot") if root else None
    for entry in root.items("plugins") if root else ():
        kind = entry.string("source", "source")
        source = entry.string("source", "path") if kind and kind.data == "local" else entry.string("source")
        if source is None or "://" in source.data or source.data.startswith(("git@", "github:", "npm:")):
            continue
        starts = [library.folder]
        if shared and (under := library.repository.locate(library.folder, shared.data)).reach is PathKind.FOLDER:
            starts.insert(len(starts) if source.data.startswith(".") else 0, under.path)
        found = ((start, library.repository.locate(start, source.data)) for start in starts)
        start, folder = next(((s, to.path) for s, to in found if to.reach is PathKind.FOLDER), (starts[0], None))
        yield entry, Listed(file, source, start), folder


def skill_paths(library: "Library", file: File) -> Iterator[Listed]:
    """The paths in one manifest that lead to a skill, or to a folder of skills."""
    root = root_with(file, b'"skills"')
    if root is None:
        return
    if file.name == AGENT_NATIVE_MANIFEST:
        paths = (entry.string("path") for entry in root.items("skills"))
        yield from (Listed(file, path, library.folder) for path in paths if path)
    elif file.name in MARKETPLACES:
        for entry, _, folder in plugin_sources(library, file):
            yield from (Listed(file, path, folder) for path in entry.strings("skills") if folder)
    elif file.name.endswith("plugin.json"):
        yield from (Listed(file, path, library.folder) for path in root.strings("skills"))


def plugin_skill_folders(library: "Library") -> frozenset[str]:
    """The real folders that Claude Code's manifests, here or above, list as a skill or as a folder of skills."""
    return library.memo(_plugin_skill_folders)


def _plugin_skill_folders(library: "Library") -> frozenset[str]:
    repository, folders = library.repository, set[str]()
    for folder in upward(library.folder, repository.top):
        if repository.disk.has(folder, ".claude-plugin"):
            folders |= library.workspace.library(folder, repository).memo(_own_skill_folders)
    return frozenset(folders)


def _own_skill_folders(library: "Library") -> set[str]:
    files = (library.manifests[name] for name in (CLAUDE_PLUGIN, CLAUDE_MARKETPLACE) if name in library.manifests)
    listed = (path for file in files for path in skill_paths(library, file))
    located = (library.repository.locate(path.folder, path.text) for path in listed)
    return {path for reach, path, _ in located if reach is PathKind.FOLDER}
