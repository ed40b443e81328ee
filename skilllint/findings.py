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
    """The fix keeps all that the author evidently meant."""
    UNSAFE = "unsafe"
    """The fix guesses at the author's intent."""


class Fix(NamedTuple):
    """A change to the file of its finding."""

    title: str
    safety: Safety
    edits: tuple[Edit, ...] = ()
    makes_executable: bool = False
    new_name: str | None = None
    """A new name for the file, in the same folder."""


class RelatedSpan(NamedTuple):
    file: File
    span: Span
    message: str


class Finding(NamedTuple):
    file: File
    span: Span
    message: str
    """What goes wrong for the user."""
    help: str = ""
    """What the user should write instead."""
    fix: Fix | None = None
    severity: Severity | None = None
    """The severity, if it differs from the rule's default."""
    targets: tuple[str, ...] = ()
    related: tuple[RelatedSpan, ...] = ()
    explains: tuple[FailurePattern, ...] = ()
    """The load failures that this finding causes. The engine names the runtimes, and makes it an error."""
    size: int = 0
    """The measured size, for a finding about a limit. A baseline hides the finding up to this size."""
    is_sole: bool = False
    """Whether it says that the file is not what it seems, which voids the others there, except on security."""


def replacing(span: Span, text: str, title: str, safety: Safety) -> Fix:
    return Fix(title, safety, (Edit(span, text),))
