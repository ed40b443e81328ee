"""Turns the paths that the user names into the skills and libraries to check."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from skilllint.errors import UsageError
from skilllint.fs.base import Content, EntryKind, FileSystem
from skilllint.fs.paths import (
    absolute,
    has_archive_suffix,
    is_within,
    is_within_any,
    join,
    name_of,
    parent_of,
    suffix_of,
    upward,
)
from skilllint.fs.repository import Link, PathKind, Repository
from skilllint.model.layout import LIBRARY_MARKERS, RUNTIME_ROOTS, home_folder, is_skill_file, root_of
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.model.stand_ins import LFS_POINTER
from skilllint.model.walk import skill_file_in, walk
from skilllint.model.workspace import Workspace
from skilllint.runtimes.index import HOME_ROOTS

if TYPE_CHECKING:
    from skilllint.model.archive import Archive


def followed_at_home(link: Link, disk: FileSystem) -> Link:
    """Return the link resolved beyond its project if it installs skills in the home folder, or else unchanged."""
    roots = (join(home_folder(disk), name.removeprefix("~/")) for name in (*HOME_ROOTS, *RUNTIME_ROOTS))
    if link.kind is not PathKind.OUTSIDE or not any(_installs(link.path, root, disk) for root in roots):
        return link
    *_, top = upward(link.target)
    return Repository(top, disk, is_git=False).follow(link.path)


def _installs(link: str, root: str, disk: FileSystem) -> bool:
    """Return whether a link stands for the root, a skill or a skill file. Any other link came with a skill."""
    if link in (disk.in_real_folder(root), disk.in_real_folder(parent_of(root))):
        return True
    real, folder = disk.real_path(root), parent_of(link)
    if not is_within(folder, real):
        return False
    around = [above for above in upward(folder, real) if above != real and skill_file_in(above, disk)]
    return not around or (around == [folder] and skill_file_in(folder, disk) == name_of(link))


class Selection:
    """The skills and libraries that one run checks. The other skills of those libraries are only context."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.skills: dict[str, Skill] = {}
        """The skills by their files' paths, including those in the archives that the user named."""
        self.libraries: dict[str, Library] = {}
        self.archives: dict[str, Archive] = {}
        """The archives that the user named, and the `.skill` files that were met."""
        self.named_archives: set[str] = set()
        self.ignored: set[str] = set()
        """The skill files that git's ignore rules left out."""
        self.excluded: set[str] = set()
        """The skill files that the `exclude` setting left out."""
        self.sparse: set[str] = set()
        """The skill files that a sparse checkout left out."""
        self.named: dict[str, str | None] = {}
        """Maps each path that the user named to the file of the skill that contains it, if any."""
        self.empty_folders: list[str] = []
        """The folders that the user named and in which no skill was selected."""
        self._followed: set[str] = set()

    @property
    def unpacked_skills(self) -> dict[str, Skill]:
        """Return the skills that are in no archive."""
        if not self.named_archives:
            return self.skills
        return {path: skill for path, skill in self.skills.items() if skill.workspace is self.workspace}

    def require_readable_archives(self) -> None:
        """Raise `UsageError` for a named archive that cannot be read. Only `check` makes that a finding."""
        for path in sorted(self.named_archives):
            if error := self.archives[path].error:
                raise UsageError(f"could not read {name_of(path)}: {error}")

    def narrowed(self, owners: Iterable[str], paths: Iterable[str], disk: FileSystem | None = None) -> "Selection":
        """Return a freshly read selection of the skill files and library folders in `owners`, plus `paths`."""
        workspace = self.workspace.reopened(disk or self.workspace.disk)
        narrow = Selection(workspace)
        workspace.scope.update(paths)
        for owner in sorted(owners):
            if owner in self.archives:
                narrow._add_packed(owner, workspace.repository_of(owner))
            elif owner in self.libraries:
                narrow.libraries[owner] = workspace.library(owner, workspace.repository_of(owner))
            else:
                narrow._add_skill(owner, workspace.repository_of(owner))
        folders = {skill.folder for skill in self.skills.values()}
        for path in sorted(workspace.scope):
            if parent_of(path) in folders and skill_file_in(parent_of(path), workspace.disk) == name_of(path):
                narrow._add_skill(path, workspace.repository_of(path))
        return narrow

    def add_path(self, named: str) -> None:
        disk, given = self.workspace.disk, absolute(named)
        if "\0" in given or not (disk.has(parent_of(given), name_of(given)) or disk.is_folder(given)):
            raise UsageError(f"{named}: no such file or folder")
        path = resolve(given, disk)
        is_folder = disk.entry(path) is EntryKind.FOLDER if disk.real_path(path) != path else disk.is_folder(path)
        repository = self.repository_around(path if is_folder else parent_of(path))
        self.workspace.scope.update([path, disk.in_real_folder(given)])
        self.workspace.note_named(path if is_folder else parent_of(path))
        if repository.is_ignored(path):
            self.workspace.force(path)
        if disk.entry(path) is EntryKind.LINK and self._add_linked_at_home(path, repository):
            self._add_libraries_above(path, repository)
            return
        if not is_folder and has_archive_suffix(path) and self._add_named_archive(path, repository):
            return
        self.named[path] = None
        if not (is_folder and self._add_folder(path, repository)):
            owner = enclosing_skill_file(path if is_folder else parent_of(path), repository)
            is_alias = owner and self.workspace.is_alias(owner, repository)
            self.named[path] = repository.follow(owner).target if owner and is_alias else owner
            if owner and (not repository.is_ignored(owner) or is_within_any(path, self.workspace.forced)):
                self.workspace.note_named(parent_of(owner))
                self._add_named_skill(owner, repository)
            if is_folder and self.named[path] not in self.skills:
                self.empty_folders.append(path)
        if not is_folder and (reason := disk.unreadable.get(parent_of(path))):
            raise UsageError(f"{named}: its folder could not be read: {reason}")
        self._add_libraries_above(path, repository)

    def repository_around(self, folder: str) -> Repository:
        disk = self.workspace.disk
        known = next((above for above in upward(folder) if disk.has(above, ".git")), None)
        known = known or next((above for above in upward(folder) if above in self.workspace.repositories), None)
        return self.workspace.repository(known or _top_without_git(folder, disk))

    def _add_folder(self, top: str, repository: Repository, *, with_archives: bool = True) -> bool:
        """Select everything under a folder, and return whether that included a skill."""
        workspace, has_skill = self.workspace, False
        if (own := skill_file_in(top, workspace.disk)) and top != repository.top:
            self._add_named_skill(join(top, own), repository)
        repository.ignored_within(top)  # One question to git, and not one for each folder below.
        found = walk(top, repository)
        for path in found.links:
            link = repository.follow(path)
            workspace.note_link(link)
            has_skill |= link.kind is PathKind.OUTSIDE and self._add_linked_at_home(path, repository)
            is_new = (
                link.kind is PathKind.FOLDER and not workspace.covers(link.target) and not is_within(path, link.target)
            )
            if is_new and not workspace.leaves_out(path, repository):
                self.workspace.scope.add(link.target)
                has_skill |= self._add_folder(link.target, repository)
        for path in found.skill_files:
            has_skill |= self._add_skill(path, repository)
        for path in found.archives if with_archives else ():
            has_skill |= self._add_packed(path, repository)
        for folder in [*found.libraries, *(p if p == repository.top else parent_of(p) for p in found.unlisted)]:
            if workspace.is_checked_out(folder, repository):
                self.libraries[folder] = workspace.library(folder, repository)
        for folder in found.repositories:
            if workspace.leaves_out(folder, repository):
                self.ignored.update(walk(folder, Repository(folder, workspace.disk, is_git=False)).skill_files)
            else:
                has_skill |= self._add_folder(folder, workspace.repository(folder), with_archives=with_archives)
        return has_skill

    def _add_named_archive(self, path: str, repository: Repository) -> bool:
        """Select an archive and its skills. Return False for a path that is only a file like any other."""
        is_bundled = enclosing_skill_file(parent_of(path), repository) is not None
        if not self.workspace.paths_are_typed:
            return suffix_of(path) == ".skill" and self._add_packed(path, repository) and not is_bundled
        archive = self.archives.get(path) or self._open(path, repository)
        if archive.settings.excludes(path) or (is_bundled and not archive.skills):
            return False
        self.archives[path], self.named[path] = archive, None
        self.named_archives.add(path)
        self.skills |= discover_inside(archive).skills
        return True

    def _add_packed(self, path: str, repository: Repository) -> bool:
        """Select a `.skill` file that was met, unless it is left out or no archive: other tools use that suffix too."""
        workspace = self.workspace
        if path not in self.archives:
            is_left_out = workspace.leaves_out(path, repository) or not workspace.is_checked_out(path, repository)
            if is_left_out or _is_foreign(repository.read(path)):
                return False
            if workspace.settings.for_folder(parent_of(path), repository).excludes(path):
                self.excluded.add(path)
                return False
            self.archives[path] = self._open(path, repository)
        return True

    def _open(self, path: str, repository: Repository) -> "Archive":
        from skilllint.model.archive import Archive

        return Archive(path, repository, self.workspace)

    def _add_linked_at_home(self, path: str, repository: Repository) -> bool:
        """Follow a link from a root in the home folder out of its repository, and return whether it led to a skill."""
        workspace, near = self.workspace, repository.follow(path)
        link = followed_at_home(near, workspace.disk)
        is_file = link.kind is PathKind.FILE and is_skill_file(name_of(path)) and is_skill_file(name_of(link.target))
        is_folder = link.kind is PathKind.FOLDER and not is_within(path, link.target)
        if link == near or not (is_file or is_folder) or workspace.leaves_out(path, repository):
            return False
        workspace.note_link(link)
        folder = parent_of(link.target) if is_file else link.target
        if workspace.covers(folder) and any(is_within(skill, folder) for skill in self.skills):
            return True
        if path in self._followed:
            return False
        self._followed.add(path)
        workspace.scope.add(folder)
        return self._add_folder(folder, self.repository_around(folder))

    def _add_named_skill(self, path: str, repository: Repository) -> None:
        if repository.is_ignored(path):
            self.workspace.force(parent_of(path) if parent_of(path) != repository.top else path)
        self._add_skill(path, repository)

    def _add_skill(self, path: str, repository: Repository) -> bool:
        if self.workspace.disk.entry(path) is EntryKind.LINK and self._add_linked_at_home(path, repository):
            return True
        if self.workspace.is_alias(path, repository):
            self.workspace.note_link(link := repository.follow(path))
            path = link.target
        if not self.workspace.is_checked_out(path, repository):
            self.sparse.add(path)
            return False
        skill = self.workspace.skill(path, repository)
        if skill.settings.excludes(path):
            self.excluded.add(path)
            return False
        self.libraries[skill.library.folder] = skill.library
        if self.workspace.leaves_out(path, repository):
            self.ignored.add(path)
            return False
        self.ignored.discard(path)
        self.skills[path] = skill
        self.workspace.scope.add(skill.folder)
        return True

    def _add_libraries_above(self, path: str, repository: Repository) -> None:
        for folder in upward(parent_of(path), repository.top) if path != repository.top else ():
            entries = self.workspace.disk.entries(folder)
            if "skills" in entries or not LIBRARY_MARKERS.isdisjoint(entries):
                self.libraries[folder] = self.workspace.library(folder, repository)


def _is_foreign(content: Content) -> bool:
    """Return whether a `.skill` file is another tool's, and no archive, whether whole, damaged or stood in for."""
    data = content.data
    if content.is_too_large and b"\0" in data:
        return False
    is_signed = data.startswith((b"PK", b"\x1f\x8b")) or b"PK\1\2" in data or b"PK\5\6" in data
    return not (is_signed or data in (b"", b"P", b"\x1f") or LFS_POINTER.match(data))


def discover(paths: Iterable[str], workspace: Workspace) -> Selection:
    selection = Selection(workspace)
    for path in dict.fromkeys(paths):
        selection.add_path(path)
    selection.skills = dict(sorted(selection.skills.items()))
    return selection


def discover_inside(archive: "Archive") -> Selection:
    """Select all that an archive holds. An archive within it is searched for secrets, and gets no other check."""
    selection = Selection(archive.workspace)
    archive.workspace.scope.add(archive.top)
    selection._add_folder(archive.top, archive.workspace.repository(archive.top), with_archives=False)
    selection.skills = dict(sorted(selection.skills.items()))
    return selection


def enclosing_skill_file(folder: str, repository: Repository) -> str | None:
    for above in upward(folder, repository.top):
        if name := skill_file_in(above, repository.disk):
            return join(above, name)
    return None


def resolve(path: str, disk: FileSystem) -> str:
    """Return the real path, without following a link to a file or a link that leaves a git repository."""
    real = disk.real_path(path)
    if real == path:
        return path
    top = next((disk.real_path(above) for above in upward(parent_of(path)) if disk.has(above, ".git")), None)
    for step in reversed(list(upward(path))):
        link = disk.in_real_folder(step)
        if top and is_within(link, top) and not is_within(disk.real_path(link), top):
            return link
    return real if disk.is_folder(real) else link


def _top_without_git(folder: str, disk: FileSystem) -> str:
    """Return the top of a project outside git: the outermost of the folder, its skill, its library and the cwd."""
    is_skill = (above for above in upward(folder) if disk.has(above, "SKILL.md") or disk.has(above, "skill.md"))
    top = next(is_skill, folder)
    library, root = root_of(join(top, "_"), top="")
    if not root and name_of(top) in LIBRARY_MARKERS:
        library, root = parent_of(top), name_of(top)
    top = library if root else top
    working = disk.working_folder()
    return working if is_within(top, working) and name_of(working) else top
