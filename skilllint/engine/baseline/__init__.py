"""The baseline: findings that are known, and do not fail a run. This module is the cheap way in."""

from typing import TYPE_CHECKING

from skilllint.config import Settings
from skilllint.config.finder import named_file, projects_around
from skilllint.fs.paths import is_within, join, name_of, parent_of
from skilllint.fs.repository import Repository
from skilllint.records import NamedTuple

if TYPE_CHECKING:
    from skilllint.engine.results import Report
    from skilllint.model.discovery import Selection

BASELINE_FILE = "skilllint-baseline.json"
STALE = "stale-baseline-entry"


class BaselineLocation(NamedTuple):
    path: str
    base: str
    """The folder that the paths in it count from."""
    project: Repository
    """Which it may not leave."""
    is_named: bool
    """By a flag or a setting."""

    @property
    def exists(self) -> bool:
        return self.project.disk.has(parent_of(self.path), name_of(self.path))


def apply_baseline(report: "Report", selection: "Selection") -> "Report":
    """Holds back the findings that are recorded, and reports the entries that are no longer needed."""
    locations = _locations(selection)
    wanted = {location for location in set(locations.values()) if location.is_named or location.exists}
    if not wanted:
        return report
    from skilllint.engine.baseline.matching import hold_back

    return hold_back(report, selection, {owner: at for owner, at in locations.items() if at in wanted})


def write_baseline(report: "Report", selection: "Selection") -> list[tuple[str, int]]:
    """Records a report that no baseline has touched. Gives each file written, and how many findings went into it."""
    from skilllint.engine.baseline.matching import record

    return record(report, selection, _locations(selection))


def _locations(selection: "Selection") -> dict[str, BaselineLocation]:
    """By the skill file or library folder that owns findings."""
    known: dict[tuple[Settings, Repository], BaselineLocation | None] = {}
    locations = {}
    for owners in (selection.skills, selection.libraries):
        for path, owner in owners.items():
            key = owner.settings, owner.repository
            if key not in known:
                known[key] = locate_baseline(*key)
            if location := known[key]:
                locations[path] = location
    return locations


def locate_baseline(settings: Settings, repository: Repository) -> BaselineLocation | None:
    """Where the baseline is, or would be written. None for a project that is not trusted with one."""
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
