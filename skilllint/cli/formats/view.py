"""The options with which a report is shown."""

from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.results import Report
from skilllint.fs.paths import relative
from skilllint.records import NamedTuple
from skilllint.secrets.masking import masked
from skilllint.severity import Severity


class View(NamedTuple):
    folder: str
    """The folder that paths are shown relative to."""
    verbose: bool = False
    colour: bool = False
    fixed: int = 0
    """The number of findings that this run has repaired."""

    def path(self, path: str) -> str:
        return masked(relative(path, self.folder))

    def shown(self, report: Report) -> list[FullDiagnostic]:
        return [d for d in report.diagnostics if self.verbose or d.severity is not Severity.INFO]
