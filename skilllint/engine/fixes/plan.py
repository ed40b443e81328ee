"""Works out which fixes to make, and proves on an overlay that they do no harm."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.fixes.change import Change
from skilllint.engine.run import find_all
from skilllint.findings import Fix, Safety
from skilllint.fs.base import EntryKind
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.lazy import regex
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.model.discovery import Selection
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.fields import BOOLEANS, RESTRICTING_VALUE
from skilllint.severity import Severity
from skilllint.syntax.text import decode

_WORD = regex(r"\w++")
_MOST_PASSES = 40
_LARGE_BYTES = 2**15


def failed_changes(
    original: Selection,
    before: list[FullDiagnostic],
    changed: Selection,
    after: list[FullDiagnostic],
    changes: list[Change],
) -> dict[str, str]:
    """Return the path of each change that fails verification, with the reason."""
    failed = dict(_new_errors(before, after, changes))
    for change in changes:
        if change.path in original.skills and change.new != change.old:
            old, workspace = original.skills[change.path], changed.workspace
            new = workspace.skill(change.new_path, workspace.repository_of(change.new_path))
            if reason := next(_losses(old, new), None):
                failed[change.path] = reason
            old.release()
            new.release()
    return failed


def _new_errors(
    before: list[FullDiagnostic], after: list[FullDiagnostic], changes: list[Change]
) -> Iterator[tuple[str, str]]:
    origins = {change.new_path: change.path for change in changes}
    known = Counter((found.rule, found.path) for found in before if found.severity is Severity.ERROR)
    for found in after:
        if found.severity is not Severity.ERROR:
            continue
        known[found.rule, (path := origins.get(found.path, found.path))] -= 1
        if known[found.rule, path] < 0:
            owner = origins.get(found.owner, found.owner)
            causes = [origins[place.path] for place in found.places if place.path in origins]
            for cause in causes or [change.path for change in changes if owner in change.owners]:
                yield cause, f"it would then have the error {found.rule}"


def _losses(old: Skill, new: Skill) -> Iterator[str]:
    if new.frontmatter.errors:
        yield "its frontmatter would still not be valid YAML"
    if not _words(old.summary.description) <= _words(new.summary.description):
        yield "its description would lose text"
    for target in old.targets:
        before, after = old.readings[target], runtime(target).read(new.source)
        title, kept_words = runtime(target).title, _words(before.description) & _words(new.summary.description)
        if before.loaded and not after.loaded and not after.is_hidden:
            yield f"{title} would drop it"
        elif after.loaded and not kept_words <= _words(after.description):
            yield f"{title} would read less of its description"
        elif after.loaded and before.name == old.summary.name == new.summary.name != (after.name or "").strip("\"'"):
            yield f"{title} would misread its name"
        for key, value in before.switches.items():
            was_meant = BOOLEANS.get((old.frontmatter.text(key) or "").lower()) is value is RESTRICTING_VALUE.get(key)
            if was_meant and after.loaded and after.switches.get(key) is not value:
                yield f"{title} would lose `{key}`"


def _words(text: str | None) -> set[str]:
    return set(_WORD.findall(text or ""))


class FixPlan(NamedTuple):
    changes: list[Change]
    refused: dict[str, str]
    """The files whose fixes failed verification, each with the reason."""


def plan_fixes(
    selection: Selection, wanted: Iterable[FullDiagnostic], *, unsafe: bool = False, info: bool = True
) -> FixPlan:
    """Fix in memory the `wanted` findings and those that this uncovers in their files, info ones only with `info`."""
    allowed = {Safety.SAFE, Safety.UNSAFE} if unsafe else {Safety.SAFE}
    fixable = [found for found in wanted if found.fix and found.fix.safety in allowed]
    refused = dict.fromkeys(
        _too_large_to_fix(fixable, selection), "it is too large, with too many faults, to mend safely"
    )
    fixable = [found for found in fixable if found.path not in refused]
    safeties = {found.path: set(allowed) for found in fixable}
    before = find_all(selection.narrowed({found.owner for found in fixable}, safeties)).diagnostics
    unwanted = {key for d in before if d.fix and d.fix.safety in allowed for key in _match_keys(d.path, d)}
    unwanted -= {key for found in fixable for key in _match_keys(found.path, found)}

    def fix_of(path: str, found: FullDiagnostic) -> Fix | None:
        if (found.severity is Severity.INFO and not info) or not unwanted.isdisjoint(_match_keys(path, found)):
            return None
        return found.fix if found.fix and found.fix.safety in safeties.get(path, ()) else None

    while True:
        changes, after, diagnostics = _fix_until_stable(selection, before, fix_of)
        failed = failed_changes(selection, before, after, diagnostics, changes)
        origins = {change.new_path: change.path for change in changes}
        for found in diagnostics:
            if found.path in origins and fix_of(origins[found.path], found):
                failed[origins[found.path]] = f"{found.rule} would remain"
        if not failed:
            repaired: dict[str, list[str]] = {}
            for found in fixable:
                repaired.setdefault(found.path, []).extend([found.rule] if fix_of(found.path, found) else [])
            return FixPlan([change._replace(repaired=tuple(repaired[change.path])) for change in changes], refused)
        for path, reason in failed.items():
            refused[path] = reason
            safeties[path].discard(Safety.UNSAFE if Safety.UNSAFE in safeties[path] else Safety.SAFE)


def _match_keys(path: str, found: FullDiagnostic) -> tuple[object, object]:
    """Return the keys that identify a finding after other fixes have moved it: its message, and its line's text."""
    return (path, found.rule, found.message), (path, found.rule, found.message, found.excerpt)


def _too_large_to_fix(fixable: list[FullDiagnostic], selection: Selection) -> list[str]:
    """Return the large files with more findings than are listed at once, which would take too many passes."""
    counts, size = Counter(found.path for found in fixable), selection.workspace.disk.size
    return [path for path, count in counts.items() if count >= MAX_FINDINGS_PER_RULE and size(path) > _LARGE_BYTES]


def _fix_until_stable(
    selection: Selection, diagnostics: list[FullDiagnostic], fix_of: Callable[[str, FullDiagnostic], Fix | None]
) -> tuple[list[Change], Selection, list[FullDiagnostic]]:
    """Fix and check in turn until nothing changes, since one fix often uncovers another finding."""
    changes: dict[str, Change] = {}
    current = selection
    for _ in range(_MOST_PASSES):
        origins = {change.new_path: change.path for change in changes.values()}
        by_file: dict[str, list[tuple[FullDiagnostic, Fix]]] = {}
        for found in diagnostics:
            if fix := fix_of(path := origins.get(found.path, found.path), found):
                by_file.setdefault(path, []).append((found, fix))
        advanced = {}
        for path, fixes in by_file.items():
            change = changes.get(path) or _unchanged(path, selection)
            if change and (further := change.with_fixes(fix for _, fix in fixes)) != change:
                owners, rules = {found.owner for found, _ in fixes}, {found.rule for found, _ in fixes}
                advanced[path] = further._replace(owners=change.owners | owners, rules=change.rules | rules)
        if not advanced:
            break
        changes |= advanced
        current = _with_changes(selection, changes.values())
        diagnostics = find_all(current).diagnostics
    return sorted(changes.values()), current, diagnostics


def _unchanged(path: str, selection: Selection) -> Change | None:
    """Return an empty change, or None for a file that is not UTF-8, whose other bytes an edit could not keep."""
    repository = selection.workspace.repository_of(path)
    data = repository.read(path).data
    return Change(path, path, data, data, repository.top) if decode(data).encode() == data else None


def _with_changes(selection: Selection, changes: Iterable[Change]) -> Selection:
    """Return the part of `selection` that the changes touch, as it would be after them."""
    disk, overlay = selection.workspace.disk, dict[str, bytes | None]()
    executable, owners, renamed = set[str](), set[str](), dict[str, str]()
    for change in changes:
        is_link = disk.entry(change.path) is EntryKind.LINK and change.new_path == change.path
        path = disk.real_path(change.path) if is_link else change.new_path
        if change.new_path != change.path:
            overlay[change.path] = None
        overlay[path] = change.new
        executable.update([path] * change.makes_executable)
        owners |= change.owners
        renamed[change.path] = change.new_path
    owners = {renamed.get(owner, owner) for owner in owners}
    return selection.narrowed(owners, renamed.values(), OverlayFileSystem(disk, overlay, executable=executable))
