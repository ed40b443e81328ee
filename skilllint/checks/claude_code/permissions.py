"""Inline commands that Claude Code's permission check refuses, so that the skill never starts."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from skilllint.checks.claude_code.arguments import declared_count
from skilllint.checks.claude_code.commands import bash_commands
from skilllint.checks.claude_code.fields import claude_fields
from skilllint.checks.claude_code.grants import dead_programs
from skilllint.checks.claude_code.installation import plugin_of, project_of, project_permissions
from skilllint.findings import Finding
from skilllint.fs.paths import below, join
from skilllint.lazy import regex
from skilllint.messages import quote
from skilllint.model.skill import Skill
from skilllint.registry import skill_rule
from skilllint.runtimes.claude_permissions.check import CommandRefusal, Objection, refusal
from skilllint.runtimes.claude_permissions.grants import Grants, grants_of, split_rules
from skilllint.runtimes.claude_permissions.paths import PROJECT
from skilllint.runtimes.claude_permissions.unchecked import SUBSTITUTION, VARIABLE
from skilllint.severity import Severity
from skilllint.syntax.json import JsonValue
from skilllint.syntax.markdown.inline_commands import InlineCommand
from skilllint.syntax.shell import parse_shell
from skilllint.syntax.text import Span

_ARGUMENT = regex(r"(?<!\\)\$(?:ARGUMENTS\[(\d)\]|(\d)(?!\w)|ARGUMENTS|(\w++))")
_SOME_ARGUMENT = "ARGUMENT"
_SUBCOMMAND = regex(r"[a-z][a-z-]*+")
_HAVE_SUBCOMMANDS = ("git", "gh", "npm", "pnpm", "docker", "kubectl", "cargo", "go", "uv")
_INTO_A_SCRIPT = "move the command into a bundled script, and grant that"
_STOPS = "so the skill does not start"


@skill_rule("uncheckable-command", Severity.ERROR)
def uncheckable_command(skill: Skill) -> Iterator[Finding]:
    for command, (objection, text, syntax) in skill.memo(_refused_commands):
        if objection is Objection.SYNTAX:
            message = f"Claude Code refuses an inline command that holds {syntax} ({quote(text)}), {_STOPS}"
            yield Finding(skill.file, command.span, message, _syntax_advice(text, syntax), targets=("claude-code",))
        elif objection is Objection.GIT_AFTER_CD:
            message = f"Claude Code refuses an inline command that runs git after `cd`, {_STOPS}"
            advice = "write `git -C FOLDER ...`, and grant `Bash(git -C *)`"
            yield Finding(skill.file, command.span, message, advice, targets=("claude-code",))


@skill_rule("ungranted-command", Severity.WARNING)
def ungranted_command(skill: Skill) -> Iterator[Finding]:
    for command, (objection, text, _) in skill.memo(_refused_commands):
        if objection is Objection.NOT_GRANTED and text.split()[0] not in skill.memo(dead_programs):
            cause, advice = f"nothing grants {quote(text)}", _grant_advice(text)
        elif objection is Objection.DENIED:
            cause, advice = f"a rule forbids {quote(text)}", "narrow the rule in `disallowed-tools` or the settings"
        elif objection is Objection.WRITES:
            cause, advice = f"nothing grants writing to {quote(text)}", f"drop the redirect, or {_INTO_A_SCRIPT}"
        elif objection is Objection.READS_OUTSIDE:
            cause = f"{quote(text)} is outside the user's project"
            rule = f"Read(/{text.partition('/')[0]}/**)" if text.startswith("${") else None
            advice = f"add {quote(rule)} to `allowed-tools`" if rule else "grant its folder with a `Read(...)` rule"
        else:
            continue
        message = f"{cause}, so Claude Code refuses this inline command and the skill does not start"
        yield Finding(skill.file, command.span, message, advice, targets=("claude-code",))


def _refused_commands(skill: Skill) -> list[tuple[InlineCommand, CommandRefusal]]:
    commands, settings = skill.memo(bash_commands), project_permissions(skill)
    mode = settings.string("defaultMode") if settings else None
    if not commands or (mode and mode.data in ("auto", "bypassPermissions")):
        return []
    values = _variables(skill)
    allowed = _grants(skill, "allowed-tools", settings.strings("allow") if settings else [], values)
    denied = _grants(skill, "disallowed-tools", settings.strings("deny") if settings else [], values)
    if settings and settings.strings("additionalDirectories"):
        allowed = allowed._replace(reads_elsewhere=True)
    given, names, refused = _given_arguments(skill), _argument_names(skill), []
    for command in commands:
        text = _filled(command.text.replace("\r\n", "\n").strip(), values)
        # What the user types is not known, so a command counts as refused only both with and without arguments.
        texts = dict.fromkeys(_with_arguments(text, word, given, names) for word in (_SOME_ARGUMENT, ""))
        refusals = [refusal(parse_shell(one), allowed, denied) for one in texts]
        if (first := refusals[0]) and all(refusals):
            refused.append((command, first._replace(text=_as_written(first.text, values))))
    return refused


def _grants(skill: Skill, key: str, from_settings: list[JsonValue], values: dict[str, str]) -> Grants:
    nodes = (node for field in claude_fields(skill, key) if field.node for node in field.node.children or [field.node])
    own = (_filled(rule, values) for node in nodes for rule in split_rules(node.text))
    return grants_of([*own, *(rule.data for rule in from_settings)])


def _variables(skill: Skill) -> dict[str, str]:
    """Return a stand-in for the value of each variable that Claude Code fills in, innermost folder first."""
    plugin, project = plugin_of(skill), project_of(skill)
    values = {"${CLAUDE_SKILL_DIR}": f"{PROJECT}/.claude/skills/__skill__"}
    if plugin and not project:
        values["${CLAUDE_SKILL_DIR}"] = join("/__plugin__", below(skill.folder, plugin.folder).replace(" ", "_"))
    if plugin or not project:  # A published skill may yet be installed as part of a plugin.
        values |= {"${CLAUDE_PLUGIN_ROOT}": "/__plugin__", "${CLAUDE_PLUGIN_DATA}": "/__data__"}
    others = {"${CLAUDE_PROJECT_DIR}": PROJECT, "${CLAUDE_SESSION_ID}": "__session__", "${CLAUDE_EFFORT}": "__effort__"}
    return values | others


def _filled(text: str, values: dict[str, str]) -> str:
    for variable, value in values.items():
        text = text.replace(variable, value)
    return text


def _as_written(text: str, values: dict[str, str]) -> str:
    return _filled(text, {value: variable for variable, value in values.items()})


def _given_arguments(skill: Skill) -> int:
    """Return how many arguments the skill expects. Claude Code leaves a `$1` beyond them for the shell."""
    text = skill.file.text
    used = next(number for number in range(11) if f"${number}" not in text and f"$ARGUMENTS[{number}]" not in text)
    return max(declared_count(skill), used)


def _argument_names(skill: Skill) -> set[str]:
    nodes = (field.node for field in claude_fields(skill, "arguments") if field.node)
    return {name for node in nodes for item in node.children or [node] for name in item.text.split()}


def _with_arguments(text: str, word: str, given: int, names: set[str]) -> str:
    def value(use: re.Match[str]) -> str:
        if number := use[1] or use[2]:
            return _SOME_ARGUMENT if int(number) < given else use[0]
        return word if use[3] is None or use[3] in names else use[0]

    return _ARGUMENT.sub(value, text)


def _syntax_advice(text: str, syntax: str) -> str:
    name = text.strip("${}").partition(":")[0]
    if syntax == VARIABLE and name.isdigit():
        return "write `$ARGUMENTS`, or name the argument under `arguments`; the first is `$0`"
    if syntax == VARIABLE and name in ("HOME", "ARGUMENTS"):
        return f"write exactly `${name}`"
    if syntax == VARIABLE and name in ("CLAUDE_SKILL_DIR", "CLAUDE_PROJECT_DIR", "CLAUDE_SESSION_ID"):
        return f"write exactly `${{{name}}}`"
    if syntax == VARIABLE and name == "CLAUDE_PLUGIN_ROOT":
        return "write the path from `${CLAUDE_SKILL_DIR}`, or in a plugin from exactly `${CLAUDE_PLUGIN_ROOT}`"
    if syntax == SUBSTITUTION:
        return f"make the inner command an inline command of its own, or {_INTO_A_SCRIPT}"
    return f"write it without that, or {_INTO_A_SCRIPT}"


def _grant_advice(command: str) -> str:
    program, *arguments = command.split()
    if program in (":", "exit"):
        return "write `true`, which needs no grant"
    has_subcommand = program in _HAVE_SUBCOMMANDS and _SUBCOMMAND.fullmatch("".join(arguments[:1]))
    is_longer = has_subcommand or (arguments and ("CLAUDE_" in arguments[0] or program == "command"))
    return f"add {quote(f'Bash({program} {arguments[0]} *)' if is_longer else f'Bash({program} *)')} to `allowed-tools`"


def is_in_uncheckable_command(skill: Skill, offset: int) -> bool:
    spans = skill.memo(_uncheckable_spans)
    index = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return index >= 0 and offset < spans[index].end


def _uncheckable_spans(skill: Skill) -> list[Span]:
    refused = (command for command, found in skill.memo(_refused_commands) if found.syntax == VARIABLE)
    return sorted(Span(command.start, command.start + len(command.text)) for command in refused)
