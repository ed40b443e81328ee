"""Reads which systems a skill promises to work on, and what it says must be installed there."""

import re

from skilllint.findings import RelatedSpan
from skilllint.lazy import regex
from skilllint.model.references.graph import graph_of
from skilllint.model.skill import Skill
from skilllint.syntax.text import Span

_NAMES = {
    "macOS": regex(r"(?i)\b(?:mac ?os|os ?x|macs?|darwin)\b"),
    "Linux": regex(r"(?i)\b(?:linux|ubuntu|debian)\b"),
    "Windows": regex(r"(?i)\b(?:windows|win32)\b"),
}
_DENIAL = regex(r"(?i)\b(?:not|no|never|except|un(?:supported|tested))\b(?! (?:dep|extra|install|other))")
_CLAUSE = regex(r"[^.;(\n]++")


def promise_of(skill: Skill, system: str) -> tuple[RelatedSpan, ...]:
    """Return the place where `compatibility`, or an `os` list in `metadata`, names a system. It may be empty."""
    return tuple(RelatedSpan(skill.file, span, f"{system} is promised here") for span in _places(skill, system)[:1])


def _places(skill: Skill, system: str) -> list[Span]:
    pattern, places = _NAMES[system], []
    if field := skill.frontmatter.get("compatibility"):
        text = field.text or skill.file.text[field.value_span.start : field.value_span.end]
        if any(pattern.search(part) and not _denies(part, system) for part in _CLAUSE.findall(text)):
            places.append(field.value_span)
    if (field := skill.frontmatter.get("metadata")) and field.node:
        for owner in (field.node, *field.node.children):
            listed = owner.get("os") or owner.get("platforms")
            if listed and any(pattern.search(node.text) for node in (listed, *listed.children)):
                places.append(field.span_of(listed))
    field = skill.frontmatter.get("platforms")
    if field and pattern.search(skill.file.text, *field.value_span):
        places.append(field.value_span)
    return places


def _denies(clause: str, system: str) -> bool:
    return any(_NAMES[system].search(part) and _DENIAL.search(part) for part in clause.split(","))


def mentions(skill: Skill, pattern: re.Pattern[str]) -> bool:
    """Return whether the skill's documents speak of something, such as a newer bash."""
    return any(pattern.search(file.text) for file in graph_of(skill).documents)
