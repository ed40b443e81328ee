"""The formats that people read: full text with source lines, one line for each finding, and counts by rule."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from skilllint.cli.formats.view import View, place
from skilllint.engine.diagnostics import Excerpt, FullDiagnostic
from skilllint.engine.results import Report
from skilllint.findings import Safety
from skilllint.messages import count
from skilllint.severity import Severity
from skilllint.terminal import inert, labelled, paint, width, wrap

_WIDEST_EXCERPT = 116
_MOST_RELATED = 3
_COUNTED_FROM = 10  # A report of this many findings ends with their counts by rule.
_IN_FULL = 3  # How many of a rule's messages a long report shows with every detail.
_LONG_FROM = 6  # Fewer messages of a rule, or places of a message, are all shown in full.
_CUT = "..."


def _full(report: Report, view: View) -> list[str]:
    shown = view.shown(report)
    repeats: dict[tuple[str, Severity, str], list[FullDiagnostic]] = {}
    for found in shown:
        repeats.setdefault((found.rule, found.severity, found.message), []).append(found)
    by_rule: dict[tuple[str, Severity], list[list[FullDiagnostic]]] = {}
    for (rule, severity, _), alike in repeats.items():
        by_rule.setdefault((rule, severity), []).append(alike)
    lines: list[str] = []
    for (rule, severity, _), alike in repeats.items():
        messages = by_rule[rule, severity]
        if not _is_shortened(len(messages), view):
            lines += _folded(alike, view, is_shortened=_is_shortened(len(alike), view))
        elif alike is messages[0]:  # A rule with many messages is shown in one piece, where its first one belongs.
            lines += (line for each in messages[:_IN_FULL] for line in _folded(each, view, is_shortened=True))
            lines += _in_brief(messages[_IN_FULL:], view)
    return [*lines, *_statistics(report, view), ""] if len(shown) >= _COUNTED_FROM and not view.quiet else lines


def _is_shortened(number: int, view: View) -> bool:
    return number >= _LONG_FROM and not view.verbose


def _in_brief(messages: list[list[FullDiagnostic]], view: View) -> Iterator[str]:
    """Yield the rest of a rule's findings: each message with its places, and one help for them all."""
    findings = [found for alike in messages for found in alike]
    first, colour = findings[0], view.colour
    heading = paint(f"{len(findings):,} more, in brief", "bold", colour)
    yield f"{paint(f'{first.severity}[{first.rule}]', first.severity, colour)}: {heading}"
    for alike in messages:
        yield from wrap(alike[0].message, view.columns, "- ")
        yield from (f"  {paint('-->', 'frame', colour)} {place(found, view)}" for found in alike)
    advice, *others = {_advice(found) for found in findings}
    if others or advice:
        advice = "`skilllint check --verbose` says what to write for each" if others else advice
        yield from labelled("help:", "bold", advice, view.columns, colour)
    yield paint(f"more: skilllint explain {first.rule}", "dim", colour)
    yield ""


def _folded(alike: list[FullDiagnostic], view: View, *, is_shortened: bool) -> Iterator[str]:
    """Yield one message with all its places. The first has its source line, and each help follows its own places."""
    first, colour = alike[0], view.colour
    margin, label = " " * len(str(first.line)), f"{first.severity}[{first.rule}]"
    top, *others = wrap(first.message, view.columns, f"{label}: ", margin + "    ")
    yield f"{paint(label, first.severity, colour)}: {paint(top[len(label) + 2 :], 'bold', colour)}"
    yield from (paint(line, "bold", colour) for line in others)
    by_advice: dict[str, list[FullDiagnostic]] = {}
    for found in alike:
        by_advice.setdefault(_advice(found), []).append(found)
    done = 0
    for advice, group in by_advice.items():
        has_own_related = len({found.related for found in group}) > 1
        for found in group:
            if (done := done + 1) == 2:
                yield f"{paint('same:', 'bold', colour)} in {count(len(alike) - 1, 'other place')}"
            yield f"{margin}{paint('-->', 'frame', colour)} {place(found, view)}"
            if found is first and found.excerpt:
                yield from _source(found, found.excerpt, view)
            if is_shortened and has_own_related and found is not first:
                continue
            if has_own_related or found is group[-1]:
                yield from _related(found, view, f"{margin}    " if has_own_related else "")
        if advice:
            yield from labelled("help:", "bold", advice, view.columns, colour)
    yield paint(f"more: skilllint explain {first.rule}", "dim", colour)
    yield ""


def _source(found: FullDiagnostic, excerpt: Excerpt, view: View) -> Iterator[str]:
    margin = " " * len(str(found.line))
    source, indent, length = _window(found, excerpt, min(view.columns - len(f"{margin} | "), _WIDEST_EXCERPT))
    bar = paint(f"{margin} |", "frame", view.colour)
    yield bar
    yield f"{paint(f'{found.line} |', 'frame', view.colour)} {source}".rstrip()
    yield f"{bar} {' ' * indent}{paint('^' * length, found.severity, view.colour)}"


def _related(found: FullDiagnostic, view: View, indent: str) -> Iterator[str]:
    label, room = paint("also:", "bold", view.colour), view.columns - len(indent)
    for other, message in found.related[:_MOST_RELATED]:
        # The path is given as the lead, so that it stays whole even if it has spaces.
        first, *others = wrap(message, room, f"also: {inert(view.path(other.path))}:{other.line}: ", " " * 6)
        yield indent + label + first.removeprefix("also:")
        yield from (indent + line for line in others)
    if len(found.related) > _MOST_RELATED:
        yield f"{indent}{label} {len(found.related) - _MOST_RELATED} more, in --format json"


def _advice(found: FullDiagnostic) -> str:
    if found.fix is None:
        return found.help
    flags = "--fix" if found.fix.safety is Safety.SAFE else "--fix --unsafe-fixes"
    return f"{found.help or found.fix.title} (apply with {flags})"


def _window(found: FullDiagnostic, excerpt: Excerpt, room: int) -> tuple[str, int, int]:
    """Return the part of the source line that fits in `room` columns, the caret's indent and the caret's length."""
    text = excerpt.text
    start = min(found.column - excerpt.column, len(text))
    end = min(found.end_column - excerpt.column, len(text)) if found.end_line == found.line else len(text)

    def shown(left: int, right: int) -> str:
        return inert(_CUT * (left > 0 or excerpt.column > 1) + text[left:right])

    def first_that_fits(right: int, columns: int) -> int:
        return bisect_left(range(start), True, key=lambda left: width(shown(left, right)) <= columns)

    left, right = 0, len(text)
    if width(shown(left, right)) > room:
        if width(shown(0, end)) > room - len(_CUT):
            # Show the marked text with a little after it or, if it is long, its start with a little before it.
            left = min(first_that_fits(min(end + 10, right), room - len(_CUT)), first_that_fits(start, room // 4))
        if width(shown(left, right)) > room:
            right = bisect_right(range(right), room - len(_CUT), left, key=lambda stop: width(shown(left, stop))) - 1
    before, through = (width(shown(left, stop)) for stop in (start, min(end, right)))
    return shown(left, right) + _CUT * (right < len(text)), before, max(through - before, 1)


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
