"""Valid frontmatter that a target reads as something else."""

from collections.abc import Iterator

from skilllint.findings import Finding, Fix, Safety
from skilllint.model.load_failures import LoadFailure, Misread, Unexplained, effects, targets_of
from skilllint.model.skill import Skill
from skilllint.registry import fallback_rule
from skilllint.runtimes.fields import RESTRICTING_VALUE
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field, set_value, trailing_comment
from skilllint.syntax.text import Edit, Span, collapse, line_around, newline_of
from skilllint.syntax.yaml.scalars import write_scalar
from skilllint.syntax.yaml.tree import Node


def _misread(unexplained: Unexplained, cause: Misread) -> Iterator[tuple[Field, list[LoadFailure]]]:
    for key in dict.fromkeys(failure.key for failure in unexplained.failures if failure.cause is cause):
        if field := unexplained.skill.frontmatter.get(key or ""):
            yield field, [failure for failure in unexplained.failures if failure.cause is cause and failure.key == key]


def _is_multi_line(skill: Skill, field: Field) -> bool:
    return field.key == "description" and "\n" in skill.file.text[field.span.start : field.span.end]


def _rewriting(skill: Skill, field: Field, written: str) -> Fix:
    """Return a fix that writes the value on one line, and moves the comments that share its lines above it."""
    text = skill.file.text
    key_line = line_around(text, field.key_span.start)
    edits, comments = [set_value(field, written)], []
    is_block = field.node is not None and field.node.style in (">", "|")
    header_end = line_around(text, field.value_span.start).end if is_block else field.value_span.start
    for line in text[field.key_span.end : header_end].splitlines():
        comments += [line[line.index("#") :].rstrip()] if "#" in line else []
    if comment := trailing_comment(text, field):
        comments.append(text[comment.start : comment.end])
        edits.append(Edit(Span(field.value_span.end, comment.end), ""))
    if comments:
        indent = text[key_line.start : field.key_span.start]
        moved = "".join(indent + comment + newline_of(text) for comment in comments)
        edits.append(Edit(Span(key_line.start, key_line.start), moved))
    return Fix("write the value alone on its key's line", Safety.SAFE, tuple(edits))


def _one_line(skill: Skill, field: Field) -> Fix:
    return _rewriting(skill, field, write_scalar(collapse(field.text or "")))


@fallback_rule("multi-line-description", Severity.ERROR, Safety.SAFE)
def multi_line_description(unexplained: Unexplained) -> Iterator[Finding]:
    skill = unexplained.skill
    for field, failures in _misread(unexplained, Misread.TEXT):
        if _is_multi_line(skill, field):
            message = f"the description spans lines, and {effects(failures)}"
            advice, fix = "write it on one line", _one_line(skill, field)
            yield Finding(skill.file, field.value_span, message, advice, fix, None, targets_of(failures))


@fallback_rule("misread-field", Severity.ERROR, Safety.SAFE)
def misread_field(unexplained: Unexplained) -> Iterator[Finding]:
    skill = unexplained.skill
    for field, failures in _misread(unexplained, Misread.TEXT):
        if _is_multi_line(skill, field):
            continue
        span, fix, advice = trailing_comment(skill.file.text, field), _one_line(skill, field), ""
        if nested := _nested_duplicate(skill, field):
            message = f"this nested `{field.key}` overrides the real one: {effects(failures)}"
            yield Finding(skill.file, nested, message, "give it another key", targets=targets_of(failures))
            continue
        if span:
            advice = "put the comment on a line of its own"
        elif line_around(skill.file.text, field.key_span.start).start != field.key_span.start:
            advice = "write each key at the start of a line of its own"
        advice = advice or "write it with no escape, and without quotes if it needs none"
        changes = fix.edits != (Edit(field.value_span, skill.file.text[slice(*field.value_span)]),)
        span, targets = span or field.value_span, targets_of(failures)
        yield Finding(skill.file, span, effects(failures), advice, fix if changes else None, None, targets)


def _nested_duplicate(skill: Skill, field: Field) -> Span | None:
    for other in skill.frontmatter.fields:
        waiting: list[Node] = [other.node] if other.node and other.key_span > field.key_span else []
        while waiting:
            node = waiting.pop()
            if nested := next(
                (key for key, _ in node.pairs() if key.text.lower() == field.key and not node.style), None
            ):
                return other.span_of(nested)
            waiting += (child for child in node.children if not child.is_alias)
    return None


@fallback_rule("kept-quotes", Severity.INFO)
def kept_quotes(unexplained: Unexplained) -> Iterator[Finding]:
    for field, failures in _misread(unexplained, Misread.QUOTES):
        advice = "this loses nothing; drop the quotes if the text needs none"
        yield Finding(unexplained.skill.file, field.value_span, effects(failures), advice, targets=targets_of(failures))


@fallback_rule("ignored-restriction", Severity.ERROR, Safety.SAFE)
def ignored_restriction(unexplained: Unexplained) -> Iterator[Finding]:
    skill = unexplained.skill
    for field, failures in _misread(unexplained, Misread.SWITCH):
        word = str(RESTRICTING_VALUE[field.key]).lower()
        message = f"{effects(failures)} when it is written like this, so the skill is not restricted"
        fix = _rewriting(skill, field, word)
        yield Finding(skill.file, field.value_span, message, f"write a bare `{word}`", fix, None, targets_of(failures))
