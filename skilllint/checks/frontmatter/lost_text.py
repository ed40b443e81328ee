"""Valid YAML that loses part of what the author wrote."""

from collections.abc import Iterator

from skilllint.findings import Finding, Fix, Safety, replacing
from skilllint.messages import quote
from skilllint.model.load_failures import FailurePattern, Misread
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.base import Cause
from skilllint.severity import Severity
from skilllint.syntax.delimiters import DelimiterState
from skilllint.syntax.frontmatter import Field, trailing_comment
from skilllint.syntax.text import Edit, Span, line_around
from skilllint.syntax.yaml.errors import fold
from skilllint.syntax.yaml.scalars import write_quoted

_CANNOT_END_A_SENTENCE = frozenset(
    ["the", "a", "an", "with", "by", "of", "or", "and", "in", "to", "for", "as", "like", "issue", "pr", "ticket", "c"]
)
_DASH_FAILURES = (FailurePattern(Cause.DASHES), FailurePattern(Misread.TEXT, "description"))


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
