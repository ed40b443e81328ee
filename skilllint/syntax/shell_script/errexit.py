"""Finds the counters that end a script under `set -e`: `((n++))` fails when `n` was 0."""

from bisect import bisect_left
from itertools import islice
from typing import TYPE_CHECKING

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.shebang import find_shebang
from skilllint.syntax.shell import ShellCommand, ShellText
from skilllint.syntax.text import Span
from skilllint.syntax.trees import ancestors

if TYPE_CHECKING:
    from tree_sitter import Node

_INCREMENT = regex(r"""\(\( *+([A-Za-z_]\w*+)\+\+ *+\)\)|\blet (["']?)([A-Za-z_]\w*+)\+\+\2(?= *+(?:[;#\r\n]|\Z))""")
_MOST_INCREMENTS = 500
_IGNORES_FAILURE = ("negated_command", "command_substitution")


class Increment(NamedTuple):
    span: Span
    name: str


def fatal_increments(shell: ShellText) -> list[Increment]:
    switches = _switches(shell)
    if not switches:
        return []
    exposed, settings, found = _exposed_functions(shell), _settings(shell), []
    for match in islice(_INCREMENT.finditer(shell.text), _MOST_INCREMENTS):
        name, node = match[1] or match[3], shell.tree.root_node.named_descendant_for_byte_range(*match.span())
        if node is None or node.byte_range != match.span() or node.type not in ("compound_statement", "command"):
            continue
        function = _function_if_unguarded(shell, node)
        if function is None or function not in exposed:
            continue
        before = switches[: bisect_left(switches, (match.start(),))]
        is_on = before[-1][1] if before else bool(function)
        is_on = is_on and (not function or switches[-1][1])  # A function is usually called below all of them.
        if is_on and _may_be_zero(settings.get(name, []), match.start()):
            found.append(Increment(Span(*match.span()), name))
    return found


def _switches(shell: ShellText) -> list[tuple[int, bool]]:
    """Return where `errexit` is turned on or off. There are none unless something surely turns it on."""
    shebang = find_shebang(shell.text)
    lines = [(0, shebang.words[1:], True)] if shebang else []
    sets = (one for one in shell.commands if one.name == "set")
    lines += ((one.span.start, [word.text for word in one.words], not one.is_conditional) for one in sets)
    found = [
        (offset, word[0] == "-", is_sure)
        for offset, words, is_sure in lines
        for word, following in zip(words, [*words[1:], ""], strict=False)
        if word[:1] in ("-", "+") and word[1:].isalpha() and ("e" in word or following == "errexit")
    ]
    return [switch[:2] for switch in found] if any(is_on and is_sure for _, is_on, is_sure in found) else []


def _exposed_functions(shell: ShellText) -> set[str]:
    """Return the functions in which a failure ends the script. The top level has the empty name."""
    callees: dict[str, set[str]] = {}
    for command in shell.commands:
        if not command.is_guarded and not command.is_substituted and not _precedes_and(shell, command):
            callees.setdefault(command.function, set()).add(command.name)
    exposed, waiting = {""}, [""]
    while waiting:
        waiting += (more := callees.get(waiting.pop(), set()) - exposed)
        exposed |= more
    return exposed


def _precedes_and(shell: ShellText, command: ShellCommand) -> bool:
    return shell.text.startswith((" &&", "&&"), command.span.end)


def _function_if_unguarded(shell: ShellText, node: "Node") -> str | None:
    """Return the function around a statement, or None if the statement's failure is ignored there."""
    around = ancestors(shell.tree, node)
    for inner, outer in zip([node, *around], around, strict=False):
        if outer.type == "function_definition":
            return shell.text_of(outer.child_by_field_name("name") or outer)
        is_test = outer.type in ("if_statement", "elif_clause", "while_statement") and not any(
            child.type in ("then", "do_group") and child.start_byte <= inner.start_byte for child in outer.children
        )
        if is_test or outer.type in _IGNORES_FAILURE or (outer.type == "list" and inner.end_byte < outer.end_byte):
            return None
    return "" if around else None


def _settings(shell: ShellText) -> dict[str, list[tuple[int, str]]]:
    settings: dict[str, list[tuple[int, str]]] = {}
    for command in shell.commands:
        for name, value, span in command.assignments:
            if name not in value.text:
                settings.setdefault(name, []).append((span.start, value.text))
    return settings


def _may_be_zero(settings: list[tuple[int, str]], offset: int) -> bool:
    """Return whether the last value above a place is 0 or, with none above, the first below."""
    return bool(settings) and settings[max(bisect_left(settings, (offset,)) - 1, 0)][1] in ("0", "")
