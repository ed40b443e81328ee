"""Matches findings with a baseline's entries, and records them as such."""

import os
from collections import Counter
from collections.abc import Iterator

from skilllint.baseline import STALE, Location
from skilllint.baseline.entries import entries_of
from skilllint.baseline.file import Baseline, Entry, format_baseline, read_baseline
from skilllint.config import Settings
from skilllint.diagnostics import Diagnostic, to_diagnostic
from skilllint.discovery import Selection, enclosing_skill_file
from skilllint.errors import UsageError
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.lazy import regex
from skilllint.limits import MAX_FILE_BYTES
from skilllint.model.file import File
from skilllint.paths import absolute, join, name_of, parent_of, relative, upward
from skilllint.registry import all_rules
from skilllint.results import Report
from skilllint.severity import Severity
from skilllint.syntax.text import Span
from skilllint.wording import count, quote

_ID = regex(r'"id":\s*+"(\w++)"')


def hold_back(report: Report, selection: Selection, locations: dict[str, Location]) -> Report:
    kept = [found for found in report.diagnostics if found.owner not in locations or not _is_recorded(found)]
    notes, held, stale = [], 0, list[Diagnostic]()
    for location, findings in _by_baseline(report, locations):
        baseline = _cached(location, selection)
        if baseline.data is None:
            missing = f"there is no baseline at {relative(location.path, absolute('.'))}; --write-baseline makes it"
            if selection.workspace.options.baseline is not None:
                raise UsageError(missing)
            notes.append(missing)
        left = Counter(baseline.counts)
        new = [found for found in findings if not _take(left, entries_of(found, location, selection))]
        kept += new
        held += len(findings) - len(new)
        stale += [] if report.crashes else _stale(+left, location, selection)
    if hidden := sum(found.severity is Severity.INFO for found in stale):
        notes.append(f"the baseline has {count(hidden, 'stale entry', 'stale entries')}; --write-baseline prunes it")
    diagnostics = sorted([*kept, *stale], key=lambda found: found.identity)
    return report._replace(diagnostics=diagnostics, baselined=held, notes=(*report.notes, *notes))


def record(report: Report, selection: Selection, locations: dict[str, Location]) -> list[tuple[str, int]]:
    if report.troubles:
        raise UsageError("no baseline was written, since the check could not finish; run it without --write-baseline")
    changes: dict[str, tuple[Location, Baseline, Counter[Entry], int]] = {}
    for location, findings in _by_baseline(report, locations):
        old = read_baseline(location, merges=True)
        counts: Counter[Entry] = Counter()
        for found in findings:
            counts.update(entries_of(found, location, selection))
        counts |= Counter({entry: n for entry, n in old.counts.items() if not _checked_by(entry, location, selection)})
        *_, earlier, number = changes.get(location.path, (Counter[Entry](), 0))
        changes[location.path] = location, old, counts | earlier, number + len(findings)
    # A clean repository within the project gets no file of its own.
    needed = [change for change in changes.values() if change[2] or change[0].is_named or change[0].exists]
    return [_write(*change) for change in needed or list(changes.values())[:1]]


def _write(location: Location, old: Baseline, counts: dict[Entry, int], recorded: int) -> tuple[str, int]:
    from skilllint.system.file_system import reason_for
    from skilllint.system.writing import WriteError, replace_file

    data = format_baseline(counts)
    if old.data and old.data.endswith(b"\r\n"):
        data = data.replace(b"\n", b"\r\n")
    if len(data) > MAX_FILE_BYTES:
        raise WriteError(location.path, "it would be too large to read; mend or ignore the commonest rules first")
    try:
        os.makedirs(parent_of(location.path), exist_ok=True)
    except OSError as error:
        raise WriteError(location.path, reason_for(error)) from error
    if data != old.data:
        replace_file(location.path, old.data, data, location.project.top)
    return location.path, recorded


def _is_recorded(found: Diagnostic) -> bool:
    return found.severity is not Severity.INFO


def _by_baseline(report: Report, locations: dict[str, Location]) -> list[tuple[Location, list[Diagnostic]]]:
    groups: dict[tuple[str, str], tuple[Location, list[Diagnostic]]] = {at[:2]: (at, []) for at in locations.values()}
    for found in report.diagnostics:
        if found.owner in locations and _is_recorded(found):
            groups[locations[found.owner][:2]][1].append(found)
    return [groups[key] for key in sorted(groups)]


def _cached(location: Location, selection: Selection) -> Baseline:
    baselines = selection.workspace.settings.baselines
    if location[:2] not in baselines:
        baselines[location[:2]] = read_baseline(location)
    return baselines[location[:2]]


def _take(left: Counter[Entry], entries: list[Entry]) -> bool:
    """A recorded error covers a warning, but a warning that has become an error is new."""
    is_known = True
    for entry in entries:
        recorded = entry if left[entry] > 0 else entry._replace(severity=Severity.ERROR.value)
        is_known &= left[recorded] > 0
        left[recorded] -= 1
    return is_known


def _checked_by(entry: Entry, location: Location, selection: Selection) -> Settings | None:
    """The settings under which this run looked for the entry's finding, if it did."""
    path, workspace = join(location.base, entry.path), selection.workspace
    path = absolute(path) if entry.path.startswith(".") else path
    settings = _settings_at(path, selection) if workspace.covers(path) else None
    if settings is None or settings.excludes(path):
        return None
    is_gone = entry.rule not in all_rules() and workspace.options.select is None
    return settings if is_gone or settings.runs(entry.rule) else None


def _settings_at(path: str, selection: Selection) -> Settings | None:
    """None within a skill that was not checked, as one nested in a checked skill may be."""
    above, workspace = list(upward(parent_of(path))), selection.workspace
    repository = next((workspace.repositories[top] for top in above if top in workspace.repositories), None)
    if repository is None:
        return None
    if skill_file := enclosing_skill_file(above[0], repository):
        return selection.skills[skill_file].settings if skill_file in selection.skills else None
    library = next((selection.libraries[folder] for folder in above if folder in selection.libraries), None)
    return library.settings if library else workspace.settings.for_folder(repository.top, repository)


def _stale(left: dict[Entry, int], location: Location, selection: Selection) -> Iterator[Diagnostic]:
    file, spans = None, dict[str, Span]()
    for entry in left:
        settings = _checked_by(entry, location, selection)
        severity = settings and settings.runs(STALE) and settings.severity(STALE, location.path, Severity.INFO)
        if not settings or not severity:
            continue
        if file is None:
            file = File(location.path, name_of(location.path), location.project, settings)
            spans = {match[1]: Span(*match.span(1)) for match in _ID.finditer(file.text)}
        message = f"{quote(entry.rule)} is recorded for {quote(entry.path)} more often than it is found there"
        finding = Finding(file, spans.get(entry.id, WHOLE_FILE), message, "--write-baseline brings it up to date")
        yield to_diagnostic(STALE, severity, finding, parent_of(location.path))
