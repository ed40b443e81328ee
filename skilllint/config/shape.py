"""Validates settings against the schema that editors use."""

from typing import TYPE_CHECKING, Any

from skilllint.messages import listing, quote, unknown
from skilllint.syntax.schema import fits, own_schema
from skilllint.syntax.schema_errors import TOML_WORDING, demand
from skilllint.syntax.toml import KeyPath

if TYPE_CHECKING:
    from jsonschema import ValidationError


def settings_schema() -> dict[str, Any]:
    return own_schema("settings")


def first_schema_error(table: Any) -> tuple[KeyPath, str] | None:
    """Return the first key that does not fit the schema, and why."""
    if fits(table, settings_schema()):
        return None
    from jsonschema import Draft7Validator

    errors = Draft7Validator(settings_schema()).iter_errors(table)
    first = next(errors, None)
    if first and len(first.path) > 1 and isinstance(section := table[first.path[0]], dict):
        # jsonschema visits a table's additional keys in the order of a set.
        order = {key: index for index, key in enumerate(section)}
        same_table = (error for error in errors if len(error.path) > 1 and error.path[0] == first.path[0])
        return _explain(min([first, *same_table], key=lambda error: order[error.path[1]]))
    return _explain(first) if first else None


def _explain(error: "ValidationError") -> tuple[KeyPath, str]:
    path: KeyPath = tuple(error.absolute_path)
    schema: Any = error.schema
    value: Any = error.instance
    key = next((part for part in reversed(path) if isinstance(part, str)), "tool.skilllint")
    if len(path) == 2 and key in settings_schema()["properties"] and path[0] in ("severity", "per-file-ignores"):
        return path, misplaced_key(key)
    if error.validator == "additionalProperties":
        extra = next(extra for extra in value if extra not in schema["properties"])
        return (*path, extra), _unknown_key(extra, list(schema["properties"]))
    if error.validator == "enum" and isinstance(value, str):
        return path, _with_choices(unknown(schema["title"], value, schema["enum"]), schema["enum"])
    subject = f"each item of {quote(key)}" if path and isinstance(path[-1], int) else quote(key)
    return path, f"{subject} {demand(error, TOML_WORDING)}"


def misplaced_key(key: str) -> str:
    return f"{quote(key)} is read as part of the table above it; move it above that table's header"


def _unknown_key(key: str, known: list[str]) -> str:
    if key in ("tool", "skilllint"):
        return "only pyproject.toml takes a [tool.skilllint] header; here the keys stand at the top"
    if key in settings_schema()["properties"]:
        return misplaced_key(key)
    return _with_choices(unknown("key", key, known), known)


def _with_choices(message: str, choices: list[str]) -> str:
    return message if message.endswith("?") else f"{message}; write {listing(map(quote, choices), 'or')}"
