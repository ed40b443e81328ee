"""Annotations and a job summary for GitHub Actions."""

import os

from skilllint.cli.formats.summary import summary
from skilllint.cli.formats.view import View, explanation, from_checkout, place, related_lines
from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.results import Report
from skilllint.errors import UsageError
from skilllint.fs.base import reason_for
from skilllint.severity import Severity
from skilllint.terminal import inert

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
_IN_MESSAGE = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_IN_PROPERTY = {ord(character): f"%{ord(character):02X}" for character in "%\r\n:,"}
_IN_HTML = {ord(character): f"&#{ord(character)};" for character in "&<>[]`*|\\"}
_MOST_ROWS = 100
_LONGEST_CELL = 400  # With `_MOST_ROWS`, this keeps a summary under the 1 MiB at which GitHub drops it.
_LONGEST_TEXT = 150_000  # Likewise, even if every character is escaped.


def render(report: Report, view: View) -> str:
    view = from_checkout(view)
    lines = [_annotation(found, view) for found in view.shown(report)]
    told = (inert(trouble.told(view.path)).translate(_IN_MESSAGE) for trouble in report.troubles)
    lines += (f"::error title=skilllint::{message}" for message in told)
    return "".join(f"{line}\n" for line in [*lines, *summary(report, view)])


def _annotation(found: FullDiagnostic, view: View) -> str:
    properties = {"file": inert(view.path(found.path)), "line": found.line, "endLine": found.end_line}
    if found.excerpt and found.end_line == found.line:  # The runner takes columns only within one line.
        properties |= {"col": found.column, "endColumn": found.end_column}
    properties["title"] = f"skilllint ({found.rule})"
    head = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    # The log shows the message alone, so it names the place too.
    message = "\n".join([*explanation(found), f"at {place(found, view)}", *related_lines(found, view)])
    return f"::{_COMMANDS[found.severity]} {head}::{message.translate(_IN_MESSAGE)}"


def append_job_summary(report: Report, view: View) -> None:
    """Append to the job summary, if there is one. It lists more than the ten annotations a level that a step allows."""
    _append(_job_summary(report, from_checkout(view)))


def append_text_to_job_summary(title: str, text: str) -> None:
    """Append a screen of text to the job summary, if there is one. GitHub reads no Markdown within `<pre>`."""
    rest = "\n\nThe log has the rest." if len(text) > _LONGEST_TEXT else ""
    _append(f"\n## {title}\n\n<pre>\n{text[:_LONGEST_TEXT].translate(_IN_HTML)}</pre>{rest}\n\n")


def _append(markdown: str) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(path, "a", encoding="utf-8", errors="replace", newline="") as file:
                file.write(markdown)
        except OSError as error:
            raise UsageError(f"could not write the job summary to {path}: {reason_for(error)}") from error


def _job_summary(report: Report, view: View) -> str:
    shown = sorted(view.shown(report), key=lambda found: list(Severity).index(found.severity))
    blocks = ["## skilllint", *(summary(report, view) or ["No skill was checked."])]
    if report.exit_code == 2:
        blocks.append("The check could not finish; the log says why.")
    if shown:
        # GitHub reads no Markdown within a block of HTML, so not even a bare address becomes a link.
        heading = "<tr><th>Severity</th><th>Place</th><th>Rule</th><th>Finding</th></tr>"
        blocks.append("\n".join(["<table>", heading, *(_row(found, view) for found in shown[:_MOST_ROWS]), "</table>"]))
    if len(shown) > _MOST_ROWS:
        blocks.append(f"The log has {len(shown) - _MOST_ROWS:,} more.")
    return "\n" + "".join(f"{block}\n\n" for block in blocks)


def _row(found: FullDiagnostic, view: View) -> str:
    finding = "<br>".join(map(_with_code, explanation(found)))
    cells = (found.severity, f"<code>{_text(place(found, view))}</code>", found.rule, finding)
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _with_code(line: str) -> str:
    parts = _text(line).split(_IN_HTML[ord("`")])
    return "".join(f"<code>{part}</code>" if index % 2 else part for index, part in enumerate(parts))


def _text(text: str) -> str:
    return (text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "...").translate(_IN_HTML)
