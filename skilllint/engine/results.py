"""The result of a run."""

from collections.abc import Callable

from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.findings import Finding
from skilllint.records import NamedTuple
from skilllint.registry import Rule, all_rules

RuleFindings = list[tuple[Rule, Finding]]
CommentUse = tuple[str, int, int]
"""The path, line and column of a rule's name in a comment that suppressed a finding."""


class Crash(NamedTuple):
    """An internal error. It holds none of the checked text, which could be a secret."""

    rule: str
    path: str
    error: str

    def told(self, show_path: Callable[[str], str]) -> str:
        subject = f"the rule {self.rule}" if self.rule else "skilllint"
        advice = "the fault is ours, not the skill's: please report it"
        return f"{subject} failed on {show_path(self.path)} ({self.error}); {advice}"


class Unread(NamedTuple):
    """A path that the user named, and of which nothing was read."""

    path: str
    reason: str
    is_folder: bool
    """Whether the path is a folder in which no skill was found."""
    is_error: bool
    """Whether this fails the run, as it does for such a folder or if no named path was read."""

    def told(self, show_path: Callable[[str], str]) -> str:
        problem = "no skill to check in {}" if self.is_folder else "{} was not read"
        return f"{problem.format(show_path(self.path))}: {self.reason}"


class SkippedFolder(NamedTuple):
    """A dependency folder among untrusted files."""

    path: str

    def told(self, show_path: Callable[[str], str]) -> str:
        return f"{show_path(self.path)} was not entered"


Trouble = Crash | Unread | SkippedFolder


class Suppressed(NamedTuple):
    """A finding that a comment or the settings silenced."""

    path: str
    offset: int
    rule: str


class Report(NamedTuple):
    diagnostics: list[FullDiagnostic]
    """The findings of every severity, sorted by place."""
    skills: list[str]
    """The skill files that were checked."""
    targets: tuple[str, ...] = ()
    ignored_skills: int = 0
    """How many skills git's ignore rules left out."""
    baselined: int = 0
    """How many findings the baseline holds back."""
    unread: tuple[Unread, ...] = ()
    notes: tuple[str, ...] = ()
    crashes: tuple[Crash, ...] = ()
    suppressed: frozenset[Suppressed] = frozenset()
    excluded_skills: int = 0
    excluded_files: int = 0
    """How many files `exclude` left out of the skills and libraries that were checked."""
    skipped_folders: tuple[SkippedFolder, ...] = ()
    sparse_skills: int = 0
    """How many skills a sparse checkout left out."""

    @property
    def troubles(self) -> list[Trouble]:
        """Return the crashes and unread paths that make the run incomplete."""
        return [*self.crashes, *(path for path in self.unread if path.is_error), *self.skipped_folders]

    @property
    def suppressed_security_rules(self) -> tuple[str, ...]:
        return tuple(sorted({each.rule for each in self.suppressed if all_rules()[each.rule].is_security}))

    @property
    def exit_code(self) -> int:
        if self.troubles:
            return 2
        return int(any(diagnostic.is_failure for diagnostic in self.diagnostics))
