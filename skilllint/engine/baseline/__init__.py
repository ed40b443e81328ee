"""Applies and writes baselines of known findings. The matching code loads only if a project has one."""

from functools import cache
from typing import TYPE_CHECKING

from skilllint.config.baseline import BaselineLocation, locate_baseline
from skilllint.engine.results import Report
from skilllint.model.discovery import Selection
from skilllint.model.library import Library
from skilllint.model.skill import Skill

if TYPE_CHECKING:
    from skilllint.model.archive import Archive


def apply_baseline(report: Report, selection: Selection) -> Report:
    """Hold back the findings that are recorded, and reports the entries that are no longer needed."""
    locations = _locations(selection)
    wanted = {location for location in set(locations.values()) if location.is_named or location.exists}
    if not wanted:
        return report
    from skilllint.engine.baseline.matching import hold_back

    return hold_back(report, selection, {owner: at for owner, at in locations.items() if at in wanted})


def write_baseline(report: Report, selection: Selection) -> list[tuple[str, int]]:
    """Record a report that no baseline has filtered. Return each file written, with its number of findings."""
    from skilllint.engine.baseline.matching import record

    return record(report, selection, _locations(selection))


def _locations(selection: Selection) -> dict[str, BaselineLocation]:
    """Return the baseline's location for each skill file, library folder and archive."""
    locate = cache(locate_baseline)
    owners: dict[str, Skill | Library | Archive] = {**selection.unpacked_skills, **selection.libraries}
    owners |= selection.archives
    return {path: at for path, owner in owners.items() if (at := locate(owner.settings, owner.repository))}
