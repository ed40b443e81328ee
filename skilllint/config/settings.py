"""What the user asked for, on the command line and in a settings file."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from skilllint.fs.repository import Repository
from skilllint.records import NamedTuple
from skilllint.severity import Severity

if TYPE_CHECKING:
    from skilllint.config.globs import Globs
    from skilllint.config.team_schema import TeamSchema

_NOT_SEARCHED = ("over-limit", "unreadable-file", "not-utf8")  # A search for secrets never skips a file in silence.


class Options(NamedTuple):
    """From the command line or the API. `ignore` adds to its setting, and the rest replace theirs unless None."""

    targets: tuple[str, ...] | None = None
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    strict: bool | None = None
    config: str | None = None
    baseline: str | None = None
    trusts_project: bool = True
    """Whether the checked project's own settings, suppression comments and baseline count."""


class ForbiddenText(NamedTuple):
    pattern: str
    message: str
    paths: "Globs | None"


class Written:
    """The values of one settings file, validated. Those of the class are the defaults."""

    path: str | None = None
    targets: tuple[str, ...] | None = None
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    exclude: "Globs | None" = None
    severities: Mapping[str, Severity] = {}
    ignored_paths: Mapping[str, Sequence["Globs"]] = {}
    """By rule."""
    strict = False
    baseline: tuple[str, Repository] | None = None
    """Its path, and the project that it may not leave."""
    required_keys: Sequence[str] = ()
    allowed_licenses: Sequence[str] = ()
    name_pattern: str | None = None
    limits: Mapping[str, int] = {}
    frontmatter_schema: "TeamSchema | None" = None
    forbidden_text: Sequence[ForbiddenText] = ()
    secret_patterns: tuple[tuple[str, str], ...] = ()


class Settings:
    """The options laid over one settings file."""

    def __init__(self, options: Options, written: Written | None = None) -> None:
        self.options = options
        self.written = written = written or Written()
        self.targets = written.targets if options.targets is None else options.targets
        self.strict = written.strict if options.strict is None else options.strict
        self.secret_patterns = written.secret_patterns
        selected = written.select if options.select is None else options.select
        if selected is not None and "hardcoded-secret" in selected:
            selected = (*selected, *_NOT_SEARCHED)
        self._selected = None if selected is None else frozenset(selected)
        self._ignored = frozenset([*written.ignore, *options.ignore])
        self._exclude = written.exclude

    def runs(self, rule: str) -> bool:
        return (self._selected is None or rule in self._selected) and rule not in self._ignored

    def silences(self, rule: str, *, is_security: bool) -> bool:
        """Whether the settings file, and no flag, turns it off. Of what `select` omits, only security rules count."""
        if self.runs(rule) or rule in self.options.ignore:
            return False
        is_selected = self._selected is None or rule in self._selected
        return is_selected or (self.options.select is None and is_security)

    def severity(self, rule: str, path: str, default: Severity) -> Severity | None:
        """None where the rule is off for this file."""
        for paths in self.written.ignored_paths.get(rule, ()):
            if paths.match(path):
                return None
        return self.written.severities.get(rule, default)

    def excludes(self, path: str) -> bool:
        return self._exclude is not None and self._exclude.match(path)
