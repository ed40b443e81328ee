"""The baseline: findings that are known, and do not fail a run. This module is the cheap way in."""

from skilllint.config import Settings
from skilllint.config.baseline import BaselineLocation, locate_baseline
from skilllint.engine.results import Report
from skilllint.fs.repository import Repository
from skilllint.model.discovery import Selection


def apply_baseline(report: Report, selection: Selection) -> Report:
    """Holds back the findings that are recorded, and reports the entries that are no longer needed."""
    locations = _locations(selection)
    wanted = {location for location in set(locations.values()) if location.is_named or location.exists}
    if not wanted:
        return report
    from skilllint.engine.baseline.matching import hold_back

    return hold_back(report, selection, {owner: at for owner, at in locations.items() if at in wanted})


def write_baseline(report: Report, selection: Selection) -> list[tuple[str, int]]:
    """Records a report that no baseline has touched. Gives each file written, and how many findings went into it."""
    from skilllint.engine.baseline.matching import record

    return record(report, selection, _locations(selection))


def _locations(selection: Selection) -> dict[str, BaselineLocation]:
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
