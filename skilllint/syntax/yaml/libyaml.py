"""Parses any YAML with libyaml, within skilllint's limits."""

from typing import Any

import yaml

from skilllint.limits import MAX_FRONTMATTER_LENGTH, MAX_YAML_DEPTH, MAX_YAML_NODES
from skilllint.syntax.text import BOM, decode
from skilllint.syntax.yaml.tree import Kind, Node, Tree, YamlProblem

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TOO_DEEP = f"nests over {MAX_YAML_DEPTH} levels deep"


class _InvalidYamlError(Exception):
    def __init__(self, problem: YamlProblem) -> None:
        self.problem = problem


def parse_with_libyaml(text: str) -> Tree:
    if text.startswith(BOM):  # libyaml would leave it out of every offset.
        return Tree(None, YamlProblem(0, "found a byte order mark"))
    data = text.encode("utf-8", "surrogatepass")
    try:
        return _Builder().build(_Parser(data))
    except _InvalidYamlError as error:
        return Tree(None, error.problem)
    except yaml.reader.ReaderError as error:
        return Tree(None, YamlProblem(len(decode(data[: error.position])), error.reason))
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        if "nesting depth" in (error.problem or ""):  # The scanner looks ahead, and so meets its own limit first.
            return Tree(None, YamlProblem(offset, _TOO_DEEP, is_limit=True))
        return Tree(None, YamlProblem(min(offset, len(text)), error.problem or ""))
    except UnicodeDecodeError:
        return Tree(None, YamlProblem(0, "found an escape that is no character"))


class _Builder:
    """Builds a tree from parser events without recursion, enforcing the limits as it goes."""

    def __init__(self) -> None:
        self.stream = Node(Kind.LIST, 0, 0)
        self.open = [(self.stream, 0)]
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.size = 0
        self.repeated_length = 0
        self.is_decorated = False

    def build(self, parser: Any) -> Tree:
        while (event := parser.get_event()) is not None:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                node = Node(Kind.SCALAR, event.start_mark.index, event.end_mark.index, event.value, event.style or "")
                self.add(node, 1)
                if event.anchor or event.tag:
                    self.decorate(node, event)
                    self.remember(node, 1)
            elif kind is yaml.MappingStartEvent:
                self.begin(event, Kind.MAP, "{")
            elif kind is yaml.SequenceStartEvent:
                self.begin(event, Kind.LIST, "[")
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                self.finish(event)
            elif kind is yaml.AliasEvent:
                self.alias(event)
            elif kind is yaml.DocumentStartEvent and self.stream.children:
                raise _InvalidYamlError(YamlProblem(event.start_mark.index, "found another document"))
        return Tree(self.stream.children[0] if self.stream.children else None, None, self.is_decorated)

    def add(self, node: Node, size: int) -> None:
        self.open[-1][0].children.append(node)
        self.size += size
        if self.size > MAX_YAML_NODES:
            reason = f"holds over {MAX_YAML_NODES:,} values once its aliases are expanded"
            raise _InvalidYamlError(YamlProblem(node.start, reason, is_limit=True))

    def decorate(self, node: Node, event: Any) -> None:
        node.anchor, node.tag = event.anchor, event.tag
        self.is_decorated = True

    def remember(self, node: Node, size: int) -> None:
        if node.anchor:
            self.anchors[node.anchor] = (node, size)

    def begin(self, event: Any, kind: Kind, bracket: str) -> None:
        node = Node(kind, event.start_mark.index, event.end_mark.index, "", bracket if event.flow_style else "")
        if len(self.open) > MAX_YAML_DEPTH:
            raise _InvalidYamlError(YamlProblem(node.start, _TOO_DEEP, is_limit=True))
        if event.anchor or event.tag:
            self.decorate(node, event)
        self.add(node, 1)
        self.open.append((node, self.size - 1))

    def finish(self, event: Any) -> None:
        node, size_before = self.open.pop()
        # A block's end mark lies past any comments that follow it.
        node.end = event.end_mark.index if node.style else node.children[-1].end
        self.remember(node, self.size - size_before)

    def alias(self, event: Any) -> None:
        if event.anchor not in self.anchors:
            raise _InvalidYamlError(YamlProblem(event.start_mark.index, "found undefined alias"))
        target, size = self.anchors[event.anchor]
        node = Node(target.kind, event.start_mark.index, event.end_mark.index, target.text, target.style)
        node.children, node.tag, node.is_alias = target.children, target.tag, True
        self.add(node, size)
        self.repeated_length += _length(target)
        if self.repeated_length > MAX_FRONTMATTER_LENGTH:
            reason = f"is over {MAX_FRONTMATTER_LENGTH:,} characters long once its aliases are expanded"
            raise _InvalidYamlError(YamlProblem(node.start, reason, is_limit=True))


def _length(node: Node) -> int:
    waiting, length = [node], 0
    while waiting:
        node = waiting.pop()
        waiting += node.children
        length += len(node.text)
    return length
