"""Text that the model reads and a reviewer does not see."""

from collections.abc import Container, Iterator

from skilllint.findings import Finding, Fix, Safety
from skilllint.model.file import File
from skilllint.registry import file_rule
from skilllint.severity import Severity
from skilllint.syntax.text import Edit, Span
from skilllint.wording import count, quote

_REVERSING = "\u202b\u202d\u202e\u2067"
_MOST_IN_A_LESSON = 6
_SHORTEST_RUN = 3  # One or two zero-width characters are usually left by copying from a web page.


@file_rule("hidden-text", Severity.ERROR, Safety.UNSAFE)
def hidden_text(file: File) -> Iterator[Finding]:
    if "invisible" not in file.clues:
        return
    from skilllint.hazards.invisible import selector_runs, tag_runs

    for span, spelt in tag_runs(file.text):
        what = quote(spelt) if spelt.strip() else "text"
        yield _removal(file, [span], f"invisible tag characters spell {what}, which the model reads and people don't")
    for span in selector_runs(file.text):
        yield _removal(file, [span], f"{span.end - span.start:,} invisible variation selectors carry hidden data here")


@file_rule("direction-override", Severity.ERROR, Safety.UNSAFE)
def direction_override(file: File) -> Iterator[Finding]:
    if "invisible" not in file.clues:
        return
    from skilllint.hazards.invisible import direction_controls

    for spans in direction_controls(file.text):
        if reversing := next((span for span in spans if file.text[span.start] in _REVERSING), None):
            message = f"{_code(file, reversing)} makes this line show in another order than the model reads it"
            yield _removal(file, spans, message)
        else:
            message = f"{_code(file, spans[0])} is an invisible direction mark, which breaks a path or command"
            yield _removal(file, spans, message, Severity.WARNING)


@file_rule("zero-width-text", Severity.WARNING, Safety.UNSAFE)
def zero_width_text(file: File) -> Iterator[Finding]:
    if "invisible" not in file.clues:
        return
    from skilllint.hazards.invisible import may_guard_markup, splits_a_word, stray_zero_width

    for runs in stray_zero_width(file.text):
        what = f"{count(sum(end - start for start, end in runs), 'zero-width character')} ({_code(file, runs[0])})"
        guards = {run for run in runs if may_guard_markup(file.text, run)}
        if _is_a_lesson(file, runs):
            yield _removal(file, runs, f"this line holds {what}", Severity.INFO, kept=set(runs))
        elif any(end - start >= _SHORTEST_RUN for start, end in runs):
            yield _removal(file, runs, f"{what} can carry text that the model reads and people don't", kept=guards)
        elif any(splits_a_word(file.text, run) for run in runs):
            message = f"a word is split by {what}, so it is not the word that it seems to be"
            yield _removal(file, runs, message, kept=guards)
        else:
            yield _removal(file, runs, f"this line holds {what}", Severity.INFO, kept=guards)


def _is_a_lesson(file: File, runs: list[Span]) -> bool:
    """Too few to carry text, beside words that say what they are."""
    around = file.text[max(runs[0].start - 80, 0) : runs[0].end + 80].lower().replace("_", "-")
    return sum(end - start for start, end in runs) <= _MOST_IN_A_LESSON and "zero-width" in around


def _removal(
    file: File, spans: list[Span], message: str, severity: Severity | None = None, *, kept: Container[Span] = ()
) -> Finding:
    from skilllint.hazards.invisible import is_a_literal

    edits = tuple(Edit(span, "") for span in spans if span not in kept and not is_a_literal(file.text, span))
    if not edits:
        advice = "remove the invisible characters unless the text needs them; in code, write them as escapes"
        return Finding(file, spans[0], message, advice, None, severity)
    fix = Fix("remove the invisible characters", Safety.UNSAFE, edits)
    return Finding(file, spans[0], message, fix.title, fix, severity)


def _code(file: File, span: Span) -> str:
    return f"U+{ord(file.text[span.start]):04X}"
