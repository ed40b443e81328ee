"""Decides whether a finding is reported, at what severity, and whether it fails the run."""

from skilllint.engine.fixtures import downgrade_in_fixture
from skilllint.findings import Finding
from skilllint.fs.paths import parent_of
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple
from skilllint.registry import Rule
from skilllint.severity import Severity


class RatedFinding(NamedTuple):
    rule: Rule
    finding: Finding
    severity: Severity
    is_reported: bool
    is_failure: bool


def rate(rule: Rule, finding: Finding, workspace: Workspace, skill_folder: str = "") -> RatedFinding:
    """Apply the fixture downgrade, then the file's settings, exclusions and strictness. Every diagnostic needs this."""
    path, settings = finding.file.path, finding.file.settings
    finding = downgrade_in_fixture(rule, finding, skill_folder or parent_of(path), workspace)
    default = finding.severity or rule.severity
    severity = settings.severity(rule.name, path, default)
    is_reported = severity is not None and settings.runs(rule.name) and not settings.excludes(path)
    is_failure = severity is Severity.ERROR or (severity is Severity.WARNING and settings.strict)
    return RatedFinding(rule, finding, severity or default, is_reported, is_failure)
