import json
import random
import string

import pytest

from tests.support import SKILL, Symlink, check, git, lint, problems, skill, temporary_project

FAULTY = skill(name="other", body="See [it](gone.md).\n")


def beside_a_sound_skill(folder, text=FAULTY):
    return {SKILL: skill(), f"{folder}/SKILL.md": text, ".gitignore": ""}


@pytest.mark.parametrize(
    "folder",
    [
        "tests/broken",
        "templates/skill-skeleton",
        "tests/fixtures/.claude/skills/broken",
        "tests/project/.claude/skills/broken",
        "tools/lint/fixtures/project/.claude/skills/broken",
        "skills/demo/assets/skill-template",
        "skills/demo/evals/files/broken",
        "skills/demo-workspace/skill-snapshot",
        "skills/demo-workspace/old-skill-snapshot",
        "skills/demo-workspace/iteration-1/outputs",
    ],
)
def test_a_fixtures_faults_are_info_and_have_no_fix(folder):
    found = [d for d in lint(beside_a_sound_skill(folder)) if d.rule in ("name-mismatch", "broken-reference")]
    assert [(d.severity, d.fix) for d in found] == [("info", None)] * 2


@pytest.mark.parametrize(
    "folder",
    [
        "tests",
        "skills/fixtures",
        "skills/skill-template",
        "skills/tests/unit",
        "skills/templates/letter",
        "plugins/tests/skills/unit",
        "examples/report",
        "tests/.claude/skills/runner",
        ".claude/skills/tests/unit",
        "skills/demo/email-templates",
        "skills/google-workspace/mail",
        ".agents/skills/demo-workspace/skill-snapshot",
    ],
)
def test_a_real_skill_with_such_a_name_is_no_fixture(folder):
    assert "broken-reference" in problems(beside_a_sound_skill(folder))


@pytest.mark.parametrize("named", ["tests", "tests/broken", "tests/broken/SKILL.md", "tests/broken/notes/a.md"])
def test_a_fixture_that_is_named_is_checked_in_full(named):
    with temporary_project({**beside_a_sound_skill("tests/broken"), "tests/broken/notes/a.md": "A\n"}) as folder:
        assert [d.severity for d in check(folder, named) if d.rule == "broken-reference"] == ["error"]


def plugin(*paths):
    return json.dumps({"name": "kit", "skills": paths})


def marketplace(source, **entry):
    return json.dumps({"name": "m", "owner": {"name": "o"}, "plugins": [{"name": "kit", "source": source, **entry}]})


@pytest.mark.parametrize(
    ("folder", "path", "content", "is_shipped"),
    [
        ("code/tests/unit", ".claude-plugin/plugin.json", plugin("./code/tests/unit"), True),
        ("code/tests/unit", ".claude-plugin/plugin.json", plugin("./code/tests/"), True),
        ("code/tests/unit", ".codex-plugin/plugin.json", plugin("./code"), True),
        ("kit/fixtures/unit", "kit/.claude-plugin/plugin.json", plugin("./fixtures"), True),
        ("tests/unit", ".claude-plugin/marketplace.json", marketplace("./", skills=["./tests/unit"]), True),
        ("tests/kit/skills/unit", ".claude-plugin/marketplace.json", marketplace("./tests/kit"), True),
        ("tests/unit", ".claude/skills/unit", Symlink("../../tests/unit"), True),
        ("tests/unit", ".claude-plugin/plugin.json", plugin("./"), False),
        ("tests/unit", ".claude-plugin/marketplace.json", marketplace("./"), False),
        ("tests/kit/fixtures/unit", ".claude-plugin/marketplace.json", marketplace("./tests/kit"), False),
        ("skills/demo/tests/unit", ".claude-plugin/plugin.json", plugin("./skills/demo"), False),
        ("tests/fixtures/app/.claude/skills/unit", ".claude-plugin/plugin.json", plugin("./tests"), False),
        ("tests/fixtures/kit/unit", "tests/fixtures/kit/.claude-plugin/plugin.json", plugin("./unit"), False),
    ],
)
def test_what_the_project_ships_is_no_fixture(folder, path, content, is_shipped):
    found = lint({**beside_a_sound_skill(folder), path: content}, "broken-reference")
    assert [d.severity for d in found] == ["error" if is_shipped else "info"]


def test_a_repository_that_is_a_runtimes_root_has_categories():
    with temporary_project({".claude/skills/tests/unit/SKILL.md": FAULTY}) as folder:
        git(folder / ".claude/skills", "init", "-q")
        assert [d.severity for d in check(folder, ".claude/skills") if d.rule == "broken-reference"] == ["error"]


def test_a_broken_plugin_among_fixtures():
    manifest = '{"name": "Bad Name", "skills": "./gone"}'
    assert problems({SKILL: skill(), "fixtures/bad/.claude-plugin/plugin.json": manifest, ".gitignore": ""}) == []


def severities(project, rule="invalid-manifest"):
    return [found.severity for found in lint({SKILL: skill(), ".gitignore": "", **project}, rule)]


@pytest.mark.parametrize(
    ("folder", "is_set_aside"),
    [
        ("backups/2025/plugins/kit", True),
        ("Backup_2025-01-31/kit", True),
        ("templates/plugin", True),
        ("skills/vendored/tests/fixtures/kit", True),
        ("backup", False),
        ("plugins/backup/kit", False),
        ("examples/kit", False),
    ],
)
def test_a_plugin_that_is_set_aside_counts_only_if_it_is_listed(folder, is_set_aside):
    project = {f"{folder}/.claude-plugin/plugin.json": '{"name": "kit", "version": 1}'}
    assert severities(project) == ["info" if is_set_aside else "error"]
    assert severities(project | {".claude-plugin/marketplace.json": marketplace(f"./{folder}")}) == ["error"]


@pytest.mark.parametrize(
    ("source", "inner", "severity"),
    [("./kit", "kit", "info"), ("./kit", "kit/copy", "info"), ("./", "kit", "error"), ("./skills", "kit", "error")],
)
def test_a_marketplace_inside_a_listed_plugin_is_not_used(source, inner, severity):
    project = {
        ".claude-plugin/marketplace.json": marketplace(source),
        f"{inner}/.claude-plugin/marketplace.json": marketplace("./gone"),
    }
    assert severities(project, "broken-manifest-path") == [severity]
    with temporary_project({**project, ".gitignore": ""}) as folder:
        git(folder, "init", "-q")
        assert [d.severity for d in check(folder, inner) if d.rule == "broken-manifest-path"] == ["error"]


def test_secrets_and_hidden_text_count_in_a_fixture():
    token = "ghp_" + "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))
    text = skill(name="broken", body=f"Use {token}.\n\nGo.\U000e0068\U000e0069\n")
    assert problems(beside_a_sound_skill("tests/broken", text)) == ["hardcoded-secret", "hidden-text"]


def test_a_sample_that_a_runtime_lists_is_reported_once():
    project = {".agents/skills/demo/SKILL.md": skill(), ".agents/skills/demo/assets/blank/SKILL.md": FAULTY}
    assert problems(project) == ["nested-skill"]


def test_a_page_of_a_documentation_site_is_no_skill():
    assert problems({SKILL: skill(), "docs/product/skill.md": FAULTY}) == []


PAGES = {f"wiki/page-{number}.md": "Text.\n" for number in range(11)}


@pytest.mark.parametrize(
    ("files", "is_lowered"),
    [
        ({"skills/demo/rules/one/SKILL.md": "# One\n"}, True),
        ({"templates/kit-template/skills/first/SKILL.md": "# First\n"}, True),
        ({"wiki/skill.md": "# Skill\n", **PAGES}, True),
        ({"tools/fixtures-map/kit/skills/one/SKILL.md": "# One\n"}, True),
        ({"templates/SKILL.md": "name: {{name}}\n"}, True),
        ({"wiki/SKILL.md": "# Skill\n", **PAGES}, False),
        ({"wiki/skill.md": "# Skill\n"}, False),
    ],
)
def test_a_page_that_is_named_like_a_skill_file(files, is_lowered):
    found = lint({SKILL: skill(), ".gitignore": "", **files}, "missing-frontmatter")
    assert [one.severity for one in found] == ["info" if is_lowered else "error"]


def test_a_slash_command_need_not_load_as_a_skill():
    command = {"kit/commands/query/skill.md": "# Query\n\nWrite the query.\n"}
    assert problems(command | {"kit/.claude-plugin/plugin.json": '{"name": "kit"}'}) == []
    assert "wrong-file-name" in problems(command)
