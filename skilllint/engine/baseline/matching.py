"""Matches findings with a baseline's entries, and records them as such."""

import os
from collections import Counter
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from skilllint.checks.meta import STALE_BASELINE_ENTRY
from skilllint.config import Settings, SettingsFinder
from skilllint.config.baseline import BaselineLocation
from skilllint.engine.baseline.entries import EntryMatcher, Occurrence, occurrences_of
from skilllint.engine.baseline.file import Baseline, BaselineEntry, format_baseline, read_baseline
from skilllint.engine.diagnostics import FullDiagnostic, to_diagnostic
from skilllint.engine.rating import rate
from skilllint.engine.results import Report
from skilllint.errors import UsageError
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.base import reason_for
from skilllint.fs.paths import absolute, join, name_of, parent_of, relative, upward
from skilllint.fs.writing import WriteError, replace_file
from skilllint.lazy import regex
from skilllint.limits import MAX_FILE_BYTES
from skilllint.messages import count, quote
from skilllint.model.discovery import Selection, enclosing_skill_file
from skilllint.model.file import File
from skilllint.registry import all_rules
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_ID = regex(r'"id":\s*+"(\w++)"')
_BASELINES = WeakKeyDictionary[SettingsFinder, dict[tuple[str, str], Baseline]]()
"""Each baseline is parsed once, and kept as long as the settings that it was read with."""


def hold_back(report: Report, selection: Selection, locations: dict[str, BaselineLocation]) -> Report:
    kept = [found for found in report.diagnostics if found.owner not in locations or found.severity is Severity.INFO]
    notes, held, stale = [], 0, list[FullDiagnostic]()
    for location, findings in _by_baseline(report, locations):
        baseline = _cached(location, selection)
        if baseline.data is None:
            missing = f"there is no baseline at {relative(location.path, absolute('.'))}; --write-baseline makes it"
            if selection.workspace.options.baseline is not None:
                raise UsageError(missing)
            notes.append(missing)
        matcher = EntryMatcher(baseline.counts)
        new, unsure = _new_among(findings, list(occurrences_of(findings, location, selection)), matcher)
        if unsure:
            notes.append(
                f"the baseline holds back {count(unsure, 'finding')} by version 1 entries, which cannot tell a new "
                "secret from the recorded one, or see a file grow; renew it with --write-baseline"
            )
        if matcher.hasher.has_given_up:
            notes.append("the baseline's digests took too long to compare, so some of its findings count as new")
        kept += new
        held += len(findings) - len(new)
        stale += [] if report.crashes else _stale(+matcher.left, location, selection)
    if hidden := sum(found.severity is Severity.INFO for found in stale):
        notes.append(f"the baseline has {count(hidden, 'stale entry', 'stale entries')}; --write-baseline prunes it")
    diagnostics = sorted([*kept, *stale], key=lambda found: found.identity)
    return report._replace(diagnostics=diagnostics, baselined=held, notes=(*report.notes, *notes))


def record(report: Report, selection: Selection, locations: dict[str, BaselineLocation]) -> list[tuple[str, int]]:
    if report.troubles:
        raise UsageError("no baseline was written, since the check could not finish; run it without --write-baseline")
    changes: dict[str, tuple[BaselineLocation, Baseline, Counter[BaselineEntry], int]] = {}
    for location, findings in _by_baseline(report, locations):
        old = read_baseline(location, merges=True)
        matcher, occurrences = EntryMatcher(old.counts), list(occurrences_of(findings, location, selection))
        occurrences = [places for places in occurrences if places[0].content is not None]
        counts = Counter(_entries([seen for places in occurrences for seen in places], matcher))
        counts |= Counter({entry: n for entry, n in old.counts.items() if not _checked_by(entry, location, selection)})
        *_, earlier, number = changes.get(location.path, (Counter[BaselineEntry](), 0))
        changes[location.path] = location, old, counts | earlier, number + len(occurrences)
    # A clean repository within the project gets no file of its own.
    needed = [change for change in changes.values() if change[2] or change[0].is_named or change[0].exists]
    return [_write(*change) for change in needed or list(changes.values())[:1]]


def _write(
    location: BaselineLocation, old: Baseline, counts: dict[BaselineEntry, int], recorded: int
) -> tuple[str, int]:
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


def _by_baseline(
    report: Report, locations: dict[str, BaselineLocation]
) -> list[tuple[BaselineLocation, list[FullDiagnostic]]]:
    groups = {at[:2]: (at, list[FullDiagnostic]()) for at in locations.values()}
    for found in report.diagnostics:
        if found.owner in locations and found.severity is not Severity.INFO:
            groups[locations[found.owner][:2]][1].append(found)
    return [groups[key] for key in sorted(groups)]


def _cached(location: BaselineLocation, selection: Selection) -> Baseline:
    baselines = _BASELINES.setdefault(selection.workspace.settings, {})
    if location[:2] not in baselines:
        baselines[location[:2]] = read_baseline(location)
    return baselines[location[:2]]


def _new_among(
    findings: list[FullDiagnostic], occurrences: list[list[Occurrence]], matcher: EntryMatcher
) -> tuple[list[FullDiagnostic], int]:
    """Return the new findings, and how many matched an entry that lacks the size or digest that it would get today."""
    new, unsure = [], 0
    taken = [[matcher.take(seen) for seen in places] for places in occurrences]
    for found, places, entries in zip(findings, occurrences, taken, strict=True):
        if all(entries):
            unsure += (found.size > 0 or places[0].content != b"") and any(e and e.is_bare for e in entries)
        elif entries[0] is None and (outdated := matcher.take_outdated(places[0])):
            change = "grown" if outdated.size and found.size else "changed"
            new.append(found._replace(message=f"{found.message} (it has {change} since the baseline was written)"))
        else:
            new.append(found)
    return new, unsure


def _entries(occurrences: list[Occurrence], matcher: EntryMatcher) -> Iterator[BaselineEntry]:
    """Yield the entries to record, keeping existing digests so that their lines do not change."""
    digests: dict[bytes, str] = {}
    for seen in occurrences:
        if seen.content and seen.content not in digests:
            recorded = matcher.take(seen)
            digests[seen.content] = (recorded and recorded.digest) or matcher.hasher.digest(seen.content)
        yield seen.entry._replace(digest=digests[seen.content]) if seen.content else seen.entry


def _checked_by(entry: BaselineEntry, location: BaselineLocation, selection: Selection) -> Settings | None:
    """Return the settings under which this run looked for the entry's finding, or None if it did not."""
    path, workspace = join(location.base, entry.path), selection.workspace
    path = absolute(path) if entry.path.startswith(".") else path
    settings = _settings_at(path, selection) if workspace.covers(path) else None
    if settings is None or settings.excludes(path):
        return None
    is_gone = entry.rule not in all_rules() and workspace.options.select is None
    return settings if is_gone or settings.runs(entry.rule) else None


def _settings_at(path: str, selection: Selection) -> Settings | None:
    """Return the settings for a path, or None within a skill that was not checked, such as a nested one."""
    above, workspace = list(upward(parent_of(path))), selection.workspace
    repository = next((workspace.repositories[top] for top in above if top in workspace.repositories), None)
    if repository is None:
        return None
    if skill_file := enclosing_skill_file(above[0], repository):
        return selection.skills[skill_file].settings if skill_file in selection.skills else None
    library = next((selection.libraries[folder] for folder in above if folder in selection.libraries), None)
    return library.settings if library else workspace.settings.for_folder(repository.top, repository)


def _stale(
    left: dict[BaselineEntry, int], location: BaselineLocation, selection: Selection
) -> Iterator[FullDiagnostic]:
    files, spans = dict[Settings, File](), dict[str, Span]()
    for entry in left:
        if (settings := _checked_by(entry, location, selection)) is None:
            continue
        if settings not in files:
            files[settings] = File(location.path, name_of(location.path), location.project, settings)
            spans = spans or {match[1]: Span(*match.span(1)) for match in _ID.finditer(files[settings].text)}
        message = f"{quote(entry.rule)} is recorded for {quote(entry.path)} more often than it is found there"
        advice = "--write-baseline brings it up to date"
        finding = Finding(files[settings], spans.get(entry.id, WHOLE_FILE), message, advice)
        if (rated := rate(STALE_BASELINE_ENTRY, finding, selection.workspace)).is_reported:
            yield to_diagnostic(rated, parent_of(location.path))
