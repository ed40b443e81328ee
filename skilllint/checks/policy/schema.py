"""Validates frontmatter against a team's JSON Schema."""

from collections.abc import Iterator
from math import isfinite
from typing import TYPE_CHECKING, Any

from skilllint.findings import Finding
from skilllint.fs.paths import name_of
from skilllint.messages import listing, quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.parsing.scalars import CORE, Type
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Frontmatter
from skilllint.syntax.text import Span
from skilllint.syntax.yaml.tree import Kind, Node

if TYPE_CHECKING:
    from jsonschema import ValidationError

_TYPE_NAMES = {"string": "text", "array": "a list", "object": "a map", "integer": "a whole number", "null": "empty"}
_DEMANDS = {
    "pattern": "must match {}",
    "const": "must be {}",
    "minLength": "must have at least {} characters",
    "maxLength": "must have at most {} characters",
    "minItems": "must have at least {} items",
    "maxItems": "must have at most {} items",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "uniqueItems": "must not repeat an item",
    "anyOf": "must have one of the allowed forms",
    "oneOf": "must have exactly one of the allowed forms",
}
_LONGEST_NUMBER = 100


@skill_rule("house-schema-violation", Severity.ERROR)
def schema_violation(skill: Skill) -> Iterator[Finding]:
    frontmatter, schema = skill.frontmatter, skill.settings.written.frontmatter_schema
    if not schema or frontmatter.root is None:  # Another rule reports frontmatter that cannot be read.
        return
    from skilllint.config.team_schema import UnusableSchemaError

    title = quote(name_of(schema.path))
    try:
        errors = schema.errors(_data(frontmatter.root))
    except UnusableSchemaError as error:
        message = f"the frontmatter could not be checked, since {title} {error}"
        yield Finding(skill.file, frontmatter.delimiters.opening, message, "mend the schema")
        return
    for span, demand in dict.fromkeys((_span(frontmatter, e), demand) for e in errors for demand in _demands(e)):
        yield Finding(skill.file, span, f"{demand}, by this project's {title}")


def _data(node: Node) -> Any:
    """Return a node as JSON data, typed as in YAML 1.2, where a date and `no` stay text."""
    if node.kind is Kind.MAP:
        return {key.text: _data(value) for key, value in node.pairs()}
    if node.kind is Kind.LIST:
        return [_data(item) for item in node.children]
    text = node.text
    match Type.STRING if node.style or node.tag else CORE.type_of(text):
        case Type.NULL:
            return None
        case Type.BOOLEAN:
            return text.lower() == "true"
        case Type.NUMBER if len(text) <= _LONGEST_NUMBER and not text.lower().endswith(("inf", "nan")):
            return _number(text)
    return text


def _number(text: str) -> int | float | str:
    """Parse a number. JSON has no infinity, so one that overflows stays text."""
    if text.startswith(("0o", "0x")):
        return int(text, 0)
    return int(text) if text.lstrip("+-").isdigit() else float(text) if isfinite(float(text)) else text


def _span(frontmatter: Frontmatter, error: "ValidationError") -> Span:
    path = list(error.absolute_path)
    field = frontmatter.get(str(path[0])) if path else None
    if field is None or field.node is None:
        return frontmatter.delimiters.opening
    key, node = field.key_span, field.node
    for step in path[1:]:
        if node.is_alias:
            break
        pairs = {name.text: (name, value) for name, value in node.pairs()}
        name, node = (node.children[step],) * 2 if isinstance(step, int) else pairs[step]
        key = field.span_of(name)
    is_about_key = error.validator in ("additionalProperties", "required") or node.start == node.end
    return key if is_about_key else field.value_span if node is field.node else field.span_of(node)


def _demands(error: "ValidationError") -> list[str]:
    path, keyword = ".".join(map(str, error.absolute_path)), str(error.validator)
    subject = quote(path) if path else "the frontmatter"
    wanted: Any = error.validator_value
    if keyword == "required":
        return [f"{subject} needs {quote(key)}" for key in wanted if key not in error.instance]  # type: ignore[operator]
    if keyword == "type":
        names = [wanted] if isinstance(wanted, str) else wanted
        return [f"{subject} must be {listing((_TYPE_NAMES.get(name, f'a {name}') for name in names), 'or')}"]
    if keyword == "enum" and wanted:
        return [f"{subject} must be {listing(map(_shown, wanted[:20]), 'or')}"]
    if keyword in _DEMANDS:
        return [f"{subject} {_DEMANDS[keyword].format(_shown(wanted))}"]
    is_refused = keyword in ("additionalProperties", "None")
    return [f"{subject} is not allowed" if is_refused else f"{subject} must meet {quote(keyword)}"]


def _shown(value: object) -> str:
    import json

    return quote(value) if isinstance(value, str) else json.dumps(value)[:60]
