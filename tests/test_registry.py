import pytest

from skilllint.registry import RuleScope, all_rules, skill_rule


def test_a_second_check_cannot_replace_a_rules_first():
    rule = all_rules()["unknown-argument"]
    first = rule.checks[RuleScope.SKILL]
    with pytest.raises(ValueError, match="already has a check"):
        skill_rule(rule.name, rule.severity)(lambda _: [])
    assert rule.checks[RuleScope.SKILL] is first
