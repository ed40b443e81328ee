"""The JSON format: every finding, for programs to read."""

import json
from collections.abc import Iterable

from skilllint.cli.formats.view import View
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.results import Report


def render(report: Report, view: View) -> str:
    head = {
        "version": 1,
        "skills": len(report.skills),
        "ignored_skills": report.ignored_skills,
        "sparse_skills": report.sparse_skills,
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
    return dump_json(head, diagnostics=(_row(diagnostic, view) for diagnostic in report.diagnostics))


def dump_json(document: object, **lists: Iterable[object]) -> str:
    """Return a document as JSON, with `lists` as further members that have one item to a line."""
    # That is easy to read and to diff, and is written by the C encoder, which `indent` turns off.
    rows = {name: ",".join(f"\n  {json.dumps(item)}" for item in items) for name, items in lists.items()}
    head, members = json.dumps(document), "".join(f', "{name}": [{items}\n]' for name, items in rows.items())
    return f"{head[:-1]}{members}{head[-1]}\n".replace("##", "#\\u0023")  # A CI runner reads `##` as a command.


def _row(found: FullDiagnostic, view: View) -> dict[str, object]:
    return {
        "rule": found.rule,
        "severity": found.severity,
        **view.location(found.path),
        "line": found.line,
        "column": found.column,
        "end_line": found.end_line,
        "end_column": found.end_column,
        "message": found.message,
        "help": found.help or (found.fix.title if found.fix else ""),
        "targets": found.targets,
        "fix": found.fix.safety if found.fix else None,
        "related": [
            {**place._asdict(), **view.location(place.path), "message": message} for place, message in found.related
        ],
    }
