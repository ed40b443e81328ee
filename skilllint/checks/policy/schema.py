"""Validates frontmatter against a team's JSON Schema."""

from collections.abc import Iterator
from math import isfinite
from typing import TYPE_CHECKING, Any

from skilllint.findings import Finding
from skilllint.fs.paths import name_of
from skilllint.messages import quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.parsing.scalars import CORE, Type
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Frontmatter
from skilllint.syntax.schema_errors import YAML_WORDING, demand, missing_keys
from skilllint.syntax.text import Span
from skilllint.syntax.yaml.tree import Kind, Node

if TYPE_CHECKING:
    from jsonschema import ValidationError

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
    for span, cause in dict.fromkeys((_span(frontmatter, e), cause) for e in errors for cause in _explain(e)):
        yield Finding(skill.file, span, f"{cause}, by this project's {title}")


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


def _explain(error: "ValidationError") -> list[str]:
    path = ".".join(map(str, error.absolute_path))
    demands = [demand(error, YAML_WORDING, [key]) for key in missing_keys(error)] or [demand(error, YAML_WORDING)]
    return [f"{quote(path) if path else 'the frontmatter'} {each}" for each in demands]
