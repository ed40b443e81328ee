"""A library is a project folder, with its roots of skills, its manifests and the loose files in its roots."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, is_within, join, name_of, parent_of, suffix_of, upward
from skilllint.fs.repository import Link, PathKind, Repository, ResolvedPath
from skilllint.lazy import Memoized, cached
from skilllint.model.dependencies import frameworks_in
from skilllint.model.file import File
from skilllint.model.layout import RUNTIME_ROOTS, infer_targets, is_skill_file, workspace_owner
from skilllint.model.manifest_paths import find_manifests
from skilllint.model.skill import Skill
from skilllint.model.walk import WalkResult, skill_file_in, walk

if TYPE_CHECKING:
    from skilllint.model.workspace import Workspace


class Root(Memoized):
    """A folder that holds skills."""

    def __init__(self, library: "Library", name: str) -> None:
        self.library = library
        self.name = name
        """The path relative to the library's folder: `.claude/skills`, `skills`, or empty for that folder itself."""
        self.path = join(library.folder, name)

    @cached
    def _real(self) -> ResolvedPath:
        return self.library.repository.locate(self.library.folder, self.name)

    @property
    def is_real(self) -> bool:
        """Return whether the root is a folder with no link in its path."""
        return self._real.path == self.path and self._real.kind is PathKind.FOLDER

    @property
    def entries(self) -> dict[str, EntryKind]:
        """Return the root's listing, which is empty unless the root is a real folder."""
        return self.library.repository.disk.entries(self.path) if self.is_real else {}

    @cached
    def inferred_targets(self) -> tuple[tuple[str, ...], bool]:
        """Return the ids of the runtimes that read this root in place, and whether its skills are published."""
        library = self.library
        if owner := workspace_owner(self.path):
            return (owner,), False
        is_top = library.folder == library.repository.top
        return infer_targets(self.name, library.entries, is_top, lambda: library.frameworks)

    @cached
    def _walk(self) -> WalkResult:
        """Walk the root. A linked root gives nothing, since its skills belong to the root that it leads to."""
        if not self.is_real:
            return WalkResult([], [], [], [])
        is_shallow = not self.name and name_of(self.path) != "skills"
        return walk(self.path, self.library.repository, enters_skills=False, is_shallow=is_shallow)

    @cached
    def found(self) -> list[Skill]:
        """Return the skills whose real folder is in this root, ignored and excluded ones too. This runs no git."""
        workspace, repository = self.library.workspace, self.library.repository
        paths = self._walk.skill_files
        if workspace.root_of(join(self.path, "_"), repository) is not self or not self._is_flat:
            paths = [path for path in paths if workspace.root_of(parent_of(path), repository) is self]
        aliases = {path for path in set(self._walk.links).intersection(paths) if workspace.is_alias(path, repository)}
        own = self._own_repository
        return [*(workspace.skill(path, own) for path in paths if path not in aliases), *self._cloned_skills()]

    @cached
    def by_parent(self) -> list[list[Skill]]:
        """Return the skills of `found`, grouped by the folder that holds theirs."""
        if self._is_flat and not self._walk.repositories:
            return [self.found] if self.found else []
        groups: dict[str, list[Skill]] = {}
        for skill in self.found:
            groups.setdefault(parent_of(skill.folder), []).append(skill)
        return list(groups.values())

    @property
    def _own_repository(self) -> Repository:
        """Return the repository of the root's skills, which is not the library's if the root is a clone."""
        workspace, repository = self.library.workspace, self.library.repository
        top = next(filter(repository.disk.is_work_tree, self._steps), None)
        return workspace.repository(top) if top else repository

    @property
    def _steps(self) -> list[str]:
        """Return the root's path and its parents, up to but without the library's folder."""
        return [path for path in upward(self.path, self.library.folder) if path != self.library.folder]

    def _cloned_skills(self) -> Iterator[Skill]:
        """Yield the skills that are each a clone or a submodule. One that git ignores is not the project's."""
        workspace, repository = self.library.workspace, self.library.repository
        for folder in self._walk.repositories if self.name else ():
            name = skill_file_in(folder, repository.disk)
            if name and not workspace.leaves_out(folder, repository):
                skill = workspace.skill(join(folder, name), workspace.repository(folder))
                if workspace.root_of(folder, skill.repository) is self:
                    yield skill

    @cached
    def _is_flat(self) -> bool:
        """Return whether every skill is one folder deep, in which case no other root can lie between."""
        slashes = self.path.count("/") + 2
        return all(path.count("/") == slashes for path in self._walk.skill_files)

    @cached
    def skills(self) -> list[Skill]:
        """Return the skills whose real folder is in this root, without ignored, excluded and nested ones."""
        return [skill for skill in self.found if self.library.workspace.counts(skill)]

    @cached
    def folders_without_skills(self) -> list[str]:
        """Return the root's direct subfolders that contain no skill at any depth."""
        repository, start = self.library.repository, len(self.path) + 1
        clones = (top for top in self._walk.repositories if walk(top, repository, enters_skills=False).skill_files)
        taken = {path[start:].partition("/")[0] for path in (*self._walk.skill_files, *clones)}
        entries = self.entries.items()
        return [join(self.path, name) for name, entry in entries if name not in taken and entry is EntryKind.FOLDER]

    @cached
    def ignored_skills(self) -> list[Skill]:
        leaves_out = self.library.workspace.leaves_out
        return [skill for skill in self.found if leaves_out(skill.path, skill.repository)]

    @cached
    def links(self) -> list[Link]:
        """Return the links that stand in place of a skill or a group, or else the link that leads to the root."""
        repository = self.library.repository
        outermost = [path for path in self._steps if repository.disk.entry(path) is EntryKind.LINK][-1:]
        return [_follow(path, repository) for path in outermost or self._walk.links]

    @cached
    def linked(self) -> list[Skill]:
        """Return the skills that the root's links lead to."""
        workspace, repository = self.library.workspace, self.library.repository
        links = self.links if self.name else []
        if self._real.path != self.path:
            links = [Link(self.path, self._real.path, self._real.kind)]
            twin = next((root for root in self.library.named_roots if root.path == self._real.path), None)
            if twin and twin.is_real:
                return twin.members
        paths = (path for link in links for path in skill_files_behind(link, repository))
        return [workspace.skill(path, repository) for path in paths]

    @cached
    def members(self) -> list[Skill]:
        """Return every skill that a runtime sees in this root, including linked and ignored ones."""
        return list(dict.fromkeys([*self.found, *self.linked]))

    @cached
    def loose_files(self) -> list[File]:
        """Return the Markdown files that lie directly in a runtime's root."""
        if self.name not in RUNTIME_ROOTS or any(link.path == self.path for link in self.links):
            return []
        entries = self.library.repository.disk.entries(self.path) if self._real.kind is PathKind.FOLDER else {}
        names = [name for name, entry in entries.items() if entry is EntryKind.FILE and suffix_of(name) == ".md"]
        return self.library.files_at([join(self.path, name) for name in names if name.lower() != "skill.md"])


def _follow(path: str, repository: Repository) -> Link:
    """Resolve a link through cached listings if possible, which is much faster in a root with a link per skill."""
    text = repository.disk.link_text(path)
    kind, target, spelling = repository.locate(parent_of(path), text)
    is_plain = kind is PathKind.FOLDER and spelling == text and text[:1] not in ("", "/") and ".git/" not in f"{text}/"
    return Link(path, target, kind) if is_plain else repository.follow(path)


def skill_files_behind(link: Link, repository: Repository) -> list[str]:
    if link.kind is PathKind.FILE:
        return [link.target] if is_skill_file(name_of(link.path)) and is_skill_file(name_of(link.target)) else []
    if link.kind is not PathKind.FOLDER or is_within(link.path, link.target):
        return []
    if name := skill_file_in(link.target, repository.disk):
        return [join(link.target, name)]
    return walk(link.target, repository, enters_skills=False).skill_files


class Library(Memoized):
    def __init__(self, folder: str, repository: Repository, workspace: "Workspace") -> None:
        self.folder = folder
        self.repository = repository
        self.workspace = workspace
        self.settings = workspace.settings.for_folder(folder, repository)
        self._roots: dict[str, Root] = {}

    @property
    def entries(self) -> dict[str, EntryKind]:
        return self.repository.disk.entries(self.folder)

    def root(self, name: str) -> Root:
        if name not in self._roots:
            self._roots[name] = Root(self, name)
        return self._roots[name]

    @cached
    def named_roots(self) -> list[Root]:
        return [self.root(name) for name in (*RUNTIME_ROOTS, "skills") if self._has_root(name)]

    def _has_root(self, name: str) -> bool:
        first, _, second = name.partition("/")
        entry = self.entries.get(first)
        if entry is EntryKind.FOLDER and second:
            entry = self.repository.disk.entries(join(self.folder, first)).get(second)
        elif entry is EntryKind.LINK and second:
            return self.repository.locate(self.folder, name).kind is not PathKind.MISSING
        return entry is not None

    @cached
    def roots(self) -> list[Root]:
        return [*self.named_roots, self.root("")] if self.root("").found else self.named_roots

    @cached
    def members(self) -> list[Skill]:
        """Return the skills of every root, each once. Check `Workspace.counts` before reporting on one."""
        return list(dict.fromkeys(skill for root in self.roots for skill in root.members))

    @cached
    def frameworks(self) -> frozenset[str]:
        """Return the ids of the frameworks that this folder, or one above it in the repository, depends on."""
        above = (self.workspace.library(folder, self.repository) for folder in upward(self.folder, self.repository.top))
        return frozenset(framework for library in above for framework in library._own_frameworks)

    @cached
    def _own_frameworks(self) -> list[str]:
        return list(frameworks_in(self.folder, self.repository))

    def manifest_paths(self) -> list[str]:
        """Return the paths of the manifests, ignored and excluded ones too."""
        return find_manifests(self.folder, self.repository, self.settings.targets or (), lambda: self.frameworks)

    @cached
    def manifests(self) -> dict[str, File]:
        """Return the manifests, keyed by `File.name`, such as `.claude-plugin/plugin.json`."""
        return {file.name: file for file in self.files_at(self.manifest_paths())}

    @cached
    def files(self) -> list[File]:
        return [*self.manifests.values(), *(file for root in self.named_roots for file in root.loose_files)]

    def file_at(self, path: str) -> File:
        return File(path, below(path, self.folder), self.repository, self.settings)

    def files_at(self, paths: list[str]) -> list[File]:
        """Return the files at these paths, without ignored and excluded ones."""
        workspace, repository = self.workspace, self.repository
        kept = (path for path in paths if not workspace.leaves_out(path, repository))
        # A partial clone has no content for a file outside its sparse checkout.
        readable = (p for p in kept if workspace.is_checked_out(p, repository) or not repository.read(p).problem)
        return [self.file_at(path) for path in readable if not self.settings.excludes(path)]
