"""The state of one run, which holds a single object for each repository, library and skill."""

from collections.abc import Collection, Iterable
from typing import Any

from skilllint.config import Options, SettingsFinder
from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.git import Git
from skilllint.fs.paths import below, is_within, is_within_any, join, name_of, parent_of, upward
from skilllint.fs.repository import Link, PathKind, Repository
from skilllint.model.layout import is_skill_file, root_of
from skilllint.model.library import Library, Root
from skilllint.model.skill import Skill


class Workspace:
    def __init__(self, options: Options, disk: FileSystem, named: Iterable[str] | None = None) -> None:
        """Pass `named` when a hook or an editor supplies the paths, so that they do not count as typed by the user."""
        self.options = options
        self.disk = disk
        self.settings = SettingsFinder(options)
        self.repositories: dict[str, Repository] = {}
        self.forced: set[str] = set()
        """The paths that git ignores, but that are checked because the user named them."""
        self.named = set(named or ())
        """The folders that the user named, or named a file of."""
        self.paths_are_typed = named is None
        self.links: dict[str, set[str]] = {}
        """Maps a real path to the links seen so far that lead to it."""
        self.scope: set[str] = set()
        """The paths that the user asked about. A library's findings are reported only within them."""
        self.selected: Collection[str] = ()
        """The skill files being checked. A library check need not compare the others with each other."""
        self.deleted: Collection[str] = ()
        """The files that the change under check deletes."""
        self.summaries: dict[int, tuple[Any, ...]] = {}
        """The summaries of skill files by their `FileSystem.stamps`, which the hook keeps between runs."""
        self._libraries: dict[str, Library] = {}
        self._skills: dict[str, Skill] = {}
        self._roots: dict[str, Root] = {}

    def reopened(self, disk: FileSystem, options: Options | None = None) -> "Workspace":
        """Return a workspace for the same project on another file system, keeping the known links and git state."""
        workspace = type(self)(options or self.options, disk, None if self.paths_are_typed else ())
        workspace.forced, workspace.named, workspace.links = self.forced, self.named, self.links
        workspace.deleted = self.deleted
        for top, repository in self.repositories.items():
            workspace.repository(top, repository.git)
        return workspace

    def refreshed(self) -> "Workspace":
        """Return a workspace that reads the project and asks git afresh, for after a write."""
        return Workspace(self.options, self.disk.refreshed(), None if self.paths_are_typed else self.named)

    def note_named(self, folder: str) -> None:
        if self.paths_are_typed:
            self.named.add(folder)

    def force(self, path: str) -> None:
        """Have an ignored path checked. An editor's workspace may have counted its skills as left out already."""
        if path not in self.forced:
            self.forced.add(path)
            for library in self._libraries.values():
                if is_within(path, library.folder):
                    library.forget()
                    for root in (*library.named_roots, library.root("")):
                        root.forget("skills", "ignored_skills")

    def reread(self, path: str) -> None:
        """Drop the cached results that depend on a skill file's or a manifest's text, and keep the folder layout."""
        for skill_file in {path, *self.selected} & self._skills.keys():
            self._skills[skill_file].reread()
        for library in self._libraries.values():
            library.forget(*(("manifests", "files") if is_within(path, library.folder) else ()))
            for root in library.named_roots:
                root.forget("loose_files")
            library.root("").forget()

    def covers(self, path: str) -> bool:
        return is_within_any(path, self.scope)

    def repository_of(self, path: str) -> Repository:
        """Return the repository that contains a path, which discovery must have reached already."""
        return next(self.repositories[above] for above in upward(path) if above in self.repositories)

    def repository(self, top: str, git: Git | None = None) -> Repository:
        if top not in self.repositories:
            is_git = self.disk.is_work_tree(top)
            self.repositories[top] = Repository(top, self.disk, is_git=is_git, git=git)
        return self.repositories[top]

    def library(self, folder: str, repository: Repository) -> Library:
        if folder not in self._libraries:
            self._libraries[folder] = Library(folder, repository, self)
        return self._libraries[folder]

    def skill(self, path: str, repository: Repository) -> Skill:
        if path not in self._skills:
            self._skills[path] = Skill(path, repository, self)
        return self._skills[path]

    def root_of(self, skill_folder: str, repository: Repository) -> Root:
        if skill_folder not in self._roots:
            repository = self._holder_of_root(skill_folder, repository)
            folder, name = root_of(skill_folder, repository.top)
            self._roots[skill_folder] = self.library(folder, repository).root(name)
        return self._roots[skill_folder]

    def _holder_of_root(self, skill_folder: str, repository: Repository) -> Repository:
        """Return the project around a clone or submodule that is one skill of a root, or is the root itself."""
        top = repository.top
        if repository.git is None or not name_of(top) or not self.options.trusts_project:
            return repository
        folder, name = root_of(skill_folder, top="")
        is_installed = skill_folder == top or (is_within(join(folder, name), top) and not is_within(folder, top))
        if not (name and is_installed):
            return repository
        around = (above for above in upward(folder) if above in self.repositories or self.disk.has(above, ".git"))
        if outer := next(around, None):
            repository.outer = self.repository(outer)
        return repository.outer or repository

    def is_checked_out(self, path: str, repository: Repository) -> bool:
        """Return False for a tracked path that a sparse checkout omits. It exists, but is only context."""
        return repository.disk is self.disk or not name_of(path) or self.disk.has(parent_of(path), name_of(path))

    def leaves_out(self, path: str, repository: Repository) -> bool:
        """Return whether git ignores `path` and the user did not name it."""
        return repository.is_ignored(path) and not is_within_any(path, self.forced)

    def counts(self, skill: Skill) -> bool:
        """Return whether a skill is neither ignored nor excluded."""
        return not self.leaves_out(skill.path, skill.repository) and not skill.settings.excludes(skill.path)

    def is_alias(self, skill_file: str, repository: Repository) -> bool:
        """Return whether a skill file is only a link to the skill file of another folder."""
        if repository.disk.entry(skill_file) is not EntryKind.LINK:
            return False
        _, target, kind = repository.follow(skill_file)
        return kind is PathKind.FILE and is_skill_file(name_of(target)) and parent_of(target) != parent_of(skill_file)

    def note_link(self, link: Link) -> None:
        if link.kind in (PathKind.FILE, PathKind.FOLDER) and not is_within(link.path, link.target):
            self.links.setdefault(link.target, set()).add(link.path)

    def note_links_around(self, library: Library) -> None:
        for folder in upward(library.folder, library.repository.top):
            self.library(folder, library.repository).memo(_note_root_links)

    def aliases_of(self, skill: Skill) -> list[str]:
        """Return the paths that reach a skill's file through a link."""
        repository = skill.library.repository
        self.note_links_around(skill.library)
        if not self.links:
            return []
        linked = (path for path in upward(skill.path, repository.top) if path in self.links)
        aliases = (join(link, below(skill.path, path)) for path in linked for link in self.links[path])
        return sorted(alias for alias in aliases if is_skill_file(name_of(alias)))


def _note_root_links(library: Library) -> None:
    """Record the links in a library's roots, so that a skill has the same targets when it is checked alone."""
    for root in library.named_roots:
        for link in root.links if len(library.named_roots) > 1 or root.name != "skills" else ():
            library.workspace.note_link(link)
