"""A frontmatter block, parsed once for all the dialects that read it."""

from functools import lru_cache

from skilllint.syntax.yaml.parse import parse_yaml
from skilllint.syntax.yaml.tree import Kind, Node


class ParsedBlock:
    __slots__ = ("fields", "is_common", "text", "tree")

    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = parse_yaml(text)
        root = self.tree.root
        self.fields: dict[str, Node] = {}
        """The last value of each top-level key."""
        self.is_common = False
        """Whether the block uses only YAML that the mainstream libraries all read alike."""
        if root is not None and root.kind is Kind.MAP:
            nodes = iter(root.children)
            self.fields = {key.text: next(nodes) for key in nodes}
            self.is_common = not self.tree.is_decorated and _has_common_characters(text) and self._is_common(root)

    def _is_common(self, node: Node) -> bool:
        if node.kind is Kind.MAP:
            keys = {key.text for key in node.children[::2] if key.text[:1].isalpha()}
            if 2 * len(keys) != len(node.children):
                return False
        for child in node.children:
            if child.style and not self._is_common_style(child):
                return False
            if child.text == "-" or (len(child.text) > 19 and child.text.isdecimal()):
                return False
            if child.children and not self._is_common(child):
                return False
        return True

    def _is_common_style(self, node: Node) -> bool:
        text = self.text
        if node.style in "|>":
            return text[node.start - 1] == " " and "#" not in text[node.start : node.start + 4]
        return text.find("\n", node.start, node.end) < 0 and not text.startswith("#", node.end)


def _has_common_characters(text: str) -> bool:
    return text.replace("\r\n", "").replace("\n", "").isprintable()


document = lru_cache(maxsize=64)(ParsedBlock)
