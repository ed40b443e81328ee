"""Finds the environment variables that a shell script reads."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from skilllint.lazy import regex
from skilllint.syntax.shell import ShellText
from skilllint.syntax.shell_script.values import DECLARATIONS
from skilllint.syntax.text import Span
from skilllint.syntax.trees import Regions

if TYPE_CHECKING:
    from tree_sitter import Node

_OF_THE_SHELL = regex(
    r"BASH\w*+|ZSH_\w++|COMP\w*+|FUNCNAME|LINENO|S?RANDOM|SECONDS|EPOCH\w++|PIPESTATUS|OPT(?:ARG|IND)|REPLY|MAPFILE|IFS"
    r"|(?:OLD)?PWD|PPID|E?UID|(?:OS|HOST|MACH)TYPE|SHLVL|SHELLOPTS|_"
)
_IN_OTHER_CODE = regex(
    r"""(?:os\.environ(?:\.get\(|\[)|os\.getenv\(|process\.env\.|\$ENV[.{]|ENVIRON\[)\\?["']?(\w++)"""
)
_SETTERS = frozenset(["read", "mapfile", "readarray", "getopts", "printf", "local", "declare", "typeset"])


def variables_read(shell: ShellText, nodes: "defaultdict[str, list[Node]]") -> Iterator[tuple[str, Span]]:
    """Yield each name and its place, unless the script has set the variable first."""
    set_from, functions, comments = _first_settings(shell, nodes), Regions(nodes["function"]), Regions(nodes["comment"])
    for node in nodes["variable"]:
        name, span = shell.text_of(node), shell.span_of(node)
        if not (name.isupper() or name.endswith("_proxy")) or _OF_THE_SHELL.fullmatch(name):
            continue
        # A function may well run after the top level below it.
        first = set_from.get(name)
        if first is None or (span.start < first.end and (span.start not in functions or first.start in functions)):
            yield name, span
    passed = {assignment.name for command in shell.commands for assignment in command.assignments}
    for match in _IN_OTHER_CODE.finditer(shell.text):
        if match[1].isupper() and match[1] not in passed and match.start() not in comments:
            yield match[1], Span(*match.span(1))
    for command in shell.commands:
        if command.name == "printenv":
            yield from ((word.text, word.span) for word in command.words[1:] if word.text.isidentifier())


def _first_settings(shell: ShellText, nodes: "defaultdict[str, list[Node]]") -> dict[str, Span]:
    settings = [(shell.span_of(node), shell.text_of(node)) for node in nodes["loop_variable"]]
    for command in shell.commands:
        if command.name in DECLARATIONS:
            settings += ((span, name.partition("[")[0]) for name, _, span in command.assignments)
        if command.name in _SETTERS and (command.name != "printf" or "-v" in (word.text for word in command.words)):
            settings += ((word.span, word.text) for word in command.words[1:])
    return {name: span for span, name in sorted(settings, reverse=True)}
