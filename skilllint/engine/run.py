"""Runs the checks: a selection goes in, and a report comes out."""

from skilllint.engine.baseline import apply_baseline
from skilllint.engine.diagnostics import sorted_once
from skilllint.engine.results import Report
from skilllint.engine.runner import CheckResult, check_library
from skilllint.engine.suppression import without_used
from skilllint.engine.unread import excluded_files, unread_paths
from skilllint.engine.workers import RunOptions, SkillResult, check_skills
from skilllint.model.discovery import Selection
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.model.workspace import Workspace
from skilllint.runtimes import IDS


class Checker:
    """Gives the results of skills and libraries. The cache has one that checks only what has changed."""

    def skills(self, skills: list[Skill], workspace: Workspace, run_options: RunOptions) -> list[SkillResult]:
        return check_skills(skills, workspace, run_options)

    def library(self, library: Library) -> CheckResult:
        return check_library(library)


_SERIAL, UNCACHED = RunOptions(), Checker()


def check_selection(selection: Selection, run_options: RunOptions = _SERIAL) -> Report:
    return apply_baseline(find_all(selection, run_options), selection)


def find_all(selection: Selection, run_options: RunOptions = _SERIAL, checker: Checker = UNCACHED) -> Report:
    """Run the checks and return every finding, including those in the baseline."""
    report = _find_outside_archives(selection, run_options, checker)
    if selection.archives:
        from skilllint.engine.archives import with_archives

        report = with_archives(report, selection, lambda inside: _find_outside_archives(inside, _SERIAL))
    return report._replace(unread=unread_paths(selection, report.diagnostics))


def _find_outside_archives(selection: Selection, run_options: RunOptions, checker: Checker = UNCACHED) -> Report:
    skills = selection.unpacked_skills
    selection.workspace.selected = skills.keys()
    for library in dict.fromkeys(skill.library for skill in skills.values()):
        selection.workspace.note_links_around(library)  # First, so that no result depends on the order of the checks.
    of_libraries: list[CheckResult] = []

    def check_libraries() -> None:
        if not of_libraries:
            of_libraries.extend(checker.library(library) for _, library in sorted(selection.libraries.items()))

    run_options = run_options._replace(meanwhile=check_libraries)
    checked = checker.skills(list(skills.values()), selection.workspace, run_options)
    check_libraries()
    results = [*(skill.result for skill in checked), *of_libraries]
    targets = {target for each in {skill.targets for skill in checked} for target in each}
    found = sorted_once(diagnostic for result in results for diagnostic in result.diagnostics)
    diagnostics = without_used(found, {use for result in results for use in result.uses})
    return Report(
        diagnostics,
        list(skills),
        tuple(target for target in IDS if target in targets),
        len(selection.ignored),
        notes=_notes(selection.workspace),
        crashes=tuple(crash for result in results for crash in result.crashes),
        suppressed=frozenset(each for result in results for each in result.suppressed),
        excluded_skills=len(selection.excluded),
        sparse_skills=len(selection.sparse),
        excluded_files=len(excluded_files(selection)),
    )


def _notes(workspace: Workspace) -> tuple[str, ...]:
    failures = (repository.git.failure for repository in workspace.repositories.values() if repository.git)
    return tuple(f"ignore rules and recorded modes were not applied: {why}" for why in dict.fromkeys(failures) if why)
