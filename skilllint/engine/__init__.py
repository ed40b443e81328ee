"""Runs the checks: a selection goes in, and a report comes out."""

from skilllint.baseline import apply_baseline
from skilllint.diagnostics import sorted_once
from skilllint.discovery import Selection
from skilllint.engine.judge import judge_library
from skilllint.engine.unread import excluded_files, unread_paths
from skilllint.engine.workers import Pace, cores, judge_skills
from skilllint.model.workspace import Workspace
from skilllint.results import Report
from skilllint.runtimes import IDS
from skilllint.suppression import without_used

__all__ = ["Pace", "Report", "check_selection", "cores", "judge_selection"]

_SERIAL = Pace()


def check_selection(selection: Selection, pace: Pace = _SERIAL) -> Report:
    return apply_baseline(judge_selection(selection, pace), selection)


def judge_selection(selection: Selection, pace: Pace = _SERIAL) -> Report:
    """Every finding, those in the baseline too."""
    selection.workspace.selected = selection.skills.keys()
    outcomes = judge_skills(list(selection.skills.values()), selection.workspace, pace)
    verdicts = [outcome.verdict for outcome in outcomes]
    targets = {target for each in {outcome.targets for outcome in outcomes} for target in each}
    verdicts += [judge_library(library) for _, library in sorted(selection.libraries.items())]
    found = sorted_once(diagnostic for verdict in verdicts for diagnostic in verdict.diagnostics)
    diagnostics = without_used(found, {use for verdict in verdicts for use in verdict.uses})
    return Report(
        diagnostics,
        list(selection.skills),
        tuple(target for target in IDS if target in targets),
        len(selection.ignored),
        unread=unread_paths(selection, diagnostics),
        notes=_notes(selection.workspace),
        crashes=tuple(crash for verdict in verdicts for crash in verdict.crashes),
        suppressed=frozenset(each for verdict in verdicts for each in verdict.suppressed),
        excluded_skills=len(selection.excluded),
        excluded_files=len(excluded_files(selection)),
    )


def _notes(workspace: Workspace) -> tuple[str, ...]:
    failures = (repository.git.failure for repository in workspace.repositories.values() if repository.git)
    return tuple(f"ignore rules and recorded modes were not applied: {why}" for why in dict.fromkeys(failures) if why)
