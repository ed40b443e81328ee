"""A team's own JSON Schema for frontmatter. It fetches nothing, and its patterns run on RE2."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from skilllint.config.errors import SettingsError, load_json
from skilllint.lazy import re2_pattern
from skilllint.limits import MAX_FINDINGS_PER_RULE
from skilllint.messages import quote
from skilllint.secrets import pattern_error
from skilllint.syntax.text import Lines

_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_MOST_STEPS = 20_000  # References that branch and rejoin can take exponential time.


class UnusableSchemaError(Exception):
    """A schema cannot be evaluated. The message completes a sentence whose subject is the schema."""


class TeamSchema:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self._text = text
        self._steps = 0
        schema: Any = load_json(path, text)
        dialect = self._dialect_of(schema)
        parts = list(_objects_in(schema))
        keywords = {"pattern": _pattern, "patternProperties": _patterned, "additionalProperties": _additional}
        counted = {name: self._counted(check) for name, check in (dialect.VALIDATORS | keywords).items()}
        self._validator = validators.extend(dialect, counted)(schema, registry=Registry())  # type: ignore[no-untyped-call]
        for part in parts:
            self._check_part(part)
        if all(any(key in part for part in parts) for key in ("patternProperties", "unevaluatedProperties")):
            reason = "`unevaluatedProperties` cannot be used with `patternProperties`; use `additionalProperties`"
            raise self._error(reason, "unevaluatedProperties")

    def errors(self, frontmatter: object) -> list[ValidationError]:
        self._steps = 0
        try:
            return list(islice(self._validator.iter_errors(frontmatter), MAX_FINDINGS_PER_RULE))
        except RecursionError:
            raise UnusableSchemaError("refers to itself without end") from None
        except Unresolvable as error:
            raise UnusableSchemaError(f"has a reference that leads nowhere, {quote(str(error.ref))}") from None

    def _dialect_of(self, schema: Any) -> Any:
        is_declared = isinstance(schema, dict) and isinstance(schema.get("$schema"), str)
        dialect: Any = validators.validator_for(schema if is_declared else {}, Draft202012Validator)
        try:
            dialect.check_schema(schema, format_checker=None)
        except SchemaError as error:
            where = ".".join(map(str, error.absolute_path)) or "the top"
            key = str(error.absolute_path[-1]) if error.absolute_path else ""
            raise self._error(f"this is not a valid JSON Schema: the value at {quote(where)} is wrong", key) from None
        except RecursionError:
            raise self._error("it is nested too deeply", "") from None
        return dialect

    def _check_part(self, part: dict[str, Any]) -> None:
        if isinstance(part.get("$schema"), str):
            del part["$schema"]  # It would make jsonschema go back to its own keywords.
        for reference in (part[key] for key in _REFERENCES if isinstance(part.get(key), str)):
            if not reference.startswith("#"):
                reason = "leaves this file, and nothing is fetched; copy it to `$defs`"
                raise self._error(f"the reference {quote(reference)} {reason}", reference)
        patterned = part.get("patternProperties")
        for pattern in (part.get("pattern"), *(patterned if isinstance(patterned, dict) else ())):
            if isinstance(pattern, str) and pattern_error(pattern):
                raise self._error(f"{quote(pattern)} is not an RE2 pattern, which has no lookaround", pattern)

    def _error(self, reason: str, string: str) -> SettingsError:
        offset = self._text.find('"' + string.replace("\\", "\\\\") + '"')
        return SettingsError(self.path, reason, *Lines(self._text).position(max(offset, 0)))

    def _counted(self, check: Any) -> Any:
        def counted(*arguments: Any) -> Any:
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise UnusableSchemaError(f"takes more than {_MOST_STEPS:,} steps")
            return check(*arguments)

        return counted


def _objects_in(document: object) -> Iterator[dict[str, Any]]:
    waiting = [document]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
        waiting += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _finds(pattern: str, text: str) -> bool:
    return re2_pattern(pattern, unicode=True).search(text.encode("utf-8", "replace")) is not None


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not _finds(pattern, value):
        yield ValidationError("does not match")


def _patterned(validator: Any, patterns: dict[str, Any], value: Any, schema: Any) -> Iterator[ValidationError]:
    for key in value if isinstance(value, dict) else ():
        for pattern in (pattern for pattern in patterns if _finds(pattern, key)):
            yield from validator.descend(value[key], patterns[pattern], path=key, schema_path=pattern)


def _additional(validator: Any, inner: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    """Yield one error for each additional key, so that each is reported at its own place."""
    for key in value if isinstance(value, dict) else ():
        if key in schema.get("properties", ()) or any(_finds(p, key) for p in schema.get("patternProperties", ())):
            continue
        if inner is False:
            yield ValidationError("is not allowed", path=[key])
        else:
            yield from validator.descend(value[key], inner, path=key)
