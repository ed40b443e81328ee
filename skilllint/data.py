"""Finds the files of `rules/`: pages, schemas and secret patterns."""

import os
from functools import cache

_PACKAGE = os.path.dirname(os.path.abspath(__file__))


def data_path(*parts: str) -> str:
    # A wheel holds `rules/` as `_rules`; an editable install reads it from the checkout.
    packed = os.path.join(_PACKAGE, "_rules")
    return os.path.join(packed if os.path.isdir(packed) else os.path.join(os.path.dirname(_PACKAGE), "rules"), *parts)


def read_data(*parts: str) -> str:
    with open(data_path(*parts), encoding="utf-8") as file:
        return file.read()


def page_of(rule: str) -> str:
    return read_data(f"{rule}.md")


def summary_of(rule: str) -> str:
    """Return the sentence below the title of a rule's page."""
    return " ".join(page_of(rule).split("\n\n")[1].split())


@cache
def rule_names() -> tuple[str, ...]:
    """Return the name of every rule, sorted. Each rule has exactly one page."""
    return tuple(sorted(name.removesuffix(".md") for name in os.listdir(data_path()) if name.endswith(".md")))
