"""The plugins that marketplaces list, and the skills that Claude Code's ship."""

from collections.abc import Iterator

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import join, upward
from skilllint.fs.repository import PathKind, Repository
from skilllint.model.library import Library
from skilllint.model.manifests import (
    CLAUDE_MARKETPLACE,
    CLAUDE_PLUGIN,
    Listed,
    document_of,
    meant_folders,
    plugin_sources,
)
from skilllint.runtimes.index import MARKETPLACES
from skilllint.syntax.json import JsonValue


def marketplace_plugins(library: Library) -> set[str]:
    """Return the folders of the plugins that the library's marketplaces list, for any runtime."""
    files = (file for name, file in library.manifests.items() if name in MARKETPLACES)
    return {folder for file in files for *_, folder in plugin_sources(library, file) if folder}


def listed_plugin_around(library: Library) -> str | None:
    """Return the folder of the plugin, here or above, that a marketplace further up lists."""
    steps = list(upward(library.folder, library.repository.top))
    for index, above in enumerate(steps[1:], 1):
        listed = library.workspace.library(above, library.repository).memo(marketplace_plugins)
        if plugin := next((step for step in steps[:index] if step in listed), None):
            return plugin
    return None


def local_entries(market: Library) -> dict[str, list[JsonValue]]:
    """Return the entries of a library's marketplace whose plugins are in the repository, by their real folders."""
    return market.memo(_local_entries)


def _local_entries(market: Library) -> dict[str, list[JsonValue]]:
    file, entries = market.manifests.get(CLAUDE_MARKETPLACE), dict[str, list[JsonValue]]()
    for entry, source, folder in plugin_sources(market, file) if file else ():
        for meant in [folder] if folder else meant_folders(market, source):
            entries.setdefault(meant, []).append(entry)
    return entries


def marketplaces_around(library: Library) -> Iterator[Library]:
    """Yield the libraries, here and above, that have a marketplace. The nearest comes first."""
    repository = library.repository
    for folder in upward(library.folder, repository.top):
        if repository.disk.has(folder, ".claude-plugin"):
            above = library.workspace.library(folder, repository)
            if CLAUDE_MARKETPLACE in above.manifests:
                yield above


def is_listed_plugin(library: Library) -> bool:
    return any(library.folder in local_entries(market) for market in marketplaces_around(library))


def manifest_root(library: Library, name: str) -> JsonValue | None:
    file = library.manifests.get(name)
    return document_of(file).root if file and file.is_text else None


def listed_skill_folders(plugin: Library, name: str = CLAUDE_PLUGIN) -> list[str]:
    root = manifest_root(plugin, name)
    paths = (Listed(plugin.manifests[name], path, plugin.folder) for path in root.strings("skills")) if root else ()
    return [folder for path in paths for folder in meant_folders(plugin, path)]


def searched_folders(market: Library, folder: str) -> set[str]:
    """Return the folders that a marketplace's entries for one plugin take as skills, or as folders of skills."""
    folders, takes_defaults = set[str](), False
    for entry in local_entries(market).get(folder, ()):
        paths = (Listed(market.manifests[CLAUDE_MARKETPLACE], path, folder) for path in entry.strings("skills"))
        own = {meant for path in paths for meant in meant_folders(market, path)}
        folders |= own
        # Only an entry for the marketplace's own folder can narrow what is shipped.
        takes_defaults |= folder != market.folder or own <= {folder}
    if takes_defaults:
        plugin = market.workspace.library(folder, market.repository)
        folders |= {market.repository.locate(folder, "skills").path, *listed_skill_folders(plugin)}
    return folders


def folders_in(folder: str, repository: Repository) -> Iterator[str]:
    """Yield the real path of each folder that lies in this one or is linked into it."""
    for name, entry in repository.disk.entries(folder).items():
        if entry is EntryKind.FOLDER:
            yield join(folder, name)
        elif entry is EntryKind.LINK and (link := repository.follow(join(folder, name))).kind is PathKind.FOLDER:
            yield link.target
