"""A skill, with its files, its frontmatter, its locations and the runtimes that read it."""

from typing import TYPE_CHECKING

from skilllint.config import Settings
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import below, is_within, name_of, parent_of, relative, upward
from skilllint.fs.repository import Repository
from skilllint.lazy import Memoized, cached
from skilllint.model.contents import Contents
from skilllint.model.file import SMALL_BYTES, File
from skilllint.model.layout import SHARED_ROOT, home_folder, with_mainstream
from skilllint.model.summary import SkillSummary, read_summary, summary_of
from skilllint.model.walk import skill_file_in
from skilllint.records import NamedTuple
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Reading, Route, Source
from skilllint.runtimes.index import MAINSTREAM, OWN_FILE_NAMES, PLUGIN_FOLDERS
from skilllint.syntax.frontmatter import Field, Frontmatter, parse_frontmatter

if TYPE_CHECKING:
    from skilllint.model.library import Library, Root
    from skilllint.model.workspace import Workspace

LARGE_PARTS = ("file", "contents", "files", "frontmatter", "name_field", "source", "readings")


class Placement(NamedTuple):
    """One location at which runtimes meet a skill: its real folder, or a link to it."""

    root: "Root"
    path: str
    """The skill file as a runtime reaches it: through the link, if there is one."""
    route: Route
    targets: tuple[str, ...]
    installed: tuple[str, ...]
    """The targets that read the skill in place. The others get a copy from an installer."""
    is_published: bool

    @property
    def is_in_project(self) -> bool:
        """Return False in the home folder and in a plugin. Any other skill is in a project, or is copied into one."""
        root = self.root
        if root.name == "skills":
            return root.library.entries.keys().isdisjoint(PLUGIN_FOLDERS)
        return not root.name or root.library.folder != home_folder(root.library.repository.disk)


class Skill(Memoized):
    def __init__(self, path: str, repository: Repository, workspace: "Workspace") -> None:
        self.path = path
        """The path of the skill file in its real folder."""
        self.folder = parent_of(path)
        self.folder_name = name_of(self.folder)
        self.repository = repository
        self.workspace = workspace

    @cached
    def settings(self) -> Settings:
        return self.workspace.settings.for_folder(self.folder, self.repository)

    @cached
    def file(self) -> File:
        return self.file_at(self.path)

    def file_at(self, path: str) -> File:
        """Return a `File` for any path, so that a finding can point outside `files`, as at a link or `.gitignore`."""
        return File(path, relative(path, self.folder), self.repository, self.settings)

    @cached
    def contents(self) -> Contents:
        return self.list_contents()

    def list_contents(self) -> Contents:
        """List and read the skill's files afresh. Unlike `contents`, this does not keep them in memory."""
        return Contents(self.file, self.workspace.leaves_out).read()

    @cached
    def files(self) -> dict[str, File]:
        return self.contents.files

    @cached
    def frontmatter(self) -> Frontmatter:
        return parse_frontmatter(self.file.text)

    @cached
    def summary(self) -> SkillSummary:
        """Return the summary. Unless the skill file is loaded already, none of its text is kept."""
        if "file" in self.__dict__:
            return summary_of(self.frontmatter)
        stamp, known = self.repository.disk.stamps.get(self.path), self.workspace.summaries
        if stamp in known:
            return SkillSummary(*known[stamp])
        data, size, problem = self.repository.read(self.path)
        summary = read_summary(data if size <= SMALL_BYTES else self.file_at(self.path).data)  # It may not be text.
        if stamp is not None and not problem:
            known[stamp] = summary
        return summary

    @cached
    def placements(self) -> tuple[Placement, ...]:
        """Return the skill's real location, followed by each location that links to it."""
        # A link in no root is only a shortcut, which no runtime follows.
        aliases = (path for path in self.workspace.aliases_of(self) if self._root_around(path).name)
        return tuple(map(self._placement, (self.path, *aliases)))

    def _root_around(self, path: str) -> "Root":
        """Return the root around a path to the skill file. A link in the home folder is outside the repository."""
        repository = self.repository if is_within(path, self.repository.top) else self.workspace.repository_of(path)
        return self.workspace.root_of(parent_of(path), repository)

    def _placement(self, path: str) -> Placement:
        disk, folder, root = self.repository.disk, parent_of(path), self._root_around(path)
        is_linked_folder = path != self.path and disk.real_path(folder) != folder
        outer = self.outer_folder if path == self.path else None
        route = Route(
            name_of(path),
            tuple(filter(None, below(folder, root.path).split("/"))),
            is_linked_folder and disk.real_path(root.path) == root.path,  # A root that is a link is opened like any.
            disk.entry(self.path if is_linked_folder else path) is EntryKind.LINK,
            outer is not None and is_within(outer, root.path),
        )
        installed, is_published = root.inferred_targets
        if self.settings.targets is not None:
            return Placement(root, path, route, self.settings.targets, self.settings.targets, is_published)
        if root.name == SHARED_ROOT and route.file_name in OWN_FILE_NAMES and self.summary.has_id_form:
            installed = (OWN_FILE_NAMES[route.file_name], *(target for target in installed if target not in MAINSTREAM))
        targets = with_mainstream(installed) if is_published else installed
        if named := [target for target in self.summary.named_targets if target not in targets]:
            targets = tuple(target for target in IDS if target in targets or target in named)
            installed += tuple(target for target in named if not is_published and root.name in runtime(target).roots)
        return Placement(root, path, route, targets, installed, is_published)

    @property
    def library(self) -> "Library":
        return self.workspace.root_of(self.folder, self.repository).library

    @cached
    def targets(self) -> tuple[str, ...]:
        if len(self.placements) == 1:
            return self.placements[0].targets
        return tuple(target for target in IDS if any(target in placed.targets for placed in self.placements))

    def is_installed_for(self, target: str) -> bool:
        """Return whether `target` loads the skill in place, so that its folder depth and body syntax apply."""
        return any(target in placement.installed for placement in self.placements)

    @property
    def is_published(self) -> bool:
        """Return whether installers copy the skill's folder, on its own, to another place."""
        return self.placements[0].is_published

    @property
    def is_in_project(self) -> bool:
        return any(placement.is_in_project for placement in self.placements)

    @property
    def uses_id(self) -> bool:
        """Return whether the skill is written for a target that identifies it by `id` rather than `name`."""
        return self.summary.has_id_form and any(runtime(target).named_by == "id" for target in self.targets)

    @cached
    def name_field(self) -> Field | None:
        """Return the field that identifies the skill, `name` or `id`, unless it is missing or blank."""
        field = self.frontmatter.get("id" if self.uses_id else "name")
        return field if field and field.text and not field.is_blank else None

    @property
    def is_repository_root(self) -> bool:
        return self.folder == self.repository.top and self.repository.git is not None

    @cached
    def outer_folder(self) -> str | None:
        """Return the folder of the nearest skill that contains this one."""
        above = upward(parent_of(self.folder), self.repository.top) if self.folder != self.repository.top else ()
        return next((folder for folder in above if skill_file_in(folder, self.repository.disk)), None)

    @cached
    def source(self) -> Source:
        folders = self.placements[0].route.folders
        return Source(
            self.file.content.data, self.folder_name, "/".join(folders[:-1]), is_in_project=self.is_in_project
        )

    @cached
    def readings(self) -> dict[str, Reading]:
        """Return what each target reads from the skill file, supposing that it finds the file."""
        return {target: runtime(target).read(self.source) for target in self.targets}

    def release(self) -> None:
        """Free the files to keep memory flat over a large library. They are read again on demand."""
        self.forget(*LARGE_PARTS)

    def finish(self) -> None:
        """End the skill's own check."""
        self.release()

    def reread(self) -> None:
        """Drop everything that depends on the text of the skill's files."""
        self.forget(*LARGE_PARTS, "summary", "placements", "targets")
