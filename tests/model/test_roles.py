import pytest

from skilllint.model import roles


@pytest.mark.parametrize(
    ("name", "is_sample", "is_in_sample_folder", "is_tooling"),
    [
        ("scripts/build.py", False, False, False),
        ("scripts/Template.py", True, False, False),
        ("assets/logo.svg", True, True, False),
        ("Tests/run.py", True, True, True),
        ("agents/openai.yaml", False, False, True),
        ("references/.cache/a.md", False, False, True),
        ("uv.lock", False, False, True),
        ("tests", False, False, False),
    ],
)
def test_the_roles_of_a_bundled_file(name, is_sample, is_in_sample_folder, is_tooling):
    found = roles.is_sample_file(name), roles.is_in_sample_folder(name), roles.is_tooling_file(name)
    assert found == (is_sample, is_in_sample_folder, is_tooling)


def test_the_quick_test_passes_every_name_of_a_fixture_folder():
    names = [*roles.FIXTURE_FOLDERS, *roles.BUNDLED_FIXTURE_FOLDERS, *roles.TEMPLATE_SKILLS, "pdf-workspace"]
    assert [name for name in names if not roles.may_hold_fixtures(f"/project/{name}/pdf")] == []
    assert not roles.may_hold_fixtures("/project/skills/pdf")


def test_a_folder_counts_whatever_its_case_plural_or_leading_mark():
    assert roles.has_inactive_folder(["team", "_Drafts"])
    assert roles.has_resource_folder([".examples"])
    assert not roles.has_inactive_folder(["drafting"])
