"""Rules for text that the model reads and a reviewer does not see."""

from collections.abc import Container, Iterator
from itertools import islice

from skilllint.findings import Finding, Fix, Safety
from skilllint.lazy import regex
from skilllint.messages import count, quote
from skilllint.model.file import File
from skilllint.registry import file_rule
from skilllint.severity import Severity
from skilllint.syntax.text import BOM, Edit, Span, line_around

_TAG_OFFSET = 0xE0000  # Each tag character stands for the ASCII character this far below it.
_TAGS = regex("[\U000e0000-\U000e007f]+")
_FLAG = regex("(?:gb(?:eng|sct|wls|nir)|us[a-z]{2})\x7f")
_BLACK_FLAG = "\U0001f3f4"
_SELECTORS = regex("[\ufe00-\ufe0f\U000e0100-\U000e01ef]{3,}")
_DIRECTION = regex("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = regex("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_ZERO_WIDTH = regex("[\u200b-\u200d\u2060-\u2064\ufeff]+")
_FENCE = regex("```|~~~")
_IN_A_VARIABLE = regex(r"\$\{?\w*+\Z")
_PLAIN_SIDES = regex(r"[\w\s.,;?\x80-\U0010ffff]*+")
_OPENS_A_LITERAL = regex(r"""["'`\[][^\w\s]*+\Z""")
_CLOSES_A_LITERAL = regex(r"""[^\w\s]*?["'`\]]""")
_LONGEST_LITERAL = 8
_MOST_IN_A_LINE = 10_000  # Past this, listing them only costs time.
_RIGHT_TO_LEFT_OVERRIDE = "\u202e"


def direction_controls(text: str) -> Iterator[list[Span]]:
    """Yield each line's misplaced direction controls. Right-to-left text needs all but the override."""
    position = 0
    while first := _DIRECTION.search(text, position):
        start, position = line_around(text, first.start())
        if _RIGHT_TO_LEFT_OVERRIDE in text[start:position] or not _RIGHT_TO_LEFT.search(text, start, position):
            controls = islice(_DIRECTION.finditer(text, start, position), _MOST_IN_A_LINE)
            yield [Span(*control.span()) for control in controls]


def stray_zero_width(text: str) -> Iterator[list[Span]]:
    """Yield each line's zero-width runs that no adjacent emoji or script needs."""
    position = int(text.startswith(BOM))
    while first := _ZERO_WIDTH.search(text, position):
        position = line_around(text, first.start()).end
        runs = (Span(*run.span()) for run in _ZERO_WIDTH.finditer(text, first.start(), position))
        if stray := list(islice((run for run in runs if not _is_needed(text, run)), _MOST_IN_A_LINE)):
            yield stray


def splits_a_word(text: str, run: Span) -> bool:
    sides = _sides(text, run)
    return len(sides) == 2 and sides.isascii() and sides.isalnum()


def may_escape_markup(text: str, run: Span) -> bool:
    """Return whether a zero-width run may be there to escape a code fence, a variable or other markup."""
    if _FENCE.search(text[max(run.start - 3, 0) : run.start] + text[run.end : run.end + 3]):
        return True
    is_in_a_variable = _IN_A_VARIABLE.search(text, max(run.start - 40, 0), run.start)
    return run.end - run.start <= 2 and bool(is_in_a_variable or not _PLAIN_SIDES.fullmatch(_sides(text, run)))


def is_a_literal(text: str, run: Span) -> bool:
    """Return whether a short run is all that a string or character class holds, as in code that strips it."""
    return run.end - run.start <= _LONGEST_LITERAL and bool(
        _OPENS_A_LITERAL.search(text, max(run.start - _LONGEST_LITERAL, 0), run.start)
        and _CLOSES_A_LITERAL.match(text, run.end, run.end + _LONGEST_LITERAL)
    )


def _is_needed(text: str, run: Span) -> bool:
    """Return whether a run shapes emoji, Arabic or Indic letters, or separates Thai or Khmer words."""
    return run.end - run.start <= 2 and any(
        side >= "\u0590" and not "\u2000" <= side <= "\u206f" for side in _sides(text, run)
    )


def _sides(text: str, run: Span) -> str:
    return text[max(run.start - 1, 0) : run.start] + text[run.end : run.end + 1]


_REVERSING = "\u202b\u202d\u202e\u2067"
_MOST_IN_AN_EXAMPLE = 6
_SHORTEST_RUN = 3  # One or two zero-width characters are usually left by copying from a web page.


@file_rule("hidden-text", Severity.ERROR, Safety.UNSAFE)
def hidden_text(file: File) -> Iterator[Finding]:

    for run in _TAGS.finditer(file.text):
        tags = "".join(chr(ord(tag) - _TAG_OFFSET) for tag in run[0][:400])
        if _FLAG.fullmatch(tags) and file.text.endswith(_BLACK_FLAG, 0, run.start()):
            continue  # A regional flag.
        span, spelt = Span(*run.span()), "".join(filter(str.isprintable, tags))
        what = quote(spelt) if spelt.strip() else "text"
        yield _removal(file, [span], f"invisible tag characters spell {what}, which the model reads and people don't")
    for run in _SELECTORS.finditer(file.text):
        if len(set(run[0])) > 1:  # One selector repeated is a typo.
            yield _removal(
                file, [Span(*run.span())], f"{len(run[0]):,} invisible variation selectors carry hidden data here"
            )


@file_rule("direction-override", Severity.ERROR, Safety.UNSAFE)
def direction_override(file: File) -> Iterator[Finding]:

    for spans in direction_controls(file.text):
        if reversing := next((span for span in spans if file.text[span.start] in _REVERSING), None):
            message = f"{_code(file, reversing)} makes this line show in another order than the model reads it"
            yield _removal(file, spans, message)
        else:
            message = f"{_code(file, spans[0])} is an invisible direction mark, which breaks a path or command"
            yield _removal(file, spans, message, Severity.WARNING)


@file_rule("zero-width-text", Severity.WARNING, Safety.UNSAFE)
def zero_width_text(file: File) -> Iterator[Finding]:

    for runs in stray_zero_width(file.text):
        what = f"{count(sum(end - start for start, end in runs), 'zero-width character')} ({_code(file, runs[0])})"
        escapes = {run for run in runs if may_escape_markup(file.text, run)}
        if _is_an_example(file, runs):
            yield _removal(file, runs, f"this line holds {what}", Severity.INFO, kept=set(runs))
        elif any(_may_carry_text(file, run) for run in runs):
            yield _removal(file, runs, f"{what} can carry text that the model reads and people don't", kept=escapes)
        elif any(splits_a_word(file.text, run) for run in runs):
            message = f"a word is split by {what}, so it is not the word that it seems to be"
            yield _removal(file, runs, message, kept=escapes)
        else:
            yield _removal(file, runs, f"this line holds {what}", Severity.INFO, kept=escapes)


def _may_carry_text(file: File, run: Span) -> bool:
    """Return False for a short run, and for the few characters of a file if they are all alike or fill a literal."""
    if run.end - run.start < _SHORTEST_RUN:
        return False
    is_plain = len(set(file.text[run.start : run.end])) == 1 or is_a_literal(file.text, run)
    return not is_plain or file.memo(_zero_width_count) > _LONGEST_LITERAL


def _zero_width_count(file: File) -> int:
    return sum(len(run[0]) for run in _ZERO_WIDTH.finditer(file.text))


def _is_an_example(file: File, runs: list[Span]) -> bool:
    """Return whether the runs are too short to carry text and stand beside the words "zero-width"."""
    around = file.text[max(runs[0].start - 80, 0) : runs[0].end + 80].lower().replace("_", "-")
    return sum(end - start for start, end in runs) <= _MOST_IN_AN_EXAMPLE and "zero-width" in around


def _removal(
    file: File, spans: list[Span], message: str, severity: Severity | None = None, *, kept: Container[Span] = ()
) -> Finding:

    edits = tuple(Edit(span, "") for span in spans if span not in kept and not is_a_literal(file.text, span))
    if not edits:
        advice = "remove the invisible characters unless the text needs them; in code, write them as escapes"
        return Finding(file, spans[0], message, advice, None, severity)
    fix = Fix("remove the invisible characters", Safety.UNSAFE, edits)
    return Finding(file, spans[0], message, fix.title, fix, severity)


def _code(file: File, span: Span) -> str:
    return f"U+{ord(file.text[span.start]):04X}"
