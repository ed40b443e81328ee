"""Frontmatter that runtimes cannot find."""

from collections.abc import Iterator

from skilllint.findings import Finding, Fix, Safety, replacing
from skilllint.messages import quote
from skilllint.model.load_failures import FailurePattern
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.base import Cause
from skilllint.severity import Severity
from skilllint.syntax.delimiters import Delimiters, DelimiterState
from skilllint.syntax.names import slug
from skilllint.syntax.text import BOM, Edit, Span, newline_of

_NO_FRONTMATTER = (FailurePattern(Cause.FENCE), FailurePattern())


@skill_rule("missing-frontmatter", Severity.ERROR, Safety.UNSAFE)
def missing_frontmatter(skill: Skill) -> Iterator[Finding]:
    delimiters, text = skill.frontmatter.delimiters, skill.file.text
    if delimiters.state is DelimiterState.MISSING:
        message = "there is no frontmatter" if text.strip(BOM + " \t\r\n") else "the file is empty"
        if "\r" in text and "\n" not in text:
            message = "the lines end in a bare CR, so the whole file is one line with no frontmatter"
        advice = f"start the file with `---`, `name: {slug(skill.folder_name)}`, `description: ...` and `---`"
        if "\0" in text[:2] and "\0" in text[2:4]:
            message, advice = "every second byte is zero, as in UTF-16, so no frontmatter is found", "save it as UTF-8"
        yield Finding(skill.file, skill.file.lines.span(1), message, advice, explains=_NO_FRONTMATTER)
    elif delimiters.state is DelimiterState.UNOPENED:
        edits = (Edit(delimiters.opening, "---" + newline_of(text)), *_closing_edits(text, delimiters))
        message = "no `---` line comes before these keys, so they are not frontmatter"
        fix = Fix("put the keys between two `---` lines", Safety.UNSAFE, edits)
        yield Finding(skill.file, skill.file.lines.span(1), message, fix=fix, explains=_NO_FRONTMATTER)


@skill_rule("unclosed-frontmatter", Severity.ERROR, Safety.UNSAFE)
def unclosed_frontmatter(skill: Skill) -> Iterator[Finding]:
    delimiters, text = skill.frontmatter.delimiters, skill.file.text
    if delimiters.state is DelimiterState.UNCLOSED:
        title = "put `---`, unindented, on a line of its own after the last key"
        is_only_missing = "--" not in text[delimiters.inner.start : delimiters.inner.end + 8]
        fix = Fix(title, Safety.UNSAFE, _closing_edits(text, delimiters)) if is_only_missing else None
        message = "no `---` line closes this frontmatter"
        explains = (*_NO_FRONTMATTER, FailurePattern(Cause.YAML))
        yield Finding(skill.file, delimiters.opening, message, title, fix, explains=explains)


def _closing_edits(text: str, delimiters: Delimiters) -> tuple[Edit, ...]:
    if delimiters.closing.end > delimiters.closing.start:
        return ()
    newline = newline_of(text)
    before = "" if text.endswith("\n", 0, delimiters.inner.end) else newline
    return (Edit(delimiters.closing, before + "---" + newline),)


@skill_rule("misplaced-frontmatter", Severity.ERROR, Safety.SAFE)
def misplaced_frontmatter(skill: Skill) -> Iterator[Finding]:
    delimiters, text = skill.frontmatter.delimiters, skill.file.text
    if delimiters.state is not DelimiterState.DISPLACED:
        return
    above = Span(int(text.startswith(BOM)), delimiters.opening.start)
    preamble = text[above.start : above.end].strip()
    fix: Fix | None
    if not preamble:
        where, fix = "below a blank line", replacing(above, "", "remove the blank lines above it", Safety.SAFE)
    elif preamble.startswith(("```", "~~~")):
        where, fix = "inside a code fence", _unwrapping(text, above)
    else:
        kind = "a comment" if preamble.startswith("<!--") else "a title" if preamble.startswith("#") else "other text"
        where, fix = f"below {kind}", _moving_to_top(text, above, delimiters)
    first_line = skill.file.lines.span(1)
    message = f"the frontmatter is on line {skill.file.lines.position(above.end).line}, {where}, and not at the top"
    yield Finding(skill.file, first_line, message, "make `---` the very first line", fix, explains=_NO_FRONTMATTER)


def _unwrapping(text: str, above: Span) -> Fix | None:
    last_line = Span(text.rstrip().rfind("\n") + 1, len(text))
    if text[last_line.start :].strip().strip("`~") or "\n" in text[above.start : above.end].strip():
        return None
    return Fix("remove the code fence around the file", Safety.UNSAFE, (Edit(above, ""), Edit(last_line, "")))


def _moving_to_top(text: str, above: Span, delimiters: Delimiters) -> Fix | None:
    if delimiters.closing.end == delimiters.closing.start:
        return None
    newline = newline_of(text)
    moved = newline * 2 + text[above.start : above.end].strip("\r\n")
    edits = (Edit(above, ""), Edit(Span(delimiters.closing.end, delimiters.closing.end), moved))
    return Fix("move the frontmatter to the top", Safety.UNSAFE, edits)


@skill_rule("malformed-fence", Severity.ERROR, Safety.SAFE)
def malformed_fence(skill: Skill) -> Iterator[Finding]:
    delimiters, text = skill.frontmatter.delimiters, skill.file.text
    odd = [line for line in (delimiters.opening, delimiters.closing) if text[line.start : line.end] not in ("---", "")]
    if odd and delimiters.state is DelimiterState.SOUND and delimiters.holds_yaml:
        written = text[odd[0].start : odd[0].end]
        is_padded = all(text[line.start : line.end].strip() == "---" for line in odd)
        fault = "has spaces around its dashes" if is_padded else f"is {quote(written)} and not `---`"
        fix = Fix("write exactly `---`", Safety.SAFE, tuple(Edit(line, "---") for line in odd))
        explains: tuple[FailurePattern, ...] = (*_NO_FRONTMATTER, FailurePattern(Cause.DASHES))
        if skill.frontmatter.errors:
            explains = (FailurePattern(Cause.FENCE),)
        severity = Severity.INFO if is_padded else None
        yield Finding(skill.file, odd[0], f"this frontmatter delimiter {fault}", "", fix, severity, explains=explains)
