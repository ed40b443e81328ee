"""Libraries on each side of the thresholds for copies and for the runtimes' budgets."""

import pytest

from tests.support import lint, problems, skill

BUDGET = "catalog-over-budget"


@pytest.mark.parametrize(("shared", "rule"), [(1, "duplicate-name"), (5, "duplicate-name"), (6, "drifted-mirror")])
def test_a_copy_shares_more_than_half_of_its_lines(shared, rule):
    def version(verb):
        body = "".join(f"{'Read' if n < shared else verb} part {n}.\n" for n in range(10))
        return skill(body=body, description=f"{verb}s release notes. Use when the user asks for a changelog.")

    project = {".agents/skills/demo/SKILL.md": version("Sort"), ".claude/skills/demo/SKILL.md": version("Print")}
    assert problems(project) == [rule]


@pytest.mark.parametrize(("ending", "findings"), [("a", 0), ("aa", 1), ("&", 1), ("<", 1), ("'", 1)])
def test_copilot_lists_15_000_characters_with_markup_and_escapes(ending, findings):
    """Each skill costs 1,000: 95 of markup, 3 of name and 902 of description."""
    descriptions = ["a" * 902] * 14 + ["a" * 901 + ending]
    project = {
        f".github/skills/s{n}/SKILL.md": skill(name=f"s{n}", description=description)
        for n, description in enumerate(descriptions, 10)
    }
    assert len(lint(project, BUDGET, targets=("copilot",))) == findings


@pytest.mark.parametrize(("length", "findings"), [(1536, 0), (1537, 1)])
def test_claude_code_cuts_a_description_past_1536_characters(length, findings):
    project = {".claude/skills/demo/SKILL.md": skill(description="a" * length)}
    assert len(lint(project, BUDGET, targets=("claude-code",))) == findings
