"""What the home folder and the environment add to a project's skills. `check` uses none of it."""

import os
from collections.abc import Iterator, Mapping

from skilllint.config.errors import SettingsError
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import absolute, below, is_within, join, name_of, parent_of, upward
from skilllint.fs.repository import Link, PathKind, Repository
from skilllint.model.catalog.overrides import Override, claude_overrides, codex_overrides, gemini_overrides
from skilllint.model.catalog.states import DisabledSkills
from skilllint.model.layout import OWN_ROOTS
from skilllint.model.library import Library, skill_files_behind
from skilllint.model.manifests import AGENT_SETTINGS, profiles, root_with
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in, walk
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, MAINSTREAM, runtime
from skilllint.runtimes.base import Route
from skilllint.syntax.json import JsonValue

AGENT = "philschmid-agent"
AGENT_ROOT = ".agent/skills"
_MOVED_BY = {".agent": "AGENT_GLOBAL_ARTIFACTS_PATH", ".claude": "CLAUDE_CONFIG_DIR", ".codex": "CODEX_HOME"}
# Each from the weakest to the strongest. Codex takes `[[skills.config]]` from the user's file alone.
_USER_SETTINGS = {
    ".claude/settings.json": claude_overrides,
    ".codex/config.toml": codex_overrides,
    ".gemini/settings.json": gemini_overrides,
}
_PROJECT_SETTINGS = {
    ".claude/settings.json": claude_overrides,
    ".claude/settings.local.json": claude_overrides,
    ".gemini/settings.json": gemini_overrides,
}


class OuterRoot(NamedTuple):
    """A root that the project's layout does not tell of."""

    name: str
    """As in `Runtime.roots`, even where a variable has moved it."""
    path: str
    targets: tuple[str, ...]


class UserEnvironment:
    def __init__(self, project: Library, environment: Mapping[str, str], home: str | None) -> None:
        """Without `home`, the home folder is left out."""
        self.project = project
        self.environment = environment
        self.home = home
        self.dangling: dict[str, Link] = {}
        """The links in the outer roots that lead nowhere, by their path as a runtime meets them."""
        self.unread_settings: set[str] = set()
        # The user's own links may lead anywhere, so here the boundary is the top of the file system.
        self._workspace = Workspace(project.workspace.options, project.repository.disk)

    def _library(self, folder: str) -> Library:
        *_, top = upward(folder)
        return self._workspace.library(folder, Repository(top, self._workspace.disk, is_git=False))

    def _from_project(self, path: str) -> str:
        return absolute(os.path.join(self.project.folder, path))

    def _at_home(self, home: str, name: str) -> str:
        folder, _, rest = name.partition("/")
        moved = self.environment.get(_MOVED_BY[folder]) if folder in _MOVED_BY else None
        return join(self._from_project(moved), rest) if moved else join(home, name)

    def _overrides(self, library: Library) -> Iterator[Override]:
        user = [(self._at_home(self.home, name), read) for name, read in _USER_SETTINGS.items()] if self.home else []
        places = [(self._library(parent_of(path)), path, read) for path, read in user]
        places += [(library, join(library.folder, name), read) for name, read in _PROJECT_SETTINGS.items()]
        for place, path, read in places:
            if place.repository.follow(path).reach is not PathKind.FILE:
                continue
            if not (file := place.file_at(path)).is_text:
                self.unread_settings.add(path)
            try:
                yield from read(file, self.home)
            except SettingsError:
                self.unread_settings.add(path)

    def _agent_settings(self, library: Library) -> JsonValue | None:
        if library is self.project and (named := self.environment.get("AGENT_SETTINGS_PATH")):
            path = self._workspace.disk.real_path(self._from_project(named))
            return root_with(self._library(parent_of(path)).file_at(path), b"{")
        return root_with(library.manifests.get(AGENT_SETTINGS), b"{")

    def moved_agent_root(self) -> str | None:
        """Where @philschmid/agent looks in place of `.agent/skills`."""
        folder = self.environment.get("AGENT_ARTIFACTS_PATH")
        settings = self._agent_settings(self.project)
        if not folder and settings and (setting := settings.string("artifactsPath")):
            located = self.project.repository.locate(self.project.folder, setting.data)
            # A project's own settings do not get to lead us out of it.
            folder = located.path if located.reach is PathKind.FOLDER and not os.path.isabs(setting.data) else None
        root = join(self._from_project(folder), "skills") if folder else None
        return None if root == join(self.project.folder, AGENT_ROOT) else root

    def switches(self, library: Library) -> DisabledSkills:
        homes = [self._library(self.home)] if self.home else []
        agents = {
            profile.agent: {value.data for value in profile.enabled_ids} if profile.is_restricted else None
            for place in (*homes, library)
            for profile in profiles(place)
        }
        overrides = list(self._overrides(library))
        if library is self.project and (names := self.environment.get("AGENT_DISABLED_SKILLS")):
            return DisabledSkills(
                {name.strip() for name in names.split(",")}, "`AGENT_DISABLED_SKILLS`", agents, overrides
            )
        settings = self._agent_settings(library)
        disabled = {name.data for name in settings.strings("disabledSkills")} if settings else set()
        return DisabledSkills(disabled, "`disabledSkills`", agents, overrides)

    def is_dotagents_workspace(self, library: Library) -> bool:
        folder = self.environment.get("DOTAGENTS_WORKSPACE_DIR")
        return library.folder in (self.home, folder and self._workspace.disk.real_path(absolute(folder)))

    def roots(self) -> Iterator[OuterRoot]:
        named = self.project.settings.targets
        if (moved := self.moved_agent_root()) and AGENT in (named or IDS):
            yield OuterRoot(AGENT_ROOT, moved, (AGENT,))
        for name in dict.fromkeys(root for target in IDS for root in runtime(target).roots if root.startswith("~/")):
            readers = tuple(target for target in named or MAINSTREAM if name in runtime(target).roots)
            if not named and name[2:] in OWN_ROOTS:
                readers = (OWN_ROOTS[name[2:]],)
            if self.home and readers:
                yield OuterRoot(name, self._at_home(self.home, name[2:]), readers)

    def skills_in(self, root: OuterRoot) -> Iterator[tuple[Skill, str, Route]]:
        """Each with its skill file as the runtime reaches it, and the way there."""
        real = self._workspace.disk.real_path(root.path)
        repository = self._library(real).repository
        if root.name == AGENT_ROOT and is_within(root.path, self.project.repository.top):
            repository = self.project.repository
        if not is_within(real, repository.top):
            return
        found = walk(real, repository)
        for step in (parent_of(root.path), root.path):
            if (
                repository.disk.entry(step) is EntryKind.LINK
                and (link := repository.follow(step)).reach is PathKind.MISSING
            ):
                self.dangling[step] = link
        reached = {below(path, real): (path, False) for path in found.skill_files}
        for folder in found.repositories:  # A skill is often installed by cloning it.
            reached |= {below(path, real): (path, False) for path in walk(folder, repository).skill_files}
        for link in map(repository.follow, found.links):
            if link.reach is PathKind.MISSING and not skill_file_in(parent_of(link.path), repository.disk):
                self.dangling[join(root.path, below(link.path, real))] = link
            for path in skill_files_behind(link, repository) if link.reach is PathKind.FOLDER else ():
                reached[join(below(link.path, real), below(path, link.target))] = path, True
        folders = {name.rpartition("/")[0] for name in reached}
        for name, (path, is_linked) in sorted(reached.items()):
            parts = name.split("/")[:-1]
            is_inside = any("/".join(parts[:depth]) in folders for depth in range(len(parts)))
            is_link = repository.disk.entry(path) is EntryKind.LINK
            route = Route(name_of(path), tuple(parts), is_linked, is_link, is_inside)
            yield self._workspace.skill(path, repository), join(root.path, name), route
