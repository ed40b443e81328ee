"""A project's roots of skills, with its stray files and manifests."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, is_within, join, name_of, parent_of, suffix_of, upward
from skilllint.fs.repository import Link, PathKind, Repository, ResolvedPath
from skilllint.lazy import Memoized, cached
from skilllint.model.dependencies import frameworks_in
from skilllint.model.file import File
from skilllint.model.layout import RUNTIME_ROOTS, is_skill_file
from skilllint.model.manifests import manifest_paths
from skilllint.model.walk import WalkResult, skill_file_in, walk

if TYPE_CHECKING:
    from skilllint.model.skill import Skill
    from skilllint.model.workspace import Workspace


class Root(Memoized):
    """A folder that holds skills."""

    def __init__(self, library: "Library", name: str) -> None:
        self.library = library
        self.name = name
        """Its path from the library's folder: `.claude/skills`, `skills`, or empty for that folder itself."""
        self.path = join(library.folder, name)

    @cached
    def _real(self) -> ResolvedPath:
        return self.library.repository.locate(self.library.folder, self.name)

    @property
    def is_real(self) -> bool:
        """Whether it is a folder, and reached through no link."""
        return self._real.path == self.path and self._real.reach is PathKind.FOLDER

    @cached
    def _walk(self) -> WalkResult:
        """Empty for a root that is a link, whose skills belong to the root that it leads to."""
        if not self.is_real:
            return WalkResult([], [], [], [])
        is_shallow = not self.name and name_of(self.path) != "skills"
        return walk(self.path, self.library.repository, enters_skills=False, is_shallow=is_shallow)

    @cached
    def found(self) -> list["Skill"]:
        """`skills`, with the ignored and excluded ones too, for which git need not be asked."""
        workspace, repository = self.library.workspace, self.library.repository
        paths = self._walk.skill_files
        if workspace.root_of(join(self.path, "_"), repository) is not self or not self._is_flat:
            paths = [path for path in paths if workspace.root_of(parent_of(path), repository) is self]
        aliases = {path for path in set(self._walk.links).intersection(paths) if workspace.is_alias(path, repository)}
        own = self._own_repository
        return [*(workspace.skill(path, own) for path in paths if path not in aliases), *self._cloned_skills()]

    @property
    def _own_repository(self) -> Repository:
        """That of its skills, which is not the library's where the root is a clone or a submodule."""
        workspace, repository = self.library.workspace, self.library.repository
        steps = (path for path in upward(self.path, self.library.folder) if path != self.library.folder)
        top = next((path for path in steps if repository.disk.is_work_tree(path)), None)
        return workspace.repository(top) if top else repository

    def _cloned_skills(self) -> Iterator["Skill"]:
        """Yield the skills that are each a clone or a submodule. One that git ignores is not the project's."""
        workspace, repository = self.library.workspace, self.library.repository
        for folder in self._walk.repositories if self.name else ():
            name = skill_file_in(folder, repository.disk)
            if name and not workspace.leaves_out(folder, repository):
                skill = workspace.skill(join(folder, name), workspace.repository(folder))
                if workspace.root_of(folder, skill.repository) is self:
                    yield skill

    @property
    def _is_flat(self) -> bool:
        """Whether each skill is one folder deep, so that no other root can lie between."""
        slashes = self.path.count("/") + 2
        return all(path.count("/") == slashes for path in self._walk.skill_files)

    @cached
    def skills(self) -> list["Skill"]:
        """Those whose real folder is here, less the ignored, the excluded and those inside another skill."""
        return [skill for skill in self.found if self.library.workspace.counts(skill)]

    @cached
    def vacant_folders(self) -> list[str]:
        """The folders directly in it that hold no skill, at any depth."""
        start = len(self.path) + 1
        taken = {path[start:].partition("/")[0] for path in (*self._walk.skill_files, *self._filled_clones)}
        entries = self.library.repository.disk.entries(self.path) if self.is_real else {}
        return [
            join(self.path, name) for name, entry in entries.items() if name not in taken and entry is EntryKind.FOLDER
        ]

    @property
    def _filled_clones(self) -> list[str]:
        repository = self.library.repository
        return [top for top in self._walk.repositories if walk(top, repository, enters_skills=False).skill_files]

    @cached
    def ignored_skills(self) -> list["Skill"]:
        leaves_out = self.library.workspace.leaves_out
        return [skill for skill in self.found if leaves_out(skill.path, skill.repository)]

    @cached
    def links(self) -> list[Link]:
        """The links that stand where a skill or a group could, or the root itself where it is one."""
        repository, folder = self.library.repository, self.library.folder
        steps = [path for path in upward(self.path, folder) if path != folder]
        first_link = next(filter(self._is_link, reversed(steps)), None)
        return [_follow(path, repository) for path in ([first_link] if first_link else self._walk.links)]

    @cached
    def linked(self) -> list["Skill"]:
        """The skills that its links lead to."""
        workspace, repository = self.library.workspace, self.library.repository
        links = self.links if self.name else []
        if self._real.path != self.path:
            links = [Link(self.path, self._real.path, self._real.reach)]
            twin = next((root for root in self.library.named_roots if root.path == self._real.path), None)
            if twin and twin.is_real:
                return twin.members
        paths = (path for link in links for path in skill_files_behind(link, repository))
        return [workspace.skill(path, repository) for path in paths]

    @cached
    def members(self) -> list["Skill"]:
        """All that a runtime meets here, ignored or not."""
        return list(dict.fromkeys([*self.found, *self.linked]))

    def _is_link(self, path: str) -> bool:
        return self.library.repository.disk.entry(path) is EntryKind.LINK

    @cached
    def strays(self) -> list[File]:
        """Markdown files directly in a runtime's root."""
        if self.name not in RUNTIME_ROOTS or any(link.path == self.path for link in self.links):
            return []
        entries = self.library.repository.disk.entries(self.path) if self._real.reach is PathKind.FOLDER else {}
        names = [name for name, entry in entries.items() if entry is EntryKind.FILE and suffix_of(name) == ".md"]
        return self.library.files_at([join(self.path, name) for name in names if name.lower() != "skill.md"])


def _follow(path: str, repository: Repository) -> Link:
    """A root may hold a link for each skill, and following one through known listings is several times faster."""
    text = repository.disk.link_text(path)
    reach, target, spelling = repository.locate(parent_of(path), text)
    is_plain = reach is PathKind.FOLDER and spelling == text and text[:1] not in ("", "/") and ".git/" not in f"{text}/"
    return Link(path, target, reach) if is_plain else repository.follow(path)


def skill_files_behind(link: Link, repository: Repository) -> list[str]:
    if link.reach is PathKind.FILE:
        return [link.target] if is_skill_file(name_of(link.path)) and is_skill_file(name_of(link.target)) else []
    if link.reach is not PathKind.FOLDER or is_within(link.path, link.target):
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
            return self.repository.locate(self.folder, name).reach is not PathKind.MISSING
        return entry is not None

    @cached
    def roots(self) -> list[Root]:
        return [*self.named_roots, self.root("")] if self.root("").found else self.named_roots

    @cached
    def members(self) -> list["Skill"]:
        """Those of every root, each once. Ask `Workspace.counts` before reporting on one."""
        return list(dict.fromkeys(skill for root in self.roots for skill in root.members))

    @cached
    def frameworks(self) -> frozenset[str]:
        """Those that this folder, or one above it in the repository, depends on."""
        above = (self.workspace.library(folder, self.repository) for folder in upward(self.folder, self.repository.top))
        return frozenset(framework for library in above for framework in library._own_frameworks)

    @cached
    def _own_frameworks(self) -> list[str]:
        return list(frameworks_in(self.folder, self.repository))

    @cached
    def manifests(self) -> dict[str, File]:
        """By `File.name`, such as `.claude-plugin/plugin.json`."""
        return {file.name: file for file in self.files_at(manifest_paths(self))}

    @cached
    def files(self) -> list[File]:
        return [*self.manifests.values(), *(stray for root in self.named_roots for stray in root.strays)]

    def file_at(self, path: str) -> File:
        return File(path, below(path, self.folder), self.repository, self.settings)

    def files_at(self, paths: list[str]) -> list[File]:
        """Less those that are ignored or excluded."""
        workspace, repository = self.workspace, self.repository
        kept = (path for path in paths if not workspace.leaves_out(path, repository))
        # A partial clone has no content for a file outside its sparse checkout.
        kept = (
            path for path in kept if workspace.is_checked_out(path, repository) or not repository.read(path).problem
        )
        return [self.file_at(path) for path in kept if not self.settings.excludes(path)]
