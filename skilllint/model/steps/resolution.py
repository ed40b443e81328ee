"""Turns a block's commands into steps, by following its variables and working folder to the scripts."""

import posixpath
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from skilllint.fs.paths import name_of, parent_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.references.resolver import Destination, Resolver
from skilllint.model.skill import Skill
from skilllint.model.steps.blocks import ShellBlock
from skilllint.model.steps.step import Step
from skilllint.syntax.launch import Launch, launch_of
from skilllint.syntax.paths import LONGEST_PATH, Base, split_base
from skilllint.syntax.shell import ShellCommand, Word
from skilllint.syntax.text import Span

_VARIABLE = regex(r"\$\{(\w++)(?::?[-=?][^{}\n]{0,200}+)?\}|\$(\w++)")
_MOST_EXPANSIONS = 4
_ROOTED = ("/", "~", "$", "{", "<", "%")

Lookup = Callable[[str, int], str | None]
"""Gives the value that a variable has at an offset of the block's file, if the skill sets it."""


def steps_in(skill: Skill, block: ShellBlock, commands: list[ShellCommand], lookup: Lookup) -> Iterator[Step]:
    moves: list[tuple[Span | None, str]] = []
    for command in commands:
        while moves and (scope := moves[-1][0]) and command.span.start >= scope.end:
            moves.pop()
        folder = moves[-1][1] if moves else ""
        launch = launch_of(_with_program_expanded(command, lookup))
        if command.name in ("cd", "pushd", "popd"):
            places = [word for word in launch.arguments if word.text == "-" or not word.text.startswith("-")]
            place = _expanded(places[0].text, command.span.start, lookup) if places else "-"
            moves.append((command.subshell, "" if place == "-" else _joined(folder, place)))
        yield _resolved(skill, Step(block, command, launch, folder, "", None, None), lookup)


def _with_program_expanded(command: ShellCommand, lookup: Lookup) -> tuple[Word, ...]:
    """Return a command's words, with a variable that stands for the program replaced by its words."""
    words = command.words
    if not words or not _VARIABLE.fullmatch(words[0].text):
        return words
    parts = _expanded(words[0].text, command.span.start, lookup).split()
    if not parts or any("$(" in part or "`" in part for part in parts):
        return words
    return (*(Word(part, words[0].span, "$" not in part) for part in parts), *words[1:])


def _expanded(text: str, offset: int, lookup: Lookup) -> str:
    def value(variable: re.Match[str]) -> str:
        found = lookup(variable[1] or variable[2], offset)
        return variable[0] if found is None else found

    for _ in range(_MOST_EXPANSIONS):
        longer = _VARIABLE.sub(value, text) if "$" in text and len(text) <= LONGEST_PATH else text
        if longer == text:
            break
        text = longer
    return text


def _joined(folder: str, path: str) -> str:
    if not folder or path.startswith(_ROOTED) or split_base(path or ".")[0] is not Base.RELATIVE:
        return path
    if folder.startswith(_ROOTED):
        first, _, rest = folder.partition("/")
        return f"{first}/{posixpath.normpath(posixpath.join(rest, path))}"[: LONGEST_PATH + 1]
    return posixpath.normpath(f"{folder}/{path}")[: LONGEST_PATH + 1]


def _resolved(skill: Skill, step: Step, lookup: Lookup) -> Step:
    if (script := step.launch.script) is None or not script.text:
        return step
    folder = _joined(step.folder, _expanded(_launchers_folder(step.launch) or ".", step.span.start, lookup))
    folder = "" if folder == "." else folder
    if step.launch.is_module:
        stem = script.text.replace(".", "/")
        paths = [_joined(folder, stem + ending) for ending in (".py", "/__main__.py")]
    else:
        # A variable may be set to a guess at the skill's place, so the path as written is tried too.
        paths = [_joined(folder, _expanded(script.text, step.span.start, lookup)), _joined(folder, script.text)]
        if step.launch.interpreter in ("node", "bun", "tsx", "ts-node"):
            paths += (
                paths[0] + ending for ending in ((".js",) if step.launch.interpreter == "node" else (".js", ".ts"))
            )
    targets = [(path, _destination(skill, step, path)) for path in dict.fromkeys(paths)]
    path, target = next((found for found in targets if found[1] and found[1].exists), targets[0])
    if step.launch.is_module and target and target.base is Base.NAME and "." not in script.text and not folder:
        target = None  # An installed module may have the name of a bundled file.
    file = skill.memo(_files_by_path).get(target.path) if target and target.exists else None
    if file and target and target.base is Base.NAME and _is_a_neighbours(skill, path, file):
        return step._replace(path=path)
    return step._replace(path=path, target=target, script=file)


def _is_a_neighbours(skill: Skill, path: str, file: File) -> bool:
    """Return whether a path leads through the folder of a skill beside this one, which has a file of the same name."""
    owner = name_of(path.removesuffix(file.name).rstrip("/"))
    if owner in ("", ".", "..", skill.folder_name) or skill.is_repository_root:
        return False
    return skill.repository.locate(parent_of(skill.folder), f"{owner}/{file.name}").kind is PathKind.FILE


def _launchers_folder(launch: Launch) -> str:
    """Return the folder that an option such as `uv --directory` moves to."""
    texts = [part for word in launch.options for part in word.text.split("=", 1)]
    return next((value for name, value in pairwise(texts) if name in ("--directory", "--cwd")), "")


def _destination(skill: Skill, step: Step, path: str) -> Destination | None:
    if not path or len(path) > LONGEST_PATH or "\0" in path:
        return None
    folder = skill.folder if step.file is skill.file else parent_of(step.file.path)
    return skill.memo(Resolver).resolve(path, folder, is_link=False)


def _files_by_path(skill: Skill) -> dict[str, File]:
    return {file.path: file for file in skill.files.values()}
