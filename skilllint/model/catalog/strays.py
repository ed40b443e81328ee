"""Finds what was meant to be a skill, wherever it lies: in any runtime's root, or loose in the project."""

from collections.abc import Iterator
from enum import Enum, auto

from skilllint.fs.base import EntryKind
from skilllint.fs.paths import ARCHIVE_SUFFIXES, has_archive_suffix, join, name_of, parent_of, suffix_of, upward
from skilllint.model.archive import Archive
from skilllint.model.catalog.environment import OuterRoot, UserEnvironment
from skilllint.model.catalog.session import AgentSession, names_of
from skilllint.model.layout import RUNTIME_ROOTS, is_skill_file
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in, walk
from skilllint.records import NamedTuple

_MISTAKEN_ROOTS = ("skills", "skill", "Skills")


class StrayForm(Enum):
    SKILL = auto()
    ARCHIVE = auto()
    LONE_FILE = auto()
    NO_SKILL_FILE = auto()
    DANGLING_LINK = auto()


class Stray(NamedTuple):
    form: StrayForm
    path: str
    names: tuple[str, ...]
    root: str
    """The root that holds it, or else its parent."""
    skill: Skill | None = None
    meant: str | None = None
    """The file that was likely meant for its skill file, or what its link leads to."""


class Strays:
    def __init__(self, environment: UserEnvironment, home: str, sessions: list[AgentSession]) -> None:
        """Pass a session of every runtime, since a skill is often in the root of another."""
        self.environment = environment
        self.home = home
        self.library = environment.library_at(home)
        self.disk = self.library.repository.disk
        here = environment.project.folder
        read = [root.path for session in sessions for root in session.roots]
        folders = [*upward(here, environment.top), home]
        near = [join(folder, name) for folder in folders for name in (*RUNTIME_ROOTS, "skills")]
        mistaken = [join(parent_of(root), name) for root in read for name in _MISTAKEN_ROOTS]
        self.roots = list(dict.fromkeys([*read, *near, *mistaken]))
        self.beside = list(dict.fromkeys([here, *map(parent_of, read)]))

    def all(self) -> list[Stray]:
        found = [stray for root in self.roots for stray in self._in_root(root)]
        found += (stray for folder in self.beside for stray in self._skills_beside(folder))
        found += self._in_project()
        for path, link in self.environment.dangling.items():
            found.append(Stray(StrayForm.DANGLING_LINK, path, (name_of(path),), parent_of(path), meant=link.target))
        return list({stray.path: stray for stray in reversed(found)}.values())[::-1]

    def _in_root(self, root: str) -> Iterator[Stray]:
        taken = set[str]()
        for skill, path, route in self.environment.skills_in(OuterRoot("~/", root, ())):
            taken.update(route.folders[:1])
            yield Stray(StrayForm.SKILL, parent_of(path), names_of(skill, path), root, skill)
        for name in self.disk.entries(self.disk.real_path(root)) if self.disk.is_folder(root) else ():
            path = join(root, name)
            if name in taken or is_skill_file(name) or self.disk.entry(self.disk.real_path(path)) is None:
                continue
            if self.disk.is_folder(path):
                yield self._folder(path)
            elif has_archive_suffix(name):
                yield self._archive(path)
            elif suffix_of(name) == ".md" and name.lower() != "readme.md":
                yield Stray(StrayForm.LONE_FILE, path, names_of(self._skill(path), path), root)

    def _skill(self, path: str) -> Skill:
        return self.library.workspace.skill(self.disk.in_real_folder(path), self.library.repository)

    def _folder(self, path: str) -> Stray:
        entries = self.disk.entries(self.disk.real_path(path))
        names, root = [name for name, entry in entries.items() if entry is not EntryKind.FOLDER], parent_of(path)
        if packed := next(filter(has_archive_suffix, names), None):
            archive = self._archive(join(path, packed))
            return archive._replace(names=(name_of(path), *archive.names), root=root)
        documents = [name for name in names if suffix_of(name) == ".md" or name.lower().startswith("skill")]
        meant = min(documents, key=lambda name: ("skill" not in name.lower(), "readme" in name.lower()), default=None)
        written = self._skill(join(path, meant)).summary.name if meant else ""
        return Stray(StrayForm.NO_SKILL_FILE, path, tuple(filter(None, (name_of(path), written))), root, meant=meant)

    def _archive(self, path: str, *, opens: bool = True) -> Stray:
        name = name_of(path)
        stem = next(name[: -len(suffix)] for suffix in ARCHIVE_SUFFIXES if name.lower().endswith(suffix))
        real = self.disk.real_path(path)
        skills = Archive(real, self.library.repository, self.library.workspace).skills if opens else []
        inside = (skill.summary.name or skill.folder_name for skill in skills)
        return Stray(StrayForm.ARCHIVE, path, (*inside, stem), parent_of(path))

    def _skills_beside(self, folder: str) -> Iterator[Stray]:
        """Yield the skills and archives directly in a folder, which may be too large to walk."""
        if not self.disk.is_folder(folder):
            return
        real = self.disk.real_path(folder)
        if own := skill_file_in(real, self.disk):
            yield self._stray_skill(join(folder, own))
        for name, entry in self.disk.entries(real).items() if folder != self.home else ():
            if entry is EntryKind.FOLDER and (own := skill_file_in(join(real, name), self.disk)):
                yield self._stray_skill(join(folder, f"{name}/{own}"))
            elif entry is EntryKind.FILE and has_archive_suffix(name):
                yield self._archive(join(folder, name), opens=False)

    def _in_project(self) -> Iterator[Stray]:
        top = self.environment.top
        if top and top != self.home:
            found = walk(top, self.environment.project.workspace.repository(top))
            yield from map(self._stray_skill, found.skill_files)
            yield from (self._archive(path, opens=False) for path in found.archives)

    def _stray_skill(self, path: str) -> Stray:
        skill = self._skill(path)
        return Stray(StrayForm.SKILL, parent_of(path), names_of(skill, path), parent_of(parent_of(path)), skill)
