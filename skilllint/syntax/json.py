"""Strict JSON with the place of each value. The standard parser reads it; places are worked out when asked for."""

from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

from skilllint.lazy import cached, regex
from skilllint.limits import MAX_MANIFEST_VALUES
from skilllint.records import NamedTuple
from skilllint.syntax.text import BOM, Span

if TYPE_CHECKING:
    from json import JSONDecoder

MAX_JSON_DEPTH = 64
_TOO_DEEP = f"nests over {MAX_JSON_DEPTH} levels deep"
_GAP = regex(r"[ \t\r\n,:]*+")


class JsonValue:
    def __init__(self, text: str, data: Any, span: Span, key_span: Span | None = None) -> None:
        self._text = text
        self.data = data
        """The parsed value. Every number is a float, as in JavaScript."""
        self.span = span
        self.key_span = key_span

    @cached
    def members(self) -> dict[str | int, "JsonValue"]:
        """Return an object's values by key (the last of a repeated one), or an array's by index."""
        members: dict[str | int, JsonValue] = {}
        offset = self.span.start + 1
        while isinstance(self.data, dict | list) and self._text[self._skip(offset)] not in "]}":
            key = self._read(offset) if isinstance(self.data, dict) else None
            value = self._read(key.span.end if key else offset, key.span if key else None)
            members[key.data if key else len(members)] = value
            offset = value.span.end
        return members

    def _skip(self, offset: int) -> int:
        gap = _GAP.match(self._text, offset)
        return gap.end() if gap else offset

    def _read(self, offset: int, key_span: Span | None = None) -> "JsonValue":
        start = self._skip(offset)
        data, end = _decoder().raw_decode(self._text, start)
        return JsonValue(self._text, data, Span(start, end), key_span)

    def at(self, *path: str | int) -> "JsonValue | None":
        value: JsonValue | None = self
        for step in path:
            value = value.members.get(step) if value else None
        return value

    def items(self, *path: str) -> list["JsonValue"]:
        """Return the items of the array at `path`."""
        value = self.at(*path)
        return list(value.members.values()) if value and isinstance(value.data, list) else []

    def string(self, *path: str) -> "JsonValue | None":
        value = self.at(*path)
        return value if value and isinstance(value.data, str) else None

    def strings(self, *path: str) -> list["JsonValue"]:
        """Return the string at `path`, or the strings of the array there."""
        return [value for value in (self.at(*path), *self.items(*path)) if value and isinstance(value.data, str)]


class JsonProblem(NamedTuple):
    """The reason why a text is not JSON, in the parser's words."""

    offset: int
    reason: str
    is_limit: bool = False


class JsonDocument(NamedTuple):
    root: JsonValue | None
    problem: JsonProblem | None = None


def parse_json(text: str) -> JsonDocument:
    """Parse JSON, skipping a BOM. A failure is returned as a problem, and never raised."""
    from json import JSONDecodeError

    bare = text.replace(BOM, " ", 1) if text.startswith(BOM) else text
    start = len(bare) - len(bare.lstrip())
    try:
        data = _decoder().decode(bare)
    except JSONDecodeError as error:
        return JsonDocument(None, JsonProblem(error.pos, error.msg))
    except ValueError as constant:
        return JsonDocument(None, JsonProblem(text.find(str(constant)), "Expecting value"))
    except RecursionError:
        return JsonDocument(None, JsonProblem(start, _TOO_DEEP, is_limit=True))
    if excess := _excess(data):
        return JsonDocument(None, JsonProblem(start, excess, is_limit=True))
    return JsonDocument(JsonValue(text, data, Span(start, len(bare.rstrip()))))


@cache
def _decoder() -> "JSONDecoder":
    from json import JSONDecoder

    return JSONDecoder(parse_int=float, parse_constant=_refuse)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(constant)  # Python reads `NaN` and `Infinity`, and JSON has neither.


def _excess(data: Any) -> str | None:
    level, size = [data], 0
    for _ in range(MAX_JSON_DEPTH + 1):
        containers = [item.values() if isinstance(item, dict) else item for item in level if type(item) in (dict, list)]
        if not containers:
            return None
        if (size := size + sum(map(len, containers))) > MAX_MANIFEST_VALUES:
            return f"holds over {MAX_MANIFEST_VALUES:,} values"
        level = [member for container in containers for member in container]
    return _TOO_DEEP
