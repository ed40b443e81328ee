"""The fields that run a skill in a subagent."""

from collections.abc import Iterator

from skilllint.checks.claude_code import claude_fields
from skilllint.findings import Finding
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity


@skill_rule("agent-without-fork", Severity.WARNING)
def agent_without_fork(skill: Skill) -> Iterator[Finding]:
    for field in claude_fields(skill, "agent", "background"):
        # Any other `context` is a finding of its own.
        if skill.is_installed_for("claude-code") and skill.frontmatter.text("context") in (None, "", "inline"):
            message = f"Claude Code ignores `{field.key}` without `context: fork`, so no subagent runs the skill"
            advice = f"add `context: fork`, or drop `{field.key}`"
            yield Finding(skill.file, field.key_span, message, advice, targets=("claude-code",))
            return
