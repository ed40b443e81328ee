"""A skill, with its files, its frontmatter, its locations and the runtimes that read it."""

from typing import TYPE_CHECKING

from skilllint.config import Settings
from skilllint.fs.paths import name_of, parent_of, relative, upward
from skilllint.fs.repository import Repository
from skilllint.lazy import Memoized, cached
from skilllint.model.contents import Contents, list_contents
from skilllint.model.file import File
from skilllint.model.summary import SkillSummary, read_summary, summary_of
from skilllint.model.targets import Placement, place
from skilllint.model.walk import skill_file_in
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Reading, Source
from skilllint.syntax.frontmatter import Field, Frontmatter, parse_frontmatter

if TYPE_CHECKING:
    from skilllint.model.library import Library
    from skilllint.model.workspace import Workspace

_LARGE_PARTS = ("file", "contents", "files", "frontmatter", "name_field", "source", "readings")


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
        return list_contents(self)

    @cached
    def files(self) -> dict[str, File]:
        return self.contents.files

    @cached
    def frontmatter(self) -> Frontmatter:
        return parse_frontmatter(self.file.text)

    @cached
    def summary(self) -> SkillSummary:
        """Return the summary. Unless the skill file is loaded already, none of its text is kept."""
        is_loaded = "file" in vars(self)
        return summary_of(self.frontmatter) if is_loaded else read_summary(self.repository.read(self.path).data)

    @cached
    def placements(self) -> tuple[Placement, ...]:
        """Return the skill's real location, followed by each location that links to it."""
        return place(self)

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
    def is_in_dotagents_form(self) -> bool:
        return self.summary.has_dotagents_keys and "dotagents" in self.targets

    @cached
    def name_field(self) -> Field | None:
        """Return the field that identifies the skill, `name` or `id`, unless it is missing or blank."""
        field = self.frontmatter.get("id" if self.is_in_dotagents_form else "name")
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
        return Source(self.file.content.data, self.folder_name, "/".join(folders[:-1]))

    @cached
    def readings(self) -> dict[str, Reading]:
        """Return what each target reads from the skill file, supposing that it finds the file."""
        return {target: runtime(target).read(self.source) for target in self.targets}

    def release(self) -> None:
        """Free the files to keep memory flat over a large library. They are read again on demand."""
        self.forget(*_LARGE_PARTS)

    def reread(self) -> None:
        """Drop everything that depends on the text of the skill's files."""
        self.forget(*_LARGE_PARTS, "summary", "placements", "targets")
