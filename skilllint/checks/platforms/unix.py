"""Reports shell code that fails on a system which the skill promises: stock macOS, or Linux."""

from collections.abc import Iterator

from skilllint.checks.platforms.promise import mentions, promise_of
from skilllint.checks.scripts.used import is_for_bash, used_scripts
from skilllint.findings import Finding
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.scripts.facts import ScriptLanguage, shell_of
from skilllint.model.skill import Skill
from skilllint.model.steps import ShellBlock, steps_holding
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.shell import ShellCommand
from skilllint.syntax.shell_script.dialects import BASH_4_CLUE, bash_4_features
from skilllint.syntax.shell_script.utilities import UTILITY_CLUE, unportable

_NEWER_BASH = regex(
    r"(?i)bash[ `*(v>=≥]{0,6}+(?:version )?[45]|brew install [\w -]{0,60}?bash|(?:homebrew|modern|newer) bash"
)
_GNU_TOOLS = regex(r"GNU\b|coreutils|gnu-sed")
_KNOWS_THE_SYSTEM = regex(
    r"uname|OSTYPE|[Dd]arwin|\bg(?:sed|grep|date|stat|timeout)\b|(?:sed|date|stat|grep) --version"
)


def _scripts(skill: Skill) -> list[File]:
    return used_scripts(skill, ScriptLanguage.SHELL)


@skill_rule("needs-newer-bash", Severity.WARNING)
def needs_newer_bash(skill: Skill) -> Iterator[Finding]:
    for file in skill.memo(_scripts):
        if "BASH_VERS" in file.text or not BASH_4_CLUE.search(file.text) or not is_for_bash(skill, file):
            continue
        if not (features := bash_4_features(shell_of(file))):
            continue
        promise = promise_of(skill, "macOS")
        is_always_stock = file.text.startswith(("#!/bin/bash", "#!/bin/sh"))
        if skill.memo(_asks_for_newer_bash) or (promise_of(skill, "Linux") and not promise):
            continue
        message = f"macOS has bash 3.2, which lacks {features[0].name}, so the script fails there"
        advice = "do without it, or ask for bash 4 in `compatibility`"
        advice += " and start with `#!/usr/bin/env bash`" if is_always_stock else ""
        severity = Severity.WARNING if promise else Severity.INFO
        yield Finding(file, features[0].span, message, advice, severity=severity, related=promise)


def _asks_for_newer_bash(skill: Skill) -> bool:
    return mentions(skill, _NEWER_BASH)


def _asks_for_gnu_tools(skill: Skill) -> bool:
    return mentions(skill, _GNU_TOOLS)


@skill_rule("unportable-command", Severity.WARNING)
def unportable_command(skill: Skill) -> Iterator[Finding]:
    for file in skill.memo(_scripts):
        if UTILITY_CLUE.search(file.text) and not _KNOWS_THE_SYSTEM.search(file.text):
            yield from _unportable(skill, file, shell_of(file).commands)
    if promise_of(skill, "macOS"):
        for block in _doubtful_blocks(skill):
            yield from _unportable(skill, block.file, block.commands, systems=("macOS",))


def _doubtful_blocks(skill: Skill) -> list[ShellBlock]:
    clues = dict.fromkeys(clue for file in graph_of(skill).documents for clue in UTILITY_CLUE.findall(file.text))
    blocks = dict.fromkeys(step.block for clue in list(clues)[:50] for step in steps_holding(skill, clue))
    marked = (block for block in blocks if block.is_marked_as_shell and block.file is skill.file)
    return [block for block in marked if not _KNOWS_THE_SYSTEM.search(block.text) and "Linux" not in block.text]


def _unportable(
    skill: Skill, file: File, commands: list[ShellCommand], systems: tuple[str, ...] = ("macOS", "Linux")
) -> Iterator[Finding]:
    faults = [(command, fault) for command in commands if (fault := unportable(command))]
    # A program has a fallback if it is looked for, defined, tried after a failure, or written for both systems.
    handled = {command.words[-1].text for command in commands if command.name in ("command", "which", "type", "hash")}
    handled |= {command.function for command in commands} | {one.name for one in commands if one.is_fallback}
    ways = {(fault.program, fault.fails_on) for _, fault in faults}
    handled |= {program for program, system in ways if system == "Linux" and (program, "macOS") in ways}
    for command, (program, span, written, system, advice) in faults:
        promise, other = promise_of(skill, system), promise_of(skill, "Linux" if system == "macOS" else "macOS")
        if program in handled or system not in systems or (other and not promise):
            continue
        handled.add(program)
        if system == "Linux" or not skill.memo(_asks_for_gnu_tools):
            severity = Severity.WARNING if promise and not command.is_guarded else Severity.INFO
            message = f"{quote(written)} is written for {'GNU' if system == 'macOS' else 'BSD'} tools"
            yield Finding(
                file, span, f"{message}, so this command fails on {system}", advice, None, severity, related=promise
            )
