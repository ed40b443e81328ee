"""Finds the places at which bash may refuse a script. tree-sitter reports some errors, and accepts others."""

from collections.abc import Iterator
from itertools import chain, islice

from skilllint.lazy import regex
from skilllint.syntax.shell import ShellText
from skilllint.syntax.text import Span
from skilllint.syntax.trees import ancestors

_CASE_END = regex(";;")
_HEREDOC = regex(r"""(?<!<)<<(-?) ?["'\\]?([A-Za-z_]\w*+)""")
_LONE_WORD = regex(r"(?m)^(\t*+)(\w++)\r?$")
_MOST_PLACES = 1000
_RESERVED = frozenset(["if", "then", "elif", "else", "fi", "do", "done", "case", "esac", "in", "{", "}", "]]"])
_ACCEPTED = regex(
    r"""(?mx) (?:\b(?:then|else|do)|\ \{) [ \t\r]*+ (?:\#[^\n]*+)? \n
    (?>(?:[ \t\r]*+(?:\#[^\n]*+)?\n){0,40}) [ \t]*+ (?:(?:fi|else|elif|done)\b|\})  # An empty block.
    | ^[ \t]*+(?:&&|\|)  # An operator that continues no line.
    | "(?:=~|==|!=)(?=\ )  # An operator of a test, joined to a word.
    | ^[ \t]*+(?:if|elif|while)\ [^\n;\#]{0,200}\]\ (?:then|do)\b""",
    start=r"""(?m)(?:then|else|do| \{)\s*(?:#|\n\s*(?:fi|else|elif|done|\}))|^[ \t]*(?:&&|\|)|"[=!][~=]"""
    r"|^[ \t]*(?:if|elif|while) .*\] (?:then|do)",
)


def first_doubt(shell: ShellText) -> Span | None:
    """Return a place that only bash can judge, if the script has one."""
    searches = (_odd_commands, _odd_tokens, _stray_case_ends, _open_heredocs)
    return shell.error or next(chain.from_iterable(search(shell) for search in searches), None)


def _odd_commands(shell: ShellText) -> Iterator[Span]:
    for command in shell.commands:
        name, node = command.name, command.node
        has_brackets = node.type == "command" and any(child.type == "subshell" for child in node.children)
        if has_brackets or name in _RESERVED or (name.startswith(("[", "{")) and name not in ("[", "[[")):
            yield command.span


def _odd_tokens(shell: ShellText) -> Iterator[Span]:
    for match in islice(_ACCEPTED.finditer(shell.text), _MOST_PLACES):
        node = shell.tree.root_node.descendant_for_byte_range(match.end() - 1, match.end())
        is_continued = shell.text.endswith(("\\\n", "\\\r\n"), 0, match.start())
        if node and (not node.is_named or match[0][0] == '"') and not is_continued:
            yield Span(*match.span())


def _stray_case_ends(shell: ShellText) -> Iterator[Span]:
    for match in islice(_CASE_END.finditer(shell.text), _MOST_PLACES):
        node = shell.tree.root_node.descendant_for_byte_range(*match.span())
        if node and node.type == ";;" and all(outer.type != "case_item" for outer in ancestors(shell.tree, node)[:1]):
            yield Span(*match.span())


def _open_heredocs(shell: ShellText) -> Iterator[Span]:
    """Yield the here-documents whose delimiter is alone on no later line. tree-sitter takes an indented one too."""
    starts = list(_HEREDOC.finditer(shell.text))
    last: dict[tuple[str, str], int] = {}
    for line in _LONE_WORD.finditer(shell.text) if starts else ():
        last["-", line[2]] = line.start()
        last["-" if line[1] else "", line[2]] = line.start()
    return (Span(*start.span()) for start in starts if last.get((start[1], start[2]), -1) < start.start())
