import pytest

from tests.support import DESCRIPTION, Symlink, assert_finds, assert_fix, check, lint, problems, skill, write_project

FOLDED = ">-\n  Formats release notes.\n  Use when the user asks for a changelog."
WRAPPED = "Formats release notes.\n  Use when the user asks for a changelog."


def test_agno_refuses_a_key_and_then_everything():
    found = assert_finds("refused-key", skill("«version»: 1"), "error", targets=("agno", "codex"))
    assert found.message == "Agno refuses `version`, and then loads no skill at all"
    assert found.targets == ("agno",)


def test_a_refused_key_moves_under_metadata():
    before, after = "tags:\n  - a\nmetadata:\n    by: me", "metadata:\n    by: me\n    tags:\n      - a"
    assert_fix("refused-key", skill(before), skill(after), "unsafe", targets=("agno",))


def test_two_targets_that_want_opposite_things():
    found = assert_finds("refused-key", skill("scope: both"), targets=("agno", "agent-native"))
    assert "but agent-native reads it" in found.message
    assert found.fix is None


@pytest.mark.parametrize(
    ("header", "mended"),
    [("argument-hint: «[version]»", 'argument-hint: "[version]"'), ("user-invocable: «no»", "user-invocable: false")],
)
def test_copilot_drops_a_wrong_type(header, mended):
    assert assert_finds("dropped-skill", skill(header), "error").targets == ("copilot",)
    assert_fix("dropped-skill", skill(header), skill(mended), "safe")
    assert problems(skill(header), targets=("claude-code",)) == []


@pytest.mark.parametrize(
    ("value", "affected"),
    [(FOLDED, ("dotagents",)), (WRAPPED, ("agent-native", "dotagents")), (f"\n  {DESCRIPTION}", None)],
)
def test_a_multi_line_description_is_an_error_exactly_where_it_is_misread(value, affected):
    targets, text = ("codex", "agent-native", "dotagents"), skill(f"description: {value}".replace(": \n", ":\n"))
    assert assert_finds("multi-line-description", text, "error", targets=targets).targets == (affected or targets[1:])
    assert_fix("multi-line-description", text, skill(), "safe", targets=targets)
    assert lint(text) == []


def test_a_rewrite_keeps_a_comment():
    before = skill(description=FOLDED.replace(">-", ">- # for the menu"))
    after = skill(f"# for the menu\ndescription: {DESCRIPTION}")
    assert_fix("multi-line-description", before, after, targets=("dotagents",))


def test_a_trailing_comment_that_becomes_part_of_the_name():
    assert_finds("misread-field", skill(name="demo «# same»"), targets=("agent-native",))
    assert problems(skill(name="demo # same")) == []


def test_a_nested_name_that_overrides_the_real_one():
    assert_finds("misread-field", skill("metadata:\n  «name»: inner"), targets=("dotagents",))


def test_kept_quotes_are_harmless():
    assert_finds("kept-quotes", skill(description=f'"{DESCRIPTION}"'), "info", targets=("agent-native",))


def test_a_restriction_that_is_lost():
    text = skill("disable-model-invocation: «yes»")
    assert_finds("ignored-restriction", text, "error", targets=("pi", "claude-code"))
    assert_fix("ignored-restriction", text, skill("disable-model-invocation: true"), targets=("pi",))


@pytest.mark.parametrize(
    ("header", "target"), [("scope: dev", "agent-native"), ("metadata:\n  internal: true", "skills-cli")]
)
def test_a_skill_that_is_hidden_on_purpose_is_silent(header, target):
    assert problems(skill(header), targets=(target,)) == []


def test_an_ignored_rule_does_not_come_back_as_a_general_one():
    assert problems(skill(name="other"), targets=("agno",), ignore=("name-mismatch",)) == []


PLUGIN = {".claude-plugin/plugin.json": '{"name": "tools"}'}


@pytest.mark.parametrize(
    ("root", "extra", "is_home", "is_dropped"),
    [
        (".claude/skills", {}, False, True),
        (".claude/skills", PLUGIN, False, True),
        (".claude/skills", {}, True, False),
        ("project/.claude/skills", {}, True, True),
        ("skills", {}, False, True),
        ("skills", PLUGIN, False, False),
        ("skills", {**PLUGIN, ".claude/skills/claude-api": Symlink("../../skills/claude-api")}, False, True),
    ],
)
def test_claude_code_reserves_its_names_only_in_a_project(tmp_path, monkeypatch, root, extra, is_home, is_dropped):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path if is_home else tmp_path / "home"))
    write_project(tmp_path, {f"{root}/claude-api/SKILL.md": skill(name="claude-api"), **extra})
    assert ("dropped-skill" in [found.rule for found in check(tmp_path)]) == is_dropped
