"""Finds what marks a script as CommonJS or as an ES module, and what Node.js refuses beyond the grammar."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from skilllint.lazy import regex
from skilllint.syntax.javascript.parse import JavaScriptText, span_of
from skilllint.syntax.text import Span
from skilllint.syntax.trees import ancestors

if TYPE_CHECKING:
    from tree_sitter import Node

_COMMON_NAME = regex(r"(?:require(?=[(.])|__dirname\b|__filename\b|module(?=\.exports)|exports(?=\.))")
_MOST_NAMES = 500
_BINDS = ("variable_declarator", "function_declaration", "assignment_expression", "assignment_pattern")
_HOLDS_NAMES = (
    *("lexical_declaration", "variable_declaration", "object_pattern", "array_pattern", "import_statement"),
    *("import_clause", "named_imports", "namespace_import"),
)
_LISTS = ("formal_parameters", "import_specifier", "import_clause", "arrow_function")


def module_syntax(script: JavaScriptText) -> Span | None:
    """Return the first `import`, `export`, `import.meta` or top-level `await`, which only an ES module may hold."""
    keywords = [node.children[0] for node in (*script.nodes["import"], *script.nodes["export"])]
    keywords += (node.children[0] for node in script.nodes["await"] if node.start_byte not in script.functions)
    metas = [node for node in script.nodes["meta"] if script.text_of(node) == "import.meta"]
    return min(map(span_of, [*keywords, *metas]), default=None)


def commonjs_names(script: JavaScriptText) -> list[Span]:
    """Return the uses of `require`, `__dirname` and their kin, unless the script defines the name or tests for it."""
    if "typeof module" in script.text or "typeof exports" in script.text:
        return []
    uses = []
    for match in islice(_COMMON_NAME.finditer(script.text), _MOST_NAMES):
        node = script.node_at(*match.span())
        if node.type == "identifier" and span_of(node) == match.span():
            uses.append((match[0], span_of(node)))
    excused = {name for name in dict(uses) if f"typeof {name}" in script.text or any(_bindings(script, name))}
    return [span for name, span in uses if name not in excused and span.start not in script.guarded]


def _bindings(script: JavaScriptText, name: str) -> Iterator[bool]:
    """Yield, for the places at which a name stands, whether it is defined there."""
    for match in islice(regex(rf"{name}\b(?![.\w])").finditer(script.text), _MOST_NAMES):
        node = script.node_at(*match.span())
        if span_of(node) == match.span():
            yield node.type == "shorthand_property_identifier_pattern" or script.text.endswith(
                ("global.", "globalThis."), 0, node.start_byte
            )
            for outer in ancestors(script.tree, node)[:1]:
                yield outer.type in _LISTS or (outer.type in _BINDS and outer.named_child(0) == node)


def redeclaration(script: JavaScriptText) -> Span | None:
    """Return the first top-level name that `const`, `let`, `class` or `import` declares a second time."""
    is_lexical: dict[str, bool] = {}
    for statement in script.tree.root_node.named_children:
        statement = statement.child_by_field_name("declaration") or statement
        is_strict = statement.type in ("lexical_declaration", "class_declaration", "import_statement")
        for node in _declared(statement):
            if (name := script.text_of(node)) in is_lexical and (is_strict or is_lexical[name]):
                return span_of(node)
            is_lexical[name] = is_strict
    return None


def _declared(statement: "Node") -> Iterator["Node"]:
    waiting = [statement]
    while waiting:
        node = waiting.pop()
        if node.type in ("identifier", "shorthand_property_identifier_pattern"):
            yield node
        elif node.type in ("variable_declarator", "function_declaration", "class_declaration"):
            waiting += node.named_children[:1]
        elif node.type in ("import_specifier", "pair_pattern"):
            waiting += node.named_children[-1:]
        elif node.type in _HOLDS_NAMES:
            waiting += node.named_children[::-1]
