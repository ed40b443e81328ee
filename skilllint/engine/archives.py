"""Checks the archives of a run, one at a time, and makes their findings part of its report."""

from collections.abc import Callable, Iterable, Iterator

from skilllint.engine.diagnostics import FullDiagnostic, sorted_once
from skilllint.engine.fixtures import is_in_fixture, keeps_severity
from skilllint.engine.results import Report
from skilllint.engine.runner import check_archive
from skilllint.fs.paths import below, join, name_of
from skilllint.messages import quote
from skilllint.model.archive import Archive, Comparison
from skilllint.model.discovery import Selection, discover_inside
from skilllint.registry import all_rules
from skilllint.runtimes import IDS
from skilllint.severity import Severity

_Find = Callable[[Selection], Report]


def with_archives(report: Report, selection: Selection, find_all: _Find) -> Report:
    """Add to a report the findings on each archive and inside it."""
    reports = [report]
    for archive in selection.archives.values():
        reports += _check(archive, selection, report, find_all)
        archive.release()
    targets = {target for each in reports for target in each.targets}
    return report._replace(
        diagnostics=sorted_once(found for each in reports for found in each.diagnostics),
        skills=sorted(skill for each in reports for skill in each.skills),
        targets=tuple(target for target in IDS if target in targets),
        notes=tuple(note for each in reports for note in each.notes),
        crashes=tuple(crash for each in reports for crash in each.crashes),
        suppressed=frozenset().union(*(each.suppressed for each in reports)),
        excluded_skills=sum(each.excluded_skills for each in reports),
        excluded_files=sum(each.excluded_files for each in reports),
    )


def _check(archive: Archive, selection: Selection, outside: Report, find_all: _Find) -> Iterator[Report]:
    whole = check_archive(archive)
    notes = (
        f"{quote(name)} in {quote(name_of(archive.path))} was not applied; an archive cannot choose its own checks"
        for name in archive.own_settings[:1]
    )
    yield Report(whole.diagnostics, [], notes=tuple(notes), crashes=tuple(whole.crashes), suppressed=whole.suppressed)
    inside, is_named = find_all(discover_inside(archive)), archive.path in selection.named_archives
    diagnostics: Iterable[FullDiagnostic] = (_read_only(found, archive) for found in inside.diagnostics)
    if not is_named and (comparison := archive.comparison):
        if comparison.source.path in outside.skills:
            inside, diagnostics = _without_source(inside, diagnostics, comparison, outside)
        elif not archive.outer.paths_are_typed:  # A commit that only packs a skill adds none of its faults.
            same = _same_paths(comparison)
            diagnostics = [d for d in diagnostics if d.path not in same or all_rules()[d.rule].is_security]
    if not is_named and is_in_fixture(archive.folder, archive.repository, archive.outer):
        diagnostics = map(_as_fixture, diagnostics)
    yield inside._replace(diagnostics=list(diagnostics))


def _read_only(found: FullDiagnostic, archive: Archive) -> FullDiagnostic:
    """Return a finding without its fix, since nothing is written into an archive."""
    advice = found.help or (found.fix.title if found.fix else "")
    return found._replace(help=advice, fix=None, edit_places=(), owner=archive.path)


def _without_source(
    inside: Report, diagnostics: Iterable[FullDiagnostic], comparison: Comparison, outside: Report
) -> tuple[Report, list[FullDiagnostic]]:
    """Leave to the skill's folder what is found there too, and all that is found in files which equal its own."""
    packed, source = comparison.packed, comparison.source
    same = _same_paths(comparison)
    told = {_key(found, source.folder) for found in outside.diagnostics if found.owner == source.path}
    kept = [
        found
        for found in diagnostics
        if found.path not in same and (all_rules()[found.rule].is_security or _key(found, packed.folder) not in told)
    ]
    skills = [path for path in inside.skills if comparison.is_stale or path != packed.path]
    suppressed = frozenset(each for each in inside.suppressed if each.path not in same)
    return inside._replace(skills=skills, suppressed=suppressed), kept


def _same_paths(comparison: Comparison) -> set[str]:
    return {join(comparison.packed.folder, name) for name in comparison.same}


def _key(found: FullDiagnostic, folder: str) -> tuple[str, str, str]:
    return below(found.path, folder), found.rule, found.message


def _as_fixture(found: FullDiagnostic) -> FullDiagnostic:
    if keeps_severity(all_rules()[found.rule]):
        return found
    return found._replace(severity=Severity.INFO, is_failure=False)
