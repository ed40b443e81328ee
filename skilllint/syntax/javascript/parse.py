"""Parses JavaScript and TypeScript with tree-sitter, and finds in one search all that the rules ask about."""

from collections import defaultdict
from functools import cache
from typing import TYPE_CHECKING

from skilllint.lazy import cached, regex
from skilllint.limits import MAX_JAVASCRIPT_LENGTH
from skilllint.records import NamedTuple
from skilllint.syntax.text import Span
from skilllint.syntax.trees import Regions, captures, empty_tree, faulty_nodes, is_unsearchable, parse_in_time

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Tree

GRAMMARS = {
    **dict.fromkeys([".js", ".mjs", ".cjs", ".jsx"], "javascript"),
    **dict.fromkeys([".ts", ".mts", ".cts"], "typescript"),
    ".tsx": "tsx",
}
_SPACE = regex("[\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]")
_PUNCTUATION = regex("[\0\u2010-\u2027\u3001\u3002\uff01-\uff0f\uff1a-\uff20]")  # Node allows it only in text.
_NOT_ASCII = regex(r"[^\x00-\x7f]")
# The grammar refuses a keyword in `export { none as null }`, and the older `assert { type: "json" }`.
_NAME_LIST = regex(r"port\s{0,9}+\{[^{}]*+\}")
_RENAMED = regex(r"(?<= as )(?!as\b)[a-z]++\b|\b(?!type\b)[a-z]++(?= as )")
_ASSERTION = regex(r"""(?<=["'] )assert( ?\{\s{0,9}+type)""")
_QUERY = """
(import_statement) @import
(export_statement) @export
(meta_property) @meta
(await_expression) @await
[(call_expression) (new_expression)] @call
(variable_declarator) @declarator
[(assignment_expression) (augmented_assignment_expression)] @assignment
[(string) (template_string)] @string
(try_statement body: (_) @guarded handler: (_) @fallback)
[(if_statement) (ternary_expression) (switch_statement)] @branch
(binary_expression operator: ["||" "??" "&&"] right: (call_expression) @branch)
[(function_declaration) (function_expression) (arrow_function) (method_definition)] @function
[(generator_function) (generator_function_declaration)] @function
"""


class ModuleRequest(NamedTuple):
    name: str
    span: Span
    """The place of the name, without its quotes."""
    keyword: str
    """`import` for a statement, `import()` or `require`."""
    node: "Node"


class JavaScriptText:
    """A parsed text. A node's byte offsets are offsets into `text`, whose content only `text_of` gives truly."""

    def __init__(self, text: str, grammar: str) -> None:
        self.text = text
        tree = parse_in_time(_language(grammar), _plain(text)) if len(text) <= MAX_JAVASCRIPT_LENGTH else None
        self.is_past_limit = tree is None or is_unsearchable(tree)
        """Whether the text was too large or too tangled to parse, in which case the tree is empty."""
        self.tree: Tree = empty_tree(_language(grammar)) if tree is None or self.is_past_limit else tree

    def text_of(self, node: "Node | None") -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def name_of(self, node: "Node | None") -> str:
        """Return the text of a short node, such as `fs.readFile`. Of a long one, return only the end."""
        return self.text[max(node.start_byte, node.end_byte - 80) : node.end_byte].replace("?.", ".") if node else ""

    @cached
    def nodes(self) -> "defaultdict[str, list[Node]]":
        return captures(self.tree, _QUERY)

    @cached
    def error(self) -> "Node | None":
        """Return the innermost node of the first part that cannot be parsed."""
        found = None
        for node in faulty_nodes(self.tree):
            if found and node.start_byte >= found.end_byte:
                break
            found = node if node.is_error or node.is_missing else found
        return found

    @cached
    def guarded(self) -> Regions:
        """Return the parts whose failure is caught, and those that run after one."""
        return Regions([*self.nodes["guarded"], *self.nodes["fallback"]])

    @cached
    def conditional(self) -> Regions:
        return Regions(self.nodes["branch"])

    @cached
    def functions(self) -> Regions:
        return Regions(self.nodes["function"])

    @cached
    def calls(self) -> "list[tuple[str, Node]]":
        """Return each call or `new`, with the name of what it calls."""
        return [(self.name_of(node.named_child(0)), node) for node in self.nodes["call"]]

    @cached
    def started(self) -> Regions:
        """Return the functions that the top level surely calls, such as `main`."""
        sure = [(name, call) for name, call in self.calls if call.start_byte not in self.functions]
        sure = [(name, call) for name, call in sure if call.start_byte not in self.conditional]
        names = {name for name, call in sure if call.start_byte not in self.guarded}
        ends = {call.named_children[0].end_byte - 1 for _, call in sure}  # As in `(async () => {})()`.
        chosen = (
            node
            for node in self.nodes["function"]
            if node.end_byte in ends or self.name_of(node.child_by_field_name("name")) in names
        )
        return Regions(chosen)

    @cached
    def asks_for_a_terminal(self) -> bool:
        return "isTTY" in self.text or "isatty" in self.text

    @cached
    def arguments(self) -> "dict[str, list[Node]]":
        """Return all the arguments that are passed to each function."""
        found: dict[str, list[Node]] = {}
        for name, call in self.calls:
            found.setdefault(name, []).extend(arguments_of(call))
        return found

    @cached
    def values(self) -> "dict[str, Node | None]":
        """Return the value of each variable, or None if it has several."""
        values: dict[str, Node | None] = {}
        for node in self.nodes["declarator"]:
            name = self.name_of(node.child_by_field_name("name"))
            values[name] = None if name in values else node.child_by_field_name("value")
        values.update((self.name_of(node.child_by_field_name("left")), None) for node in self.nodes["assignment"])
        return values

    @cached
    def requests(self) -> list[ModuleRequest]:
        """Return the modules that are loaded by a literal name. An import of types alone loads nothing."""
        found = []
        for node in (*self.nodes["import"], *self.nodes["export"]):
            clause = node.named_child(0) if node.named_child_count else None
            holder = clause if clause and clause.type == "import_require_clause" else node
            if (source := holder.child_by_field_name("source")) and not self._is_of_types(node):
                found.append(self._request(source, "import", node))
        for name, node in self.calls:
            if name in ("require", "import") and (arguments := arguments_of(node)) and self.literal(arguments[0]):
                found.append(self._request(arguments[0], "require" if name == "require" else "import()", node))
        return sorted(found, key=lambda request: request.span)

    @cached
    def imported_spans(self) -> set[Span]:
        """Return the places of the names that `import` loads, and not `require`."""
        return {request.span for request in self.requests if request.keyword != "require"}

    def _is_of_types(self, statement: "Node") -> bool:
        head = self.text_of(statement).partition("}")[0]
        before, brace, names = head.partition("{")
        is_all_types = all(name.split()[0] == "type" and name.split()[1:] for name in names.split(",") if name.strip())
        is_marked = any(child.type == "type" for child in statement.children)
        return is_marked or bool(brace and names.strip() and is_all_types and len(before.split()) == 1)

    def _request(self, string: "Node", keyword: str, node: "Node") -> ModuleRequest:
        span = Span(string.start_byte + 1, max(string.end_byte - 1, string.start_byte + 1))
        return ModuleRequest(self.text[span.start : span.end], span, keyword, node)

    def literal(self, node: "Node | None") -> str | None:
        """Return the content of a string without substitutions, with its escapes as written."""
        if node is None or node.type not in ("string", "template_string"):
            return None
        has_substitution = node.type != "string" and self.text.find("${", node.start_byte, node.end_byte) >= 0
        return None if has_substitution else self.text_of(node)[1:-1]

    def node_at(self, start: int, end: int) -> "Node":
        """Return the smallest node around a part of the text."""
        return self.tree.root_node.descendant_for_byte_range(start, end) or self.tree.root_node


def span_of(node: "Node") -> Span:
    return Span(node.start_byte, node.end_byte)


def arguments_of(call: "Node") -> "list[Node]":
    arguments = call.child_by_field_name("arguments")
    if arguments is None or arguments.type != "arguments":  # A tagged template.
        return [arguments] if arguments else []
    return [node for node in arguments.named_children if node.type != "comment"]


def _plain(text: str) -> bytes:
    """Return a text of the same length in ASCII, so that the parser's offsets count characters."""
    if not text.isascii() or "\0" in text:
        text = _NOT_ASCII.sub("_", _PUNCTUATION.sub("\1", _SPACE.sub(" ", text)))
    text = _NAME_LIST.sub(lambda names: _RENAMED.sub(lambda name: "_" * len(name[0]), names[0]), text)
    return (_ASSERTION.sub(r"with  \1", text) if "assert" in text else text).encode()


@cache
def _language(grammar: str) -> "Language":
    from tree_sitter import Language

    if grammar == "javascript":
        from tree_sitter_javascript import language

        return Language(language())
    from tree_sitter_typescript import language_tsx, language_typescript

    return Language(language_tsx() if grammar == "tsx" else language_typescript())
