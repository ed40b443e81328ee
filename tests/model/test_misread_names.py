from tests.support import lint, skill


def test_a_name_read_as_other_text_of_equal_length_is_an_error():
    (found,) = lint({"skills/go/SKILL.md": skill("name: >-\n  go")}, targets=("dotagents",))
    assert (found.severity, found.targets) == ("error", ("dotagents",))
    assert "reads the name as `>-`" in found.message


def test_a_name_read_with_hyphens_for_its_spaces_is_not_misread():
    found = lint(skill(name="release notes"), targets=("copilot",))
    assert [(d.rule, d.targets) for d in found] == [("invalid-name", ())]
