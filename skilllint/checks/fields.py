"""The fields that a runtime has beyond the specification's."""

from collections.abc import Iterator

from skilllint.findings import Finding, Safety
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.fields import KEYS
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field
from skilllint.syntax.yaml.tree import Kind

_OWN_KEYS = KEYS.keys() - {"name", "description", "license", "compatibility", "allowed-tools", "scope", "tags"}


def _claude_fields(skill: Skill, *keys: str) -> Iterator[Field]:
    for key in keys:
        field = skill.frontmatter.get(key)
        if field and field.node and not field.is_blank and "claude-code" in skill.targets:
            yield field


@skill_rule("invalid-value", Severity.WARNING, Safety.SAFE)
def invalid_value(skill: Skill) -> Iterator[Finding]:
    for field in skill.frontmatter.fields:
        if field.key not in _OWN_KEYS or field.node is None:
            continue
        if field.key != "metadata" or field.node.kind is not Kind.MAP or "agno" in skill.targets:
            from skilllint.checks.frontmatter.field_values import judge_value

            yield from judge_value(skill, field)


@skill_rule("agent-without-fork", Severity.WARNING)
def agent_without_fork(skill: Skill) -> Iterator[Finding]:
    for field in _claude_fields(skill, "agent", "background"):
        # Any other `context` is a finding of its own.
        if skill.is_installed_for("claude-code") and skill.frontmatter.text("context") in (None, "", "inline"):
            message = f"Claude Code ignores `{field.key}` without `context: fork`, so no subagent runs the skill"
            advice = f"add `context: fork`, or drop `{field.key}`"
            yield Finding(skill.file, field.key_span, message, advice, targets=("claude-code",))
            return


@skill_rule("invalid-tool", Severity.WARNING, Safety.UNSAFE)
def invalid_tool(skill: Skill) -> Iterator[Finding]:
    for field in _claude_fields(skill, "allowed-tools", "disallowed-tools"):
        from skilllint.checks.claude_code.tools import judge_tools

        yield from judge_tools(skill, field)


@skill_rule("invalid-hook", Severity.WARNING)
def invalid_hook(skill: Skill) -> Iterator[Finding]:
    for field in _claude_fields(skill, "hooks"):
        from skilllint.checks.claude_code.hooks import judge_hooks

        yield from judge_hooks(skill, field)
