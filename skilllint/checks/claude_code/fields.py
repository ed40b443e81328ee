"""Finds the fields that Claude Code reads, and checks those that choose a subagent."""

from collections.abc import Iterator

from skilllint.findings import Finding
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field


def claude_fields(skill: Skill, *keys: str) -> Iterator[Field]:
    """Yield the fields with these keys that have a value, if Claude Code is a target."""
    for key in keys:
        field = skill.frontmatter.get(key)
        if field and field.node and not field.is_blank and "claude-code" in skill.targets:
            yield field


@skill_rule("agent-without-fork", Severity.WARNING)
def agent_without_fork(skill: Skill) -> Iterator[Finding]:
    for field in claude_fields(skill, "agent", "background"):
        # Any other `context` is a finding of its own.
        if skill.is_installed_for("claude-code") and skill.frontmatter.text("context") in (None, "", "inline"):
            message = f"Claude Code ignores `{field.key}` without `context: fork`, so no subagent runs the skill"
            advice = f"add `context: fork`, or drop `{field.key}`"
            # The default agent has no prompt or tools of its own, so the skill works as well without it.
            severity = Severity.INFO if field.text == "general-purpose" else None
            yield Finding(skill.file, field.key_span, message, advice, None, severity, ("claude-code",))
            return
