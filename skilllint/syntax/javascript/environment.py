"""Finds the environment variables that a script reads."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from skilllint.lazy import regex
from skilllint.syntax.javascript.parse import JavaScriptText, arguments_of, span_of
from skilllint.syntax.javascript.values import NodeValues
from skilllint.syntax.script_facts import UNKNOWN
from skilllint.syntax.text import Span
from skilllint.syntax.trees import ancestors, first_children

if TYPE_CHECKING:
    from tree_sitter import Node

_MOST_USES = 2000
_ENV = regex(r"(?:\b(?:process|Bun|Deno|import\.meta)\??\.)?\b\w{0,30}(?:env|Env|ENV)(?:ironment)?\b")
_OWNERS = ("process.env", "Bun.env", "Deno.env", "import.meta.env")
_ALIAS = regex(
    r"\b(\w{1,40}+)(?:: [\w.<>, |]{1,80}+)? ?= ?(?:\{ ?\.\.\.|[\w.?]{1,40}+ (?:\?\?|\|\|) )?process\.env(?![\w.\[?])"
)
_FROM_PROCESS = regex(
    r"""\benv\b[^{}\n]{0,100}+\} ?(?:from ["'](?:node:)?process|= ?(?:process\b|require\(\S+process))"""
)
_NAME = regex(r"[A-Z][A-Z\d_]*+")
_METHODS = ("hasOwnProperty", "toObject", "set", "delete")


def variables_read(script: JavaScriptText, values: NodeValues) -> Iterator[tuple[str, Span]]:
    """Yield each name and its place, unless the script has set the variable first. A name may be `UNKNOWN`."""
    text = script.text
    if "env" not in text:
        return
    owners = {*_OWNERS, *_ALIAS.findall(text), *(["env"] if _FROM_PROCESS.search(text) else [])}
    matches = (match for match in _ENV.finditer(text) if match[0].replace("?", "") in owners)
    set_from: dict[str, int] = {}
    for match in islice(matches, _MOST_USES):
        node = script.node_at(*match.span())
        if span_of(node) != match.span() or node.type not in ("member_expression", "identifier"):
            continue
        use, outer, *_ = [*ancestors(script.tree, node)[:2], node, node]
        is_set = outer.type == "assignment_expression" and outer.named_child(0) == use
        for name, span in _names(script, values, node, use, outer):
            if is_set:
                set_from.setdefault(name, outer.end_byte)
            elif span.start < set_from.get(name, len(text)) and not text.endswith("delete ", 0, match.start()):
                yield name, span
    yield from ((UNKNOWN, Span(*match.span())) for match in islice(matches, 1))


def _names(
    script: JavaScriptText, values: NodeValues, owner: "Node", use: "Node", outer: "Node"
) -> Iterator[tuple[str, Span]]:
    first, key = use.named_child(0) if use.named_child_count else None, None
    if use.type == "member_expression" and first == owner:
        name = script.name_of(use.child_by_field_name("property"))
        if name in ("get", "has") and outer.type == "call_expression":
            key = next(iter(arguments_of(outer)), None)
        elif name not in _METHODS:
            yield name, span_of(use)
    elif use.type == "subscript_expression" and first == owner:
        key = use.child_by_field_name("index")
    elif use.type == "binary_expression" and script.name_of(use.child_by_field_name("operator")) == "in":
        key = first
    elif first and first.type == "object_pattern":
        for part in (part for part in first.named_children if part.type not in ("rest_pattern", "comment")):
            yield script.name_of(part.named_child(0) if part.named_child_count else part).strip("\"'"), span_of(part)
    if key and (name := values.of(key)).isprintable():
        yield name, span_of(use)
    elif key:
        yield UNKNOWN, span_of(use)
        yield from _names_supplied(script, values, use)


def _names_supplied(script: JavaScriptText, values: NodeValues, use: "Node") -> Iterator[tuple[str, Span]]:
    """Yield the names that callers pass to the function around a look-up, or that a loop around it goes through."""
    given: list[Node] = []
    for node in ancestors(script.tree, use):
        if node.type in ("function_declaration", "variable_declarator"):
            given += script.arguments.get(script.name_of(node.child_by_field_name("name")), [])[:100]
        elif node.type == "for_in_statement":
            given += filter(None, [node.child_by_field_name("right")])
        elif node.type == "call_expression" and (method := node.named_child(0)):
            given += filter(None, [method.child_by_field_name("object")])
    for node in map(values.definition, given[:100]):
        for item in first_children(node, 50) if node.type == "array" else [node]:
            if _NAME.fullmatch(name := values.of(item)):
                yield name, span_of(item)
