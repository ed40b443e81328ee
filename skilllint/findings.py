"""What a check yields."""

from enum import StrEnum

from skilllint.model.file import File
from skilllint.model.load_failures import FailurePattern
from skilllint.records import NamedTuple
from skilllint.severity import Severity
from skilllint.syntax.text import Edit, Span

WHOLE_FILE = Span(0, 0)


class Safety(StrEnum):
    SAFE = "safe"
    """The author's evident text survives whole."""
    UNSAFE = "unsafe"
    """It guesses at intent."""


class Fix(NamedTuple):
    """A change to the file of its finding."""

    title: str
    safety: Safety
    edits: tuple[Edit, ...] = ()
    makes_executable: bool = False
    new_name: str | None = None
    """For the file, in the same folder."""


class RelatedSpan(NamedTuple):
    file: File
    span: Span
    message: str


class Finding(NamedTuple):
    file: File
    span: Span
    message: str
    """The consequence."""
    help: str = ""
    """What to write."""
    fix: Fix | None = None
    severity: Severity | None = None
    """Where it is not the rule's usual one."""
    targets: tuple[str, ...] = ()
    related: tuple[RelatedSpan, ...] = ()
    explains: tuple[FailurePattern, ...] = ()
    """The harm to runtimes that this is the cause of. The engine adds who is harmed, and makes it an error."""
    size: int = 0
    """For a finding about a limit, the measure that is past it. A baseline holds the finding back up to this size."""


def replacing(span: Span, text: str, title: str, safety: Safety) -> Fix:
    return Fix(title, safety, (Edit(span, text),))
