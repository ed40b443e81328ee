"""What a script needs and does, in the same form for every language."""

from collections.abc import Mapping
from enum import Enum, IntEnum, auto

from skilllint.records import NamedTuple
from skilllint.syntax.text import Span

UNKNOWN = "\0"
"""In a path, this stands for a part that is known only at run time."""


class When(IntEnum):
    """How surely a part of a script runs. Of two conditions that both hold, the greater counts."""

    ALWAYS = auto()
    AS_MAIN = auto()
    """It runs whenever the script is run, and not when the script is imported."""
    IF_CALLED = auto()
    """It is in a function or branch that a run may not reach."""
    GUARDED = auto()
    """It runs only once a test says that it can, or its failure is handled."""


class PathStart(Enum):
    SCRIPT = auto()
    """The folder of the script itself."""
    WORKING = auto()
    HOME = auto()
    ROOT = auto()


class ScriptPath(NamedTuple):
    start: PathStart
    path: str
    """The path from `start`, with `/`. It may begin with `..`, and may hold `UNKNOWN`."""
    span: Span
    when: When = When.ALWAYS


class Import(NamedTuple):
    """An `import`, `require` or `source`."""

    name: str
    """The module as written, such as `yaml`, `..lib.text`, `@scope/name/part` or `./lib/text.mjs`."""
    span: Span
    when: When = When.ALWAYS
    path: ScriptPath | None = None
    """The path, if the module is named by one. Python's modules never are."""
    members: tuple[str, ...] = ()
    """The names that Python's `from` takes, each of which may be a module too."""


class Use(NamedTuple):
    """An environment variable, a program, a host, a prompt, or the reason why something could not be worked out."""

    value: str
    span: Span
    when: When = When.ALWAYS


class Parameter(NamedTuple):
    """An option or a positional argument of a command line."""

    words: int | None = 1
    """How many words it takes, or None if that varies."""
    choices: tuple[str, ...] = ()
    ignores_case: bool = False
    is_required: bool = False
    """Whether it is an option without which the parser surely refuses the command."""
    may_exit: bool = False
    """Whether it may end the script before the rest is checked, as `--version` does."""


class CommandLine(NamedTuple):
    """The arguments that a script or one of its subcommands accepts."""

    span: Span
    options: Mapping[str, Parameter]
    positionals: tuple[Parameter, ...]
    """The positional arguments that come before any subcommand."""
    subcommands: Mapping[str, "CommandLine"]
    allows_prefixes: bool = False
    has_other_options: bool = False
    """Whether it may accept options that are not listed."""
    has_other_subcommands: bool = False


class VersionNeed(NamedTuple):
    """A feature that older versions of the language lack."""

    feature: str
    version: tuple[int, int]
    span: Span
    when: When = When.ALWAYS


class ScriptFacts(NamedTuple):
    imports: tuple[Import, ...] = ()
    search_paths: tuple[ScriptPath, ...] = ()
    """The folders that the script adds to those in which modules are looked for."""
    reads: tuple[ScriptPath, ...] = ()
    writes: tuple[ScriptPath, ...] = ()
    runs: tuple[ScriptPath, ...] = ()
    """The other scripts that it starts as processes."""
    command_line: CommandLine | None = None
    """The arguments, if a parser for them is written out literally."""
    environment: tuple[Use, ...] = ()
    programs: tuple[Use, ...] = ()
    hosts: tuple[Use, ...] = ()
    prompts: tuple[Use, ...] = ()
    """The places where it asks a person for a line of input. The value is the call, such as `input` or `read`."""
    needs: tuple[VersionNeed, ...] = ()
    unread: tuple[Use, ...] = ()
    """What could not be worked out, such as "a command built at run time"."""
    is_empty: bool = False
    """Whether it holds nothing but comments and space."""
