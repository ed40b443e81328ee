"""The formats that people read: full text with source lines, one line for each finding, and counts by rule."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from skilllint.cli.formats.view import View
from skilllint.engine.diagnostics import Excerpt, FullDiagnostic
from skilllint.engine.results import Report
from skilllint.findings import Safety
from skilllint.severity import Severity
from skilllint.terminal import inert, paint, width

_EXCERPT_WIDTH = 110
_MOST_RELATED = 3


def _full(report: Report, view: View) -> list[str]:
    return [line for diagnostic in view.shown(report) for line in _lines(diagnostic, view)]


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


def _concise(report: Report, view: View) -> list[str]:
    return [
        f"{inert(view.path(d.path))}:{d.line}:{d.column}: "
        f"{paint(f'{d.severity}[{d.rule}]', d.severity, view.colour)} {inert(d.message)}"
        for d in view.shown(report)
    ]


def _statistics(report: Report, view: View) -> Iterator[str]:
    shown = view.shown(report)
    counts = Counter((found.rule, found.severity) for found in shown)
    fixes = Counter((found.rule, found.severity, found.fix.safety) for found in shown if found.fix)
    digits = max((len(f"{number:,}") for number in counts.values()), default=0)
    widest = max((len(rule) for rule, _ in counts), default=0)
    for rule, severity in sorted(counts, key=lambda key: (-counts[key], list(Severity).index(key[1]), key[0])):
        offers = (f"{number:,} {safety}" for safety in Safety if (number := fixes[rule, severity, safety]))
        fixable = ", ".join(offers)
        label = paint(f"{severity:7}", severity, view.colour)
        line = f"{counts[rule, severity]:{digits},}  {label}  {rule:{widest}}"
        yield f"{line}  fixes: {fixable}" if fixable else line.rstrip()


TEXT_FORMATS: dict[str, Callable[[Report, View], Iterable[str]]] = {
    "text": _full,
    "concise": _concise,
    "statistics": _statistics,
}
