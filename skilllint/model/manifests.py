"""What a library's manifests and runtime settings say about skills."""

from collections.abc import Iterator

from skilllint.fs.paths import is_within, name_of, parent_of, upward
from skilllint.fs.repository import PathKind
from skilllint.messages import closest
from skilllint.model.file import File
from skilllint.model.layout import AGENT_NATIVE_MANIFEST
from skilllint.model.library import Library
from skilllint.model.manifest_paths import PROFILES
from skilllint.model.walk import walk
from skilllint.records import NamedTuple
from skilllint.runtimes.index import MARKETPLACES
from skilllint.syntax.json import JsonDocument, JsonValue, parse_json

CLAUDE_PLUGIN = ".claude-plugin/plugin.json"
CLAUDE_MARKETPLACE = ".claude-plugin/marketplace.json"
CODEX_PLUGIN = ".codex-plugin/plugin.json"
CODEX_MARKETPLACE = ".agents/plugins/marketplace.json"
PLUGIN_HOOKS = "hooks/hooks.json"
CLAUDE_SETTINGS = ".claude/settings.json"
AGENT_SETTINGS = "settings.json"
"""The settings file of @philschmid/agent."""
_MOST_GUESSES = 20


class Listed(NamedTuple):
    """A string in a manifest that names a skill or leads to some."""

    file: File
    value: JsonValue
    folder: str
    """The folder that the string is relative to, if it is a path."""

    @property
    def text(self) -> str:
        return str(self.value.data)


def is_profile(file: File) -> bool:
    """Return whether the file configures one of DotAgents' agents."""
    return file.name.startswith(PROFILES + "/")


def document_of(file: File) -> JsonDocument:
    return file.memo(_parse)


def _parse(file: File) -> JsonDocument:
    return parse_json(file.text)


def root_with(file: File | None, word: bytes) -> JsonValue | None:
    """Return a manifest's content, if it is JSON. A file without `word` is not even parsed."""
    return document_of(file).root if file and word in file.data else None


def disabled_skills(library: Library) -> list[Listed]:
    """Return the frontmatter names that @philschmid/agent leaves out."""
    file = library.manifests.get(AGENT_SETTINGS)
    root = root_with(file, b"disabledSkills")
    return [Listed(file, name, library.folder) for name in root.strings("disabledSkills")] if file and root else []


class Profile(NamedTuple):
    """The choice of skills for one of DotAgents' agents."""

    file: File
    config: JsonValue
    """The value of `skillsConfig`."""
    enabled_ids: list[JsonValue]
    is_restricted: bool
    """Whether the agent has only the skills in `enabled_ids`. Otherwise it has them all."""

    @property
    def agent(self) -> str:
        return self.file.name.split("/")[-2]


def profiles(library: Library) -> Iterator[Profile]:
    return filter(None, map(profile_in, filter(is_profile, library.manifests.values())))


def profile_in(file: File) -> Profile | None:
    root = root_with(file, b"skillsConfig")
    if root is None or (config := root.at("skillsConfig")) is None:
        return None
    switch = config.at("allSkillsDisabledByDefault")
    return Profile(file, config, config.strings("enabledSkillIds"), bool(switch and switch.data))


def plugin_sources(library: Library, file: File) -> Iterator[tuple[JsonValue, Listed, str | None]]:
    """Yield each local entry of a marketplace, its source, and its real folder if it has one."""
    root = root_with(file, b"source")
    shared = root.string("metadata", "pluginRoot") if root else None
    for entry in root.items("plugins") if root else ():
        kind = entry.string("source", "source")
        source = entry.string("source", "path") if kind and kind.data == "local" else entry.string("source")
        if source is None or "://" in source.data or source.data.startswith(("git@", "github:", "npm:")):
            continue
        starts = [library.folder]
        is_under_root = shared and not (file.name == CLAUDE_MARKETPLACE and source.data.startswith("."))
        if (
            shared
            and is_under_root
            and (under := library.repository.locate(library.folder, shared.data)).kind is PathKind.FOLDER
        ):
            starts.insert(len(starts) if source.data.startswith(".") else 0, under.path)
        found = ((start, library.repository.locate(start, source.data)) for start in starts)
        start, folder = next(((s, to.path) for s, to in found if to.kind is PathKind.FOLDER), (starts[0], None))
        yield entry, Listed(file, source, start), folder


def skill_paths(library: Library, file: File) -> Iterator[Listed]:
    """Yield the paths in one manifest that lead to a skill, or to a folder of skills."""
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


def meant_folders(library: Library, path: Listed) -> list[str]:
    """Return the real folder that a path names or, if the path is broken, the folders that it was likely meant to.

    A broken path is reported once, and the skills that it misses are not reported again.
    """
    written = path.text.strip().replace("\\", "/")
    kind, real, _ = library.repository.locate(path.folder, written.removeprefix("${CLAUDE_PLUGIN_ROOT}"))
    if kind is not PathKind.MISSING:
        return {PathKind.FOLDER: [real], PathKind.FILE: [parent_of(real)]}.get(kind, [])
    namesakes = library.memo(_folders_by_name).get(name_of(written.rstrip("/")), [])
    if len(namesakes) == 1 and is_within(namesakes[0], path.folder):
        return namesakes
    guessed = library.memo(_guessed)
    if (path.folder, written) not in guessed and len(guessed) < _MOST_GUESSES:
        guessed[path.folder, written] = _guess(library, path.folder, written.rstrip("/"))
    return guessed.get((path.folder, written), [])


def _guessed(library: Library) -> dict[tuple[str, str], list[str]]:
    return {}


def _guess(library: Library, start: str, written: str) -> list[str]:
    repository, by_name = library.repository, library.memo(_folders_by_name)
    if "*" in written:
        top = repository.locate(start, written.partition("*")[0].rpartition("/")[0]).path
        return [folder for folders in by_name.values() for folder in folders if is_within(folder, top)]
    parent, _, wanted = written.rpartition("/")
    kind, above, _ = repository.locate(start, parent)
    if kind is PathKind.FOLDER and (near := closest(wanted, repository.disk.entries(above), 0.8)):
        return [repository.locate(above, near).path]
    return [folder for folder in by_name.get(wanted, []) if is_within(folder, start)][:1]


def _folders_by_name(library: Library) -> dict[str, list[str]]:
    found, folders = walk(library.folder, library.repository), dict[str, list[str]]()
    for folder in (*found.libraries, *map(parent_of, found.skill_files)):
        folders.setdefault(name_of(folder), []).append(folder)
    return folders


def plugin_skill_folders(library: Library) -> frozenset[str]:
    """Return the real folders that Claude Code's manifests, here or above, list as a skill or as a folder of skills."""
    return library.memo(_plugin_skill_folders)


def _plugin_skill_folders(library: Library) -> frozenset[str]:
    repository, folders = library.repository, set[str]()
    for folder in upward(library.folder, repository.top):
        if repository.disk.has(folder, ".claude-plugin"):
            folders |= library.workspace.library(folder, repository).memo(_own_skill_folders)
    return frozenset(folders)


def _own_skill_folders(library: Library) -> set[str]:
    files = (library.manifests[name] for name in (CLAUDE_PLUGIN, CLAUDE_MARKETPLACE) if name in library.manifests)
    listed = (path for file in files for path in skill_paths(library, file))
    return {folder for path in listed for folder in meant_folders(library, path)}
