import os

from tests.cache.edits import write
from tests.cache.harness import agreed, settle
from tests.support import skill


def rules_after_a_while(*words):
    settle()
    agreed("--format", "concise", *words)
    return agreed("--format", "concise", *words).output[1]


def test_a_hard_link_outside_the_project_comes_and_goes(tmp_path):
    write("skills/demo/SKILL.md", skill())
    assert "skipped-link" not in rules_after_a_while("--target", "openclaw")
    os.link("skills/demo/SKILL.md", tmp_path / "twin")
    assert "skipped-link" in rules_after_a_while("--target", "openclaw")
    (tmp_path / "twin").unlink()
    assert "skipped-link" not in rules_after_a_while("--target", "openclaw")


def test_the_outer_skill_starts_to_ask_for_a_search():
    write(".kimi-code/skills/demo/SKILL.md", skill("has-sub-skill: false"))
    write(".kimi-code/skills/demo/inner/SKILL.md", skill(name="inner"))
    assert "nested-skill" in rules_after_a_while()
    write(".kimi-code/skills/demo/SKILL.md", skill("has-sub-skill: true"))
    assert "nested-skill" not in rules_after_a_while()
