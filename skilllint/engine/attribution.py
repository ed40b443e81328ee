"""Gives each harm to the one finding that explains it best."""

from skilllint.findings import Finding
from skilllint.model.load_failures import FailurePattern, LoadFailure, Misread, effects, targets_of
from skilllint.severity import Severity


def attribute_failures(findings: list[Finding], failures: list[LoadFailure]) -> tuple[list[Finding], list[LoadFailure]]:
    """The findings, now naming the runtimes that they harm, and the harms that none explains."""
    claims: dict[FailurePattern, int] = {}
    for index, finding in enumerate(findings):
        for claim in finding.explains:
            claims.setdefault(claim, index)
    claimed: dict[int, list[LoadFailure]] = {}
    unexplained: list[LoadFailure] = []
    for failure in failures:
        closest_first = (
            FailurePattern(failure.cause, failure.key),
            FailurePattern(failure.cause),
            FailurePattern(key=failure.key),
            FailurePattern(),
        )
        culprit = next((claims[claim] for claim in closest_first if claim in claims), None)
        if culprit is None:
            unexplained.append(failure)
        elif failure.cause is not Misread.QUOTES:
            claimed.setdefault(culprit, []).append(failure)
    return [_with_failures(f, claimed[i]) if i in claimed else f for i, f in enumerate(findings)], unexplained


def _with_failures(finding: Finding, failures: list[LoadFailure]) -> Finding:
    return finding._replace(
        message=f"{finding.message}; {effects(failures)}",
        severity=Severity.ERROR,
        targets=targets_of(failures),
    )
