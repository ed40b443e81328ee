"""SARIF 2.1.0, within the limits of GitHub code scanning."""

import os
from urllib.parse import quote

from skilllint.cli.formats.json import dump_json
from skilllint.cli.formats.summary import silenced
from skilllint.cli.formats.view import View, explanation, from_checkout
from skilllint.data import page_of, summary_of
from skilllint.engine.baseline.fingerprints import fingerprints
from skilllint.engine.diagnostics import FullDiagnostic, Place
from skilllint.engine.results import Report
from skilllint.registry import all_rules
from skilllint.severity import Severity
from skilllint.terminal import inert
from skilllint.version import VERSION

MOST_RESULTS = 25_000  # GitHub rejects a run with more.
_LONGEST_DESCRIPTION = 1024
_MOST_LINKS = 3
_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}

_Json = dict[str, object]


def render(report: Report, view: View) -> str:
    view = from_checkout(view)
    shown = view.shown(report)
    marked = list(zip(shown, fingerprints(shown, view.path), strict=True))
    if len(marked) > MOST_RESULTS:
        marked = sorted(marked, key=lambda pair: list(Severity).index(pair[0].severity))[:MOST_RESULTS]
    rules = {name: index for index, name in enumerate(sorted({found.rule for found, _ in marked}))}
    run = {
        "tool": {"driver": {"name": "skilllint", "version": VERSION, "rules": [_rule(name) for name in rules]}},
        "invocations": [_invocation(report, view, len(shown) - len(marked))],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(found, rules[found.rule], fingerprint, view) for found, fingerprint in marked],
    }
    return dump_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(name: str) -> _Json:
    rule, page = all_rules()[name], page_of(name).partition("\n\n")[2]
    properties: _Json = {"tags": ["agent-skills"]}
    if rule.is_security:
        properties = {"tags": ["agent-skills", "security"], "security-severity": str(rule.security_severity)}
    why = " ".join(page.partition("## Why\n\n")[2].partition("\n\n")[0].split())
    return {
        "id": name,
        "name": name,
        "shortDescription": {"text": summary_of(name)},
        "fullDescription": {"text": why[:_LONGEST_DESCRIPTION]},
        "help": {"text": page, "markdown": page},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": properties,
    }


def _invocation(report: Report, view: View, left_out: int) -> _Json:
    notices = [("error", trouble.told(view.path)) for trouble in report.troubles]
    notices += [("note", each.told(view.path)) for each in report.unread if not each.is_error]
    notices += [("note", trace) for trace in silenced(report)]
    if left_out:
        notices.append(("warning", f"the {left_out:,} least severe findings are left out; --format json has them all"))
    return {
        "executionSuccessful": report.exit_code != 2,
        "toolExecutionNotifications": [
            {"level": level, "message": {"text": _literal(inert(text))}} for level, text in notices
        ],
    }


def _result(found: FullDiagnostic, rule_index: int, fingerprint: str, view: View) -> _Json:
    lines = [_literal(line) for line in explanation(found)]
    # GitHub shows a related place only if the message links to it.
    for number, (place, _) in enumerate(found.related[:_MOST_LINKS], 1):
        lines.append(f"also: [{_unlinked(_literal(inert(view.path(place.path))))}:{place.line}]({number})")
    result: _Json = {
        "ruleId": found.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[found.severity],
        "message": {"text": "\n".join(lines)},
        "locations": [_location(Place(*found[:5]), view)],
        "partialFingerprints": {"skilllint/v1": fingerprint},
    }
    if found.related:
        result["relatedLocations"] = [
            {"id": number, **_location(place, view), "message": {"text": _literal(inert(message))}}
            for number, (place, message) in enumerate(found.related, 1)
        ]
    if fix := _fix(found, view):
        result["fixes"] = [fix]
    return result


def _fix(found: FullDiagnostic, view: View) -> _Json | None:
    """Return a diagnostic's fix, or None if SARIF cannot express it: a new name, a new mode or the removal of a BOM."""
    fix = found.fix
    if fix is None or not found.edit_places or fix.makes_executable or fix.new_name:
        return None
    edits = sorted(zip(found.edit_places, fix.edits, strict=True))
    if any(place[1:3] == place[3:] and edit.span.start < edit.span.end for place, edit in edits):
        return None
    replacements = [{"deletedRegion": _region(place), "insertedContent": {"text": edit.text}} for place, edit in edits]
    return {
        "description": {"text": _literal(inert(fix.title))},
        "artifactChanges": [{"artifactLocation": _artifact(found.path, view), "replacements": replacements}],
        "properties": {"safety": fix.safety},
    }


def _location(place: Place, view: View) -> _Json:
    return {"physicalLocation": {"artifactLocation": _artifact(place.path, view), "region": _region(place)}}


def _artifact(path: str, view: View) -> _Json:
    return {"uri": quote(os.fsencode(view.path(path)))}


def _region(place: Place) -> _Json:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), place[1:], strict=True))


def _literal(text: str) -> str:
    """Escape text for a SARIF message, in which `{0}` is a placeholder and `[text](target)` a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    return _unlinked(text) if "](" in text else text


def _unlinked(text: str) -> str:
    return text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
