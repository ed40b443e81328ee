"""Works out which flags, subcommands or choices can come next in a step that runs a bundled script."""

from collections.abc import Iterator, Sequence

from skilllint.model.file import File
from skilllint.model.scripts.facts import facts_of
from skilllint.model.skill import Skill
from skilllint.model.steps import WordRole, step_word_at
from skilllint.syntax.script_facts import CommandLine, Parameter

_LOOK_BACK = 300


def next_arguments(skill: Skill, file: File, start: int, typed: str) -> list[str]:
    """Return the words that fit at `start`, where `typed` has been begun. After `--flag=` they are its choices."""
    before = file.text[max(start - _LOOK_BACK, 0) : start].rstrip(" \t")
    while before.endswith(("\\\n", "\\\r\n")):
        before = before[: before.rindex("\\")].rstrip(" \t")
    if not before or before[-1] in "\r\n":
        return []
    found = step_word_at(skill, file, max(start - _LOOK_BACK, 0) + len(before) - 1)
    if not found or not found.step.script or not (found.role.is_run or found.role is WordRole.ARGUMENT):
        return []
    line = facts_of(found.step.script).command_line
    if line is None or found.word.span.end < found.step.script_span.end:
        return []
    words = [word.text for word in found.step.launch.script_arguments if word.span.end <= start]
    flag, equals, _ = typed.partition("=")
    return list(dict.fromkeys(_after([*words, flag] if equals else words, line, is_value=bool(equals))))


def _after(words: Sequence[str], line: CommandLine, *, is_value: bool) -> Iterator[str]:
    position, option, taken = 0, Parameter(0), 0
    for word in words:
        if word == "--":
            return
        if word.startswith("-") and word != "-":
            option, taken = line.options.get(word, Parameter(0)), 0  # `--flag=value` takes no further word.
        elif option.words is None or taken < option.words:
            taken += 1
        elif position < len(line.positionals):
            position += line.positionals[position].words is not None
        elif word in line.subcommands:
            line, position, option = line.subcommands[word], 0, Parameter(0)
        else:
            position += 1
    if option.words is None or taken < option.words:
        yield from option.choices
        if option.words is not None:
            return
    elif not is_value and position < len(line.positionals):
        yield from line.positionals[position].choices
    elif not is_value and position == len(line.positionals):
        yield from line.subcommands
    if not is_value:
        yield from line.options
