"""Says in the user's terms why settings do not fit their schema."""

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft7Validator, ValidationError

from skilllint.config.shape import settings_schema
from skilllint.config.toml import KeyPath
from skilllint.messages import listing, quote, unknown

_TYPE_NAMES = {
    "object": "a table",
    "array": "a list in brackets",
    "string": "text in quotes",
    "boolean": "`true` or `false`, without quotes",
    "integer": "a whole number",
}


def first_schema_error(table: object) -> tuple[KeyPath, str] | None:
    errors = Draft7Validator(settings_schema()).iter_errors(table)
    return next((schema_error for error in errors for schema_error in _explain(error)), None)


def _explain(error: ValidationError) -> Iterator[tuple[KeyPath, str]]:
    path: KeyPath = tuple(error.absolute_path)
    schema: Any = error.schema
    value: Any = error.instance
    key = next((part for part in reversed(path) if isinstance(part, str)), "tool.skilllint")
    subject = f"each item of {quote(key)}" if path and isinstance(path[-1], int) else quote(key)
    if len(path) == 2 and key in settings_schema()["properties"] and path[0] in ("severity", "per-file-ignores"):
        yield path, too_low(key)
    elif error.validator == "additionalProperties":
        extras = (extra for extra in value if extra not in schema["properties"])
        yield from (((*path, extra), _unknown_key(extra, list(schema["properties"]))) for extra in extras)
    elif error.validator == "enum" and isinstance(value, str):
        yield path, _with_choices(unknown(schema["title"], value, schema["enum"]), schema["enum"])
    elif error.validator == "enum":
        yield path, f"{subject} must be {listing(map(quote, schema['enum']), 'or')}, in quotes"
    elif error.validator == "type":
        yield path, f"{subject} must be {_TYPE_NAMES[schema['type']]}"
    elif error.validator == "required":
        yield path, f"{subject} needs {listing(quote(needed) for needed in schema['required'] if needed not in value)}"
    else:
        yield path, f"{subject} must be at least 1" if error.validator == "minimum" else f"{subject} cannot be empty"


def too_low(key: str) -> str:
    return f"{quote(key)} is read as part of the table above it; move it above that table's header"


def _unknown_key(key: str, known: list[str]) -> str:
    if key in ("tool", "skilllint"):
        return "only pyproject.toml takes a [tool.skilllint] header; here the keys stand at the top"
    if key in settings_schema()["properties"]:
        return too_low(key)
    return _with_choices(unknown("key", key, known), known)


def _with_choices(message: str, choices: list[str]) -> str:
    return message if message.endswith("?") else f"{message}; write {listing(map(quote, choices), 'or')}"
