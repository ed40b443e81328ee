"""One command that a skill has the agent run."""

from enum import Enum, auto

from skilllint.fs.paths import name_of
from skilllint.model.file import File
from skilllint.model.references.resolver import Destination
from skilllint.model.steps.blocks import Origin, ShellBlock
from skilllint.records import NamedTuple
from skilllint.syntax.launch import Launch
from skilllint.syntax.shell import ShellCommand, Word
from skilllint.syntax.text import Span


class WordRole(Enum):
    DIRECT = auto()
    """A script that is started by its path, which takes a shebang and the execute bit."""
    INTERPRETED = auto()
    SOURCED = auto()
    PROGRAM = auto()
    ARGUMENT = auto()
    INPUT = auto()
    """What `<` reads."""
    OUTPUT = auto()
    """What `>` writes."""
    VALUE = auto()
    """The value of a variable."""

    @property
    def is_run(self) -> bool:
        return self in (WordRole.DIRECT, WordRole.INTERPRETED, WordRole.SOURCED)


class Step(NamedTuple):
    block: ShellBlock
    command: ShellCommand
    launch: Launch
    """The program and its arguments; the launcher and interpreter; the script as written, and its arguments."""
    folder: str
    """Where earlier commands of the block have moved to with `cd`, as written, or empty if nowhere."""
    path: str
    """The script's path, with `folder` before it, known variables filled in, and a module turned into a file."""
    target: Destination | None
    """Where that path leads, which may be nowhere. It is None if the path is no path of this project."""
    script: File | None
    """The bundled file that the step runs."""

    @property
    def file(self) -> File:
        return self.block.file

    @property
    def span(self) -> Span:
        return self.command.span

    @property
    def origin(self) -> Origin:
        return self.block.origin

    @property
    def program(self) -> str:
        """Return the program's name without its folder. It is empty for a step that only sets variables."""
        return name_of(self.launch.program.text) if self.launch.program else ""

    @property
    def written(self) -> str:
        """Return the script as the step names it."""
        return self.launch.script.text if self.launch.script else ""

    @property
    def script_span(self) -> Span:
        """Return the place of the script's name, without the quotes around it."""
        start, end = self.launch.script.span if self.launch.script else self.span
        is_quoted = end - start >= 2 and self.file.text[start + 1 : end - 1] == self.written
        return Span(start + is_quoted, end - is_quoted)

    def word_at(self, offset: int) -> tuple[Word, WordRole] | None:
        command = self.command
        words = [(word, self._role_of(word)) for word in command.words]
        words += ((assignment.value, WordRole.VALUE) for assignment in command.assignments)
        words += ((to, WordRole.OUTPUT if ">" in operator else WordRole.INPUT) for operator, to in command.redirects)
        return next(((word, role) for word, role in words if word.span.start <= offset < word.span.end), None)

    def _role_of(self, word: Word) -> WordRole:
        launch = self.launch
        if launch.script and word.span == launch.script.span:
            if launch.is_direct:
                return WordRole.DIRECT
            return WordRole.SOURCED if launch.interpreter == "source" else WordRole.INTERPRETED
        return WordRole.PROGRAM if launch.program and word.span == launch.program.span else WordRole.ARGUMENT


class StepWord(NamedTuple):
    step: Step
    word: Word
    role: WordRole
