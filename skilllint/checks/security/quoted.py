"""Decides whether a command is a quoted string that is handed to something that only reads it."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from skilllint.fs.paths import name_of
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.scripts.facts import ScriptLanguage, facts_of, language_of
from skilllint.model.scripts.reach import script_runs
from skilllint.model.skill import Skill
from skilllint.model.steps import step_word_at
from skilllint.syntax.launch import launch_of
from skilllint.syntax.shell import ShellCommand, ShellText, parse_shell
from skilllint.syntax.text import Span

_READERS = frozenset(["cat", "cut", "echo", "egrep", "grep", "head", "jq", "printf", "rg", "tail", "tr", "wc"])
_RUNNERS = frozenset(["at", "doas", "env", "eval", "exec", "screen", "ssh", "su", "sudo", "tmux", "watch", "xargs"])
_DETECTOR = regex(
    r"(?i)analy[sz]|audit|check(?!_(?:call|output)|out)|classif|detect|guard|inspect|lint|scan|validat"
    r"|is_?(?:safe|dangerous|malicious|blocked|allowed)"
)
_CALL = regex(r"""([\w.]{1,80}+)\(\s*+(?:\w++=)?r?(?:"[^"\n]*+|'[^'\n]*+)\Z""")
_RUNS_TEXT = regex(r"\b(?:system|[Pp]open|subprocess|child_process|exec(?:File)?(?:Sync)?|eval|spawn\w*+|pty)\b")
_STRING = regex(r""""(?>(?:[^"\\\n]|\\.)*)"?|'(?>(?:[^'\\\n]|\\.)*)'?""")
_WHOLE_STATEMENTS = ("program", "list", "pipeline", "redirected_statement")
_NEARBY = 300
_LONGEST_PIPE = 10


def is_quoted_data(skill: Skill | None, file: File, span: Span) -> bool:
    """Return whether the text at a span is in a literal argument of a detector, in a step, a script or a sample."""
    if skill is None:
        return False
    if language_of(file) is ScriptLanguage.SHELL:
        return _is_only_read(skill, file.memo(_shell), span)
    if file.is_markdown and (found := step_word_at(skill, file, span.start)):
        return _is_only_read(skill, found.step.block.shell, span)
    call = _CALL.search(file.text, max(span.start - _NEARBY, 0), span.start)
    return bool(call and _DETECTOR.search(call[1])) and not file.memo(_may_run_text)


def _shell(file: File) -> ShellText:
    return parse_shell(file.text)


def _may_run_text(file: File) -> bool:
    return _RUNS_TEXT.search(_STRING.sub("", file.text)) is not None


def _is_only_read(skill: Skill, shell: ShellText, span: Span) -> bool:
    """Return whether a literal word holds the span, and no command from there to the end of its pipe can run it."""
    commands = [] if shell.error else shell.commands
    index = bisect_right(commands, span.start, key=lambda command: command.span.start) - 1
    if index < 0 or not _quotes(commands[index], span) or not _is_whole_statement(commands[index]):
        return False
    rest = commands[index + 1 : index + _LONGEST_PIPE]
    pipe = [commands[index], *takewhile(lambda command: command.is_piped, rest)]
    # The pipe may go on after a substitution, or past what was looked at.
    if len(pipe) == _LONGEST_PIPE or any(command.is_substituted for command in rest[: len(pipe)]):
        return False
    return all(each.name not in _functions(shell) and _only_reads(skill, each) for each in pipe)


@lru_cache(maxsize=1)
def _functions(shell: ShellText) -> set[str]:
    return {command.function for command in shell.commands}


def _quotes(command: ShellCommand, span: Span) -> bool:
    # A match may start at the `echo` before the quote, but what runs or sends is at its end.
    holders = (word for word in command.words[1:] if word.span.start < span.end <= word.span.end)
    return any(word.is_literal and " " in word.text for word in holders)


def _is_whole_statement(command: ShellCommand) -> bool:
    """Return whether no substitution, function or group takes a command's output somewhere else."""
    node = command.node.parent
    while node is not None and node.type in _WHOLE_STATEMENTS:
        node = node.parent
    return node is None


def _only_reads(skill: Skill, command: ShellCommand) -> bool:
    if any(">" in operator and target.text not in ("/dev/null", "1", "2") for operator, target in command.redirects):
        return False
    if command.name in _READERS:
        return command.name != "printf" or "-v" not in (word.text for word in command.words)
    launch = launch_of(command.words)
    if launch.program is None or name_of(launch.program.text) in _RUNNERS:
        return False
    if launch.script is None:
        return not launch.interpreter and _names_a_detector([word.text for word in command.words[:2]])
    name = name_of(launch.script.text)
    if bundled := [each for each in skill.files.values() if name_of(each.name) == name]:
        loaded = (module for run in script_runs(skill) if run.script in bundled for module in run.loaded)
        return all(map(_starts_nothing, {*bundled, *loaded}))
    return _names_a_detector([name, *(word.text for word in launch.script_arguments[:1])])


def _names_a_detector(words: Sequence[str]) -> bool:
    return any(_DETECTOR.search(word) for word in words if " " not in word)


def _starts_nothing(script: File) -> bool:
    if language_of(script) is None or script.memo(_may_run_text):
        return False
    facts = facts_of(script)
    return not (facts.runs or facts.unread) and _READERS.issuperset(program.value for program in facts.programs)
