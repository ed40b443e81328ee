"""AgentsRoom imports editors' rule files as skills, and puts the whole body of each attached skill in the prompt."""

from collections.abc import Iterator

from skilllint.checks.frontmatter.description import description_without_trigger
from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.model.catalog.tokens import estimate_tokens
from skilllint.model.library import Library
from skilllint.model.skill import Skill
from skilllint.registry import library_rule, skill_rule
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import parse_frontmatter
from skilllint.syntax.text import Span, line_around

_TRIGGER = regex(
    r"(?i)\buse[ds]?(?: this| it)?(?: skill| rule)?(?: only| proactively)? (?:when|to|for|before|after|if)"
)
_ADVISED_TOKENS = 5000
_ID = "agentsroom"


@library_rule("undescribed-rule-file", Severity.WARNING)
def undescribed_rule_file(library: Library) -> Iterator[Finding]:
    for file in library.manifests.values():
        if not (file.is_markdown and file.is_text and library.workspace.covers(file.path)):
            continue
        # Only the description counts: these files' unquoted globs are not YAML, and need not be.
        field = parse_frontmatter(file.text).get("description")
        if field is None or field.is_blank or not any(map(str.isalnum, field.text or "")):
            message = "AgentsRoom imports this rule as a skill with no usable description"
            message += ", so nothing says when it applies"
            advice = "give it frontmatter with `description: Use when ...` on one line"
            yield Finding(file, field.span if field else line_around(file.text, 0), message, advice, targets=(_ID,))


@skill_rule("indirect-trigger", Severity.INFO)
def indirect_trigger(skill: Skill) -> Iterator[Finding]:
    field = skill.frontmatter.get("description") if _ID in skill.targets else None
    if field is None or not field.text or not field.text.isascii() or field.is_blank:
        return
    if not _TRIGGER.search(" ".join(field.text.split())) and not any(description_without_trigger(skill)):
        message = "AgentsRoom chooses a skill by its description, and this one does not say outright when to use it"
        yield Finding(skill.file, field.value_span, message, 'add "Use when ..." or "Use to ..."', targets=(_ID,))


@skill_rule("costly-body", Severity.INFO)
def costly_body(skill: Skill) -> Iterator[Finding]:
    file, start = skill.file, skill.frontmatter.delimiters.body_start
    if _ID in skill.targets and (tokens := estimate_tokens(len(file.text[start:].encode()))) > _ADVISED_TOKENS:
        message = f"AgentsRoom puts this whole body, about {round(tokens, -2):,} tokens, in the prompt at every launch"
        advice = "move the detail to bundled files"
        yield Finding(file, Span(start, start), message, advice, targets=(_ID,), size=file.portable_size)
