"""Tells a `$1` in a sample or an aside from one in a command that the agent runs as it is written."""

from bisect import bisect_right

from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.steps.blocks import SHELL_LANGUAGES
from skilllint.syntax.markdown.code_fences import CodeFence
from skilllint.syntax.shell import parse_shell
from skilllint.syntax.text import Span

_CONTEXT_LENGTH = 200
_PRINTERS = ("echo", "printf")
_ROW_OR_BULLET = regex(r"[ \t]*+(?:[|>]|[-*+] )")
_RANGE = regex(r"[-–]\$?\d")  # A rough price, which nothing is computed from.
_AMOUNT = regex(r"\$\d[.,]?\d")


def are_only_shown(file: File, fence: CodeFence | None, uses: list[Span]) -> bool:
    """Return whether nothing is lost if these placeholders of one fence or line are replaced."""
    if fence is None:
        return all(_is_an_aside(file, use) for use in uses)
    if fence.language not in SHELL_LANGUAGES:  # A plain block with other amounts in it is a worked example.
        return bool(fence.language or _AMOUNT.search(file.text, *fence.span))
    start, end = fence.opening.end, fence.span.end
    code = file.text[start:end].rstrip("`~")
    shell = parse_shell(code, has_placeholders=True)
    functions = {command.function for command in shell.commands if command.function}
    calls_one = any(command.name in functions and not command.function for command in shell.commands)
    is_script, called = code.lstrip().startswith("#!"), {command.name for command in shell.commands if calls_one}
    for use in uses:
        offset = use.start - start
        node = shell.tree.root_node.descendant_for_byte_range(offset, offset + 1)
        if (node and node.type == "comment") or _is_own_name_printed(file.text, use):
            continue
        index = bisect_right(shell.commands, offset, key=lambda command: command.span.start) - 1
        command = shell.commands[index] if index >= 0 else None
        is_parameter = (
            node is not None and node.parent is not None and "simple_expansion" in (node.type, node.parent.type)
        )
        if not (is_parameter and (is_script or (command and command.function and command.function not in called))):
            return False
    return True


def _is_own_name_printed(text: str, use: Span) -> bool:
    """Return whether `$0` is in a message. Its line is parsed alone, as it may be in a here-document."""
    if text[use.start : use.end] != "$0":
        return False
    before = text[max(use.start - _CONTEXT_LENGTH, 0) : use.start].rpartition("\n")[2]
    line = before + text[use.start : use.end + _CONTEXT_LENGTH].partition("\n")[0]
    commands = [command for command in parse_shell(line).commands if command.span.start <= len(before)]
    return bool(commands) and commands[-1].name in _PRINTERS


def _is_an_aside(file: File, use: Span) -> bool:
    """Return whether a placeholder is in no command, but alone as code, in a name, or in brackets or a list."""
    text = file.text
    if file.markdown.is_code(use.start):
        return text[use.start - 1] == text[use.end : use.end + 1] == "`"
    is_listed = _ROW_OR_BULLET.match(text, text.rfind("\n", 0, use.start) + 1) is not None
    is_in_a_name = text[use.start - 2 : use.start].islower() and text[use.start - 1].isalpha()
    return is_listed or is_in_a_name or bool(_RANGE.match(text, use.end)) or _is_in_brackets(text, use)


def _is_in_brackets(text: str, use: Span) -> bool:
    before = text[max(use.start - _CONTEXT_LENGTH, 0) : use.start].rpartition("\n\n")[2]
    return before.rfind("(") > before.rfind(")") or text.startswith(")", use.end)
