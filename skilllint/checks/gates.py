"""Gates that no machine can meet, so that a loaded skill never reaches the model."""

from collections.abc import Iterator

from skilllint.findings import Finding, Fix, Safety
from skilllint.messages import listing, quote
from skilllint.model.load_failures import FailurePattern
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Cause
from skilllint.runtimes.gates import SYSTEM_TITLES, Gate, Need
from skilllint.runtimes.parsing.javascript_values import MAP_AS_TEXT
from skilllint.severity import Severity
from skilllint.syntax.text import Edit, Span
from skilllint.syntax.yaml.tree import Kind, Node

_MEANT_SYSTEMS = {
    **dict.fromkeys(("darwin", "macos", "mac", "osx", "macosx"), "darwin"),
    **dict.fromkeys(("win32", "windows", "win", "win64"), "win32"),
    "linux": "linux",
}
_TOOLS = ("a list of one-letter names", "write a list, such as `[terminal]`")
_TAKEN_FOR = {
    Need.SYSTEM: ("an operating system", "list `darwin`, `linux` or `win32`, or drop the key to allow every system"),
    Need.PROGRAM: ("the name of a program on the `PATH`", "list bare names, with no version or folder"),
    Need.VARIABLE: ("the name of an environment variable", "list bare names, and describe them in the body"),
    Need.SETTING: ("a key of its own settings", "list keys such as `browser.enabled`; a variable goes in `env`"),
    Need.TOOL: _TOOLS,
    Need.TOOLSET: _TOOLS,
}


@skill_rule("impossible-gate", Severity.ERROR, Safety.UNSAFE)
def impossible_gate(skill: Skill) -> Iterator[Finding]:
    for target, reading in skill.readings.items():
        first_of_key = {gate.keys: gate for gate in reversed(reading.gates) if gate.is_impossible or _lost(gate)}
        yield from (_finding(skill, target, gate) for gate in first_of_key.values())


def _lost(gate: Gate) -> dict[str, str]:
    """Return the systems that a gate shuts out by naming them wrongly, each by the word that was written."""
    meant = {value: _MEANT_SYSTEMS.get(value.lower()) for value in gate.values} if gate.need is Need.SYSTEM else {}
    return {value: system for value, system in meant.items() if system and system not in gate.values}


def _finding(skill: Skill, target: str, gate: Gate) -> Finding:
    title, lost = runtime(target).title, _lost(gate)
    span, items = place_of(skill, gate.keys)
    value = next(iter(lost or gate.values))
    if gate.need in (Need.TOOL, Need.TOOLSET):
        written = f"the text in `{gate.keys[-1]}`"
    else:
        written = f"a map in `{gate.keys[-1]}`" if value == MAP_AS_TEXT else quote(value)
    taken_for, advice = _TAKEN_FOR[gate.need]
    message, fix = f"{title} takes {written} for {taken_for}, so it never offers the skill", None
    if lost:
        systems = dict.fromkeys(SYSTEM_TITLES[system] for system in lost.values())
        where = "" if gate.is_impossible else f" on {listing(systems, 'or')}"
        message = f"{title} knows no system {written}, so it never offers the skill{where}"
        advice = f"write {listing(dict.fromkeys(f'`{system}`' for system in lost.values()))}"
        wrong = [(place, node) for place, node in items if node.text in lost and not (node.anchor or node.is_alias)]
        edits = tuple(Edit(place, _respelt(node, lost[node.text])) for place, node in wrong)
        fix = Fix(advice, Safety.UNSAFE, edits) if len(edits) >= len(lost) else None
    span = next((place for place, node in items if node.text.strip() == value), span)
    severity = None if gate.is_impossible else Severity.WARNING
    explains = (FailurePattern(Cause.VALUE, gate.keys[0]),)
    return Finding(skill.file, span, message, advice, fix, severity, (target,), explains=explains)


def _respelt(node: Node, word: str) -> str:
    return f"{node.style}{word}{node.style}" if node.style in ("'", '"') else word


def place_of(skill: Skill, keys: tuple[str, ...]) -> tuple[Span, list[tuple[Span, Node]]]:
    """Return the last of the nested keys that is written as YAML, and the texts in its value if they all are."""
    field = skill.frontmatter.get(keys[0])
    if field is None:
        return skill.frontmatter.delimiters.opening, []
    span, node = field.key_span, field.node
    for key in keys[1:]:
        pair = next((pair for pair in node.pairs() if pair[0].text == key), None) if node else None
        if pair is None or node is None or node.is_alias:
            return span, []
        span, node = field.span_of(pair[0]), pair[1]
    items = [] if node is None or node.is_alias else node.children if node.kind is Kind.LIST else [node]
    return span, [(field.span_of(item), item) for item in items if item.kind is Kind.SCALAR]
