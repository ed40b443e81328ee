"""Finds where a project's baseline file is."""

from skilllint.config.finder import named_file, projects_around
from skilllint.config.settings import Settings
from skilllint.fs.paths import is_within, join, name_of, parent_of
from skilllint.fs.repository import Repository
from skilllint.records import NamedTuple

BASELINE_FILE = "skilllint-baseline.json"


class BaselineLocation(NamedTuple):
    path: str
    base: str
    """The folder that the baseline's paths are relative to."""
    project: Repository
    """The project that the baseline must stay within."""
    is_named: bool
    """Whether a flag or a setting names the file."""

    @property
    def exists(self) -> bool:
        return self.project.disk.has(parent_of(self.path), name_of(self.path))


def locate_baseline(settings: Settings, repository: Repository) -> BaselineLocation | None:
    """Return where the baseline is or would be written, or None for an untrusted project."""
    disk, top = repository.disk, repository.top
    if settings.options.baseline is not None:
        path, working = named_file(settings.options.baseline, disk), disk.working_folder()
        if is_within(path, top):
            return BaselineLocation(path, parent_of(path), repository, is_named=True)
        # One that is kept far away still serves another checkout of the project.
        base = working if is_within(top, working) else top
        base = parent_of(path) if is_within(path, base) else base
        path = disk.real_path(path)
        return BaselineLocation(path, base, Repository(parent_of(path), disk, is_git=False), is_named=True)
    if settings.written.baseline:
        path, project = settings.written.baseline
        return BaselineLocation(path, parent_of(path) if is_within(top, project.top) else top, project, is_named=True)
    if not settings.options.trusts_project:
        return None
    found = next((project for project in projects_around(repository) if disk.has(project.top, BASELINE_FILE)), None)
    project = found or repository
    return BaselineLocation(join(project.top, BASELINE_FILE), project.top, project, is_named=False)
