"""Works out the words of a shell script, as far as they are known without running it."""

from typing import TYPE_CHECKING

from skilllint.lazy import regex
from skilllint.syntax.script_facts import UNKNOWN
from skilllint.syntax.script_values import HOME, LONGEST_VALUE, MOST_LEVELS, OWN_FILE, OWN_FOLDER, folder_of
from skilllint.syntax.shell import ShellCommand, ShellText, Word

if TYPE_CHECKING:
    from tree_sitter import Node

DECLARATIONS = ("", "export", "local", "readonly", "declare", "typeset")
_EXPANSION = regex(r"(?s)\$\{?(\w++)(?:\[0\])?(:?[-=?]|%/\*?\}|:A?:?h\}|\}|\Z)")
_GLOB = regex(r"[*?\[{].*+")
_SAME_PATH = ("realpath", "readlink", "greadlink", "echo")


class ShellValues:
    """The variables and the working folder, as they are after the commands that were passed to `follow`."""

    def __init__(self, shell: ShellText) -> None:
        self._shell = shell
        self.variables = {"0": OWN_FILE, "BASH_SOURCE": OWN_FILE, "HOME": HOME}
        self._folders = [(len(shell.text), ".")]
        """The working folder of the script and of each open subshell, with the offset at which that ends."""

    def follow(self, command: ShellCommand) -> None:
        is_sure = not command.is_conditional and not command.function
        for name, word, span in command.assignments if command.name in DECLARATIONS else ():
            value = UNKNOWN if self._shell.text.startswith("+", span.start + len(name)) else self.of(word)
            self.variables[name] = value if is_sure or self.variables.get(name, value) == value else UNKNOWN
        if command.name in ("cd", "pushd", "popd"):
            operands = [word for word in command.words[1:] if not word.text.startswith("-")]
            folder = self.path(operands[0]) if operands and (is_sure or command.subshell) else UNKNOWN
            self._folders.append((command.subshell.end if command.subshell else len(self._shell.text), folder))
        elif command.name == "read":
            self.variables.update((word.text, UNKNOWN) for word in command.words[1:])

    def of(self, word: Word) -> str:
        if word.is_literal:
            return HOME + word.text[1:] if word.text.partition("/")[0] == "~" else word.text
        return self._value(self._shell.tree.root_node.named_descendant_for_byte_range(*word.span), 0)

    def path(self, word: Word) -> str:
        return self._from_folder(self.of(word), word.span.start)

    def _from_folder(self, value: str, offset: int) -> str:
        while len(self._folders) > 1 and self._folders[-1][0] <= offset:
            self._folders.pop()
        is_whole = value.startswith(("/", UNKNOWN, OWN_FOLDER, HOME)) or "://" in value or not value
        path = value if is_whole else f"{self._folders[-1][1]}/{value}"
        return path if len(path) <= LONGEST_VALUE else UNKNOWN

    def _value(self, node: "Node | None", depth: int) -> str:
        if node is None or depth > MOST_LEVELS or node.end_byte - node.start_byte > LONGEST_VALUE:
            return UNKNOWN
        kind, text = node.type, self._shell.text_of(node)
        if kind in ("string", "concatenation", "command_name"):
            value = self._joined(node.named_children, node.start_byte + (kind == "string"), depth + 1)
        elif kind in ("simple_expansion", "expansion"):
            value = self._expanded(node, text.strip(), depth + 1)
        elif kind == "command_substitution":
            value = self._output(node, depth + 1)
        elif kind == "word":
            value = _GLOB.sub(UNKNOWN, HOME + text[1:] if text.startswith("~/") else text)
        else:
            value = text[1:-1] if kind == "raw_string" else text if kind in ("string_content", "number") else UNKNOWN
        return value if len(value) <= LONGEST_VALUE else UNKNOWN

    def _joined(self, pieces: "list[Node]", start: int, depth: int) -> str:
        values = []
        for piece in pieces:
            values += [self._shell.text[start : piece.start_byte], self._value(piece, depth)]
            start = piece.end_byte
        return "".join(values)

    def _expanded(self, node: "Node", text: str, depth: int) -> str:
        if not (match := _EXPANSION.match(text)):
            return UNKNOWN
        name, operator = match.groups()
        space = " " * self._shell.text.startswith(" ", node.start_byte)  # In a string, the grammar may take it in.
        value = self._from_folder(".", node.start_byte) if name == "PWD" else self.variables.get(name, UNKNOWN)
        if operator.endswith(("-", "=")) and name not in self.variables and name.isidentifier() and name != "PWD":
            default = node.named_children[1:]
            value = self._joined(default, default[0].start_byte, depth) if default else UNKNOWN
            return space + value if value.startswith(OWN_FOLDER) or "/" not in value else UNKNOWN
        return space + (folder_of(value) if operator.endswith(("*}", "h}")) else value)

    def _output(self, substitution: "Node", depth: int) -> str:
        """Return what `dirname`, `realpath` or `cd ... && pwd` prints."""
        folder, output, waiting = ".", UNKNOWN, substitution.named_children[::-1]
        while waiting:
            if (node := waiting.pop()).type in ("list", "redirected_statement"):
                waiting += (
                    node.named_children[:1]
                    if self._shell.text_of(node.children[1]) == "||"
                    else node.named_children[::-1]
                )
            elif node.type != "file_redirect":
                name = self._shell.text_of(node.child_by_field_name("name") or node)
                words = [self._value(word, depth) for word in node.children_by_field_name("argument")]
                operand = next((word for word in reversed(words) if not word.startswith("-")), UNKNOWN)
                if name == "cd":
                    folder = operand if folder == "." else f"{folder}/{operand}"
                elif name == "pwd":
                    output = self._from_folder(folder, node.start_byte)
                elif name in ("dirname", *_SAME_PATH) and (name != "readlink" or len(words) > 1):
                    output = folder_of(operand) if name == "dirname" else operand
                else:
                    return UNKNOWN
        return output
