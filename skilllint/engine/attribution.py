"""Attributes each load failure to the one finding that explains it best."""

from skilllint.findings import Finding
from skilllint.model.load_failures import FailurePattern, LoadFailure, Misread, effects, targets_of
from skilllint.severity import Severity


def attribute_failures(findings: list[Finding], failures: list[LoadFailure]) -> tuple[list[Finding], list[LoadFailure]]:
    """Return the findings, now naming the runtimes that fail, and the failures that no finding explains."""
    explainers: dict[FailurePattern, int] = {}
    for index, finding in enumerate(findings):
        for pattern in finding.explains:
            explainers.setdefault(pattern, index)
    explained: dict[int, list[LoadFailure]] = {}
    unexplained: list[LoadFailure] = []
    for failure in failures:
        closest_first = (
            FailurePattern(failure.cause, failure.key),
            FailurePattern(failure.cause),
            FailurePattern(key=failure.key),
            FailurePattern(),
        )
        explainer = next((explainers[pattern] for pattern in closest_first if pattern in explainers), None)
        if explainer is None:
            unexplained.append(failure)
        elif failure.cause is not Misread.QUOTES:
            explained.setdefault(explainer, []).append(failure)
    return [_with_failures(f, explained[i]) if i in explained else f for i, f in enumerate(findings)], unexplained


def _with_failures(finding: Finding, failures: list[LoadFailure]) -> Finding:
    message = f"{finding.message}; {effects(failures)}"
    return finding._replace(message=message, severity=Severity.ERROR, targets=targets_of(failures))
