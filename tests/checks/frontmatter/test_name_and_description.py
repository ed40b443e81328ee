import pytest

from tests.support import assert_clean, assert_finds, assert_fix, problems, skill


def named(name, folder=None):
    return {f"skills/{folder or name}/SKILL.md": skill(name=name)}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Demo", "capital"),
        ("my_demo", "`_`"),
        ("-demo", "starts"),
        ("demo-", "ends"),
        ("a--b", "two"),
        ("ДЕМО", "capital"),
    ],
)
def test_invalid_name(name, reason):
    assert reason in assert_finds("invalid-name", named(name)).message


@pytest.mark.parametrize("name", ["a", "pdf-2", "n" * 64, "données", "技能"])
def test_names_that_the_specification_allows(name):
    assert problems(named(name), targets=("skills-ref",)) == []


def test_a_name_is_compared_after_normalisation():
    assert problems(named("cafe\u0301", "caf\xe9"), targets=("skills-ref",)) == []


def test_name_too_long():
    assert problems(named("n" * 65)) == ["name-too-long"]


def test_a_name_that_is_invalid_and_unlike_its_folder_is_one_finding():
    assert problems(skill(name="My Demo"), targets=("agno",)) == ["invalid-name"]
    assert_fix("invalid-name", skill(name="My Demo"), skill(), "unsafe")


def test_name_mismatch():
    assert_finds("name-mismatch", skill(name="«other»"), "error")
    assert_fix("name-mismatch", skill(name='"other"'), skill(), "unsafe")


def test_name_mismatch_is_info_at_the_top_of_a_repository():
    assert_finds("name-mismatch", {"SKILL.md": skill(), ".gitignore": ""}, "info")


@pytest.mark.parametrize("text", [skill(name=None), skill("name:"), skill(name='""'), skill(name="null")])
def test_missing_name(text):
    assert problems(text) == ["missing-name"]


def test_missing_name_is_taken_from_the_folder():
    assert_fix("missing-name", skill(name=None), skill(), "unsafe")


def test_the_name_rules_apply_to_dotagents_id():
    path = ".agents/skills/demo/skill.md"
    assert problems({path: skill("kind: skill\nid: demo", name="Release Notes")}) == []
    assert_finds("invalid-name", {path: skill("kind: skill\nid: «My_Demo»", name="Release Notes")})


@pytest.mark.parametrize("text", [skill(description=None), skill("description:"), skill(description='"  "')])
def test_missing_description(text):
    assert problems(text) == ["missing-description"]


@pytest.mark.parametrize("style", ["{}", '"{}"', ">\n  {}", "|+\n    {}\n"])
def test_a_description_is_measured_by_its_real_text(style):
    assert_clean("description-too-long", skill(description=style.format("x" * 1024)))
    assert_finds("description-too-long", skill(description=style.format("x" * 1025)))


def test_compatibility_too_long():
    assert problems(skill(f"compatibility: {'x' * 500}")) == []
    assert problems(skill(f"compatibility: {'x' * 501}")) == ["compatibility-too-long"]


@pytest.mark.parametrize(
    "value",
    [
        *("TODO", '"[TODO: explain it]"', "Your description here", "<description>", '"{{ summary }}"', "Lorem ipsum"),
        *("Replace with description of the skill", "A brief description of what this skill does."),
    ],
)
def test_placeholder(value):
    assert_finds("placeholder-description", skill(description=value))


@pytest.mark.parametrize(
    "value",
    ["Todo list manager", "TODO comments, found and sorted", "Description writer for products", "Todo-txt tool"],
)
def test_no_placeholder(value):
    assert_clean("placeholder-description", skill(description=value))


def test_trigger():
    assert_finds("description-without-trigger", skill(description="Formats the release notes."), "info")


@pytest.mark.parametrize(
    "value",
    ["Formats the notes before a release.", "整理发布说明", "Formate les notes de version.", "Erstellt Notizen."],
)
def test_any_wording_or_language_is_a_trigger(value):
    assert_clean("description-without-trigger", skill(description=value))


def test_lost_description():
    assert problems(skill(description="'>-'")) == ["lost-description"]


@pytest.mark.parametrize(
    ("value", "mended", "safety"),
    [
        ("Triage issues «#123 style»", '"Triage issues #123 style"', "unsafe"),
        ("Tag with the «# sign»", '"Tag with the # sign"', "unsafe"),
        ("Posts notes to\n  «#releases daily»", '"Posts notes to #releases daily"', "unsafe"),
        ("«#1 note writer»", '"#1 note writer"', "unsafe"),
        ("«&notes» writer", '"&notes writer"', "safe"),
        ("«!important» notes", '"!important notes"', "safe"),
        ('"Notes «---» more"', '"Notes -- more"', "unsafe"),
    ],
)
def test_truncated_description(value, mended, safety):
    assert_finds("truncated-description", skill(description=value), "error")
    assert problems(skill(description=value)) == ["truncated-description"]
    assert_fix("truncated-description", skill(description=value), skill(description=mended), safety)


@pytest.mark.parametrize("value", ['"Fix #1"', "Write C# code", ">-\n  Fix #1", "Fix bugs # todo", "!!str Notes"])
def test_nothing_is_truncated(value):
    assert_clean("truncated-description", skill(description=value))


def test_dashes_matter_only_where_something_is_lost():
    assert problems(skill(description="Notes --- more"), targets=("codex",)) == []
    assert problems(skill("# --- end ---")) == []
    assert_finds("dashes-in-frontmatter", skill("# «---» more\ndisable-model-invocation: true"), "error")


@pytest.mark.parametrize("value", ["«[Formats notes]»", "«12345»", "«true»", "\n  «- One\n  - Two»", "«{{text}}»"])
def test_wrong_type(value):
    assert_finds("wrong-type", skill(description=value), "error")
    assert problems(skill(description=value)) == ["wrong-type"]


def test_a_name_with_a_type_is_an_error_only_where_a_target_minds():
    assert problems(named("no")) == []
    assert problems(named("no"), targets=("agno",)) == ["wrong-type"]


@pytest.mark.parametrize(
    ("header", "severity"),
    [
        ("«user-invokable»: true", "info"),
        ("«user_invocable»: false", "error"),
        ("«allowedTools»: Read", "warning"),
        ("«when-to-use»: Always", "warning"),
        ("«licence»: MIT", "warning"),
    ],
)
def test_misspelled_key(header, severity):
    assert_finds("misspelled-key", skill(header), severity)


def test_a_misspelt_description_is_not_also_missing():
    assert problems(skill("Description: Notes.", description=None)) == ["misspelled-key"]


@pytest.mark.parametrize("key", ["models", "tools", "names", "author", "_metadata", "description_zh", "license_source"])
def test_unknown_keys_are_ordinary(key):
    assert problems(skill(f"{key}: x")) == []
