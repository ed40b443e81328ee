"""Holds a value against one of skilllint's own schemas. Importing jsonschema would double a short run."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from skilllint.data import read_data
from skilllint.records import NamedTuple

Schema = Mapping[str, Any]
_Path = tuple[str | int, ...]
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}
_BOUNDS: dict[str, tuple[str, Callable[[Any, Any], object]]] = {
    "required": ("object", lambda value, keys: all(key in value for key in keys)),
    "minItems": ("array", lambda value, least: len(value) >= least),
    "maxItems": ("array", lambda value, most: len(value) <= most),
    "minLength": ("string", lambda value, least: len(value) >= least),
    "maxLength": ("string", lambda value, most: len(value) <= most),
    "pattern": ("string", lambda value, pattern: re.search(pattern, value)),
    "minimum": ("number", lambda value, least: not value < least),
}
"""The keywords that test values of one type, and pass all others."""
_INERT = ("then", "else", "definitions", "description", "title", "$schema")
_NESTING = ("properties", "additionalProperties", "items", "$ref", "allOf", "if")


class Breach(NamedTuple):
    value: Any
    schema: Any
    """The innermost schema that refuses the value."""
    path: _Path
    schema_path: _Path
    """The steps to the keyword that refuses the value. Following a `$ref` is no step."""

    @property
    def missing_keys(self) -> list[str]:
        required = self.schema["required"] if self.schema_path[-1:] == ("required",) else ()
        return [key for key in required if key not in self.value]


@cache
def own_schema(name: str) -> dict[str, Any]:
    """Return a schema from `rules/schemas`."""
    import json

    return dict(json.loads(read_data("schemas", f"{name}.json")))


def fits(value: Any, schema: Schema | bool, root: Schema | None = None) -> bool:
    return next(breaches(value, schema, root), None) is None


def breaches(
    value: Any, schema: Schema | bool, root: Schema | None = None, path: _Path = (), schema_path: _Path = ()
) -> Iterator[Breach]:
    """Yield what jsonschema finds. A keyword that this does not know is an error, so it is not for users' schemas."""
    if isinstance(schema, bool):
        yield from () if schema else [Breach(value, schema, path, schema_path)]
        return
    kind, root = "null" if value is None else _TYPES.get(type(value)), root or schema
    for keyword in schema:
        if keyword in _INERT or keyword.startswith("x-"):
            continue
        if keyword in _NESTING:
            for part, inner, steps, schema_steps in _parts(value, keyword, schema, root):
                yield from breaches(part, inner, root, path + steps, schema_path + schema_steps)
        elif not _meets(value, kind, keyword, schema[keyword]):
            yield Breach(value, schema, path, (*schema_path, keyword))


def definition(reference: str, root: Schema) -> Any:
    return root["definitions"][reference.rpartition("/")[2]]


def _parts(value: Any, keyword: str, schema: Schema, root: Schema) -> Iterable[tuple[Any, Any, _Path, _Path]]:
    """Return what a keyword hands on: each value and its schema, with the steps to each."""
    wanted = schema[keyword]
    match keyword:
        case "properties" if type(value) is dict:
            return ((value[key], wanted[key], (key,), (keyword, key)) for key in wanted if key in value)
        case "additionalProperties" if type(value) is dict:
            return (
                (value[key], wanted, (key,), (keyword,)) for key in value if key not in schema.get("properties", ())
            )
        case "items" if type(value) is list:
            return ((item, wanted, (index,), (keyword,)) for index, item in enumerate(value))
        case "$ref":
            return [(value, definition(wanted, root), (), ())]
        case "allOf":
            return ((value, part, (), (keyword, index)) for index, part in enumerate(wanted))
        case "if":
            branch = "then" if fits(value, wanted, root) else "else"
            return [(value, schema.get(branch, True), (), (branch,))]
    return ()


def _meets(value: Any, kind: str | None, keyword: str, wanted: Any) -> bool:
    if keyword in _BOUNDS:
        bounded, holds = _BOUNDS[keyword]
        return kind != bounded or bool(holds(value, wanted))
    if keyword == "type":
        names = [wanted] if isinstance(wanted, str) else wanted
        return kind in names or (kind == "number" and "integer" in names and value % 1 == 0)
    if keyword == "enum":
        return any(value == choice and isinstance(choice, bool) is (kind == "boolean") for choice in wanted)
    raise NotImplementedError(keyword)
