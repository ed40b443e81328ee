"""The JSON format: every finding, for programs to read."""

import json

from skilllint.cli.formats import View
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.results import Report


def render(report: Report, view: View) -> str:
    head = {
        "version": 1,
        "skills": len(report.skills),
        "ignored_skills": report.ignored_skills,
        "excluded_skills": report.excluded_skills,
        "excluded_files": report.excluded_files,
        "suppressed": len(report.suppressed),
        "suppressed_security_rules": report.suppressed_security_rules,
        "baselined": report.baselined,
        "fixed": view.fixed,
        "targets": report.targets,
        "unread": [{"path": view.path(each.path), "reason": each.reason} for each in report.unread],
        "incomplete": [trouble.told(view.path) for trouble in report.troubles],
    }
    # One finding to a line: easy to read and to diff, and written by the C encoder, which `indent` turns off.
    rows = ",".join(f"\n  {json.dumps(_row(diagnostic, view))}" for diagnostic in report.diagnostics)
    text = f'{json.dumps(head)[:-1]}, "diagnostics": [{rows}\n]}}\n'
    return text.replace("##", "#\\u0023")  # The same JSON, with no command for a CI runner in it.


def _row(found: FullDiagnostic, view: View) -> dict[str, object]:
    return {
        "rule": found.rule,
        "severity": found.severity,
        "path": view.path(found.path),
        "line": found.line,
        "column": found.column,
        "end_line": found.end_line,
        "end_column": found.end_column,
        "message": found.message,
        "help": found.help or (found.fix.title if found.fix else ""),
        "targets": found.targets,
        "fix": found.fix.safety if found.fix else None,
        "related": [
            {**place._asdict(), "path": view.path(place.path), "message": message} for place, message in found.related
        ],
    }
