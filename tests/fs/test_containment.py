"""Links to places that only seem to be part of the project."""

import pytest

from tests.support import SKILL, Symlink, check, git, skill, write_project


@pytest.mark.parametrize(
    ("place", "is_read"), [("project/docs", True), ("project-old", False), ("project/.git", False)]
)
def test_a_link_is_read_only_within_the_work_tree(tmp_path, place, is_read):
    project = write_project(tmp_path.resolve() / "project", {"README.md": "Skills.\n"})
    git(project, "init", "-q")
    target = f"{place}/demo.md"
    write_project(tmp_path, {target: skill(name="other"), f"project/{SKILL}": Symlink(f"../../../{target}")})
    rules = [found.rule for found in check(project) if found.severity == "error"]
    assert rules
    assert ("name-mismatch" in rules) == is_read
