"""The concise format: one line for each finding."""

from skilllint.cli.formats import View
from skilllint.cli.formats.summary import summary
from skilllint.engine.results import Report
from skilllint.terminal import inert, paint


def render(report: Report, view: View) -> str:
    lines = [
        f"{inert(view.path(d.path))}:{d.line}:{d.column}: "
        f"{paint(f'{d.severity}[{d.rule}]', d.severity, view.colour)} {inert(d.message)}"
        for d in view.shown(report)
    ]
    return "".join(f"{line}\n" for line in [*lines, *summary(report, view)])
