"""Frontmatter as one YAML library reads it."""

from skilllint.runtimes.base import LoaderFault
from skilllint.runtimes.parsing import scalars
from skilllint.runtimes.parsing.document import ParsedBlock, document
from skilllint.runtimes.parsing.faults import missing, wrong_type
from skilllint.runtimes.parsing.scalars import Schema, Type
from skilllint.syntax.yaml.tree import Kind, Node

TAG_TYPES = {
    "str": Type.STRING,
    "null": Type.NULL,
    "bool": Type.BOOLEAN,
    "int": Type.NUMBER,
    "float": Type.NUMBER,
    "timestamp": Type.DATE,
    "binary": Type.BINARY,
}
STANDARD_TAG = "tag:yaml.org,2002:"


class Dialect:
    def __init__(self, schema: Schema | None, *, reads_common_yaml: bool = True) -> None:
        self.schema = schema
        """The types of plain scalars, or None if every scalar is a string."""
        self.reads_common_yaml = reads_common_yaml

    def load(self, text: str) -> "Fields":
        parsed = document(text)
        if parsed.is_common and self.reads_common_yaml:
            return Fields(self, parsed, parsed.fields)
        from skilllint.runtimes.parsing.quirks import load_uncommon

        return load_uncommon(self, parsed)

    def type_of(self, node: Node | None) -> Type:
        if node is None:
            return Type.ABSENT
        if node.kind is not Kind.SCALAR:
            return Type.LIST if node.kind is Kind.LIST else Type.MAP
        if node.tag and self.schema:
            return self._type_by_tag(node, self.schema)
        return Type.STRING if node.style or self.schema is None else self.schema.type_of(node.text)

    def _type_by_tag(self, node: Node, schema: Schema) -> Type:
        """Return a tagged scalar's type. One that does not fit its tag is a string; serde_yaml skips unknown tags."""
        named, plain = TAG_TYPES.get((node.tag or "").removeprefix(STANDARD_TAG)), schema.type_of(node.text)
        if named is Type.BINARY and schema not in (scalars.SERDE, scalars.BUN):
            return named
        looks_past = named is None and schema is scalars.SERDE and not node.style
        return plain if plain is named or looks_past else Type.STRING


class Fields:
    """The top-level entries. If there are `faults` the library failed, and `nodes` holds what it would have read."""

    __slots__ = ("dialect", "document", "faults", "nodes")

    def __init__(
        self, dialect: Dialect, document: ParsedBlock, nodes: dict[str, Node], faults: tuple[LoaderFault, ...] = ()
    ):
        self.dialect = dialect
        self.document = document
        self.nodes = nodes
        self.faults = faults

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


BUN = Dialect(scalars.BUN)
JS_YAML_3 = Dialect(scalars.JS_YAML_3)
JS_YAML_4 = Dialect(scalars.JS_YAML_4)
NPM_YAML = Dialect(scalars.CORE)
SERDE_STRUCT = Dialect(scalars.SERDE)
SERDE_VALUE = Dialect(scalars.SERDE)
PYYAML = Dialect(scalars.PYYAML, reads_common_yaml=False)
STRICTYAML = Dialect(None, reads_common_yaml=False)
