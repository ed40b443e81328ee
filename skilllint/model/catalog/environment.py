"""What the home folder and the environment add to a project's skills. `check` uses none of it."""

import os
from collections.abc import Iterator, Mapping

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import absolute, below, is_within, join, name_of, parent_of, upward
from skilllint.fs.repository import Link, PathKind, Repository
from skilllint.model.catalog.states import DisabledSkills, SettingsFile, ceiling_of, overrides_in, read_settings
from skilllint.model.layout import workspace_owner
from skilllint.model.library import Library, skill_files_behind
from skilllint.model.manifests import profiles, root_with
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in, walk
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, MAINSTREAM, runtime
from skilllint.runtimes.base import AppSettings, OverrideSettings, Route
from skilllint.runtimes.index import APP_SETTINGS, HOME_ROOTS, OWN_ROOTS
from skilllint.syntax.json import JsonValue


class OuterRoot(NamedTuple):
    """A root that the project's layout does not tell of."""

    name: str
    """The name in `Runtime.roots`, even where a variable has moved the root."""
    path: str
    targets: tuple[str, ...]

    @property
    def is_at_home(self) -> bool:
        """Whether it is a root in the home folder, and not a project's root that was moved."""
        return self.name.startswith("~/")


class UserEnvironment:
    def __init__(
        self, project: Library, environment: Mapping[str, str], home: str | None, top: str | None = None
    ) -> None:
        """Pass None for `home` to leave the home folder out, and `top` if the runtime starts within a repository."""
        self.top = top
        self.project = project
        self.environment = environment
        self.home = home
        self.dangling: dict[str, Link] = {}
        """The links in the outer roots that lead nowhere, by their path as a runtime meets them."""
        self.unread_settings: set[str] = set()
        self.ignored_settings: dict[str, str] = {}
        """The settings files that their runtime is known to ignore, each with a clause on why."""
        # The user's own links may lead anywhere, so here the boundary is the top of the file system.
        self._workspace = Workspace(project.workspace.options, project.repository.disk)

    def library_at(self, folder: str) -> Library:
        """Return a folder as a library whose links may lead anywhere."""
        *_, top = upward(folder)
        return self._workspace.library(folder, Repository(top, self._workspace.disk, is_git=False))

    def _from_project(self, path: str) -> str:
        return absolute(os.path.join(self.project.folder, path))

    def at_home(self, home: str, name: str) -> str:
        folder, _, rest = name.partition("/")
        variables = filter(None, (runtime(target).home_variable for target in IDS))
        moved = next((self.environment.get(variable) for variable, moves in variables if moves == folder), None)
        return join(self._from_project(moved), rest) if moved else join(home, name)

    def settings_files(self, library: Library, settings: OverrideSettings) -> list[SettingsFile]:
        """Return the files that a runtime started in the library's folder reads, weakest first."""
        user = [self.at_home(self.home, name) for name in settings.user_files] if self.home else []
        places = [(self.library_at(parent_of(path)), path) for path in user]
        for name in settings.project_files:
            places.append((library, join(library.folder, name)))
            if self.top and name in settings.top_files:
                places.append((self.library_at(self.top), join(self.top, name)))
        files = (place.file_at(path) for place, path in places if place.repository.follow(path).kind is PathKind.FILE)
        found = [read_settings(file, settings) for file in files]
        for file, _, fault in found:
            if fault and not settings.invalid_key:
                self.unread_settings.add(file.path)
            elif fault and not settings.refusal_stops_all:
                self.ignored_settings[file.path] = fault
        return found

    def _app_settings(self, library: Library, app: AppSettings) -> JsonValue | None:
        if library is self.project and (named := self.environment.get(app.file_variable)):
            path = self._workspace.disk.real_path(self._from_project(named))
            return root_with(self.library_at(parent_of(path)).file_at(path), b"{")
        return root_with(library.manifests.get(app.file), b"{")

    def moved_root(self, target: str) -> str | None:
        """Return the folder that a framework reads in place of its own root, if its settings name one."""
        if (app := runtime(target).app_settings) is None:
            return None
        folder = self.environment.get(app.folder_variable)
        settings = self._app_settings(self.project, app)
        if not folder and settings and (setting := settings.string(app.folder_key)):
            located = self.project.repository.locate(self.project.folder, setting.data)
            # A project's own settings do not get to lead us out of it.
            folder = located.path if located.kind is PathKind.FOLDER and not os.path.isabs(setting.data) else None
        root = join(self._from_project(folder), "skills") if folder else None
        return None if root == join(self.project.folder, runtime(target).own_roots[0]) else root

    def disabled_skills(self, library: Library) -> DisabledSkills:
        homes = [self.library_at(self.home)] if self.home else []
        agents = {
            profile.agent: {value.data for value in profile.enabled_ids} if profile.is_restricted else None
            for place in (*homes, library)
            for profile in profiles(place)
        }
        models = list(map(runtime, IDS))
        names = {model.id: self._disabled_names(library, model.app_settings) for model in models if model.app_settings}
        overrides, ceilings = {}, {}
        for model in models:
            if settings := model.overrides:
                files = self.settings_files(library, settings)
                overrides[model.id] = [each for file in files for each in overrides_in(file, settings, self.home)]
                ceilings[model.id] = ceiling_of(files, settings)
        return DisabledSkills(names, agents, overrides, ceilings)

    def _disabled_names(self, library: Library, app: AppSettings) -> tuple[set[str], str]:
        if library is self.project and (names := self.environment.get(app.disabled_variable)):
            return {name.strip() for name in names.split(",")}, f"`{app.disabled_variable}`"
        settings = self._app_settings(library, app)
        return {
            name.data for name in settings.strings(app.disabled_key)
        } if settings else set(), f"`{app.disabled_key}`"

    def is_workspace(self, library: Library, variable: str) -> bool:
        """Return whether the library is the home folder, or the folder that an environment variable names."""
        folder = self.environment.get(variable)
        return library.folder in (self.home, folder and self._workspace.disk.real_path(absolute(folder)))

    def roots(self) -> Iterator[OuterRoot]:
        named = self.project.settings.targets
        for target in APP_SETTINGS.values():
            if (moved := self.moved_root(target)) and target in (named or IDS):
                yield OuterRoot(runtime(target).own_roots[0], moved, (target,))
        for name in HOME_ROOTS:
            readers = tuple(target for target in named or MAINSTREAM if name in runtime(target).roots)
            if not named and name[2:] in OWN_ROOTS:
                readers = (OWN_ROOTS[name[2:]],)
            elif not named and (owner := workspace_owner(name)):
                readers = (owner,)
            if self.home and readers:
                yield OuterRoot(name, self.at_home(self.home, name[2:]), readers)

    def skills_in(self, root: OuterRoot) -> Iterator[tuple[Skill, str, Route]]:
        """Yield each skill in the root, with the path and the route by which a runtime reaches it."""
        real = self._workspace.disk.real_path(root.path)
        repository = self.library_at(real).repository
        if not root.is_at_home and is_within(root.path, self.project.repository.top):
            repository = self.project.repository
        if not is_within(real, repository.top):
            return
        found = walk(real, repository)
        for step in (parent_of(root.path), root.path):
            if (
                repository.disk.entry(step) is EntryKind.LINK
                and (link := repository.follow(step)).kind is PathKind.MISSING
            ):
                self.dangling[step] = link
        reached = {below(path, real): (path, False) for path in found.skill_files}
        for folder in found.repositories:  # A skill is often installed by cloning it.
            reached |= {below(path, real): (path, False) for path in walk(folder, repository).skill_files}
        for link in map(repository.follow, found.links):
            if link.kind is PathKind.MISSING and not skill_file_in(parent_of(link.path), repository.disk):
                self.dangling[join(root.path, below(link.path, real))] = link
            for path in skill_files_behind(link, repository) if link.kind is PathKind.FOLDER else ():
                reached[join(below(link.path, real), below(path, link.target))] = path, True
        folders = {name.rpartition("/")[0] for name in reached}
        for name, (path, is_linked) in sorted(reached.items()):
            parts = name.split("/")[:-1]
            is_inside = any("/".join(parts[:depth]) in folders for depth in range(len(parts)))
            is_link = repository.disk.entry(path) is EntryKind.LINK
            route = Route(name_of(path), tuple(parts), is_linked, is_link, is_inside)
            yield self._workspace.skill(path, repository), join(root.path, name), route
