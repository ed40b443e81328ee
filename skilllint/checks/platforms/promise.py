"""Reads which systems a skill promises to work on, and what it says must be installed there."""

import re
from itertools import islice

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
_SECTION = regex(
    r"(?im)^#{1,6} (?:system |supported )?(?:requirements|prerequisites|compatibility|platforms?)[ \t\r]*+\n"
    r"((?>(?:(?!#).*+\n?){0,30}))"
)
_CLAIM = regex(
    r"(?im)^[ \t*-]*+(?:(?:os|platforms?)[*:]++ )?(?:(?:works|runs) on |requires )?(?:stock )?"
    r"((?:macOS|Linux)\b(?![*]*+:)[^.;(\r\n]{0,100}+)"
)
_SENTENCE = regex(r"(?m)(?:^|\. )(?:Works|Runs|Th(?:is|e) skill (?:works|runs)) on ([^.;(\r\n]{1,100}+)")
_MOST_SECTIONS = 10


def promise_of(skill: Skill, system: str) -> tuple[RelatedSpan, ...]:
    """Return the place where `compatibility`, an `os` list or a claim in the text names a system, if any."""
    return tuple(RelatedSpan(skill.file, span, f"this names {system}") for span in _places(skill, system)[:1])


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
    return places or [span for name, span in skill.memo(_required_in_body) if name == system]


def _required_in_body(skill: Skill) -> list[tuple[str, Span]]:
    """Return the systems after "Works on", or that start an item under a heading such as "Requirements"."""
    text, markdown, found = skill.file.text, skill.file.markdown, []
    sections = islice(_SECTION.finditer(text, skill.frontmatter.delimiters.body_start), _MOST_SECTIONS)
    claims = [claim for section in sections for claim in _CLAIM.finditer(text, *section.span(1))]
    if "orks on " in text or "uns on " in text:
        claims += islice(_SENTENCE.finditer(text), _MOST_SECTIONS)
    for claim in claims:
        if not markdown.fence_at(claim.start()) and not _DENIAL.search(claim[1].partition(",")[0]):
            named = (name for name in _NAMES if _NAMES[name].search(claim[1]) and not _denies(claim[1], name))
            found += [(name, Span(*claim.span(1))) for name in named]
    return found


def _denies(clause: str, system: str) -> bool:
    return any(_NAMES[system].search(part) and _DENIAL.search(part) for part in clause.split(","))


def mentions(skill: Skill, pattern: re.Pattern[str]) -> bool:
    """Return whether the skill's documents speak of something, such as a newer bash."""
    return any(pattern.search(file.text) for file in graph_of(skill).documents)
