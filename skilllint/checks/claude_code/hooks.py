"""The `hooks` field of a skill."""

from collections.abc import Iterator

from skilllint.checks.claude_code.fields import claude_fields
from skilllint.findings import Finding
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity

_SHAPE = "write `EVENT: [{matcher: Bash, hooks: [{type: command, command: ...}]}]`, or the same in block style"


@skill_rule("invalid-hook", Severity.WARNING)
def invalid_hook(skill: Skill) -> Iterator[Finding]:
    field = next(claude_fields(skill, "hooks"), None)
    if field is None or field.node is None:
        return
    from skilllint.checks.claude_code.hook_shape import GUARDS, hook_faults

    # In a published skill, `hooks` with none of Claude Code's events is meant for some other tool.
    unrelated = None if skill.is_installed_for("claude-code") else Severity.INFO
    for event, node, cause, advice, _ in hook_faults(field.node, _SHAPE):
        severity = Severity.ERROR if event in GUARDS else None if event else unrelated
        message = f"{cause}, so Claude Code never runs this hook"
        yield Finding(skill.file, field.span_of(node), message, advice, None, severity, ("claude-code",))
