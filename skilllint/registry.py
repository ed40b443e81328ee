"""The table of rules, which the decorators fill as the modules of `skilllint.checks` are imported."""

import os
import sys
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from skilllint.findings import Finding, Safety
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.load_failures import Unexplained
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.severity import Severity

if TYPE_CHECKING:
    from skilllint.model.archive import Archive

_Model = TypeVar("_Model")
_Check = Callable[[_Model], Iterable[Finding]]


class RuleScope(Enum):
    SKILL = auto()
    FOLDER = auto()
    FILE = auto()
    LIBRARY = auto()
    ARCHIVE = auto()
    FAILURE = auto()


_SECURITY_SEVERITIES = {
    "secret-upload": 9.0,
    "encoded-command": 8.5,
    "executable-frontmatter": 8.5,
    "hardcoded-secret": 8.0,
    "secret-in-connector": 8.0,
    "hidden-text": 8.0,
    "direction-override": 7.0,
    "zero-width-text": 4.0,
    "piped-installer": 3.0,
}
"""The score of each security rule in GitHub code scanning: low below 4, high from 7, and critical from 9."""


class Rule(NamedTuple):
    name: str
    severity: Severity
    fix: Safety | None
    """The safety of the safest fix that the rule offers."""
    checks: dict[RuleScope, _Check[Any]]

    @property
    def security_severity(self) -> float | None:
        return _SECURITY_SEVERITIES.get(self.name)

    @property
    def is_security(self) -> bool:
        return self.name in _SECURITY_SEVERITIES


_RULES: dict[str, Rule] = {}


def declare_rule(name: str, severity: Severity, fix: Safety | None = None) -> Rule:
    return _RULES.setdefault(name, Rule(name, severity, fix, {}))


class _Decorator(Generic[_Model]):
    def __init__(self, scope: RuleScope) -> None:
        self._scope = scope

    def __call__(
        self, name: str, severity: Severity, fix: Safety | None = None
    ) -> Callable[[_Check[_Model]], _Check[_Model]]:
        def register(check: _Check[_Model]) -> _Check[_Model]:
            if declare_rule(name, severity, fix).checks.setdefault(self._scope, check) is not check:
                raise ValueError(f"{name} already has a check in this scope; call the new one from that")
            return check

        return register


skill_rule = _Decorator[Skill](RuleScope.SKILL)
"""Registers a check that runs on each skill whose skill file could be read."""
folder_rule = _Decorator[Skill](RuleScope.FOLDER)
"""Registers a check that runs on every skill, even if its skill file could not be read."""
file_rule = _Decorator[File](RuleScope.FILE)
"""Registers a check that runs on each non-empty text file of a skill or library."""
library_rule = _Decorator[Library](RuleScope.LIBRARY)
archive_rule: "_Decorator[Archive]" = _Decorator(RuleScope.ARCHIVE)
"""Registers a check that runs on each archive of skills, even if it could not be read."""
fallback_rule = _Decorator[Unexplained](RuleScope.FAILURE)
"""Registers a check that runs on the load failures that no other finding explains."""


@cache
def all_rules() -> dict[str, Rule]:
    return dict(sorted(import_rules("checks").items()))


@cache
def import_rules(module: str, leaving_out: tuple[str, ...] = ()) -> dict[str, Rule]:
    """Import a module or a whole package, such as `checks.scripts`, and return every rule known so far."""
    __import__(f"skilllint.{module}")
    for folder in getattr(sys.modules[f"skilllint.{module}"], "__path__", ()):
        for name in (name.removesuffix(".py") for name in os.listdir(folder)):
            if name.isidentifier() and not name.startswith("_") and f"{module}.{name}" not in leaving_out:
                import_rules(f"{module}.{name}", leaving_out)
    return _RULES
