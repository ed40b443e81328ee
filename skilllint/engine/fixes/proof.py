"""Verifies that a file's fixes, taken together, add no error and lose no meaning."""

from collections import Counter
from collections.abc import Iterator

from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.fixes.change import Change
from skilllint.lazy import regex
from skilllint.model.discovery import Selection
from skilllint.model.skill import Skill
from skilllint.runtimes import runtime
from skilllint.runtimes.fields import BOOLEANS, RESTRICTING_VALUE
from skilllint.severity import Severity

_WORD = regex(r"\w++")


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
