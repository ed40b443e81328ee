"""Which finding is given a runtime's failure to load a skill."""

from tests.support import lint, skill


def test_the_finding_that_names_cause_and_key_wins_over_one_that_names_only_the_key():
    name = "a" * 65
    found = {d.rule: d for d in lint(skill(f"name: {name}\nname: {name}"), targets=("codex",))}
    assert found["name-too-long"].targets == found["duplicate-key"].targets == ("codex",)


def test_the_first_of_two_equal_explanations_wins():
    text = skill("license: MIT\nlicense: MIT\ncompatibility: Linux\ncompatibility: Linux")
    assert [d.targets for d in lint(text, "duplicate-key", targets=("copilot",))] == [("copilot",), ()]


def test_a_finding_becomes_an_error_where_it_explains_a_failure():
    text = "\ufeff" + skill()
    (tolerated,), (refused,) = (lint(text, targets=(target,)) for target in ("copilot", "codex"))
    assert tolerated.rule == refused.rule
    assert tolerated.severity != "error"
    assert (refused.severity, refused.targets) == ("error", ("codex",))
