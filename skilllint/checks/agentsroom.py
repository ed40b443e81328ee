"""AgentsRoom imports editors' rule files as skills, and puts the whole body of each attached skill in the prompt."""

from collections.abc import Iterator

from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.model.catalog.tokens import estimate_tokens
from skilllint.model.file import File
from skilllint.syntax.frontmatter import Field, Frontmatter, parse_frontmatter
from skilllint.syntax.text import Span, line_around

_TRIGGER = regex(
    r"(?i)\buse[ds]?(?: this| it)?(?: skill| rule)?(?: only| proactively)? (?:when|to|for|before|after|if)"
)
_ADVISED_TOKENS = 5000
_TARGETS = ("agentsroom",)


def judge_rule_file(file: File) -> Iterator[Finding]:
    """Only the description counts: these files' unquoted globs are not YAML, and need not be."""
    frontmatter = parse_frontmatter(file.text)
    field = frontmatter.get("description")
    if field is None or field.is_blank or not any(map(str.isalnum, field.text or "")):
        message = "AgentsRoom imports this rule as a skill with no usable description, so nothing says when it applies"
        advice = "give it frontmatter with `description: Use when ...` on one line"
        yield Finding(file, field.span if field else line_around(file.text, 0), message, advice, targets=_TARGETS)


def judge_trigger(file: File, field: Field) -> Iterator[Finding]:
    if field.text and field.text.isascii() and not field.is_blank and not _TRIGGER.search(" ".join(field.text.split())):
        message = "AgentsRoom takes the description for the skill's trigger, and this one does not word it as such"
        yield Finding(file, field.value_span, message, 'add "Use when ..." or "Use to ..."', targets=_TARGETS)


def judge_cost(file: File, frontmatter: Frontmatter) -> Iterator[Finding]:
    start = frontmatter.delimiters.body_start
    tokens = estimate_tokens(len(file.text[start:].encode()))
    if tokens > _ADVISED_TOKENS:
        message = f"AgentsRoom puts this whole body, about {round(tokens, -2):,} tokens, in the prompt at every launch"
        advice = "move the detail to bundled files"
        yield Finding(file, Span(start, start), message, advice, targets=_TARGETS, size=file.portable_size)
