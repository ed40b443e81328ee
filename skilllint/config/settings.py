"""What the user asked for, on the command line and in a settings file."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from skilllint.fs.repository import Repository
from skilllint.records import NamedTuple
from skilllint.severity import Severity

if TYPE_CHECKING:
    from skilllint.config.globs import Globs
    from skilllint.config.team_schema import TeamSchema
from collections.abc import Iterable
from functools import lru_cache

from skilllint.data import rule_names
from skilllint.errors import UsageError
from skilllint.messages import unknown
from skilllint.runtimes import ALL, IDS

_SECRETS = "secrets"
NOT_SEARCHED_RULES = (
    "over-limit",
    "unreadable-file",
    "not-utf8",
)  # A search for secrets never skips a file in silence.


@lru_cache(maxsize=256)
def rules_named(name: str) -> tuple[str, ...]:
    """Return the rules that a rule or group name stands for, or none if it is unknown."""
    if name == _SECRETS:
        return tuple(rule for rule in rule_names() if "secret" in rule)
    return (name,) if name in rule_names() else ()


def unknown_rule(name: str) -> str:
    return unknown("rule", name, [*rule_names(), _SECRETS])


def expand_rules(names: Iterable[str]) -> tuple[str, ...]:
    """Return the rules that the names stand for, or raise `UsageError` with the nearest known name."""
    rules: list[str] = []
    for name in names:
        if not rules_named(name):
            raise UsageError(unknown_rule(name))
        rules += rules_named(name)
    return tuple(dict.fromkeys(rules))


def expand_targets(names: Iterable[str]) -> tuple[str, ...]:
    """Return the ids of the named runtimes in their usual order, or raise `UsageError`."""
    named = list(names)
    for name in named:
        if name != "all" and name not in IDS:
            raise UsageError(unknown("target", name, [*IDS, "all"]))
    return tuple(target for target in IDS if target in named or ("all" in named and target in ALL))


class Options(NamedTuple):
    """The options of a run. `ignore` and `exclude` add to their settings; the rest replace theirs."""

    targets: tuple[str, ...] | None = None
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    strict: bool | None = None
    config: str | None = None
    baseline: str | None = None
    trusts_project: bool = True
    """Whether the checked project's own settings, suppression comments and baseline count."""
    exclude: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """More patterns to exclude, each group with the folder that it counts from."""

    def excludes(self, path: str) -> bool:
        return any(compiled_globs(patterns, base).match(path) for base, patterns in self.exclude)

    @property
    def named_files(self) -> list[str]:
        return [file for file in (self.config, self.baseline) if file]


@lru_cache(maxsize=256)
def compiled_globs(patterns: tuple[str, ...], base: str) -> "Globs":
    from skilllint.config.globs import Globs

    return Globs(patterns, base)


class ForbiddenText(NamedTuple):
    pattern: str
    message: str
    paths: "Globs | None"


class FileSettings:
    """The validated values of one settings file. The class attributes are the defaults."""

    path: str | None = None
    targets: tuple[str, ...] | None = None
    select: tuple[str, ...] | None = None
    ignore: tuple[str, ...] = ()
    exclude: "Globs | None" = None
    severities: Mapping[str, Severity] = {}
    ignored_paths: Mapping[str, Sequence["Globs"]] = {}
    """The `per-file-ignores` patterns of each rule."""
    strict = False
    baseline: tuple[str, Repository] | None = None
    """The baseline's path, and the project that it must stay within."""
    required_keys: Sequence[str] = ()
    allowed_licenses: Sequence[str] = ()
    name_pattern: str | None = None
    limits: Mapping[str, int] = {}
    frontmatter_schema: "TeamSchema | None" = None
    forbidden_text: Sequence[ForbiddenText] = ()
    secret_patterns: tuple[tuple[str, str], ...] = ()


class Settings:
    """The effective settings: one settings file, overridden by the options."""

    def __init__(self, options: Options, written: FileSettings | None = None) -> None:
        self.options = options
        self.written = written = written or FileSettings()
        self.targets = written.targets if options.targets is None else options.targets
        self.strict = written.strict if options.strict is None else options.strict
        self.secret_patterns = written.secret_patterns
        self.has_excludes = bool(written.exclude or options.exclude)
        selected = written.select if options.select is None else options.select
        if selected is not None and "hardcoded-secret" in selected:
            selected = (*selected, *NOT_SEARCHED_RULES)
        self._selected = None if selected is None else frozenset(selected)
        self._ignored = frozenset([*written.ignore, *options.ignore])

    def runs(self, rule: str) -> bool:
        return (self._selected is None or rule in self._selected) and rule not in self._ignored

    def silences(self, rule: str, *, is_security: bool) -> bool:
        """Return whether the file, and no flag, turns a rule off. An omission from `select` counts if `is_security`."""
        if self.runs(rule) or rule in self.options.ignore:
            return False
        is_selected = self._selected is None or rule in self._selected
        return is_selected or (self.options.select is None and is_security)

    def severity(self, rule: str, path: str, default: Severity) -> Severity | None:
        """Return a rule's configured severity for a file, or None if `per-file-ignores` turns it off."""
        for paths in self.written.ignored_paths.get(rule, ()):
            if paths.match(path):
                return None
        return self.written.severities.get(rule, default)

    def excludes(self, path: str) -> bool:
        if not self.has_excludes:
            return False
        return self.options.excludes(path) or (self.written.exclude is not None and self.written.exclude.match(path))
