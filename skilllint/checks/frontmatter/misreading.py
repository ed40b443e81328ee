"""Valid frontmatter that a target refuses, or reads as something else."""

from collections.abc import Iterator

from skilllint.findings import WHOLE_FILE, Finding, Fix, Safety
from skilllint.messages import agree
from skilllint.model.load_failures import LoadFailure, Misread, Unexplained, effects, objections, targets_of
from skilllint.model.skill import Skill
from skilllint.registry import fallback_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Cause
from skilllint.runtimes.fields import BOOLEANS, RESTRICTING_VALUE
from skilllint.runtimes.parsing.faults import IMPOSSIBLE_DATE
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field, set_value, trailing_comment
from skilllint.syntax.text import Edit, Span, collapse, line_around, newline_of
from skilllint.syntax.yaml.scalars import write_quoted, write_scalar
from skilllint.syntax.yaml.tree import Kind, Node

_ADVICE = {
    Cause.FILE_SIZE: "move the bulk to files in `references/`",
    Cause.YAML_FEATURE: "write lists and maps one entry to a line, without anchors or tags, and quote the rest",
    Cause.LENGTH: "shorten it",
    Cause.RESERVED_NAME: "choose another name with `skilllint rename`",
    Cause.FENCE: "put the frontmatter at the very top, between two lines of exactly `---`",
}
_TOOL_LIST_ADVICE = (
    "write a list, one tool a line, unless Google ADK or `gh skill` must take it too: then leave the key out",
    "write one string, with spaces between the tools, unless Agno must take it too: then leave the key out",
)
"""For a string that is refused, and for anything else. No form suits every runtime."""
_USUAL_ADVICE = "write it in the form that the runtime needs"


def _refusals(unexplained: Unexplained, *, of_keys: bool) -> Iterator[tuple[Field | None, list[LoadFailure]]]:
    groups: dict[object, list[LoadFailure]] = {}
    refused_keys = {
        (failure.target, failure.key) for failure in unexplained.failures if failure.cause is Cause.UNKNOWN_KEY
    }
    for failure in unexplained.failures:
        is_of_key = failure.cause is Cause.UNKNOWN_KEY
        if isinstance(failure.cause, Cause) and is_of_key is of_keys is ((failure.target, failure.key) in refused_keys):
            groups.setdefault(failure.key or failure.cause, []).append(failure)
    for failures in groups.values():
        yield unexplained.skill.frontmatter.get(failures[0].key or ""), failures


@fallback_rule("refused-key", Severity.ERROR, Safety.UNSAFE)
def refused_key(unexplained: Unexplained) -> Iterator[Finding]:
    skill = unexplained.skill
    for field, failures in _refusals(unexplained, of_keys=True):
        message, advice, fix = objections(failures), "move it under `metadata`", None
        readers = [runtime(target).title for target in skill.targets if failures[0].key in runtime(target).fields]
        if readers:
            message += f", but {agree(readers, 'reads it')} and only at the top level"
            advice = "no one file suits both: drop the key, or keep a copy of the skill for each"
        elif field:
            fix = _moving_under_metadata(skill, field)
        span = field.key_span if field else skill.frontmatter.delimiters.opening
        yield Finding(skill.file, span, message, advice, fix, targets=targets_of(failures))


def _moving_under_metadata(skill: Skill, field: Field) -> Fix | None:
    text, metadata, newline = skill.file.text, skill.frontmatter.get("metadata"), newline_of(skill.file.text)
    lines = Span(line_around(text, field.span.start).start, text.index("\n", field.span.end) + 1)
    indent, heading, place = "  ", "metadata:" + newline, skill.frontmatter.delimiters.inner.end
    if metadata:
        node = metadata.node
        if node is None or node.kind is not Kind.MAP or node.style or node.get(field.key):
            return None
        first_key = metadata.span_of(node.children[0]).start
        indent, heading = text[line_around(text, first_key).start : first_key], ""
        place = text.index("\n", metadata.span.end) + 1
    moved = "".join(indent + line if line.strip() else line for line in text[slice(*lines)].splitlines(keepends=True))
    return Fix("move it under `metadata`", Safety.UNSAFE, (Edit(lines, ""), Edit(Span(place, place), heading + moved)))


@fallback_rule("dropped-skill", Severity.ERROR, Safety.SAFE)
def dropped_skill(unexplained: Unexplained) -> Iterator[Finding]:
    skill = unexplained.skill
    for field, failures in _refusals(unexplained, of_keys=False):
        cause = failures[0].cause
        assert isinstance(cause, Cause)
        fix = (
            _retyping(skill, field)
            if field and any(failure.cause in (Cause.TYPE, Cause.VALUE) for failure in failures)
            else None
        )
        span = WHOLE_FILE if cause is Cause.FILE_SIZE else skill.frontmatter.delimiters.opening
        if field:
            span = field.value_span if field.value_span.end > field.value_span.start else field.key_span
        advice = fix.title if fix else _ADVICE.get(cause, _USUAL_ADVICE)
        if failures[0].reason.endswith(IMPOSSIBLE_DATE):
            advice = "correct the date, or put it in quotes"
        if field and field.key == "allowed-tools" and any(failure.cause is Cause.TYPE for failure in failures):
            advice = _TOOL_LIST_ADVICE[field.text is None]
        yield Finding(skill.file, span, objections(failures), advice, fix, targets=targets_of(failures))


def _retyping(skill: Skill, field: Field) -> Fix | None:
    """Return a fix that writes the same text in the type that the key takes."""
    written, word = skill.file.text[field.value_span.start : field.value_span.end], (field.text or "").lower()
    if field.key in RESTRICTING_VALUE and word in BOOLEANS:
        value = str(BOOLEANS[word]).lower()
    elif field.key == "scope" and word in ("runtime", "dev", "both") and word != written.lower():
        value = word
    elif (
        field.key in ("argument-hint", "license", "compatibility") and written[:1] not in "\"'" and "\n" not in written
    ):
        value = write_quoted(collapse(written))
    else:
        return None
    return Fix(
        f"write `{field.key}: {value}`" if len(value) < 40 else "quote it", Safety.SAFE, (set_value(field, value),)
    )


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
