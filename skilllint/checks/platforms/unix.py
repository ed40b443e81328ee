"""Reports shell code that fails on a system which the skill promises: stock macOS, or Linux."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from skilllint.checks.platforms.promise import mentions, promise_of
from skilllint.checks.scripts.used import is_for_bash, used_scripts
from skilllint.findings import Finding, RelatedSpan
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.file import File
from skilllint.model.scripts.facts import ScriptLanguage, run_facts_of, shell_of
from skilllint.model.skill import Skill
from skilllint.model.steps import ShellBlock, steps_holding
from skilllint.registry import skill_rule
from skilllint.severity import Severity
from skilllint.syntax.script_facts import When
from skilllint.syntax.shell import ShellCommand
from skilllint.syntax.shell_script.dialects import BASH_4_CLUE, bash_4_features
from skilllint.syntax.shell_script.utilities import UTILITY_CLUE, unportable

_NEWER_BASH = regex(
    r"(?i)bash[ `*(v>=≥]{0,6}+(?:version )?[45]|brew install [\w -]{0,60}?bash|(?:homebrew|modern|newer) bash"
)
_OF_MACOS = (
    "osascript",
    "sw_vers",
    "pbcopy",
    "pbpaste",
    "launchctl",
    "xcrun",
    "xcodebuild",
    "diskutil",
    "sips",
    "pmset",
)
_NOT_IN_ZSH = ("`mapfile", "`readarray", "this form")
_ONLY_REPORTS = ("true", ":", "echo", "printf", "exit", "return", "")
_MOST_CLUES = 50
_GNU_TOOLS = regex(r"GNU\b|coreutils|gnu-sed")
_KNOWS_THE_SYSTEM = regex(
    r"uname|OSTYPE|[Dd]arwin|\bg(?:sed|grep|date|stat|timeout)\b|(?:sed|date|stat|grep) --version"
)


def _scripts(skill: Skill) -> list[File]:
    return used_scripts(skill, ScriptLanguage.SHELL)


@skill_rule("needs-newer-bash", Severity.WARNING)
def needs_newer_bash(skill: Skill) -> Iterator[Finding]:
    if (promise := promise_of(skill, "macOS")) and not skill.memo(_asks_for_newer_bash):
        yield from _in_snippets(skill, promise)
    for file in skill.memo(_scripts):
        if "BASH_VERS" in file.text or not BASH_4_CLUE.search(file.text) or not is_for_bash(skill, file):
            continue
        if not (features := bash_4_features(shell_of(file))):
            continue
        promise = promise_of(skill, "macOS") or _use_of_macos(file)
        is_always_stock = file.text.startswith(("#!/bin/bash", "#!/bin/sh"))
        if skill.memo(_asks_for_newer_bash) or (promise_of(skill, "Linux") and not promise):
            continue
        message = f"macOS has bash 3.2, which lacks {features[0].name}, so the script fails there"
        advice = "do without it, or ask for bash 4 in `compatibility`"
        advice += " and start with `#!/usr/bin/env bash`" if is_always_stock else ""
        severity = Severity.WARNING if promise else Severity.INFO
        yield Finding(file, features[0].span, message, advice, severity=severity, related=promise)


def _in_snippets(skill: Skill, promise: tuple[RelatedSpan, ...]) -> Iterator[Finding]:
    """Yield findings for the snippets that neither shell of macOS can run. zsh has the declarations of bash 4."""
    for block in _blocks_with(skill, BASH_4_CLUE):
        for span, name in [one for one in bash_4_features(block.shell) if one.name.startswith(_NOT_IN_ZSH)][:1]:
            message = f"macOS has zsh and bash 3.2, which lack {name}, so the snippet fails there"
            yield Finding(block.file, span, message, "do without it", related=promise)


def _use_of_macos(file: File) -> tuple[RelatedSpan, ...]:
    """Return the place where a script surely runs a program that only macOS has. It may be empty."""
    uses = (use for use in run_facts_of(file).programs if use.value in _OF_MACOS and use.when is When.ALWAYS)
    return tuple(RelatedSpan(file, use.span, "only macOS has this program") for use in islice(uses, 1))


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
        for block in _blocks_with(skill, UTILITY_CLUE):
            yield from _unportable(skill, block.file, block.commands, systems=("macOS",))


def _blocks_with(skill: Skill, clue: re.Pattern[str]) -> list[ShellBlock]:
    """Return the shell blocks of the skill file that match a pattern, and are not written for one system."""
    clues = dict.fromkeys(clue.findall(skill.file.text))
    blocks = dict.fromkeys(step.block for text in islice(clues, _MOST_CLUES) for step in steps_holding(skill, text))
    marked = (block for block in blocks if block.is_marked_as_shell and block.file is skill.file)
    return [block for block in marked if not _KNOWS_THE_SYSTEM.search(block.text) and "Linux" not in block.text]


def _unportable(
    skill: Skill, file: File, commands: list[ShellCommand], systems: tuple[str, ...] = ("macOS", "Linux")
) -> Iterator[Finding]:
    faults = [(command, fault) for command in commands if (fault := unportable(command))]
    # A program has a fallback if it is looked for, defined, tried after a failure, or written for both systems.
    handled = {command.words[-1].text for command in commands if command.name in ("command", "which", "type", "hash")}
    handled |= {command.function for command in commands} | {one.name for one in commands if one.is_fallback}
    tries = (one for one, after in pairwise(commands) if after.is_fallback and after.name not in _ONLY_REPORTS)
    handled |= {one.name for one in tries if one.is_guarded}
    ways = {(fault.program, fault.fails_on) for _, fault in faults}
    handled |= {program for program, system in ways if system == "Linux" and (program, "macOS") in ways}
    for command, (program, span, written, system, advice) in faults:
        if program in handled or system not in systems:
            continue
        handled.add(program)
        promise = promise_of(skill, system)
        if not promise and promise_of(skill, "Linux" if system == "macOS" else "macOS"):
            continue
        if system == "Linux" or not skill.memo(_asks_for_gnu_tools):
            severity = Severity.WARNING if promise and not command.is_guarded else Severity.INFO
            message = f"{quote(written)} is written for {'GNU' if system == 'macOS' else 'BSD'} tools"
            yield Finding(
                file, span, f"{message}, so this command fails on {system}", advice, None, severity, related=promise
            )
