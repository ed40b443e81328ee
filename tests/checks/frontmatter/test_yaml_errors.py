import pytest

from tests.support import assert_clean, assert_finds, assert_fix, problems, skill


@pytest.mark.parametrize(
    ("broken", "cause", "mended"),
    [
        ("description: Use when«:» asked", "colon", 'description: "Use when: asked"'),
        ("description: Use for these«:»", "colon", 'description: "Use for these:"'),
        ("description: Notes.\n  Use when«:» asked", "colon", 'description: "Notes. Use when: asked"'),
        ("description:\n  Notes.\n  Use when«:» asked", "colon", 'description:\n  "Notes. Use when: asked"'),
        ('description: Say "hi"«:» go', "colon", "description: 'Say \"hi\": go'"),
        ('description: It\'s "hi"«:» go', "colon", 'description: "It\'s \\"hi\\": go"'),
        ("description: See«:» issue #12", "colon", 'description: "See: issue #12"'),
        ("description: Fix «#»12\n  and more", "`#`", 'description: "Fix #12 and more"'),
        ('description: "Say «"»hi"."', "quote mark", "description: 'Say \"hi\".'"),
        ("description: 'When it«'»s time.'", "quote mark", 'description: "When it\'s time."'),
        ('description: "Log«"» writer', "quote mark", "description: '\"Log\" writer'"),
        ('description: "Log«"» or "notes"', "quote mark", 'description: \'"Log" or "notes"\''),
        ('description: «"»Never closed', "never closed", 'description: "Never closed"'),
        ('description: "In C:«\\U»tils\\new"', "escape", "description: 'In C:\\Utils\\new'"),
        ("description: «`»notes` writer", "backtick", 'description: "`notes` writer"'),
        ("description: «@»acme notes", "`@`", 'description: "@acme notes"'),
        ("description: «*»*Bold** notes", "`*`", 'description: "**Bold** notes"'),
        ("description: «[»beta] Notes", "`[`", 'description: "[beta] Notes"'),
        ("description: «-» Notes", "`-`", 'description: "- Notes"'),
        ("argument-hint: «[»from] [to]", "`[`", 'argument-hint: "[from] [to]"'),
        ("metadata:\n«\t»author: acme", "tab", "metadata:\n  author: acme"),
        ("metadata:\n  note: a«:» b\n  x: y", "colon", 'metadata:\n  note: "a: b"\n  x: y'),
        ("tags:\n  - a\n  - «@»b", "`@`", 'tags:\n  - a\n  - "@b"'),
        ("description:«\xa0»Notes", "no-break", "description: Notes"),
        ("description«:»Notes", "space after", "description: Notes"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_names_the_cause_and_keeps_the_text(broken, cause, mended, newline):
    text = skill(broken).replace("\n", newline)
    assert cause in assert_finds("invalid-yaml", text, "error").message
    assert problems(text) == ["invalid-yaml"]
    assert_fix("invalid-yaml", text, skill(mended).replace("\n", newline), "safe")


@pytest.mark.parametrize(
    "broken",
    [
        'metadata: {"a": {"b": 1«}»',
        "description: Notes\n«  »license: MIT",
        "license: MIT\n«Some stray words»",
        "description: Notes «\x07»here",
    ],
)
def test_offers_no_fix_where_the_intent_is_not_evident(broken):
    assert assert_finds("invalid-yaml", skill(broken)).fix is None


def test_a_list_where_a_key_should_be():
    text = skill('metadata: {"bins": ["a"], «["b"]»}')
    assert_finds("invalid-yaml", text, "warning", targets=("claude-code",))
    assert problems(text, targets=("agno",)) == ["invalid-yaml"]


def test_is_an_error_even_where_the_target_repairs_it():
    assert assert_finds("invalid-yaml", skill("description: a: b"), "error", targets=("codex",)).targets == ()


def test_one_finding_names_every_runtime_that_it_affects():
    found = assert_finds("invalid-yaml", skill("description: Use for these:\ndisable-model-invocation: true"))
    assert "Claude Code discards every field" in found.message
    assert {"claude-code", "codex", "copilot", "pi"} <= set(found.targets)


def test_other_rules_still_run():
    assert problems(skill("description: a: b", name="other")) == ["name-mismatch", "invalid-yaml"]


@pytest.mark.parametrize(
    "value", ["At https://example.com by 10:30", '"a: b"', ">-\n  Triggers: a, b", 'Say "hi"', "'It''s'", "C# and F#"]
)
def test_valid_values_are_silent(value):
    assert problems(skill(description=value)) == []


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("description: Notes.\n«Use when asked.»", "description: Notes.\n  Use when asked."),
        ("description: >-\n«Notes.»\nUse when asked.", "description: >-\n  Notes.\n  Use when asked."),
        ("description: |\n    Notes.\n«More.»", "description: |\n    Notes.\n    More."),
        ('description: "Notes."\n«Use when asked.»', 'description: "Notes. Use when asked."'),
    ],
)
def test_unindented_continuation(broken, mended):
    assert_finds("unindented-continuation", skill(broken))
    assert_fix("unindented-continuation", skill(broken), skill(mended), "safe")


def test_a_continuation_that_reads_as_a_key():
    assert_finds("unindented-continuation", skill("description: Notes.\n«Use when»: the user asks"))
    assert_clean("unindented-continuation", skill("description: Notes.\nLast Updated: March"))


def test_text_on_the_block_line():
    assert_finds("text-on-block-line", skill("description: > «Notes.»\n  More."))
    assert_fix("text-on-block-line", skill("description: > Notes.\n  More."), skill("description: Notes. More."))


def test_a_merge_conflict_is_never_indented_into_the_description():
    assert_clean("unindented-continuation", skill("<<<<<<< HEAD\nlicense: MIT\n=======\n>>>>>>> other"))


@pytest.mark.parametrize("header", ["license: MIT\n«license»: MIT", "metadata:\n  a: b\n  «a»: c"])
def test_duplicate_key(header):
    assert len(assert_finds("duplicate-key", skill(header)).related) == 1
    assert problems(skill(header)) == ["duplicate-key"]


def test_the_same_key_in_two_maps_is_no_duplicate():
    assert_clean("duplicate-key", skill("metadata:\n  a:\n    x: 1\n    y: 1\n  b:\n    x: 1\n    y: 1"))
