"""Reports snippets that assign a variable which zsh, the default shell of macOS, keeps for itself."""

from collections.abc import Iterator

from skilllint.checks.platforms.promise import promise_of
from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, ShellBlock, steps_holding
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_HARMS = {
    "status": "`status` is read-only in zsh, the default shell of macOS, so the snippet stops here",
    "path": "`path` is tied to `PATH` in zsh, the default shell of macOS, so no program is found after this",
}
_OTHER_NAMES = {"status": "exit_status", "path": "file_path"}
_LOOP = regex(r"(?m)(?:^[ \t]*+|; )for (\w++) in ")


@skill_rule("reserved-in-zsh", Severity.WARNING)
def reserved_in_zsh(skill: Skill) -> Iterator[Finding]:
    for name, harm in _HARMS.items():
        steps = (step for text in (f"{name}=", f"for {name} in ", f" -r {name}") for step in steps_holding(skill, text))
        for block in dict.fromkeys(step.block for step in steps):
            is_meant = name == "path" and block.language == "zsh" and "path=(" in block.text
            if not block.is_marked_as_shell or block.origin is Origin.HOOK or is_meant:
                continue
            if (start := min(_assignments(block, name), default=None)) is not None:
                promise = promise_of(skill, "macOS")
                severity = Severity.WARNING if promise or block.language == "zsh" else Severity.INFO
                advice = f"give the variable another name, such as `{_OTHER_NAMES[name]}`"
                yield Finding(block.file, Span(start, start + len(name)), harm, advice, None, severity, related=promise)


def _assignments(block: ShellBlock, name: str) -> Iterator[int]:
    for command in block.commands:
        yield from (span.start for assigned, _, span in command.assignments if assigned == name)
        yield from (word.span.start for word in command.words if command.name == "read" and word.text == name)
    for loop in _LOOP.finditer(block.text):
        node = block.shell.tree.root_node.descendant_for_byte_range(*loop.span(1)) if loop[1] == name else None
        if node and node.type == "variable_name":
            yield block.shell.span_of(node).start
