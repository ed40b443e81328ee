"""The type that each YAML library gives to an unquoted value."""

from enum import Enum, auto

from skilllint.lazy import regex
from skilllint.syntax.yaml.tree import Kind, Node


class Type(Enum):
    ABSENT = auto()
    NULL = auto()
    STRING = auto()
    BOOLEAN = auto()
    NUMBER = auto()
    DATE = auto()
    BINARY = auto()
    LIST = auto()
    MAP = auto()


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


def _spellings(words: str, type: Type) -> dict[str, Type]:
    return {spelling: type for word in words.split() for spelling in (word, word.title(), word.upper())}


_WORDS = {"": Type.NULL} | _spellings("~ null", Type.NULL) | _spellings("true false", Type.BOOLEAN)
_OLD_WORDS = _WORDS | _spellings("yes no on off", Type.BOOLEAN)
_SPECIAL = r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
_EXPONENT = r"(?:[eE][-+]?[0-9]++)?"
_DECIMAL = rf"[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?){_EXPONENT}"
_SIXTIES = r"(?>(?::[0-5]?[0-9])+)"
_DATE = (
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[Tt]|[ \t]++)[0-9]{1,2}:[0-9]{2}:[0-9]{2}"
    r"(?:\.[0-9]*+)?(?:[ \t]*+(?:Z|[-+][0-9]{1,2}(?::[0-9]{2})?))?"
)


class Schema:
    """The types that one YAML library gives to values. Other modules tell the libraries apart by their schemas."""

    def __init__(self, words: dict[str, Type], number: str, *, has_dates: bool = False) -> None:
        self.words = words
        self.typed = regex(f"{number}|{_SPECIAL}" + (f"|(?P<date>{_DATE})" if has_dates else ""))

    def type_of(self, plain: str) -> Type:
        if word := self.words.get(plain):
            return word
        if plain[0] in "0123456789+-." and (match := self.typed.fullmatch(plain)):
            return Type.DATE if match.lastgroup else Type.NUMBER
        return Type.STRING

    def type_of_node(self, node: Node | None) -> Type:
        """Return a node's type. A scalar that does not fit its tag is a string; serde_yaml skips unknown tags."""
        if node is None:
            return Type.ABSENT
        if node.kind is not Kind.SCALAR:
            return Type.LIST if node.kind is Kind.LIST else Type.MAP
        if self is STRICTYAML or (node.style and not node.tag):
            return Type.STRING
        plain = self.type_of(node.text)
        if not node.tag:
            return plain
        named, is_serde = TAG_TYPES.get(node.tag.removeprefix(STANDARD_TAG)), self in (SERDE_STRUCT, SERDE_VALUE)
        if named is Type.BINARY and not is_serde and self is not BUN:
            return named
        return plain if plain is named or (named is None and is_serde and not node.style) else Type.STRING


CORE = Schema(_WORDS, rf"0o[0-7]++|0x[0-9a-fA-F]++|{_DECIMAL}")
BUN = Schema(_WORDS, rf"[-+]?(?:0o[0-7]++|0x[0-9a-fA-F]++)|{_DECIMAL}")
_SERDE_NUMBER = rf"[-+]?(?:0o[0-7]++|0x[0-9a-fA-F]++|0b[01]++)|(?![-+]?0[0-9]++\Z){_DECIMAL}"
SERDE_STRUCT, SERDE_VALUE = Schema(_WORDS, _SERDE_NUMBER), Schema(_WORDS, _SERDE_NUMBER)
GO_YAML = Schema(_WORDS, _SERDE_NUMBER)
STRICTYAML = Schema({}, "")  # Every scalar is a string.
JS_YAML_3 = Schema(
    _WORDS,
    rf"(?:[-+]?(?:0b[01_]++|0x[0-9a-fA-F_]++|0[0-7_]++|[1-9][0-9_]*+{_SIXTIES}|[0-9][0-9_]*+{_SIXTIES}\.[0-9_]*+"
    rf"|(?:0|[1-9][0-9_]*+)(?:\.[0-9_]*+)?{_EXPONENT})|\.[0-9_]++{_EXPONENT})(?<!_)",
    has_dates=True,
)
JS_YAML_4 = Schema(
    _WORDS,
    rf"[-+]?(?:0b[01]++|0x[0-9a-fA-F]++|0o[0-7]++)|(?![-+]\.){_DECIMAL}",
    has_dates=True,
)
PYYAML = Schema(
    _OLD_WORDS,
    rf"[-+]?(?:0b[01_]++|0x[0-9a-fA-F_]++|0[0-7_]*+|[1-9][0-9_]*+(?:{_SIXTIES})?|[0-9][0-9_]*+{_SIXTIES}\.[0-9_]*+)"
    r"|(?:[-+]?[0-9][0-9_]*+\.|\.[0-9])[0-9_]*+(?:[eE][-+][0-9]++)?",
    has_dates=True,
)
