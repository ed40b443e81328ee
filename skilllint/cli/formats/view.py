"""What every format shares: how paths are shown, which findings are, and the paths that CI services want."""

import os

from skilllint.engine.diagnostics import FullDiagnostic, on_archive
from skilllint.engine.results import Report
from skilllint.fs.paths import absolute, is_within, join, shown_path, split_member, upward
from skilllint.records import NamedTuple
from skilllint.secrets.masking import masked
from skilllint.severity import Severity
from skilllint.terminal import DEFAULT_COLUMNS, inert

_CHECKOUT_VARIABLES = ("GITHUB_WORKSPACE", "CI_PROJECT_DIR")


class View(NamedTuple):
    folder: str
    """The folder that paths are shown relative to."""
    verbose: bool = False
    colour: bool = False
    fixed: int = 0
    """The number of findings that this run has repaired."""
    is_for_ci: bool = False
    """Whether a finding must be placed on a file of the checkout, and so not on an archive's member."""
    columns: int = DEFAULT_COLUMNS
    quiet: bool = False
    """Whether to show the findings alone, without the summary and the notes."""

    def path(self, path: str) -> str:
        return masked(shown_path(path, self.folder))

    def location(self, path: str) -> dict[str, str]:
        """Return the keys that name a file in JSON: `path`, and `member` for a file within an archive."""
        file, member = split_member(path)
        return {"path": self.path(file), "member": masked(member)} if member else {"path": self.path(file)}

    def shown(self, report: Report) -> list[FullDiagnostic]:
        shown = [d for d in report.diagnostics if self.verbose or d.severity is not Severity.INFO]
        return list(map(on_archive, shown)) if self.is_for_ci else shown


def from_checkout(view: View) -> View:
    """Return a view whose paths start at the top of the checkout, as GitHub and GitLab expect."""
    view = view._replace(is_for_ci=True)
    for name in _CHECKOUT_VARIABLES:
        if (given := os.environ.get(name)) and is_within(view.folder, top := absolute(os.path.realpath(given))):
            checkouts = (folder for folder in upward(view.folder, top) if os.path.lexists(join(folder, ".git")))
            return view._replace(folder=next(checkouts, top))
    return view


def place(found: FullDiagnostic, view: View) -> str:
    return f"{inert(view.path(found.path))}:{found.line}:{found.column}"


def explanation(found: FullDiagnostic) -> list[str]:
    """Return a diagnostic's message and help, as lines that are safe in a log."""
    advice = found.help or (found.fix.title if found.fix else "")
    return [inert(found.message), *([f"help: {inert(advice)}"] if advice else [])]


def related_lines(found: FullDiagnostic, view: View, most: int = 10) -> list[str]:
    return [inert(f"also: {view.path(other.path)}:{other.line}: {message}") for other, message in found.related[:most]]
