"""Works out the text of an expression, as far as it is known without running the script."""

from typing import TYPE_CHECKING

from skilllint.syntax.javascript.parse import JavaScriptText, arguments_of
from skilllint.syntax.script_facts import UNKNOWN
from skilllint.syntax.script_values import HOME, LONGEST_VALUE, MOST_LEVELS, OWN_FILE, OWN_FOLDER, folder_of

if TYPE_CHECKING:
    from tree_sitter import Node

_KNOWN = {
    **dict.fromkeys(["__dirname", "import.meta.dirname", "import.meta.dir"], OWN_FOLDER),
    **dict.fromkeys(["__filename", "import.meta.url", "import.meta.filename", "import.meta.path"], OWN_FILE),
    **dict.fromkeys(["process.env.HOME", "process.env.USERPROFILE"], HOME),
    "process.execPath": "node",
}
_WRAPPERS = ("parenthesized_expression", "as_expression", "non_null_expression", "await_expression")
_SAME_PATH = ("fileURLToPath", "pathToFileURL", "fromFileUrl", "normalize", "realpathSync")
_PATH_MODULES = ("", "path", "posix", "nodePath", "pathModule", "require('path')", 'require("path")')


class NodeValues:
    def __init__(self, script: JavaScriptText) -> None:
        self._script = script
        self._known: dict[Node, str] = {}

    def of(self, node: "Node | None", depth: int = 0) -> str:
        if node is None or depth > MOST_LEVELS:
            return UNKNOWN
        if node not in self._known:
            self._known[node] = UNKNOWN  # For a variable that is defined by itself.
            value = self._value(node, depth + 1)
            self._known[node] = value if len(value) <= LONGEST_VALUE else value[:LONGEST_VALUE] + UNKNOWN
        return self._known[node]

    def whole(self, string: "Node", depth: int = 0) -> str:
        """Return a string or template of any length."""
        return "".join(self._piece(piece, depth) for piece in string.named_children)

    def definition(self, node: "Node") -> "Node":
        """Return the one value of a variable, or else the node itself."""
        script = self._script
        return (script.values.get(script.name_of(node)) if node.type == "identifier" else None) or node

    def _value(self, node: "Node", depth: int) -> str:
        script, kind, field = self._script, node.type, node.child_by_field_name
        if kind in ("string", "template_string"):
            return self.whole(node, depth)
        if kind in ("identifier", "shorthand_property_identifier") and script.name_of(node) in script.values:
            return self.of(script.values[script.name_of(node)], depth)
        if known := _KNOWN.get(script.name_of(node)):
            return known
        if kind in _WRAPPERS:
            return self.of(node.named_child(0), depth)
        if kind == "member_expression" and script.name_of(field("property")) in ("pathname", "href"):
            return self.of(field("object"), depth)
        if kind == "binary_expression":
            operator, left = script.name_of(field("operator")), self.of(field("left"), depth)
            if operator == "+":
                return left + self.of(field("right"), depth)
            return left if operator in ("||", "??") else UNKNOWN
        return self._result(node, depth) if kind in ("call_expression", "new_expression") else UNKNOWN

    def _piece(self, piece: "Node", depth: int) -> str:
        if piece.type == "template_substitution":
            return self.of(piece.named_child(0), depth) if piece.named_child_count else UNKNOWN
        text = self._script.text_of(piece)
        return text if piece.type != "escape_sequence" else text[1:] if text[1:] in "\\/'\"`$" else "\n"

    def _result(self, call: "Node", depth: int) -> str:
        owner, _, name = self._script.name_of(call.named_child(0)).rpartition(".")
        if name in ("homedir", "cwd"):
            return HOME if name == "homedir" else "."
        is_joined = name in ("join", "resolve") and owner.removesuffix(".posix") in _PATH_MODULES
        if not is_joined and name not in (*_SAME_PATH, "dirname", "URL"):
            return UNKNOWN
        first, *others = [self.of(argument, depth) for argument in arguments_of(call)] or [UNKNOWN]
        if name == "dirname":
            return folder_of(first)
        if name == "URL" and others and "://" not in first:
            return f"{OWN_FOLDER}/{first}" if others[0] == OWN_FILE else others[0] + first
        for part in others if is_joined else ():
            starts_anew = name == "resolve" and part.startswith(("/", OWN_FOLDER, HOME))
            is_own_folder = first == OWN_FILE and part.startswith("..")
            first = part if starts_anew else OWN_FOLDER + part[2:] if is_own_folder else f"{first}/{part}"
        return first
