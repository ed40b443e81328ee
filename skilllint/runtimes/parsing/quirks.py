"""Reads frontmatter on which YAML libraries disagree. It is imported only for a skill that needs it."""

from skilllint.runtimes.base import Cause, LoaderFault
from skilllint.runtimes.parsing.dialects import BUN, JS_YAML_3, JS_YAML_4, PYYAML, Dialect, Fields
from skilllint.runtimes.parsing.document import ParsedBlock
from skilllint.runtimes.parsing.faults import BAD_YAML, NO_MAP
from skilllint.runtimes.parsing.leniency import tolerate, unmask
from skilllint.runtimes.parsing.strictness import objections
from skilllint.syntax.yaml.tree import Kind, Node

_TOO_BIG = LoaderFault(Cause.YAML, "is not known to parse frontmatter this large or deep")
_MERGING = (BUN, JS_YAML_3, JS_YAML_4, PYYAML)


def load_uncommon(dialect: Dialect, written: ParsedBlock) -> Fields:
    parsed = tolerate(dialect, written)
    root, problem = parsed.tree.root, parsed.tree.problem
    if problem:
        return Fields(dialect, written, {}, (_TOO_BIG if problem.is_limit else BAD_YAML,))
    if root is None:
        return Fields(dialect, parsed, {})
    if root.kind is not Kind.MAP:
        return Fields(dialect, parsed, {}, (NO_MAP,))
    nodes = _merged(root) if dialect in _MERGING and "<<" in parsed.fields else parsed.fields
    if parsed is not written:
        nodes = {unmask(key): _unmasked(node) for key, node in nodes.items()}
    return Fields(dialect, parsed, nodes, objections(dialect, parsed.text, root))


def _merged(node: Node) -> dict[str, Node]:
    """Return a map's entries, with those that its `<<` key brings in."""
    entries = {key.text: value for key, value in node.pairs()}
    if (merge := entries.pop("<<", None)) is not None:
        for source in merge.children if merge.kind is Kind.LIST else [merge]:
            for key, value in _merged(source).items():
                entries.setdefault(key, value)
    return entries


def _unmasked(node: Node) -> Node:
    if node.text.isascii():
        return node
    copy = Node(node.kind, node.start, node.end, unmask(node.text), node.style)
    copy.tag = node.tag
    return copy
