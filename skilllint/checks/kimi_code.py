"""Text that Kimi Code takes for an argument."""

from collections.abc import Iterator
from itertools import islice

from skilllint.checks.claude_code.arguments import meant_as_arguments
from skilllint.findings import Finding, RelatedSpan
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_ID = "kimi-code"
_NUMBERED = regex(r"(?a)\$\d++(?!\w)((?:[.,]\d{1,9}){0,4})")
_MOST_USES = 2000
_MOST_SHOWN = 10


@skill_rule("erased-number", Severity.WARNING)
def erased_number(skill: Skill) -> Iterator[Finding]:
    if _ID not in skill.targets:
        return
    found = list(islice(_NUMBERED.finditer(skill.file.text, skill.frontmatter.delimiters.body_start), _MOST_USES))
    meant = {span.start for span in meant_as_arguments(skill)} if found else set()
    if uses := [use for use in found if use.start() not in meant]:
        first = uses[0]
        left = f"the model reads {quote(first[1])}" if first[1] else "with none given it is erased"
        message = f"Kimi Code takes {quote(first[0])} for an argument of the skill, so {left}"
        advice = "write a price as `USD 12.50`, and in code `${1}` or awk's `$(1)`; a backslash does not help"
        related = tuple(RelatedSpan(skill.file, Span(*use.span()), "and here") for use in uses[1:_MOST_SHOWN])
        yield Finding(skill.file, Span(*first.span()), message, advice, targets=(_ID,), related=related)
