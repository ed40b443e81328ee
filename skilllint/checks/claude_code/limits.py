"""The limits on inline commands and permission rules, since each command is compared with each rule."""

from collections.abc import Iterator

from skilllint.checks.claude_code.fields import claude_fields
from skilllint.checks.claude_code.installation import project_permissions
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.limits import MAX_INLINE_LENGTH, MAX_PERMISSION_RULES
from skilllint.model.skill import Skill
from skilllint.syntax.markdown.inline_commands import inline_commands


def permissions_over_limit(skill: Skill) -> Iterator[Finding]:
    if excess := skill.memo(excess_of):
        message = f"this skill has over {excess}, so it was not put through Claude Code's permission check"
        yield Finding(skill.file, WHOLE_FILE, message, "move the commands into a bundled script, and grant that")


def excess_of(skill: Skill) -> str | None:
    """Return the limit that a skill is past, if any."""
    if "claude-code" not in skill.targets or skill.file.is_too_long_to_parse:
        return None
    text = skill.file.text
    length = sum(len(command.text) for command in inline_commands(text, skill.frontmatter.delimiters.body_start))
    if length > MAX_INLINE_LENGTH:
        return f"{MAX_INLINE_LENGTH:,} characters of inline commands"
    nodes = [field.node for field in claude_fields(skill, "allowed-tools", "disallowed-tools") if field.node]
    items = (item.text for node in nodes for item in node.children or [node])
    rules = sum(item.count("(") + item.count("mcp__") for item in items)
    if length and (settings := project_permissions(skill)):
        rules += len(settings.items("allow")) + len(settings.items("deny"))
    return f"{MAX_PERMISSION_RULES:,} permission rules" if rules > MAX_PERMISSION_RULES else None
