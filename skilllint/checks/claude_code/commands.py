"""Tells the inline commands that are meant to run from those that were only meant to be shown."""

from collections.abc import Iterator

from skilllint.checks.claude_code.limits import excess_of
from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.markdown.code_fences import CodeFence
from skilllint.syntax.markdown.inline_commands import InlineCommand, inline_commands

_PLACEHOLDER = regex(r"(?i)(?:(?:your|some|shell|bash)[ _-])?(?:command|cmd)(?:[ _-]here)?|<[^<>]*+>|\.\.\.|…")
_SAMPLE = regex(r"(?i)\b(?:examples?|samples?|syntax|such as|like this|looks? like|e\.g\.|never|don't|do not|avoid)")
_DOCUMENT = regex(r"(?m)^[ \t]*+(?:---|#{2,} |description:)")
_ONLY_A_COMMAND = regex(r"\s*+(?:[^!`\n]*: *+)?!`[^`]++`\s*+")
_CONTEXT_LENGTH = 200


@skill_rule("accidental-command", Severity.WARNING)
def accidental_command(skill: Skill) -> Iterator[Finding]:
    for command, place in skill.memo(_commands) if skill.is_installed_for("claude-code") else ():
        if place:
            message = f"Claude Code runs {quote(command.text)} as a shell command whenever the skill starts{place}"
            message += ", and gives up on the skill if that fails"
            advice = "to only show it, put a space between the `!` and the backticks, or move it to a reference file"
            yield Finding(skill.file, command.span, message, advice, targets=("claude-code",))


def deliberate_commands(skill: Skill) -> list[InlineCommand]:
    """Return the inline commands that the author means to have run."""
    return [command for command, place in skill.memo(_commands) if not place]


def bash_commands(skill: Skill) -> list[InlineCommand]:
    """Return the deliberate commands, if Claude Code is a target and runs them with bash."""
    applies = "claude-code" in skill.targets and skill.frontmatter.text("shell") != "powershell"
    return skill.memo(deliberate_commands) if applies and not skill.memo(excess_of) else []


def _commands(skill: Skill) -> list[tuple[InlineCommand, str | None]]:
    file, fences = skill.file, dict[CodeFence, bool]()
    found = () if file.is_too_long_to_parse else inline_commands(file.text, skill.frontmatter.delimiters.body_start)
    return [(command, _why_accidental(skill, command, fences)) for command in found]


def _why_accidental(skill: Skill, command: InlineCommand, samples: dict[CodeFence, bool]) -> str | None:
    """Return the clause that says why a command looks accidental, or None if it looks meant."""
    markdown, start = skill.file.markdown, command.span.start
    if fence := markdown.fence_at(start):
        if fence.span.start == start or _is_granted(skill, command):
            return None
        if fence not in samples:
            samples[fence] = _is_sample(skill.file.text, fence)
        return ", even from a code block" if command.is_block or samples[fence] else None
    if markdown.code_span_at(start):
        return ", even from between backticks"
    if markdown.is_comment(start):
        return ", even from a comment"
    if markdown.is_code(start) and _is_introduced_as_sample(skill.file.text, start):
        return ", even from a code block"
    is_block_in_prose = command.is_block and not markdown.is_code(start)
    return (
        ", even if it is only an example" if is_block_in_prose or _PLACEHOLDER.fullmatch(command.text.strip()) else None
    )


def _is_granted(skill: Skill, command: InlineCommand) -> bool:
    """Return whether `allowed-tools` names the command's program, which shows that it is meant to run."""
    field = skill.frontmatter.get("allowed-tools")
    granted = skill.file.text[field.span.start : min(field.span.end, field.span.start + 5000)] if field else ""
    return f"Bash({' '.join(command.text.split()[:2])}" in granted or f"Bash({command.text.split()[0]}:" in granted


def _is_sample(text: str, fence: CodeFence) -> bool:
    """Return whether a code fence shows a sample, and is not there to hold a command's output."""
    if fence.language in ("markdown", "md", "mdx") or _is_introduced_as_sample(text, fence.span.start):
        return True
    inner = text[fence.opening.end : fence.span.end].rstrip("`~")
    if fence.language in ("", "text", "txt", "plaintext"):
        return bool(_DOCUMENT.search(inner))
    return not all(_ONLY_A_COMMAND.fullmatch(line[:_CONTEXT_LENGTH]) for line in inner.splitlines() if "!`" in line)


def _is_introduced_as_sample(text: str, start: int) -> bool:
    lead_in = text[max(start - _CONTEXT_LENGTH, 0) : start].rstrip().rpartition("\n")[2]
    return bool(_SAMPLE.search(lead_in))
