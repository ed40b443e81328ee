"""The plugins in a runtime's store in the home folder: whether each is on, and which skills it brings."""

import posixpath
from collections.abc import Iterator, Mapping
from typing import Any

from skilllint.fs.paths import absolute, below, is_within, join, name_of, parent_of
from skilllint.fs.repository import PathKind
from skilllint.messages import quote
from skilllint.model.catalog.environment import OuterRoot, UserEnvironment
from skilllint.model.catalog.states import SkillState, SkillStatus
from skilllint.model.manifests import document_of, plugin_sources
from skilllint.model.plugins import folders_in
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes.base import PluginStore, Route, Runtime
from skilllint.runtimes.search import misses

_ON = SkillStatus(SkillState.ACTIVE)
_COMPONENTS = ("skills", "commands", "agents", "hooks", "outputStyles", "themes")


class PluginSkill(NamedTuple):
    plugin: str
    """The name that the runtime puts before the skill's, with a colon."""
    skill: Skill
    path: str
    obstacle: SkillStatus | None
    """Why the runtime never reads the skill, if it does not."""


class _Plugin(NamedTuple):
    id: str
    folder: str
    status: SkillStatus
    entry: Mapping[str, Any] = {}
    """Its entry in the marketplace."""
    is_whole_marketplace: bool = False


class InstalledPlugins:
    def __init__(self, model: Runtime, store: PluginStore, environment: UserEnvironment, home: str) -> None:
        self.model = model
        self.store = store
        self.environment = environment
        self.home = home
        self.folder = environment.at_home(home, store.folder)
        self.repository = environment.library_at(home).repository
        self.files = environment.settings_files(environment.project, model.overrides) if model.overrides else []
        self.switches = {
            id: (store.is_on(entry), read.file.path)
            for read in self.files
            for id, entry in _map(read.values.get(store.key)).items()
        }

    def skills(self) -> Iterator[PluginSkill]:
        stored = self._recorded(self.store.installs, self.store.marketplaces) if self.store.installs else self._copied()
        for plugin in (*stored, *self._in_root()):
            yield from self._skills_of(plugin)

    def _json(self, folder: str, name: str | None) -> dict[str, Any] | None:
        """Return a file's object, which is empty if the file holds none, or None if there is no such file."""
        if name is None or self.repository.follow(path := join(folder, name)).kind is not PathKind.FILE:
            return None
        root = document_of(self.environment.library_at(self.home).file_at(path)).root
        return _map(root.data if root else None)

    def _real_folder(self, path: object) -> str | None:
        link = self.repository.follow(absolute(path)) if isinstance(path, str) and path and "\0" not in path else None
        return link.target if link and link.kind is PathKind.FOLDER else None

    def _subfolders(self, folder: str) -> list[str]:
        real = self._real_folder(folder)
        return list(folders_in(real, self.repository)) if real else []

    def _copied(self) -> Iterator[_Plugin]:
        for market in self._subfolders(join(self.folder, "cache")):
            for plugin in self._subfolders(market):
                id = f"{name_of(plugin)}@{name_of(market)}"
                if versions := self._subfolders(plugin):
                    yield _Plugin(id, max(versions, key=_version_order), self._switched(id))

    def _recorded(self, installs_file: str, markets_file: str | None) -> Iterator[_Plugin]:
        installs = _map(_map(self._json(self.folder, installs_file)).get("plugins"))
        markets = _map(self._json(self.folder, markets_file))
        listed = {id: found for name, market in markets.items() for id, *found in self._entries(name, _map(market))}
        for id in dict.fromkeys([*installs, *listed]):
            entry, source, is_in_place, is_whole = listed.get(id, ({}, None, False, False))
            records = [_map(record) for record in _list(installs.get(id))]
            records.sort(key=lambda record: not self._is_for_here(record))
            copy = next(filter(None, (self._real_folder(record.get("installPath")) for record in records)), None)
            status = self._switched(id)
            if id.rpartition("@")[2] not in markets:
                reason = f"does not know the marketplace of the plugin {quote(id)}"
                status = SkillStatus(SkillState.NOT_FOUND, reason, help="add that marketplace again")
            elif id not in self.switches and not any(map(self._is_for_here, records)):
                reason = f"has the plugin {quote(id)} only " + ("in another project" if records else "on offer")
                status = SkillStatus(SkillState.NOT_FOUND, reason, help=f"install the plugin {quote(id)} here")
            if folder := (source if is_in_place and source else copy or source):
                yield _Plugin(id, folder, status, entry, is_whole)

    def _is_for_here(self, record: dict[str, Any]) -> bool:
        folder = self._real_folder(record.get("projectPath"))
        return "projectPath" not in record or (
            folder is not None and is_within(self.environment.project.folder, folder)
        )

    def _entries(self, name: str, market: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
        """Yield each entry's id, content and folder, and whether that is read in place and is the marketplace's."""
        folder, manifest = self._real_folder(market.get("installLocation")), self.model.marketplace_manifest
        if folder is None or manifest is None or not (content := self._json(folder, manifest)):
            return
        library = self.environment.library_at(folder)
        sources = plugin_sources(library, library.file_at(join(folder, manifest)))
        local = {str(entry.data.get("name")): path for entry, _, path in reversed(list(sources))}
        is_in_place = _map(market.get("source")).get("source") == "directory"
        for entry in map(_map, reversed(_list(content.get("plugins")))):  # The first of a name wins.
            source = local.get(str(entry.get("name")))
            yield f"{entry.get('name')}@{name}", entry, source, is_in_place, source == folder

    def _switched(self, id: str) -> SkillStatus:
        is_on, file = self.switches.get(id, (False, None))
        if is_on:
            return _ON
        if file is None and (faulty := next((read for read in self.files if read.fault), None)):
            reason = f"leaves the plugin {quote(id)} off, since {{settings}} {faulty.fault}"
            return SkillStatus(SkillState.DISABLED, reason, settings=faulty.file.path, help="mend {settings}")
        reason = f"leaves the plugin {quote(id)} off, " + (
            f"for `{self.store.key}` in {{settings}}" if file else "since no settings file here turns it on"
        )
        help = f"turn {quote(id)} on there" if file else f"enable the plugin {quote(id)}"
        return SkillStatus(SkillState.DISABLED, reason, settings=file, help=help)

    def _in_root(self) -> Iterator[_Plugin]:
        root = self.store.plugin_root
        for folder in self._subfolders(self.environment.at_home(self.home, root[2:])) if root else ():
            if manifest := self._manifest(folder):
                id = f"{manifest.get('name')}@skills-dir"
                yield _Plugin(id, folder, self._switched(id) if id in self.switches else _ON)

    def _manifest(self, folder: str) -> dict[str, Any] | None:
        found = (self._json(folder, name) for name in self.store.manifests)
        return next((manifest for manifest in found if manifest is not None), None)

    def _searched(self, plugin: _Plugin, manifest: dict[str, Any]) -> set[str]:
        """Return the folders that the runtime takes as a skill, or as a folder of skills."""
        default, own, listed = join(plugin.folder, "skills"), _paths(manifest), _paths(plugin.entry)
        if self.store.list_replaces_default:
            return {absolute(join(plugin.folder, path)) for path in own if path != "./"} or {default}
        chosen = {path for path in (absolute(join(plugin.folder, path)) for path in listed) if self._real_folder(path)}
        if plugin.is_whole_marketplace and chosen - {plugin.folder}:
            return chosen
        fallback = [] if self._subfolders(default) else [plugin.folder]
        return {default, *chosen, *fallback, *(absolute(join(plugin.folder, path)) for path in own)}

    def _skills_of(self, plugin: _Plugin) -> Iterator[PluginSkill]:
        manifest, status = self._manifest(plugin.folder), plugin.status
        name = manifest.get("name") if manifest else None
        conflicts = plugin.entry.get("strict") is False and any(key in plugin.entry for key in _COMPONENTS)
        if status is _ON and manifest is not None and (conflicts or not manifest):
            reason = f"refuses the plugin {quote(plugin.id)}, for a fault in its manifests"
            status = SkillStatus(SkillState.DROPPED, reason, plugin.folder, help="run `skilllint check` in {by}")
        prefix = name if isinstance(name, str) and name else plugin.id.rpartition("@")[0]
        searched = self._searched(plugin, manifest or {})
        is_in_root = plugin.id.endswith("@skills-dir")
        for skill, path, route in self.environment.skills_in(OuterRoot("~/", plugin.folder, ())):
            if is_in_root and not route.folders:  # It is a skill of the root already.
                continue
            obstacle = self._miss(plugin, searched, path, route)
            if obstacle is None or status.state is not SkillState.NOT_FOUND:
                yield PluginSkill(prefix, skill, path, obstacle or (None if status is _ON else status))

    def _miss(self, plugin: _Plugin, searched: set[str], path: str, route: Route) -> SkillStatus | None:
        folder = parent_of(path)
        routes = (
            route._replace(folders=tuple((below(folder, top) or "skill").split("/")), is_inside_skill=False)
            for top in searched
            if is_within(folder, top)
        )
        missed = min((misses(self.model.search, each) for each in routes), key=len, default=None)
        if missed == []:
            return None
        reason = missed[0].reason if missed else f"does not look there in the plugin {quote(plugin.id)}"
        return SkillStatus(SkillState.NOT_FOUND, reason, plugin.folder, help="run `skilllint check` in {by}")


def _map(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _paths(manifest: Mapping[str, Any]) -> list[str]:
    written = (path for path in _list(manifest.get("skills")) if isinstance(path, str))
    return [path for path in written if f"{path}/".startswith("./") and "\0" not in path and not _climbs(path)]


def _climbs(path: str) -> bool:
    return posixpath.normpath(path).partition("/")[0] == ".."


def _version_order(folder: str) -> list[tuple[int, str]]:
    return [(len(part) if part.isdecimal() else len(folder), part) for part in name_of(folder).split(".")]
