"""The default format: each finding with its source line, a caret and help."""

from collections.abc import Iterator

from skilllint.cli.formats import View
from skilllint.cli.formats.summary import summary
from skilllint.engine.diagnostics import Excerpt, FullDiagnostic
from skilllint.engine.results import Report
from skilllint.findings import Safety
from skilllint.terminal import inert, paint, width

_EXCERPT_WIDTH = 110
_MOST_RELATED = 3


def render(report: Report, view: View) -> str:
    lines = [line for diagnostic in view.shown(report) for line in _lines(diagnostic, view)]
    return "".join(f"{line}\n" for line in [*lines, *summary(report, view)])


def _lines(found: FullDiagnostic, view: View) -> Iterator[str]:
    colour, margin = view.colour, " " * len(str(found.line))
    label = paint(f"{found.severity}[{found.rule}]", found.severity, colour)
    yield f"{label}: {paint(inert(found.message), 'bold', colour)}"
    yield f"{margin}{paint('-->', 'frame', colour)} {inert(view.path(found.path))}:{found.line}:{found.column}"
    if found.excerpt:
        source, indent, length = _window(found, found.excerpt)
        bar = paint(f"{margin} |", "frame", colour)
        yield bar
        yield f"{paint(f'{found.line} |', 'frame', colour)} {source}".rstrip()
        yield f"{bar} {' ' * indent}{paint('^' * length, found.severity, colour)}"
    for place, message in found.related[:_MOST_RELATED]:
        yield f"{paint('also:', 'bold', colour)} {inert(f'{view.path(place.path)}:{place.line}: {message}')}"
    if len(found.related) > _MOST_RELATED:
        yield f"{paint('also:', 'bold', colour)} {len(found.related) - _MOST_RELATED} more, in --format json"
    if advice := _advice(found):
        yield f"{paint('help:', 'bold', colour)} {inert(advice)}"
    yield paint(f"more: skilllint explain {found.rule}", "dim", colour)
    yield ""


def _advice(found: FullDiagnostic) -> str:
    if found.fix is None:
        return found.help
    flags = "--fix" if found.fix.safety is Safety.SAFE else "--fix --unsafe-fixes"
    return f"{found.help or found.fix.title} (apply with {flags})"


def _window(found: FullDiagnostic, excerpt: Excerpt) -> tuple[str, int, int]:
    """Return the part of the source line to show, the caret's indent and the caret's length."""
    text, start = excerpt.text, found.column - excerpt.column
    end = found.end_column - excerpt.column if found.end_line == found.line else len(text)
    left = max(0, min(start - _EXCERPT_WIDTH // 2, len(text) - _EXCERPT_WIDTH))
    right = left + _EXCERPT_WIDTH
    lead = "..." if left or excerpt.column > 1 else ""
    before, through = (width(inert(lead + text[left:stop])) for stop in (start, min(end, right)))
    return inert(lead + text[left:right]) + ("..." if right < len(text) else ""), before, max(through - before, 1)
