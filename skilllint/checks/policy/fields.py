"""What a team asks of single fields: that they are there, the licence, the name."""

from collections.abc import Iterator

from skilllint.checks.policy import spellings
from skilllint.findings import Finding
from skilllint.messages import listing, quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.parsing.scalars import CORE, Type
from skilllint.severity import Severity
from skilllint.syntax import spdx
from skilllint.syntax.text import Span, collapse
from skilllint.syntax.yaml.tree import Node


@skill_rule("missing-required-key", Severity.ERROR)
def missing_required_key(skill: Skill) -> Iterator[Finding]:
    frontmatter = skill.frontmatter
    for key in skill.settings.written.required_keys or ():
        first, *inner = [key] if frontmatter.get(key) else key.split(".")
        field = frontmatter.get(first)
        if key in ("name", "description"):
            continue  # Their own rules report them.
        if field is None and frontmatter.lacks(first):
            yield _missing_key(skill, frontmatter.delimiters.opening, key, "has no")
        elif field and field.node:
            node: Node | None = field.node
            while node and inner:
                node, inner = (whole, []) if (whole := node.get(".".join(inner))) else (node.get(inner[0]), inner[1:])
            if node is None or _is_empty(node):
                yield _missing_key(skill, field.key_span, key, "has no" if node is None else "has an empty")


def _is_empty(node: Node) -> bool:
    return not node.children and (not node.text.strip() or (not node.style and CORE.type_of(node.text) is Type.NULL))


def _missing_key(skill: Skill, span: Span, key: str, verb: str) -> Finding:
    message = f"the frontmatter {verb} {quote(key)}, which this project requires"
    return Finding(skill.file, span, message, f"give {quote(key)} a value")


@skill_rule("disallowed-license", Severity.ERROR)
def disallowed_license(skill: Skill) -> Iterator[Finding]:
    field, allowed = skill.frontmatter.get("license"), skill.settings.written.allowed_licenses
    if not allowed or field is None or field.is_blank or (field.text is None and field.node is None):
        return
    named = [item.text for item in field.node.children] if field.text is None and field.node else [field.text or ""]
    wanted = {_canonical(name) for name in allowed}
    if refused := next((name or "?" for name in named if not _is_allowed(name, wanted)), None):
        message = f"this project does not allow the licence {quote(refused)}"
        yield Finding(skill.file, field.value_span, message, f"it allows {listing(map(quote, allowed[:20]))}")


def _canonical(name: str) -> str:
    name = collapse(name)
    return (name if name in spdx.COMMON_IDS else spdx.evident_id(name) or name).lower()


def _is_allowed(expression: str, allowed: set[str]) -> bool:
    """Return whether a licence expression is allowed: one side of each `OR`, both of each `AND`, any exception."""
    if _canonical(expression) in allowed:
        return True
    if spdx.parse(expression) is None:
        return False
    words = expression.lower().replace("(", " ( ").replace(")", " ) ").split()
    outer: list[tuple[bool, bool]] = []
    earlier, current = False, True  # Whether some earlier choice is allowed, and whether this one is so far.
    for index, word in enumerate(words):
        if word == "(":
            outer.append((earlier, current))
            earlier, current = False, True
        elif word == ")":
            is_met, (earlier, current) = earlier or current, outer.pop()
            current &= is_met
        elif word == "or":
            earlier, current = earlier or current, True
        elif word not in ("and", "with") and words[index - 1] != "with":
            current &= not allowed.isdisjoint([word, word.removesuffix("+"), " ".join(words[index : index + 3])])
    return earlier or current


@skill_rule("unconventional-name", Severity.ERROR)
def unconventional_name(skill: Skill) -> Iterator[Finding]:
    if not (pattern := skill.settings.written.name_pattern) or not (field := skill.name_field):
        return
    name = (field.text or "").strip()
    if not any(each.fullmatch(name.encode("utf-8", "replace")) for each in spellings(pattern)):
        message = f"the {field.key} {quote(name)} does not match this project's pattern, {quote(pattern)}"
        yield Finding(skill.file, field.value_span, message, "give it one that does with `skilllint rename`")
