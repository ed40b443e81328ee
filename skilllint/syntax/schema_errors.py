"""Explains why a value does not fit a JSON Schema, in the words of the format that the user wrote."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from skilllint.messages import listing, quote

if TYPE_CHECKING:
    from jsonschema import ValidationError

# The wording for each format: a name for each of JSON's types, and a demand for each keyword.
_COMMON = {
    "string": "text in quotes",
    "array": "a list",
    "integer": "a whole number",
    "type": "must be {}",
    "enum": "must be {}",
    "const": "must be {}",
    "required": "needs {}",
    "pattern": "must match {}",
    "minLength": "must have at least {} characters",
    "maxLength": "must have at most {} characters",
    "minItems": "must have at least {} items",
    "maxItems": "must have at most {} items",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "uniqueItems": "must not repeat an item",
    "anyOf": "must have one of the allowed forms",
    "oneOf": "must have exactly one of the allowed forms",
    **dict.fromkeys(["additionalProperties", "None"], "is not allowed"),  # A schema of `false` has no keyword.
}
YAML_WORDING = _COMMON | {"string": "text", "object": "a map", "null": "empty"}
JSON_WORDING = _COMMON | {"object": "an object", "boolean": "`true` or `false`"}
TOML_WORDING = _COMMON | {
    "object": "a table",
    "array": "a list in brackets",
    "boolean": "`true` or `false`, without quotes",
    "enum": "must be {}, in quotes",
    **dict.fromkeys(["minLength", "minItems"], "cannot be empty"),
}
_MOST_CHOICES = 20


def demand(error: "ValidationError", wording: Mapping[str, str], keys: Iterable[str] = ()) -> str:
    """Return what the schema asks of a value, such as "must be a list". `keys` picks among the missing keys."""
    keyword = str(error.validator)
    wanted: Any = error.validator_value
    if keyword not in wording or (keyword == "enum" and not wanted):
        return f"must meet {quote(keyword)}"
    if keyword == "required":
        return wording[keyword].format(listing(map(quote, keys or missing_keys(error))))
    shown = allowed({keyword: wanted}, wording) if keyword in ("type", "enum") else _shown(wanted)
    return wording[keyword].format(shown)


def allowed(schema: Mapping[str, Any], wording: Mapping[str, str]) -> str:
    """Return the values that a schema allows: its `description`, or else its `enum` or its `type`."""
    if "description" in schema:
        return str(schema["description"])
    if "enum" in schema:
        return listing(map(_shown, schema["enum"][:_MOST_CHOICES]), "or")
    types = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    return listing((wording.get(name, f"a {name}") for name in types), "or")


def missing_keys(error: "ValidationError") -> list[str]:
    """Return the required keys that the value lacks, or none if the error is about something else."""
    required: Any = error.validator_value if error.validator == "required" else ()
    value: Any = error.instance
    return [key for key in required if key not in value]


def _shown(value: object) -> str:
    import json

    return quote(value) if isinstance(value, str) else json.dumps(value)[:60]
