"""Tells a `$1` in a command or a figure that the agent uses from one in a sample or an aside."""

from skilllint.lazy import regex
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, ShellBlock, StepWord, step_word_at
from skilllint.syntax.text import Span, ends_in_brackets

_CONTEXT_LENGTH = 200
SAMPLES_OF_SKILLS = ("markdown", "md", "yaml")
_PRINTERS = ("echo", "printf")
_BULLET = regex(r"[ \t]*+[-*+] ")
_ENTRY = regex(r"[ \t]*+(?:[|>]|\*\*)")  # A table's row, a quotation, or a line with a label.
_ROUGH = regex(r"(?<=[~≈])|\$\d[-–]\$?\d")  # Nothing is computed from such a price.


def is_used(skill: Skill, use: Span, *, takes_arguments: bool) -> bool:
    """Return whether a placeholder stands in a command that the agent runs, or is a figure in the instructions."""
    markdown = skill.file.markdown
    if not markdown.is_code(use.start):
        return _is_a_figure(skill.file.text, use, takes_arguments=takes_arguments)
    fence = markdown.fence_at(use.start)
    if takes_arguments and fence and fence.language not in SAMPLES_OF_SKILLS:
        return True
    found = step_word_at(skill, skill.file, use.start)
    return found is not None and _holds_commands(found.step.block) and not _is_idle(found, use)


def _holds_commands(block: ShellBlock) -> bool:
    """Return False for a plain block that opens with something else, as a dialogue or a sample of output does."""
    if block.is_marked_as_shell or block.origin is Origin.SPAN:
        return True
    above = block.file.text[block.span.start : block.commands[0].span.start].split("\n")[:-1]
    return all(line.lstrip()[:1] in ("", "#") for line in above)


def _is_idle(found: StepWord, use: Span) -> bool:
    """Return whether a placeholder is a printed `$0`, or a parameter of a function that its block never calls."""
    step = found.step
    if step.program in _PRINTERS and step.file.text[use.start : use.end] == "$0":
        return True
    is_parameter = bool(step.command.function) and not found.word.is_literal
    return is_parameter and not _calls_its_function(step.block)


def _calls_its_function(block: ShellBlock) -> bool:
    functions = {command.function for command in block.commands if command.function}
    return any(command.name in functions and not command.function for command in block.commands)


def _is_a_figure(text: str, use: Span, *, takes_arguments: bool) -> bool:
    before = text[max(use.start - _CONTEXT_LENGTH, 0) : use.start].rpartition("\n\n")[2]
    line_start = text.rfind("\n", 0, use.start) + 1
    if _BULLET.match(text, line_start):
        return takes_arguments
    is_in_a_name = before[-2:].islower() and before[-1].isalpha()
    is_in_brackets = ends_in_brackets(before) or text.startswith(")", use.end)
    if is_in_a_name or is_in_brackets or _ROUGH.match(text, use.start):
        return False
    return takes_arguments or not _ENTRY.match(text, line_start)
