"""Frontmatter values as JavaScript holds them and turns them into text. Every number is a `float`."""

import re

from skilllint.lazy import regex
from skilllint.runtimes.parsing.dialects import Fields
from skilllint.runtimes.parsing.scalars import CORE, Schema, Type
from skilllint.runtimes.parsing.strings import js_number
from skilllint.syntax.yaml.tree import Kind, Node

MAP_AS_TEXT = "[object Object]"
_JSON5_TOKEN = regex(
    r"""(?s)"(?P<double>(?>(?:[^"\\]++|\\.)*))"?|'(?P<single>(?>(?:[^'\\]++|\\.)*))'?"""
    r"|(?P<nothing>//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}]))|(?P<word>[\w$]++)(?P<colon>\s*+:)?"
)
_IN_STRING = regex(r'(?s)\\["\\/bfnrtu]|\\(.)|(")')


def value_of(fields: Fields, key: str) -> object:
    """Return a top-level value, or None if it is absent or null."""
    node = fields.nodes.get(key)
    return None if node is None else value_of_node(node, fields.dialect.schema)


def value_of_node(node: Node, schema: Schema = CORE) -> object:
    match schema.type_of_node(node):
        case Type.NULL:
            return None
        case Type.BOOLEAN:
            return node.text.lower() == "true"
        case Type.NUMBER:
            return float(js_number(node.text))
        case Type.LIST:
            return [value_of_node(item, schema) for item in node.children]
        case Type.MAP:
            return {_key(key): value_of_node(value, schema) for key, value in node.pairs()}
    return node.text


def _key(node: Node) -> str:
    """Return a key as the `yaml` package writes it, which matters for a placeholder such as `{{x}}`."""
    if node.kind is Kind.LIST:
        return f"[ {', '.join(map(_key, node.children))} ]"
    entries = (f"{_key(key)}: {_key(value)}".removesuffix(": ") for key, value in node.pairs())
    return f"{{ {', '.join(entries)} }}" if node.kind is Kind.MAP else node.text


def as_text(value: object) -> str:
    """Return what `String` makes of a value."""
    if isinstance(value, list):
        return ",".join("" if item is None else as_text(item) for item in value)
    if isinstance(value, float):
        return js_number(repr(value))
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    return value if isinstance(value, str) else MAP_AS_TEXT


def as_json(value: object) -> str:
    """Return what `JSON.stringify` makes of a value."""
    import json

    if isinstance(value, list):
        return f"[{','.join(map(as_json, value))}]"
    if isinstance(value, dict):
        return f"{{{','.join(f'{as_json(key)}:{as_json(item)}' for key, item in value.items())}}}"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return "null" if (text := as_text(value)).endswith(("Infinity", "NaN")) else text


def parse_json5(text: str) -> object:
    """Return the value of JSON that may have bare keys, single quotes, comments and trailing commas, or else None."""
    import json

    def as_plain_json(token: re.Match[str]) -> str:
        if token["word"] is not None:
            return f'"{token["word"]}":' if token["colon"] else token[0]
        if token["nothing"] is not None:
            return " "
        inner = token["single"] if token["double"] is None else token["double"]
        return '"' + _IN_STRING.sub(lambda found: '\\"' if found[2] else found[1] or found[0], inner) + '"'

    try:
        return json.loads(_JSON5_TOKEN.sub(as_plain_json, text), parse_int=float)
    except (ValueError, RecursionError):
        return None
