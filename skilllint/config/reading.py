"""Turns a settings file into validated values."""

import tomllib
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NoReturn

from skilllint.config.errors import SettingsError, load_toml, text_of
from skilllint.config.globs import Globs
from skilllint.config.settings import FileSettings, ForbiddenText, expand_rules, expand_targets
from skilllint.config.shape import first_schema_error, misplaced_key
from skilllint.errors import UsageError
from skilllint.fs.base import Content
from skilllint.fs.paths import absolute, join, name_of, parent_of, relative
from skilllint.fs.repository import PathKind, Repository
from skilllint.lazy import re2_pattern
from skilllint.limits import MAX_SETTINGS_LENGTH
from skilllint.messages import quote
from skilllint.records import NamedTuple
from skilllint.secrets import ExtraPatterns, pattern_error
from skilllint.secrets.masking import known_patterns, learn, masked, masking
from skilllint.severity import Severity
from skilllint.syntax.text import Lines
from skilllint.syntax.toml import KeyPath, offset_of, tokens_of

_SECTION = ("tool", "skilllint")
_LONGEST_PART = 8  # More of a secret's pattern could be the secret itself.


def read_settings(path: str, content: Content, base: str, project: Repository) -> FileSettings | None:
    """Return a file's validated settings, or None for a `pyproject.toml` without `[tool.skilllint]`."""
    own = _usable_secret_patterns(content.data.decode("utf-8-sig", "replace"))
    learn(own)
    with masking((*known_patterns(), *own)):
        try:
            return _read(path, content, base, project)
        except SettingsError as error:
            raise SettingsError(error.path, masked(error.reason), error.line, error.column) from None


def _usable_secret_patterns(text: str) -> ExtraPatterns:
    """Pick the secret patterns out of settings that may be invalid, so that the error quotes no secret."""
    sources = _secret_pattern_sources(text[:MAX_SETTINGS_LENGTH]) if "secret-patterns" in text else ()
    valid = (source for source in sources if pattern_error(source) is None)
    return tuple(("", source) for source in valid if not re2_pattern(source, unicode=True).search(b""))


def _secret_pattern_sources(text: str) -> Iterator[str]:
    table, before = "", deque[str](maxlen=2)
    for token in tokens_of(text):
        word = token.strip("\"'")
        if word.endswith(("secret-patterns", "forbidden-text")):
            table = word
        elif table.endswith("secret-patterns") and word != token and tuple(before) == ("pattern", "="):
            with suppress(tomllib.TOMLDecodeError):
                yield tomllib.loads(f"pattern = {token}")["pattern"]
        before.append(word)


def _read(path: str, content: Content, base: str, project: Repository) -> FileSettings | None:
    is_shared = name_of(path) == "pyproject.toml"
    try:
        text = text_of(path, content)
        table: Any = load_toml(path, text)
    except SettingsError:
        if is_shared and b"tool.skilllint" not in content.data:
            return None
        raise
    for key in _SECTION if is_shared else ():
        if not isinstance(table, dict) or key not in table:
            return None
        table = table[key]
    return _SettingsReader(path, text, _SECTION if is_shared else (), base, project).read(table)


class _SettingsReader(NamedTuple):
    path: str
    text: str
    section: KeyPath
    base: str
    project: Repository

    def read(self, table: Any) -> FileSettings:
        if schema_error := first_schema_error(table):
            self._fail(*schema_error)
        written = FileSettings()
        written.path = self.path
        self._read_selection(table, written)
        self._read_policy(table, written)
        return written

    def _read_selection(self, table: dict[str, Any], written: FileSettings) -> None:
        written.strict = table.get("strict", False)
        written.targets = expand_targets(table.get("targets", ())) or None
        written.select = self._rules(table["select"], "select") if "select" in table else None
        written.exclude = self._globs(table.get("exclude", []), "exclude")
        levels: dict[str, str] = {}
        # A rule's own entry comes after that of its group, and wins.
        for name, level in sorted(table.get("severity", {}).items(), key=lambda entry: "-" in entry[0]):
            levels |= dict.fromkeys(self._rule(name, "severity", name), level)
        written.severities = {rule: Severity(level) for rule, level in levels.items() if level != "off"}
        written.ignore = (*self._rules(table.get("ignore", []), "ignore"), *levels.keys() - written.severities.keys())
        written.ignored_paths = self._ignored_paths(table.get("per-file-ignores", {}))
        if "baseline" in table:
            written.baseline = self._file(table["baseline"], "baseline"), self.project

    def _ignored_paths(self, table: dict[str, list[str]]) -> dict[str, list[Globs]]:
        ignored: dict[str, list[Globs]] = {}
        for pattern, names in table.items():
            if pattern in ("select", "ignore", "exclude", "targets"):
                self._fail(("per-file-ignores", pattern), misplaced_key(pattern))
            if pattern.startswith("!") or not pattern.strip():
                self._fail(("per-file-ignores", pattern), "name the paths where the rules are off, without `!`")
            paths = self._glob(pattern, "per-file-ignores", pattern)
            for rule in self._rules(names, "per-file-ignores", pattern):
                ignored.setdefault(rule, []).append(paths)
        return ignored

    def _read_policy(self, table: dict[str, Any], written: FileSettings) -> None:
        written.required_keys = list(dict.fromkeys(table.get("required-keys", ())))
        written.allowed_licenses = table.get("allowed-licenses", ())
        written.limits = {name: int(limit) for name, limit in table.get("limits", {}).items()}
        if "name-pattern" in table:
            written.name_pattern = self._pattern(table["name-pattern"], "name-pattern")
        written.forbidden_text = [
            ForbiddenText(
                self._text_pattern(entry["pattern"], "forbidden-text", index, "pattern"),
                " ".join(entry["message"].split()),
                self._globs(entry.get("paths", []), "forbidden-text", index, "paths"),
            )
            for index, entry in enumerate(table.get("forbidden-text", ()))
        ]
        written.secret_patterns = tuple(
            (entry["name"], self._text_pattern(entry["pattern"], "secret-patterns", index, "pattern"))
            for index, entry in enumerate(table.get("secret-patterns", ()))
        )
        learn(written.secret_patterns)
        if "frontmatter-schema" in table:
            from skilllint.config.team_schema import TeamSchema

            path = self._file(table["frontmatter-schema"], "frontmatter-schema")
            if self.project.disk.entry(path) is None:
                self._fail(("frontmatter-schema",), f"there is no file {quote(table['frontmatter-schema'])}")
            written.frontmatter_schema = TeamSchema(path, text_of(path, self.project.read(path)))

    def _rule(self, name: str, *place: str | int) -> tuple[str, ...]:
        try:
            return expand_rules([name])
        except UsageError as error:
            self._fail(place, str(error))

    def _rules(self, names: list[str], *place: str | int) -> tuple[str, ...]:
        return tuple(rule for index, name in enumerate(names) for rule in self._rule(name, *place, index))

    def _glob(self, pattern: str, *place: str | int) -> Globs:
        try:
            return Globs([pattern], self.base)
        except ValueError as error:
            self._fail(place, f"{quote(pattern)} cannot be used: {error}")

    def _globs(self, patterns: list[str], *place: str | int) -> Globs | None:
        try:
            return Globs(patterns, self.base) if patterns else None
        except ValueError as error:
            for index, pattern in enumerate(patterns):
                self._glob(pattern, *place, index)
            self._fail(place, f"these patterns cannot be used together: {error}")

    def _pattern(self, pattern: str, *place: str | int) -> str:
        if "\b" in pattern:
            self._fail(place, "in double quotes `\\b` is a backspace; put the pattern in 'single quotes'")
        if reason := pattern_error(pattern):
            problem, _, part = reason.partition(": ")
            if place[0] == "secret-patterns" and len(part) > _LONGEST_PART:
                reason = problem
            reason = masked(reason)
            self._fail(place, f"this is not an RE2 pattern, which has no lookaround or backreference: {reason[:100]}")
        return pattern

    def _text_pattern(self, pattern: str, *place: str | int) -> str:
        if re2_pattern(self._pattern(pattern, *place), unicode=True).search(b""):
            self._fail(place, "this pattern matches empty text, and so matches everywhere")
        return pattern

    def _file(self, name: str, key: str) -> str:
        """Return the real path of a file that the settings name. It need not exist."""
        if "://" in name or "\0" in name:
            self._fail((key,), f"`{key}` takes a file of this project, and nothing is fetched")
        name = name.replace("\\", "/")
        is_rooted = name.startswith(("/", "~")) or name[1:2] == ":"
        _, path, kind = self.project.follow(absolute(join(parent_of(self.path), name)))
        if is_rooted or kind is PathKind.OUTSIDE:
            top = relative(self.project.top, absolute("."))
            self._fail((key,), f"`{key}` must be a relative path that stays in the project, {quote(top)}")
        return path

    def _fail(self, place: KeyPath, reason: str) -> NoReturn:
        offset = offset_of(self.text, (*self.section, *place))
        raise SettingsError(self.path, reason, *Lines(self.text).position(offset))
