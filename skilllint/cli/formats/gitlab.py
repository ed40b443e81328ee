"""A GitLab Code Quality report."""

from hashlib import sha256

from skilllint.cli.formats.json import dump_json
from skilllint.cli.formats.view import View, explanation, from_checkout
from skilllint.engine.baseline.fingerprints import fingerprints, unstarred
from skilllint.engine.results import Report, Trouble
from skilllint.severity import Severity
from skilllint.terminal import inert

_SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor", Severity.INFO: "info"}


def render(report: Report, view: View) -> str:
    view = from_checkout(view)
    shown = view.shown(report)
    issues = [
        {
            "description": "; ".join(explanation(found)),
            "check_name": found.rule,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[found.severity],
            "location": {"path": inert(view.path(found.path)), "lines": {"begin": found.line, "end": found.end_line}},
        }
        for found, fingerprint in zip(shown, fingerprints(shown, view.path), strict=True)
    ]
    return dump_json([*issues, *(_trouble(trouble, view) for trouble in dict.fromkeys(report.troubles))])


def _trouble(trouble: Trouble, view: View) -> dict[str, object]:
    """Return an incomplete check as an issue, since an empty report would pass for a clean one."""
    told = inert(trouble.told(view.path))
    return {
        "description": told,
        "check_name": "incomplete-check",
        "fingerprint": sha256(unstarred(told).encode()).hexdigest()[:16],
        "severity": "blocker",
        "location": {"path": inert(view.path(trouble.path)), "lines": {"begin": 1, "end": 1}},
    }
