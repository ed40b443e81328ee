"""Builds and searches tree-sitter's trees, for any grammar."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from time import thread_time
from typing import TYPE_CHECKING

from skilllint.limits import MAX_PARSE_SECONDS

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Query, Tree

_MOST_LOOSE_TOKENS = 2000
_MOST_LEVELS = 1000
_CHUNK = 1024
_MOST_ANCESTORS = 200


def parse_in_time(language: "Language", data: bytes) -> "Tree | None":
    """Parse within the time limit. Recovery from some errors takes quadratic time, so the input is then cut off."""
    from tree_sitter import Parser

    if len(data) <= _CHUNK:
        return Parser(language).parse(data)
    deadline = thread_time() + MAX_PARSE_SECONDS

    def read(offset: int, _: object) -> bytes:
        return data[offset : offset + _CHUNK] if thread_time() < deadline else b""

    tree = Parser(language).parse(read)
    return tree if thread_time() < deadline else None


def empty_tree(language: "Language") -> "Tree":
    from tree_sitter import Parser

    return Parser(language).parse(b"")


def captures(tree: "Tree", query: str) -> "defaultdict[str, list[Node]]":
    """Return the nodes that a query captures, by name and in the order of the text."""
    from tree_sitter import QueryCursor

    found = {} if is_unsearchable(tree) else QueryCursor(_compiled(tree.language, query)).captures(tree.root_node)
    return defaultdict(list, {name: sorted(nodes, key=lambda node: node.start_byte) for name, nodes in found.items()})


@cache
def _compiled(language: "Language", query: str) -> "Query":
    from tree_sitter import Query

    return Query(language, query)


def is_unsearchable(tree: "Tree") -> bool:
    """Return whether a tree is so deep, or has so long a run of unparsed tokens, that a query takes quadratic time."""
    waiting = [(tree.root_node, _MOST_LEVELS)]
    while waiting:
        node, left = waiting.pop()
        if not left or (node.is_error and node.child_count > _MOST_LOOSE_TOKENS):
            return True
        if node.descendant_count > left:
            waiting += ((child, left - 1) for child in node.children if child.descendant_count >= left)
    return False


def first_children(node: "Node", count: int) -> "list[Node]":
    """Return a node's first named children, without listing the others."""
    return list(filter(None, map(node.named_child, range(min(count, node.named_child_count)))))


def faulty_nodes(tree: "Tree") -> Iterator["Node"]:
    """Yield each node that is or holds an error, parents first and in the order of the text."""
    waiting = [tree.root_node] if tree.root_node.has_error else []
    while waiting:
        yield (node := waiting.pop())
        waiting += (child for child in reversed(node.children) if child.has_error)


def ancestors(tree: "Tree", node: "Node") -> "list[Node]":
    """Return the nodes around one, from the inside out, or none if it lies too deep. `Node.parent` is slower."""
    found: list[Node] = []
    outer: Node | None = tree.root_node
    while outer is not None and outer != node:
        if len(found) == _MOST_ANCESTORS:
            return []
        found.append(outer)
        outer = outer.child_with_descendant(node)
    return found[::-1]


class Regions:
    """The parts of a text that some nodes cover."""

    def __init__(self, nodes: "Iterable[Node]") -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(node.byte_range for node in nodes):
            if self._ends and start < self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            else:
                self._starts.append(start)
                self._ends.append(end)

    def __contains__(self, offset: int) -> bool:
        index = bisect_right(self._starts, offset) - 1
        return index >= 0 and offset < self._ends[index]
