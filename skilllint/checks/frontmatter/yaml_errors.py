"""Frontmatter that is not valid YAML, explained in the author's terms."""

from collections.abc import Iterator
from itertools import pairwise

from skilllint.findings import Finding, Fix, RelatedSpan, Safety
from skilllint.messages import quote
from skilllint.model.load_failures import FailurePattern
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.base import Cause
from skilllint.severity import Severity
from skilllint.syntax.delimiters import DelimiterState
from skilllint.syntax.frontmatter import Field
from skilllint.syntax.text import Span
from skilllint.syntax.yaml.errors import YamlError, YamlErrorKind
from skilllint.syntax.yaml.tree import Kind, Node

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
            message = (
                f"this {key.kind.value} stands where a key should in {quote(field.key)}, which some parsers refuse"
            )
            advice = "give it a key; if it is only text, put the value in quotes"
            explains = (FailurePattern(Cause.YAML_FEATURE, field.key), FailurePattern(Cause.YAML))
            yield Finding(skill.file, field.span_of(key), message, advice, severity=Severity.WARNING, explains=explains)


@skill_rule("unindented-continuation", Severity.ERROR, Safety.SAFE)
def unindented_continuation(skill: Skill) -> Iterator[Finding]:
    for error in _errors(skill):
        if error.kind is YamlErrorKind.UNINDENTED:
            message = f"this line is not indented, so it is no part of {quote(error.key)}"
            yield Finding(skill.file, error.span, message, fix=_fix(error, "indent it"), explains=_explained_by(error))
    yield from _sentence_read_as_key(skill)


def _sentence_read_as_key(skill: Skill) -> Iterator[Finding]:
    fields = skill.frontmatter.fields
    for before, field in pairwise(fields):
        if before.key == "description" and " " in field.key and field.text:
            words = field.key.lower().split()
            if len(words) > 3 or any(word in _WHEN_WORDS for word in words):
                message = f"this line is not indented, so {quote(field.key)} is a key and no part of the description"
                advice = "join it to the description, and put the whole in quotes"
                yield Finding(skill.file, field.key_span, message, advice, explains=(FailurePattern(key=field.key),))


@skill_rule("text-on-block-line", Severity.ERROR, Safety.SAFE)
def text_on_block_line(skill: Skill) -> Iterator[Finding]:
    for error in _errors(skill):
        if error.kind is YamlErrorKind.TEXT_ON_BLOCK_LINE:
            message = "text cannot share a line with the `>` or `|` that starts a block"
            fix = _fix(error, "drop the mark, or start the text on the next line")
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
