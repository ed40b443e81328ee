"""Says once for each skill what the targets without Claude Code's body syntax see in its place."""

from collections.abc import Iterator

from skilllint.checks.claude_code.commands import deliberate_commands
from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.messages import agree, listing
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes import runtime
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_ARGUMENTS = regex(r"(?<!\\)\$ARGUMENTS\b")
_VARIABLE = regex(r"\$\{CLAUDE_(?:SKILL_DIR|PROJECT_DIR|SESSION_ID|EFFORT|PLUGIN_ROOT|PLUGIN_DATA)\}")


@skill_rule("unsupported-body-syntax", Severity.WARNING)
def unsupported_body_syntax(skill: Skill) -> Iterator[Finding]:
    others = [target for target in skill.targets if runtime(target).is_agent and not runtime(target).has_body_syntax]
    if not others:
        return
    text, start = skill.file.text, skill.frontmatter.delimiters.body_start
    in_place = [target for target in others if skill.is_installed_for(target)]
    uses = [(one.span, "each inline command and not its output") for one in skill.memo(deliberate_commands)[:1]]
    # A model can do without the rest, but nothing tells it that a command's output is missing.
    is_harmed = bool(uses and in_place)
    if found := _ARGUMENTS.search(text, start):
        uses.append((Span(*found.span()), "`$ARGUMENTS` and not what the user typed"))
    # For a runtime that reads the skill in place, `unexpanded-variable` reports the variables.
    if not in_place and (found := _VARIABLE.search(text, start)):
        uses.append((Span(*found.span()), f"`{found[0]}` and not its value"))
    if uses:
        targets = tuple(in_place if is_harmed else others)
        shown = listing((what for _, what in uses), "and also")
        message = agree((runtime(target).title for target in targets), f"shows the model {shown}")
        advice = "say in words what to run or fill in, or make Claude Code the only target"
        yield Finding(skill.file, uses[0][0], message, advice, None, None if is_harmed else Severity.INFO, targets)
