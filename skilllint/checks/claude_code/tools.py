"""Tool lists: names, MCP names, wildcards, and rules such as `Bash(git add:*)`."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from skilllint.checks.claude_code.fields import claude_fields
from skilllint.checks.frontmatter.field_values import holds_only_text, is_refused
from skilllint.findings import Finding, Safety, replacing
from skilllint.lazy import regex
from skilllint.messages import closest, quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.claude_code import TOOLS
from skilllint.severity import Severity
from skilllint.syntax.frontmatter import Field
from skilllint.syntax.text import Span
from skilllint.syntax.yaml.tree import Node

_BY_LETTERS = {tool.lower(): tool for tool in TOOLS}
_ENTRY = regex(r"(?P<name>[^\s,()]++)(?: *+\((?P<pattern>(?>(?:[^()]++|\([^()]*+\))*))(?P<closed>[^,\s]{0,200}\))?)?")
_NEXT_PATTERN = regex(r"(?<=:\*) *+, *+")
_NEXT_TOOL = regex(r"[,\n]| (?=[A-Z][a-z])")
_PATTERN_MARK = regex(r"\*|^domain:|^[.~]?/")
_MOST_ENTRIES = 1000
_ONE_UNDERSCORE = regex(r"mcp(?:_(?!_)|[:.])")


@skill_rule("invalid-tool", Severity.WARNING, Safety.UNSAFE)
def invalid_tool(skill: Skill) -> Iterator[Finding]:
    for field in claude_fields(skill, "allowed-tools", "disallowed-tools"):
        assert field.node
        if holds_only_text(field.node):
            for node in field.node.children or [field.node]:
                if node.text not in TOOLS:
                    yield from _check_entries(skill, field, node)
        elif not is_refused(skill, field):
            advice = "write the tools between spaces, or as a list; quote an entry that holds `: `"
            yield _finding(skill, field, field.value_span, "YAML reads a map here", advice)


def _check_entries(skill: Skill, field: Field, node: Node) -> Iterator[Finding]:
    start, end = whole = field.span_of(node)
    is_in_brackets = field.node is not None and field.node.style == "[" and not node.style
    if is_in_brackets and "(" in node.text and ")" not in node.text and skill.file.text.startswith(",", end):
        yield _finding(
            skill, field, whole, "YAML ends this entry at the comma", "quote the entry, and close its bracket"
        )
        return
    yield from _parted_patterns(skill, field, node)
    # Other runtimes have other names for tools.
    for entry, fault, better in _faults(node.text, checks_names=skill.is_installed_for("claude-code")):
        found = skill.file.text.find(entry, start, end)
        span = whole if found < 0 else Span(found, start := found + len(entry))
        finding = _finding(skill, field, span, f"{quote(entry)} {fault}", f"write {quote(better)}")
        yield finding._replace(fix=replacing(span, better, finding.help, Safety.UNSAFE) if found >= 0 else None)


def _parted_patterns(skill: Skill, field: Field, node: Node) -> Iterator[Finding]:
    """Yield a finding for each `Bash (git:*)`. Brackets that hold a remark, as in `Bash (for tests)`, pass."""
    text, whole = skill.file.text, field.span_of(node)
    start, verb = whole.start, "takes away" if field.key == "disallowed-tools" else "allows"
    for entry in islice(_ENTRY.finditer(node.text), _MOST_ENTRIES) if " (" in node.text else ():
        name, pattern = entry["name"], entry["pattern"]
        if name not in TOOLS or not pattern or not entry["closed"] or entry[0][len(name)] != " ":
            continue
        is_command = name == "Bash" and " " in pattern and pattern in text[skill.frontmatter.delimiters.body_start :]
        if is_command or _PATTERN_MARK.search(pattern):
            found, better = text.find(entry[0], start, whole.end), name + entry[0][len(name) :].lstrip()
            span = whole if found < 0 else Span(found, start := found + len(entry[0]))
            message = f"a space ends the entry before its bracket, so Claude Code {verb} all of `{name}`"
            advice = f"write {quote(better)}"
            fix = replacing(span, better, advice, Safety.UNSAFE) if found >= 0 else None
            yield Finding(skill.file, span, message, advice, fix, None, ("claude-code",))


def _finding(skill: Skill, field: Field, span: Span, cause: str, advice: str) -> Finding:
    is_restriction = field.key == "disallowed-tools"
    effect = "takes nothing away" if is_restriction else "allows nothing"
    severity = Severity.ERROR if is_restriction else None
    message = f"{cause}, so Claude Code {effect} for it"
    return Finding(skill.file, span, message, advice, None, severity, ("claude-code",))


def _faults(text: str, *, checks_names: bool) -> Iterator[tuple[str, str, str]]:
    """Yield each faulty entry, what is wrong with it, and what to write."""
    last_bracket = text.rfind(")")
    for entry in _ENTRY.finditer(text):
        name, pattern = entry["name"], entry["pattern"]
        if pattern is not None and not entry["closed"] and last_bracket < entry.end():
            rule = _NEXT_TOOL.split(entry[0], maxsplit=1)[0].rstrip()
            yield rule, "has no closing bracket", rule + ")"
        elif name == "Bash" and pattern and ":*" in pattern and "," in pattern and _NEXT_PATTERN.search(pattern):
            rules = ", ".join(f"Bash({one})" for one in _NEXT_PATTERN.split(pattern))
            yield entry[0], "is read as one command, commas and all", rules
        elif checks_names and name not in TOOLS and (meant := _meant_tool(name[:100])):
            yield name, "is not the name of a tool", meant


@lru_cache(maxsize=256)
def _meant_tool(name: str) -> str | None:
    """Return the tool that a name misspells. Every release adds tools, so a name that is like no known one passes."""
    if name.startswith("mcp"):
        return "mcp__" + name[4:].replace(":", "__").replace(".", "__") if _ONE_UNDERSCORE.match(name) else None
    if "*" in name or len(name) < 3:
        return None
    parts = [part for part in name.replace("|", ";").split(";") if part]
    if len(parts) > 1 and all(part in TOOLS for part in parts):
        return " ".join(parts)
    letters = "".join(filter(str.isalpha, name.lower()))
    nearest = letters if letters in _BY_LETTERS else closest(letters, _BY_LETTERS, 0.75)
    is_typo = (
        nearest and abs(len(nearest) - len(letters)) <= 1 and (len(letters) < 7 or closest(letters, [nearest], 0.85))
    )
    return _BY_LETTERS[nearest] if nearest and is_typo else None
