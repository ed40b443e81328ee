"""What Claude Code fills in or runs before the model sees the body, and what other runtimes leave as it is."""

from collections.abc import Iterator

from skilllint.findings import Finding, Safety
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity


@skill_rule("accidental-argument", Severity.WARNING, Safety.UNSAFE)
def accidental_argument(skill: Skill) -> Iterator[Finding]:
    if b"$" in skill.file.data and skill.is_installed_for("claude-code"):
        from skilllint.checks.claude_code.arguments import accidental_arguments

        yield from accidental_arguments(skill)


@skill_rule("accidental-command", Severity.WARNING)
def accidental_command(skill: Skill) -> Iterator[Finding]:
    data = skill.file.data
    has_command = b"!" in data and (b"!`" in data or b"```!" in data)
    if has_command and skill.is_installed_for("claude-code") and not skill.file.is_too_long_to_parse:
        from skilllint.checks.claude_code.commands import accidental_commands

        yield from accidental_commands(skill)


@skill_rule("unexpanded-variable", Severity.WARNING, Safety.UNSAFE)
def unexpanded_variable(skill: Skill) -> Iterator[Finding]:
    data = skill.file.data
    if not any(placed.installed for placed in skill.placements):
        return
    if (b"$" in data and (b"CLAUDE_" in data or b"SKILL_" in data)) or (b"}" in data and b"Dir}" in data):
        from skilllint.checks.claude_code.variables import unexpanded_variables

        yield from unexpanded_variables(skill)
