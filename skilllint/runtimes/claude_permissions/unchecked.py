"""The shell syntax that Claude Code says it cannot check, and so refuses whatever prefix is granted."""

from typing import TYPE_CHECKING

from skilllint.lazy import regex
from skilllint.syntax.shell import ShellText

if TYPE_CHECKING:
    from tree_sitter import Node

SUBSTITUTION, VARIABLE = "a command substitution", "a variable"
_NEVER = {
    "expansion": VARIABLE,
    "process_substitution": "a process substitution",
    "subshell": "a subshell",
    "compound_statement": "a group of commands",
    "case_statement": "a `case`",
    "function_definition": "a function",
    "ansi_c_string": "a string with escapes",
    "brace_expression": "a brace expansion",
}
_KNOWN_VARIABLES = frozenset(
    """PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR BASH_VERSION BASHPID SHLVL
    IFS $ # ?""".split()  # noqa: SIM905
)
_CUT_BY_A_PIPE = ("if_statement", "while_statement", "for_statement", "command_substitution")
_EXPANSIONS = ("simple_expansion", "command_substitution")
_COMMENT_IN_QUOTES = regex(r"\n[ \t]*+#")


def unchecked_syntax(shell: ShellText) -> tuple[str, str] | None:
    """Return what the first such piece of a command is, and its text."""
    assigned = (one for command in shell.commands if not command.words for one in command.assignments)
    known = _KNOWN_VARIABLES.union(one.name for one in assigned if "$(" in one.value.text)
    waiting = [(shell.tree.root_node, False)]
    while waiting:
        node, is_nested = waiting.pop()
        children = node.children
        if is_nested and node.type == "pipeline":  # The real program cuts the text at each `|`, wherever it stands.
            return "a pipe inside an `if`, a loop or a substitution", shell.text_of(node)
        if kind := _NEVER.get(node.type) or _kind(shell, node, children):
            return kind, shell.text_of(node)
        for child in children:
            if child.type in _EXPANSIONS and not _is_checkable(shell, child, node, known):
                return VARIABLE if child.type == "simple_expansion" else SUBSTITUTION, shell.text_of(child).strip()
        waiting += ((child, is_nested or node.type in _CUT_BY_A_PIPE) for child in reversed(children))
    return None


def _kind(shell: ShellText, node: "Node", children: "list[Node]") -> str | None:
    kind = node.type
    if kind == "program" and any(child.type == "&" for child in children):
        return "a background job"
    if kind == "word" and "\\ " in shell.text_of(node):
        return "an escaped space"
    if kind == "heredoc_start" and not shell.text_of(node).startswith(("'", '"', "\\")):
        return "a here-document without quotes"
    if kind in ("string", "raw_string") and _COMMENT_IN_QUOTES.search(shell.text_of(node)):
        return "a quoted line that starts with `#`"
    if kind == "concatenation":
        bare = "".join(shell.text_of(child) for child in children if child.type == "word")
        if "{" in bare and ("," in bare or ".." in bare):
            return "what may be a brace expansion"
    return None


def _is_checkable(shell: ShellText, node: "Node", parent: "Node", known: frozenset[str]) -> bool:
    """Return whether an expansion passes. Most must stand in double quotes, beside other text."""
    if node.type == "simple_expansion":
        name = shell.text_of(node).strip()[1:]
        if name == "HOME" or name[:1].isspace():  # The grammar takes `$ a` for a variable.
            return True
        if name not in known:
            return False
    elif parent.type == "variable_assignment":
        return True
    if parent.type != "string":
        return False
    if parent.parent is not None and parent.parent.type == "variable_assignment":
        return True
    text = "".join(shell.text_of(child) for child in parent.children if child.type == "string_content")
    return len(text.strip()) > (parent.named_child_count > 2) and not shell.text_of(parent).startswith('"-')
