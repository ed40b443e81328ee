"""Which parts of an inline command can end it with a status that stops the skill."""

from collections.abc import Iterator

from skilllint.syntax.shell import ShellCommand, ShellText

_MAY_END_WITH_ONE = ("grep ", "egrep ", "rg ", "git grep ", "find ", "diff ", "git diff ", "test ", "[ ")


def deciding_commands(shell: ShellText) -> Iterator[ShellCommand]:
    """Yield the commands whose failure is the whole text's. There is no `set -e`, and no `pipefail`."""
    by_node = {command.node.id: command for command in shell.commands}
    waiting = [shell.tree.root_node]
    while waiting:
        node = waiting.pop()
        inner = [child for child in node.named_children if child.type != "comment"]
        if node.id in by_node and node.type != "program":
            yield by_node[node.id]
        elif node.type == "redirected_statement" and not any(child.type == "heredoc_redirect" for child in inner):
            waiting += inner[:1]
        elif node.type in ("program", "pipeline", "list"):
            waiting += inner if any(child.type == "&&" for child in node.children) else inner[-1:]


def forgives_status_one(shell: ShellText) -> bool:
    """Return whether status 1 passes, which goes by the last command as written and not by the one that ran."""
    last = next((command for command in reversed(shell.commands) if not command.is_substituted), None)
    return last is not None and "".join(f"{word.text} " for word in last.words[:2]).startswith(_MAY_END_WITH_ONE)
