"""The type that each YAML library gives to an unquoted value."""

from enum import Enum, auto

from skilllint.lazy import regex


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
    def __init__(self, words: dict[str, Type], number: str, *, has_dates: bool = False) -> None:
        self.words = words
        self.typed = regex(f"{number}|{_SPECIAL}" + (f"|(?P<date>{_DATE})" if has_dates else ""))

    def type_of(self, plain: str) -> Type:
        if word := self.words.get(plain):
            return word
        if plain[0] in "0123456789+-." and (match := self.typed.fullmatch(plain)):
            return Type.DATE if match.lastgroup else Type.NUMBER
        return Type.STRING


CORE = Schema(_WORDS, rf"0o[0-7]++|0x[0-9a-fA-F]++|{_DECIMAL}")
BUN = Schema(_WORDS, rf"[-+]?(?:0o[0-7]++|0x[0-9a-fA-F]++)|{_DECIMAL}")
SERDE = Schema(_WORDS, rf"[-+]?(?:0o[0-7]++|0x[0-9a-fA-F]++|0b[01]++)|(?![-+]?0[0-9]++\Z){_DECIMAL}")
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
