import json

import pytest

from tests.support import SKILL, Executable, Symlink, check, git, lint, skill, skilllint, write_project

FAULTY = skill(description=None)
MAINSTREAM = ["claude-code", "codex", "gemini-cli", "opencode", "copilot", "pi", "skills-cli"]


def report(folder, *arguments):
    return json.loads(skilllint(folder, "check", "--format", "json", *arguments).stdout)


def faulty_paths(project):
    return [found.path for found in lint(project, "missing-description")]


@pytest.mark.parametrize(
    "path",
    [
        *("SKILL.md", "demo/SKILL.md", ".claude/skills/demo/SKILL.md", "apps/web/.agents/skills/group/demo/SKILL.md"),
        *("plugins/p/skills/demo/Skill.md", "skills/demo/SKILL.MD", "skills/build/SKILL.md", "skills/é ñ/skill.md"),
    ],
)
def test_finds_a_skill_in_any_layout(path):
    assert faulty_paths({path: FAULTY}) == [path]


def test_a_page_about_skills_is_no_skill():
    assert lint({"docs/skill.md": "# Skills\n", ".claude/commands/skill.md": "Make one.\n"}) == []
    assert lint({"skills/maker/workflow/skill.md": "# How to make one\n"}) == []
    assert faulty_paths({"skills/docs/skill.md": FAULTY}) == ["skills/docs/skill.md"]


def test_passes_over_dependencies():
    project = {"node_modules/x/SKILL.md": FAULTY, "env/pyvenv.cfg": "", "env/x/SKILL.md": FAULTY}
    assert faulty_paths(project) == []


@pytest.mark.parametrize(
    ("link", "target"),
    [
        (".claude/skills", "../.agents/skills"),
        (".claude", ".agents"),
        (".claude/skills/demo", "../../.agents/skills/demo"),
    ],
)
def test_a_linked_skill_is_one_skill_with_the_targets_of_both(tmp_path, link, target):
    write_project(tmp_path, {".agents/skills/demo/SKILL.md": FAULTY, link: Symlink(target)})
    for path in (".", ".claude", ".claude/skills/demo", ".agents/skills/demo/SKILL.md"):
        [found] = [d for d in check(tmp_path, path) if d.rule == "missing-description"]
        assert found.path == ".agents/skills/demo/SKILL.md"
        assert {"claude-code", "codex"} <= set(found.targets)


@pytest.mark.parametrize(
    ("project", "targets"),
    [
        ({".claude/skills/demo/SKILL.md": skill()}, ["claude-code"]),
        ({".agents/skills/demo/SKILL.md": skill()}, MAINSTREAM[1:-1]),
        ({".agents/skills/demo/skill.md": skill("kind: skill")}, ["dotagents"]),
        ({"skills/demo/SKILL.md": skill()}, MAINSTREAM),
        ({"p/skills/demo/SKILL.md": skill(), "p/.claude-plugin/plugin.json": '{"name": "p"}'}, ["claude-code"]),
        ({"skills/demo/SKILL.md": skill(), ".claude-plugin/plugin.json": '{"name": "p"}'}, MAINSTREAM),
        ({"skills/demo/SKILL.md": skill(), "requirements.txt": "agno>=3\n"}, [*MAINSTREAM, "agno"]),
        ({".codex/skills/demo/SKILL.md": skill(), "requirements.txt": "agno\n"}, ["codex"]),
        ({"skills/demo/SKILL.md": skill(), "pyproject.toml": '[project]\nkeywords = ["agno"]'}, MAINSTREAM),
    ],
)
def test_infers_targets(tmp_path, project, targets):
    assert report(write_project(tmp_path, project))["targets"] == targets


def test_any_file_stands_for_its_whole_skill_once(tmp_path):
    write_project(tmp_path, {"skills/demo/SKILL.md": FAULTY, "skills/demo/a/b.txt": "", "skills/x/SKILL.md": FAULTY})
    for paths in (["skills/demo/a/b.txt", "skills/demo/SKILL.md"], ["skills/demo/a"]):
        assert report(tmp_path, *paths)["skills"] == 1
    assert report(tmp_path / "skills/demo")["skills"] == 1


def test_ignored_skills_are_counted_and_checked_when_named(tmp_path):
    write_project(tmp_path, {".gitignore": "/local/\n", "local/demo/SKILL.md": FAULTY, "skills/demo/SKILL.md": skill()})
    git(tmp_path, "init", "-q")
    done = skilllint(tmp_path, "check")
    assert (done.returncode, "1 skill left out by git's ignore rules" in done.stdout) == (0, True)
    for path in ("local", "local/demo", "local/demo/SKILL.md"):
        assert skilllint(tmp_path, "check", path).returncode == 1


def test_a_nested_repository_has_its_own_ignore_rules(tmp_path):
    write_project(tmp_path, {"a/.gitignore": "/x/\n", "a/x/demo/SKILL.md": FAULTY, "a/y/demo/SKILL.md": FAULTY})
    git(tmp_path, "init", "-q")
    git(tmp_path / "a", "init", "-q")
    assert [d.path for d in check(tmp_path) if d.rule == "missing-description"] == ["a/y/demo/SKILL.md"]


def test_never_passes_having_read_nothing_from_a_folder(tmp_path):
    write_project(tmp_path, {"docs/a.md": "", "skills/demo/SKILL.md": skill()})
    done = skilllint(tmp_path, "check", "skills", "docs")
    assert (done.returncode, "no skill to check in docs" in done.stderr) == (2, True)
    assert skilllint(tmp_path, "check", "docs/a.md").returncode == 2
    assert skilllint(tmp_path, "check", "gone").returncode == 2


def test_the_mode_that_git_records_counts(tmp_path):
    script = "skills/demo/scripts/run.sh"
    body = "```bash\n./scripts/run.sh\n```\n"
    write_project(tmp_path, {"skills/demo/SKILL.md": skill(body=body), script: Executable("#!/bin/sh\necho\n")})
    git(tmp_path, "init", "-q")
    git(tmp_path, "config", "core.fileMode", "false")
    git(tmp_path, "add", "--chmod=-x", ".")
    assert skilllint(tmp_path, "check").returncode == 1
    assert skilllint(tmp_path, "check", "--fix").returncode == 0
    assert git(tmp_path, "ls-files", "-s", script).startswith("100755")


def test_ignore_rules_in_the_home_folder_change_nothing(tmp_path):
    write_project(tmp_path, {"home/.config/git/ignore": "skills\n", f"project/{SKILL}": skill()})
    git(tmp_path / "project", "init", "-q")
    home = {"HOME": str(tmp_path / "home"), "XDG_CONFIG_HOME": str(tmp_path / "home/.config")}
    assert "in 1 skill" in skilllint(tmp_path / "project", "check", env=home).stdout
