"""Frontmatter as one YAML library reads it."""

from skilllint.records import NamedTuple
from skilllint.runtimes.base import Cause, LoaderFault
from skilllint.runtimes.parsing import scalars
from skilllint.runtimes.parsing.document import ParsedBlock, document
from skilllint.runtimes.parsing.faults import BAD_YAML, NO_MAP, missing, wrong_type
from skilllint.runtimes.parsing.scalars import Schema, Type
from skilllint.syntax.yaml.tree import Kind, Node

_TOO_BIG = LoaderFault(Cause.YAML, "is not known to parse frontmatter this large or deep")
_MERGING = (scalars.BUN, scalars.JS_YAML_3, scalars.JS_YAML_4, scalars.PYYAML, scalars.GO_YAML)


class Dialect:
    def __init__(self, schema: Schema, *, reads_common_yaml: bool = True) -> None:
        self.schema = schema
        self.type_of = schema.type_of_node
        self.reads_common_yaml = reads_common_yaml

    def load(self, text: str) -> "Fields":
        parsed = document(text)
        if parsed.is_common and self.reads_common_yaml:
            return Fields(self, parsed, parsed.fields)
        return _load_uncommon(self, parsed)


class Fields(NamedTuple):
    """The top-level entries. If there are `faults` the library failed, and `nodes` holds what it would have read."""

    dialect: Dialect
    document: ParsedBlock
    nodes: dict[str, Node]
    faults: tuple[LoaderFault, ...] = ()

    @property
    def is_unreadable(self) -> bool:
        return bool(self.faults) and not self.nodes

    def type(self, key: str) -> Type:
        return self.dialect.type_of(self.nodes.get(key))

    def string(self, key: str) -> str | None:
        node = self.nodes.get(key)
        return node.text if node is not None and self.dialect.type_of(node) is Type.STRING else None

    def unterminated(self, key: str) -> str | None:
        """Return a string as read by a loader that drops the last line end, which shortens a final `|` or `>`."""
        value = self.string(key)
        if not value or value[-1] != "\n":
            return value
        node, text = self.nodes[key], self.document.text
        if node.style not in ("|", ">") or node.end < len(text) or text[-1] != "\n":
            return value
        keeps_blank_lines = "+" in text[node.start : node.start + 3]
        return value[:-1] if keeps_blank_lines or not text.endswith(("\n\n", "\n\r\n")) else value

    def boolean(self, key: str) -> bool | None:
        return self.nodes[key].text.lower() == "true" if self.type(key) is Type.BOOLEAN else None

    def is_string_list(self, key: str) -> bool:
        type_of = self.dialect.type_of
        return self.type(key) is Type.LIST and all(type_of(item) is Type.STRING for item in self.nodes[key].children)

    def no_string(self, key: str) -> LoaderFault:
        """Return the fault for a key that lacks the string that the runtime needs."""
        return missing(key) if self.type(key) in (Type.ABSENT, Type.NULL, Type.STRING) else wrong_type(key)


def _load_uncommon(dialect: Dialect, written: ParsedBlock) -> Fields:
    """Read frontmatter on which YAML libraries disagree. Few skills need this, so its imports wait until then."""
    from skilllint.runtimes.parsing.leniency import tolerate, unmask, unmask_node
    from skilllint.runtimes.parsing.strictness import objections

    parsed = tolerate(dialect.schema, written)
    root, problem = parsed.tree.root, parsed.tree.problem
    if problem:
        return Fields(dialect, written, {}, (_TOO_BIG if problem.is_limit else BAD_YAML,))
    if root is None:
        return Fields(dialect, parsed, {})
    if root.kind is not Kind.MAP:
        return Fields(dialect, parsed, {}, (NO_MAP,))
    nodes = _merged(root) if dialect.schema in _MERGING and "<<" in parsed.fields else parsed.fields
    if parsed is not written:
        nodes = {unmask(key): unmask_node(node) for key, node in nodes.items()}
    return Fields(dialect, parsed, nodes, objections(dialect.schema, parsed.text, root))


def _merged(node: Node) -> dict[str, Node]:
    """Return a map's entries, with those that its `<<` key brings in."""
    entries = {key.text: value for key, value in node.pairs()}
    if (merge := entries.pop("<<", None)) is not None:
        for source in merge.children if merge.kind is Kind.LIST else [merge]:
            for key, value in _merged(source).items():
                entries.setdefault(key, value)
    return entries


BUN = Dialect(scalars.BUN)
JS_YAML_3 = Dialect(scalars.JS_YAML_3)
JS_YAML_4 = Dialect(scalars.JS_YAML_4)
NPM_YAML = Dialect(scalars.CORE)
SERDE_STRUCT = Dialect(scalars.SERDE_STRUCT)
SERDE_VALUE = Dialect(scalars.SERDE_VALUE)
GO_YAML = Dialect(scalars.GO_YAML, reads_common_yaml=False)
PYYAML = Dialect(scalars.PYYAML, reads_common_yaml=False)
STRICTYAML = Dialect(scalars.STRICTYAML, reads_common_yaml=False)
