"""Frontmatter that is not valid YAML, or that loses part of what the author wrote."""

from collections.abc import Iterator
from itertools import pairwise

from skilllint.findings import Finding, Fix, RelatedSpan, Safety, replacing
from skilllint.messages import quote
from skilllint.model.load_failures import FailurePattern, Misread
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.base import Cause
from skilllint.severity import Severity
from skilllint.syntax.delimiters import DelimiterState
from skilllint.syntax.frontmatter import Field, trailing_comment
from skilllint.syntax.text import Edit, Span, line_around
from skilllint.syntax.yaml.errors import YamlError, YamlErrorKind, fold
from skilllint.syntax.yaml.scalars import write_quoted
from skilllint.syntax.yaml.tree import Kind, Node

_CANNOT_END_A_SENTENCE = frozenset(
    ["the", "a", "an", "with", "by", "of", "or", "and", "in", "to", "for", "as", "like", "issue", "pr", "ticket", "c"]
)
_DASH_FAILURES = (FailurePattern(Cause.DASHES), FailurePattern(Misread.TEXT, "description"))
_QUOTE = "put the whole value in quotes"
_WORDING = {
    YamlErrorKind.COLON: ("this colon starts a new key in the middle of {value}", _QUOTE),
    YamlErrorKind.HASH: ("this `#` starts a comment in the middle of {value}", _QUOTE),
    YamlErrorKind.LEADING_MARK: ("{value} starts with {found}, which YAML reads as syntax and not as text", _QUOTE),
    YamlErrorKind.STRAY_QUOTE: (
        "this quote mark ends {value} before its text is over",
        "quote the value with the other mark",
    ),
    YamlErrorKind.UNCLOSED_QUOTE: ("this quote mark is never closed", "close it at the end of the value"),
    YamlErrorKind.BAD_ESCAPE: ("between double quotes {found} is an escape, and not a valid one", "use single quotes"),
    YamlErrorKind.BRACKETS: (
        "the brackets in {value} are broken at this point",
        "balance the brackets, quotes and commas; if it is only text, put it in quotes",
    ),
    YamlErrorKind.INDENTATION: (
        "this line is not indented like those around it, so it belongs to no key",
        "start each key of a level in the same column",
    ),
    YamlErrorKind.TAB: ("this line is indented with a tab, which YAML forbids", "indent with spaces"),
    YamlErrorKind.NO_SPACE: ("{key} needs `:` and a space after it to be a key", "write a colon and a space"),
    YamlErrorKind.NO_BREAK_SPACE: ("this is a no-break space, which YAML reads as a letter", "type an ordinary space"),
    YamlErrorKind.CONTROL_CHARACTER: ("YAML does not allow this invisible control character", "delete it"),
    YamlErrorKind.NOT_A_KEY: ("this line is not `key: value`", "give it a key, or move it below the frontmatter"),
    YamlErrorKind.OTHER: ("{value} is not valid YAML from here on ({detail})", "if it is only text, put it in quotes"),
}
_WHEN_WORDS = ("when", "use", "for", "if", "include", "includes", "with", "on", "to", "like", "as")


@skill_rule("truncated-description", Severity.ERROR, Safety.SAFE)
def truncated_description(skill: Skill) -> Iterator[Finding]:
    field = skill.frontmatter.get("description")
    if field is None or field.node is None or field.text is None:
        return
    if not field.node.style and not field.node.is_alias:
        yield from _lost_to_a_comment(skill, field)
        yield from _lost_to_a_mark(skill, field)
    dashes = _first_dashes(skill)
    if dashes and field.value_span.start <= dashes.start < field.value_span.end:
        yield _dashes_finding(skill, dashes, "the description")


def _lost_to_a_comment(skill: Skill, field: Field) -> Iterator[Finding]:
    text = skill.file.text
    comment = trailing_comment(text, field) or _comment_below(text, field)
    if comment and (field.is_blank or not _is_meant(field.text or "", text[comment.start : comment.end])):
        whole = Span(field.value_span.start if field.text else comment.start, comment.end)
        fix = _quoting(text, whole, Safety.UNSAFE)
        message = "YAML reads this as a comment, so agents never see it"
        yield Finding(
            skill.file, comment, message, fix=fix, explains=(FailurePattern(key="description"),) * field.is_blank
        )


def _comment_below(text: str, field: Field) -> Span | None:
    """Return the span of a wrapped line of the value that happens to start with `#`."""
    line = line_around(text, text.find("\n", field.value_span.end) + 1)
    written = text[line.start : line.end]
    is_wrapped = field.text and written.startswith(" ") and written.lstrip().startswith("#")
    return Span(line.start + written.index("#"), line.start + len(written.rstrip())) if is_wrapped else None


def _is_meant(value: str, comment: str) -> bool:
    """Return whether a comment is spaced like one, and the value's sentence does not run on through it."""
    runs_on = value.rpartition(" ")[2].lower() in _CANNOT_END_A_SENTENCE or "use when" in comment.lower()
    return comment.lstrip("#")[:1] in (" ", "") and not runs_on


def _lost_to_a_mark(skill: Skill, field: Field) -> Iterator[Finding]:
    assert field.node
    text, start = skill.file.text, field.value_span.start
    word = text[start : field.value_span.end].partition(" ")[0]
    is_anchor_in_use = field.node.anchor and f"*{field.node.anchor}" in text[slice(*skill.frontmatter.delimiters.inner)]
    if word.startswith(("&", "!")) and not word.startswith("!!") and not is_anchor_in_use:
        message = f"YAML reads {quote(word)} as {'an anchor' if word[0] == '&' else 'a tag'}, so agents never see it"
        fix = _quoting(text, field.value_span, Safety.SAFE)
        explains = (FailurePattern(key="description"), FailurePattern(Cause.YAML_FEATURE), FailurePattern(Cause.YAML))
        yield Finding(skill.file, Span(start, start + len(word)), message, fix=fix, explains=explains)


def _quoting(text: str, span: Span, safety: Safety) -> Fix:
    return replacing(span, write_quoted(fold(text[span.start : span.end])), "put the description in quotes", safety)


@skill_rule("dashes-in-frontmatter", Severity.INFO, Safety.UNSAFE)
def dashes_in_frontmatter(skill: Skill) -> Iterator[Finding]:
    dashes, description = _first_dashes(skill), skill.frontmatter.get("description")
    if dashes and not (description and description.value_span.start <= dashes.start < description.value_span.end):
        yield _dashes_finding(skill, dashes, "the frontmatter")


def _first_dashes(skill: Skill) -> Span | None:
    delimiters, text = skill.frontmatter.delimiters, skill.file.text
    start = text.find("---", *delimiters.inner) if delimiters.state is DelimiterState.SOUND else -1
    end = delimiters.inner.end
    return Span(start, end - len(text[start:end].lstrip("-"))) if start >= 0 else None


def _dashes_finding(skill: Skill, dashes: Span, what: str) -> Finding:
    fix = Fix("write two dashes at most, even between quotes", Safety.UNSAFE, (Edit(dashes, "--"),))
    message = f"some loaders take these dashes for the end of {what}"
    return Finding(skill.file, dashes, message, fix=fix, severity=Severity.INFO, explains=_DASH_FAILURES)


def _fix(error: YamlError, title: str) -> Fix | None:
    return Fix(title, Safety.SAFE, error.edits) if error.edits else None


def _explained_by(error: YamlError) -> tuple[FailurePattern, ...]:
    return FailurePattern(Cause.YAML), FailurePattern(key=error.key), FailurePattern()


def _errors(skill: Skill) -> list[YamlError]:
    """Return the YAML errors, or none if the frontmatter is unclosed, since its last lines may be the body's."""
    frontmatter = skill.frontmatter
    return [] if frontmatter.delimiters.state is DelimiterState.UNCLOSED else frontmatter.errors


@skill_rule("invalid-yaml", Severity.ERROR, Safety.SAFE)
def invalid_yaml(skill: Skill) -> Iterator[Finding]:
    for error in _errors(skill):
        if error.kind in _WORDING:
            template, advice = _WORDING[error.kind]
            found = skill.file.text[error.span.start : error.span.end]
            message = template.format(
                key=quote(error.key),
                value=f"the value of {quote(error.key)}" if error.key else "the frontmatter",
                found="a backtick" if found == "`" else quote(found),
                detail=error.detail,
            )
            yield Finding(skill.file, error.span, message, advice, _fix(error, advice), explains=_explained_by(error))
    yield from _brackets_as_keys(skill)


def _brackets_as_keys(skill: Skill) -> Iterator[Finding]:
    """Report a key as in `{"a": 1, ["b"]}`, which YAML allows, nobody means, and PyYAML cannot load."""
    for field, inner in skill.memo(_nested_maps):
        key = next((key for key in inner.children[::2] if key.kind is not Kind.SCALAR), None)
        if key and field.key not in ("name", "description"):
            message = f"this {key.kind.value} is used as a key in {quote(field.key)}, which some parsers refuse"
            advice = "give it a key; if it is only text, put the value in quotes"
            explains = (FailurePattern(Cause.YAML_FEATURE, field.key), FailurePattern(Cause.YAML))
            yield Finding(skill.file, field.span_of(key), message, advice, severity=Severity.WARNING, explains=explains)


@skill_rule("unindented-continuation", Severity.ERROR, Safety.SAFE)
def unindented_continuation(skill: Skill) -> Iterator[Finding]:
    for error in _errors(skill):
        if error.kind is YamlErrorKind.UNINDENTED:
            message = f"this line is not indented, so it is not part of {quote(error.key)}"
            yield Finding(skill.file, error.span, message, fix=_fix(error, "indent it"), explains=_explained_by(error))
    yield from _sentence_read_as_key(skill)


def _sentence_read_as_key(skill: Skill) -> Iterator[Finding]:
    fields = skill.frontmatter.fields
    for before, field in pairwise(fields):
        if before.key == "description" and " " in field.key and field.text:
            words = field.key.lower().split()
            if len(words) > 3 or any(word in _WHEN_WORDS for word in words):
                message = f"this line is not indented, so {quote(field.key)} is a key and not part of the description"
                advice = "join it to the description, and put the whole in quotes"
                yield Finding(skill.file, field.key_span, message, advice, explains=(FailurePattern(key=field.key),))


@skill_rule("text-on-block-line", Severity.ERROR, Safety.SAFE)
def text_on_block_line(skill: Skill) -> Iterator[Finding]:
    for error in _errors(skill):
        if error.kind is YamlErrorKind.TEXT_ON_BLOCK_LINE:
            message = "text cannot share a line with the `>` or `|` that starts a block"
            fix = _fix(error, "remove the `>` or `|`, or start the text on the next line")
            yield Finding(skill.file, error.span, message, fix=fix, explains=_explained_by(error))


@skill_rule("duplicate-key", Severity.ERROR)
def duplicate_key(skill: Skill) -> Iterator[Finding]:
    fields = skill.frontmatter.fields
    if any(error.kind is YamlErrorKind.MERGE_CONFLICT for error in skill.frontmatter.errors):
        return
    yield from _duplicates(skill, [(field.key, field.key_span) for field in fields])
    for field, inner in skill.memo(_nested_maps):
        keys = (key for key in inner.children[::2] if key.kind is Kind.SCALAR and key.text != "<<")
        yield from _duplicates(skill, [(key.text, field.span_of(key)) for key in keys])


def _nested_maps(skill: Skill) -> list[tuple[Field, Node]]:
    fields = skill.frontmatter.fields
    return [(field, inner) for field in fields if field.node and field.node.children for inner in _maps(field.node)]


def _maps(node: Node) -> Iterator[Node]:
    if node.kind is Kind.MAP:
        yield node
    for child in node.children:
        if child.children and not child.is_alias:
            yield from _maps(child)


def _duplicates(skill: Skill, keys: list[tuple[str, Span]]) -> Iterator[Finding]:
    first: dict[str, Span] = {}
    for key, span in keys:
        if first.setdefault(key, span) is not span:
            yield Finding(
                skill.file,
                span,
                f"{quote(key)} is given twice, so one of its values is lost",
                "keep one",
                related=(RelatedSpan(skill.file, first[key], "first given here"),),
                explains=(FailurePattern(Cause.DUPLICATE_KEY), FailurePattern(Cause.YAML), FailurePattern(key=key)),
            )
