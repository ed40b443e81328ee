"""Says quickly whether a value fits one of skilllint's own schemas, so that only a fault waits for jsonschema."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from skilllint.data import read_data

Schema = Mapping[str, Any]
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


@cache
def own_schema(name: str) -> dict[str, Any]:
    """Return a schema from `rules/schemas`."""
    import json

    return dict(json.loads(read_data("schemas", f"{name}.json")))


def fits(value: Any, schema: Schema | bool, root: Schema | None = None) -> bool:
    """Return jsonschema's verdict. A keyword that this does not know is an error, so it is not for users' schemas."""
    if isinstance(schema, bool):
        return schema
    return all(_meets(value, keyword, schema, root or schema) for keyword in schema)


def definition(reference: str, root: Schema) -> Any:
    return root["definitions"][reference.rpartition("/")[2]]


def _meets(value: Any, keyword: str, schema: Schema, root: Schema) -> bool:
    wanted = schema[keyword]
    kind = "null" if value is None else _TYPES.get(type(value))
    if keyword in _BOUNDS:
        bounded, holds = _BOUNDS[keyword]
        return kind != bounded or bool(holds(value, wanted))
    match keyword:
        case "type":
            names = [wanted] if isinstance(wanted, str) else wanted
            return kind in names or (kind == "number" and "integer" in names and value % 1 == 0)
        case "properties":
            return kind != "object" or all(fits(value[key], wanted[key], root) for key in value if key in wanted)
        case "additionalProperties":
            named = schema.get("properties", ())
            return kind != "object" or all(fits(value[key], wanted, root) for key in value if key not in named)
        case "items":
            return kind != "array" or all(fits(item, wanted, root) for item in value)
        case "enum":
            return any(value == choice and isinstance(choice, bool) is (kind == "boolean") for choice in wanted)
        case "$ref":
            return fits(value, definition(wanted, root), root)
        case "allOf":
            return all(fits(value, part, root) for part in wanted)
        case "if":
            return fits(value, schema.get("then" if fits(value, wanted, root) else "else", True), root)
    if keyword in _INERT or keyword.startswith("x-"):
        return True
    raise NotImplementedError(keyword)
