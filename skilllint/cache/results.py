"""A check's result as plain data, without the edits of its fixes, whose text is not masked."""

from typing import Any

from skilllint.engine.diagnostics import Excerpt, FullDiagnostic, Place, RelatedPlace
from skilllint.engine.results import Suppressed
from skilllint.engine.runner import CheckResult
from skilllint.findings import Fix, Safety
from skilllint.severity import Severity


def packed(result: CheckResult) -> tuple[Any, ...]:
    """Return whether a finding had edits that a report can show, and then the result."""
    has_edits = any(found.edit_places for found in result.diagnostics)
    diagnostics = [_packed(found) for found in result.diagnostics]
    return has_edits, diagnostics, [*map(tuple, result.uses)], [*map(tuple, result.suppressed)]


def _packed(found: FullDiagnostic) -> tuple[Any, ...]:
    plain: dict[str, Any] = {
        "severity": found.severity.value,
        "targets": tuple(map(str, found.targets)),
        "related": tuple((tuple(place), message) for place, message in found.related),
        "excerpt": found.excerpt and tuple(found.excerpt),
        "fix": found.fix and (found.fix.title, found.fix.safety.value),
        "edit_places": (),
    }
    return tuple(found._replace(**plain))


def unpacked(data: tuple[Any, ...]) -> CheckResult:
    _, diagnostics, uses, suppressed = data
    return CheckResult(
        [*map(_unpacked, diagnostics)], [], frozenset(uses), frozenset(Suppressed(*s) for s in suppressed)
    )


def _unpacked(data: tuple[Any, ...]) -> FullDiagnostic:
    found: Any = FullDiagnostic(*data)
    return found._replace(  # type: ignore[no-any-return]
        severity=Severity(found.severity),
        related=tuple(RelatedPlace(Place(*place), message) for place, message in found.related),
        excerpt=found.excerpt and Excerpt(*found.excerpt),
        fix=found.fix and Fix(found.fix[0], Safety(found.fix[1])),
    )
