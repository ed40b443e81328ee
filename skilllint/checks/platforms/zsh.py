"""Reports snippets that assign a variable which zsh, the default shell of macOS, keeps for itself."""

from collections.abc import Iterator

from skilllint.checks.platforms.promise import promise_of
from skilllint.findings import Finding
from skilllint.model.skill import Skill
from skilllint.model.steps import Origin, steps_holding
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_HARMS = {
    "status": "`status` is read-only in zsh, the default shell of macOS, so the snippet stops here",
    "path": "`path` is tied to `PATH` in zsh, the default shell of macOS, so no program is found after this",
}
_OTHER_NAMES = {"status": "exit_status", "path": "file_path"}


@skill_rule("reserved-in-zsh", Severity.WARNING)
def reserved_in_zsh(skill: Skill) -> Iterator[Finding]:
    for name, harm in _HARMS.items():
        seen = set()
        for step in steps_holding(skill, f"{name}="):
            block = step.block
            if block in seen or not block.is_marked_as_shell or step.origin is Origin.HOOK:
                continue
            for start in (span.start for assigned, _, span in step.command.assignments if assigned == name):
                if block in seen or (name == "path" and block.language == "zsh"):
                    continue
                seen.add(block)
                promise = promise_of(skill, "macOS")
                severity = Severity.WARNING if promise or block.language == "zsh" else Severity.INFO
                advice = f"give the variable another name, such as `{_OTHER_NAMES[name]}`"
                yield Finding(step.file, Span(start, start + len(name)), harm, advice, None, severity, related=promise)
