"""Finds a library's manifests and runtime settings."""

from collections.abc import Callable, Collection, Container, Iterator

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import join, suffix_of
from skilllint.fs.repository import PathKind, Repository
from skilllint.runtimes import runtime
from skilllint.runtimes.index import APP_SETTINGS, MARKETPLACES, OTHER_MANIFESTS, PLUGINS

PROFILES = ".agents/agents"
_NAMES = [(name.partition("/")[0], name) for name in (*PLUGINS, *MARKETPLACES, *OTHER_MANIFESTS)]


def find_manifests(
    folder: str, repository: Repository, targets: Collection[str], frameworks: Callable[[], Container[str]]
) -> list[str]:
    """Return the manifests' paths as a runtime reaches them, so a link keeps its own name."""
    entries = repository.disk.entries(folder)
    names = [name for first, name in _NAMES if first in entries]
    if "plugin.json" in entries and "skills" in entries:
        names.append("plugin.json")
    for name, target in APP_SETTINGS.items():
        if name in entries:
            has_root = any(root.partition("/")[0] in entries for root in runtime(target).own_roots)
            names += [name] if has_root or target in targets or target in frameworks() else []
    if ".agents" in entries:
        names += (f"{PROFILES}/{profile}/config.json" for profile in _entries(folder, PROFILES, repository))
    for top, suffix in (rules for target in targets for rules in runtime(target).imported_rules):
        names += (name for name in _files_under(folder, top, repository) if suffix_of(name) == suffix)
    return [join(folder, name) for name in names if _is_file(folder, name, repository)]


def _entries(folder: str, name: str, repository: Repository) -> dict[str, EntryKind]:
    kind, path, _ = repository.locate(folder, name)
    return repository.disk.entries(path) if kind is PathKind.FOLDER else {}


def _files_under(folder: str, top: str, repository: Repository) -> Iterator[str]:
    waiting = [top]
    while waiting:
        parent = waiting.pop()
        for name, entry in _entries(folder, parent, repository).items():
            if entry is EntryKind.FOLDER:
                waiting.append(f"{parent}/{name}")
            else:
                yield f"{parent}/{name}"


def _is_file(folder: str, name: str, repository: Repository) -> bool:
    kind, _, spelling = repository.locate(folder, name)
    return kind is PathKind.FILE and spelling == name
