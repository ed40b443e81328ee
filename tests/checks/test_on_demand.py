import pytest

from skilllint.checks.on_demand import ON_DEMAND
from skilllint.registry import all_rules


def holder_of(check):
    return max(
        (key for key in ON_DEMAND if f"{check.__module__}.".startswith(f"skilllint.{key}.")), key=len, default=""
    )


@pytest.mark.parametrize("module", ON_DEMAND)
def test_a_module_has_a_test_for_each_scope_of_its_rules(module):
    """A rule in a scope without one would never run."""
    checks = [pair for rule in all_rules().values() for pair in rule.checks.items()]
    assert {scope for scope, check in checks if holder_of(check) == module} == ON_DEMAND[module].keys()
