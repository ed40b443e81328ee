"""Finds the places at which bash may refuse a script. tree-sitter reports some errors, and accepts others."""

from itertools import islice

from skilllint.lazy import regex
from skilllint.syntax.shell import ShellText
from skilllint.syntax.text import Span
from skilllint.syntax.trees import ancestors

_CASE_END = regex(";;")
_MOST_PLACES = 1000
_RESERVED = frozenset(["if", "then", "elif", "else", "fi", "do", "done", "case", "esac", "in", "{", "}", "]]"])
_ACCEPTED = regex(
    r"""(?mx) (?:\b(?:then|else|do)|\ \{) [ \t\r]*+ (?:\#[^\n]*+)? \n
    (?>(?:[ \t\r]*+(?:\#[^\n]*+)?\n){0,40}) [ \t]*+ (?:(?:fi|else|elif|done)\b|\})  # An empty block.
    | ^[ \t]*+(?:&&|\|)  # An operator that continues no line.
    | "(?:=~|==|!=)(?=\ )  # An operator of a test, joined to a word.
    | ^[ \t]*+(?:if|elif|while)\ [^\n;\#]{0,200}\]\ (?:then|do)\b"""
)


def first_doubt(shell: ShellText) -> Span | None:
    """Return a place that only bash can judge, if the script has one."""
    if shell.error:
        return shell.error
    for command in shell.commands:
        name = command.name
        if name in _RESERVED or (name.startswith(("[", "{")) and name not in ("[", "[[")):
            return command.span
        if command.node.type == "command" and any(child.type == "subshell" for child in command.node.children):
            return command.span
    for match in islice(_ACCEPTED.finditer(shell.text), _MOST_PLACES):
        node = shell.tree.root_node.descendant_for_byte_range(match.end() - 1, match.end())
        is_continued = shell.text.endswith(("\\\n", "\\\r\n"), 0, match.start())
        if node and (not node.is_named or match[0][0] == '"') and not is_continued:
            return Span(*match.span())
    for match in islice(_CASE_END.finditer(shell.text), _MOST_PLACES):
        node = shell.tree.root_node.descendant_for_byte_range(*match.span())
        if node and node.type == ";;" and all(outer.type != "case_item" for outer in ancestors(shell.tree, node)[:1]):
            return Span(*match.span())
    return None
