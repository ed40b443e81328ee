"""The names of rules and targets, as users write them."""

from collections.abc import Iterable
from functools import lru_cache

from skilllint.data import rule_names
from skilllint.errors import UsageError
from skilllint.messages import unknown
from skilllint.runtimes import IDS

_SECRETS = "secrets"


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
    return tuple(target for target in IDS if target in named or "all" in named)
