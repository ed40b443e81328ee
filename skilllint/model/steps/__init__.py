"""The commands that a skill has the agent run. A block of text is parsed only when a question needs it, and once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import partial

from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference
from skilllint.model.skill import Skill
from skilllint.model.step_limit import documents_past_limit
from skilllint.model.steps.blocks import (
    Origin,
    ShellBlock,
    command_in_prose,
    fenced_blocks,
    hook_blocks,
    inline_blocks,
    may_be_in_unfenced_code,
    unfenced_blocks,
)
from skilllint.model.steps.resolution import steps_in
from skilllint.model.steps.step import Step, StepWord, WordRole
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.text import Span

__all__ = [
    "Origin",
    "ShellBlock",
    "Step",
    "StepWord",
    "WordRole",
    "is_run",
    "load_steps",
    "script_steps",
    "script_steps_in",
    "step_word_at",
    "step_word_of",
    "steps_holding",
    "steps_of",
]

# Every command that runs a script holds one of these, or a variable that does.
_SCRIPT_CLUE = regex(r"\.(?:py|sh|bash|zsh|[mc]?[jt]s|tsx|rb|pl|ps1|php|swift|R)\b(?!\.)")
_FOLDER_CLUE = regex(r"/(?:(?<=scripts/)|(?<=bin/))")
_MODULE_CLUE = regex(r"-m (?:(?<=python -m )|(?<=3 -m )|(?<=run -m ))")
_DIAGRAM_LINE = regex(r"[ \t]*+[│├└][^`;&|$]*+")
_LONGEST_DIAGRAM_LINE = 200
_USED = regex(r"\$\{?(\w++)")
_ASSIGNED = regex(r"(?<![\w-])([A-Za-z_]\w*+)=")


def steps_of(skill: Skill) -> list[Step]:
    """Return every step of the skill file and the documents that it leads to. This parses all their code."""
    return skill.memo(_all_steps)


def script_steps(skill: Skill) -> list[Step]:
    """Return the steps that run a script or module, bundled or not. Only text that names one is parsed."""
    return skill.memo(_script_steps)


def load_steps(skill: Skill) -> list[Step]:
    """Return the steps of the hooks and inline commands, which the runtime runs by itself."""
    index = skill.memo(_Index)
    return index.steps(index.automatic)


def steps_holding(skill: Skill, text: str) -> list[Step]:
    """Return all the steps of the blocks in which a text occurs, such as `chmod`."""
    index = skill.memo(_Index)
    return [step for file in graph_of(skill).documents for step in index.around(file, _offsets_of(text, file.text))]


def step_word_at(skill: Skill, file: File, offset: int) -> StepWord | None:
    """Return the step that has a word at an offset of a document, with that word and its role."""
    steps = skill.memo(_Index).around(file, [offset])
    last = bisect_right(steps, offset, key=lambda step: step.span.start)
    for step in reversed(steps[max(last - 20, 0) : last]):  # A substitution starts after the command around it.
        if found := step.word_at(offset):
            return StepWord(step, *found)
    return None


def step_word_of(reference: Reference) -> StepWord | None:
    """Return the step that a path is a word of, with that word and its role."""
    if reference.form is not Form.PATH:
        return None
    return step_word_at(reference.skill, reference.file, reference.span.end - 1)


def is_run(reference: Reference) -> bool:
    """Return whether a path is the script of a step."""
    found = step_word_of(reference)
    return found is not None and found.role.is_run


class _Index:
    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self._unread = skill.memo(documents_past_limit)
        inline = [] if skill.file in self._unread else inline_blocks(skill)
        self.automatic = sorted([*hook_blocks(skill), *inline], key=lambda block: block.span)
        self.script_variables: set[str] = set()
        self._in_prose: dict[tuple[File, Span], ShellBlock] = {}
        self._steps: dict[ShellBlock, list[Step]] = {}
        self._values: dict[tuple[File, str], list[tuple[int, str]]] = {}

    def block_at(self, file: File, offset: int) -> ShellBlock | None:
        if file is self.skill.file:
            if block := _around(self.automatic, offset):
                return block
            if offset < self.skill.frontmatter.delimiters.body_start:
                return None
        if file in self._unread:
            return None
        markdown = file.markdown
        if markdown.fence_at(offset):
            block = _around(file.memo(fenced_blocks), offset)
        else:
            block = _around(file.memo(unfenced_blocks), offset) if may_be_in_unfenced_code(file.text, offset) else None
            if block is None and not file.is_too_long_to_parse and (span := command_in_prose(file.text, offset)):
                block = self._in_prose.setdefault((file, span), ShellBlock(file, Origin.SPAN, span))
        return None if block is None or markdown.is_comment(offset) else block

    def around(self, file: File, offsets: Iterable[int]) -> list[Step]:
        blocks = {block for offset in offsets if (block := self.block_at(file, offset))}
        return self.steps(sorted(blocks, key=lambda block: block.span))

    def steps(self, blocks: list[ShellBlock]) -> list[Step]:
        for block in blocks:
            if block not in self._steps:
                lookup = partial(self._value, block.file)
                self._steps[block] = list(steps_in(self.skill, block, block.nested_commands, lookup))
        return self._steps[blocks[0]] if len(blocks) == 1 else [step for one in blocks for step in self._steps[one]]

    def _value(self, file: File, name: str, offset: int) -> str | None:
        """Return a variable's last value before an offset or, failing that, its first in the skill file."""
        values = self._assignments(file, name)
        if index := bisect_left(values, (offset,)):
            return values[index - 1][1]
        values = self._assignments(self.skill.file, name) if file is not self.skill.file else []
        return values[0][1] if values else None

    def _assignments(self, file: File, name: str) -> list[tuple[int, str]]:
        if (file, name) not in self._values:
            blocks = {self.block_at(file, offset) for offset in file.memo(_assigned_names).get(name, ())}
            self._values[file, name] = sorted(
                value for block in blocks if block for value in block.values.get(name, ())
            )
        return self._values[file, name]


def _assigned_names(file: File) -> dict[str, list[int]]:
    names: dict[str, list[int]] = {}
    for match in _ASSIGNED.finditer(file.text):
        names.setdefault(match[1], []).append(match.start())
    return names


def _around(blocks: list[ShellBlock], offset: int) -> ShellBlock | None:
    index = bisect_right(blocks, offset, key=lambda block: block.span.start) - 1
    return blocks[index] if index >= 0 and offset < blocks[index].span.end else None


def _offsets_of(part: str, text: str) -> Iterator[int]:
    offset = -1
    while (offset := text.find(part, offset + 1)) >= 0:
        yield offset


def _all_steps(skill: Skill) -> list[Step]:
    index, steps = skill.memo(_Index), []
    for file in graph_of(skill).documents:
        blocks = [*file.memo(fenced_blocks), *file.memo(unfenced_blocks), *index.automatic * (file is skill.file)]
        may_hold_one = (block for block in blocks if block.origin is not Origin.SPAN or _may_be_a_command(block))
        steps += index.around(file, (block.span.start for block in may_hold_one))
    return steps


def _may_be_a_command(span: ShellBlock) -> bool:
    return any(mark in span.text for mark in " /=")


def _script_steps(skill: Skill) -> list[Step]:
    return [step for file in graph_of(skill).documents for step in script_steps_in(skill, file)]


def _is_in_a_diagram(text: str, offset: int) -> bool:
    """Return whether an offset lies in a line of a drawn tree of files, on which the shell parser is very slow."""
    return (
        _DIAGRAM_LINE.fullmatch(text[max(offset - _LONGEST_DIAGRAM_LINE, 0) : offset].rpartition("\n")[2]) is not None
    )


def script_steps_in(skill: Skill, file: File) -> list[Step]:
    """Return the steps of any Markdown file that run a script, even if nothing leads to that file."""
    index, text = skill.memo(_Index), "" if file.is_too_long_to_parse else file.text
    clues = [match.start() for match in _SCRIPT_CLUE.finditer(text)]
    clues += (match.start() - 1 for match in _FOLDER_CLUE.finditer(text))
    clues += (match.start() - 2 for match in _MODULE_CLUE.finditer(text))
    clues = [offset for offset in clues if not _is_in_a_diagram(text, offset)]
    found, names = index.around(file, clues), index.script_variables
    values = (assignment for step in found for assignment in step.command.assignments)
    names |= {name for name, value, _ in values if _SCRIPT_CLUE.search(value.text) or "scripts/" in value.text}
    if names:
        found = index.around(file, [*clues, *(use.start() for use in _USED.finditer(text) if use[1] in names)])
    return [step for step in found if step.launch.script]
