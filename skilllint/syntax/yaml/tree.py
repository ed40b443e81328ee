"""YAML as it was typed: a tree of untyped scalars with spans. Each dialect gives the scalars its own types."""

from enum import Enum

from skilllint.records import NamedTuple


class Kind(Enum):
    SCALAR = "text"
    LIST = "list"
    MAP = "map"


class Node:
    """A YAML node. Offsets count from the start of the parsed text, and include the node's anchor and tag.

    An alias is a node of its own, with its own span, that shares its target's content.
    """

    __slots__ = ("anchor", "children", "end", "is_alias", "kind", "start", "style", "tag", "text")

    def __init__(self, kind: Kind, start: int, end: int, text: str = "", style: str = "") -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.text = text
        self.style = style
        """`"`, `'`, `>` or `|` for a scalar, `[` or `{` for a flow collection, else empty."""
        self.children: list[Node] = []
        """A list's items, or a map's keys and values in turn."""
        self.tag: str | None = None
        self.anchor: str | None = None
        self.is_alias = False

    def pairs(self) -> list[tuple["Node", "Node"]]:
        """Return a map's entries in order, duplicates included."""
        return list(zip(self.children[::2], self.children[1::2], strict=True)) if self.kind is Kind.MAP else []

    def get(self, key: str) -> "Node | None":
        """Return the last value that a map gives to `key`."""
        return next((value for name, value in reversed(self.pairs()) if name.text == key), None)


class YamlProblem(NamedTuple):
    """The reason why a text is not YAML, in libyaml's words."""

    offset: int
    reason: str
    is_limit: bool = False


class Tree(NamedTuple):
    root: Node | None
    """The top node, or None if the document is empty or has a problem."""
    problem: YamlProblem | None = None
    is_decorated: bool = False
    """Whether some node has an anchor or a tag."""
