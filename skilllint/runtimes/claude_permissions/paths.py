"""The files that a command reads and writes, which Claude Code checks even when the command is granted."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from skilllint.syntax.shell import ShellCommand

PROJECT = "/__project__"
"""Stands for the project's folder, whose real path is not known."""
_READERS = frozenset(
    "cat head tail wc ls stat file sort diff cd cut nl sha256sum grep rg jq sed awk find".split()  # noqa: SIM905
)
_TAKE_A_PROGRAM_FIRST = ("grep", "rg", "jq", "sed", "awk")
_TAKE_A_VALUE = ("-m", "-A", "-B", "-C", "-g", "--glob", "--type", "--include", "--exclude", "--exclude-dir")
_SEPARATOR_OPTIONS = {"cut": "-d", "sort": "-t", "awk": "-F"}


def files_read(texts: Sequence[str]) -> list[str]:
    """Return the paths among a command's words, if its program is one whose paths are checked."""
    program, *arguments = texts
    if program not in _READERS:
        return []
    if program == "find":
        return list(takewhile(lambda argument: not argument.startswith(("-", "(", "!")), arguments))
    with_value = (_SEPARATOR_OPTIONS.get(program), *(_TAKE_A_VALUE if program in ("grep", "rg") else ()))
    if program in _TAKE_A_PROGRAM_FIRST:
        if arguments.count("-e") > 1 or not {"--arg", "--argjson"}.isdisjoint(arguments):
            return []
        with_value += ("-v",) * (program == "awk")
    pairs = zip(texts, arguments, strict=False)
    operands = [word for before, word in pairs if not word.startswith("-") and before not in with_value]
    return operands[program in _TAKE_A_PROGRAM_FIRST :]


def files_written(command: ShellCommand) -> Iterator[str]:
    for operator, target in command.redirects:
        if ">" in operator and not operator.endswith("&") and target.text != "/dev/null":
            yield target.text


def is_outside_project(path: str) -> bool:
    return f"{path}/".startswith(("/", "~/", "$HOME/", "../")) and not f"{path}/".startswith(f"{PROJECT}/")
