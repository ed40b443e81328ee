"""Output formats. Each format for programs is a module with `render(report, view) -> str`."""

from importlib import import_module

from skilllint.cli.formats.summary import summary
from skilllint.cli.formats.text import TEXT_FORMATS
from skilllint.cli.formats.view import View
from skilllint.engine.results import Report
from skilllint.terminal import wrap

FORMATS = ("text", "concise", "json", "sarif", "github", "gitlab", "junit")


def render(format_name: str, report: Report, view: View) -> str:
    if lines_of := TEXT_FORMATS.get(format_name):
        closing = [] if view.quiet else summary(report, view)
        if format_name != "concise":  # Its lines are for `grep`.
            closing = [line for sentence in closing for line in wrap(sentence, view.columns)]
        return "".join(f"{line}\n" for line in [*lines_of(report, view), *closing])
    text: str = import_module(f"{__name__}.{format_name}").render(report, view)
    return text
