"""Frontmatter values as PyYAML builds them, and the name that Python loaders ask for."""

from collections.abc import Iterator
from typing import Any

from skilllint.lazy import regex
from skilllint.runtimes.base import LoaderFault
from skilllint.runtimes.parsing.dialects import Fields
from skilllint.runtimes.parsing.document import document
from skilllint.runtimes.parsing.faults import too_long, wrong_type
from skilllint.runtimes.parsing.scalars import Type
from skilllint.runtimes.parsing.specification import NAME_CHARACTERS, NAME_HYPHENS

_NAME_CHARACTERS = regex(r"[a-z0-9-]++")


def load(text: str) -> dict[Any, Any] | None:
    """Return the entries that PyYAML builds with libyaml, or None if it raises. A text that is no map has none."""
    import yaml

    # The parse that all models share has refused what is too deep or too large to build.
    if document(text).tree.problem:
        return None
    try:
        value = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, TypeError):  # A tag's constructor raises any.
        return None
    return value if isinstance(value, dict) else {}


def as_text(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # An integer with more digits than Python prints.
        return ""


def text_of(fields: Fields, key: str) -> str:
    """Return what `str` makes of a top-level value, or nothing if it is absent."""
    if fields.type(key) in (Type.ABSENT, Type.STRING):
        return fields.string(key) or ""
    return as_text((load(fields.document.text) or {}).get(key, fields.nodes[key].text))


def name_faults(name: str) -> Iterator[LoaderFault]:
    """Yield what keeps a name from being at most 64 lower-case ASCII letters, digits and single hyphens."""
    if len(name) > 64:
        yield too_long("name", 64)
    if not _NAME_CHARACTERS.fullmatch(name):
        yield NAME_CHARACTERS
    if "--" in f"-{name}-":
        yield NAME_HYPHENS


def optional_strings(fields: Fields, *keys: str) -> list[LoaderFault]:
    return [wrong_type(key) for key in keys if fields.type(key) not in (Type.ABSENT, Type.NULL, Type.STRING)]
