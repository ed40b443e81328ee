import json

import pytest

from tests.support import Symlink, assert_clean, assert_finds, git, lint, problems, skill, temporary_project
from tests.support import check as check_folder

DOTAGENTS = skill("kind: skill\nid: demo", name="Demo")
AGENT_NATIVE = {"package.json": '{"dependencies": {"@agent-native/core": "1"}}'}
OTHER = skill(name="other", description="Audits commits for ticket numbers. Use when a branch is merged.")


def plugin(**manifest):
    return {"tools/.claude-plugin/plugin.json": json.dumps({"name": "tools", **manifest})}


@pytest.mark.parametrize("root", ["skills", ".claude/skills", ".agents/skills"])
@pytest.mark.parametrize("name", ["skill.md", "Skill.md", "SKILL.MD"])
def test_file_name_in_another_case(root, name):
    found = assert_finds("wrong-file-name", {f"{root}/demo/{name}": skill()}, "error")
    assert found.fix.new_name == "SKILL.md"


@pytest.mark.parametrize("name", ["SKILLS.md", "SKILL.md.txt", "demo.md", "README.md"])
def test_folder_whose_skill_file_has_another_name(name):
    assert assert_finds("wrong-file-name", {f".claude/skills/demo/{name}": skill()}).path.endswith(name)


@pytest.mark.parametrize(
    "project",
    [
        {".agents/skills/demo/skill.md": DOTAGENTS},
        {".claude/skills/demo/SKILL.md": skill(), ".claude/skills/shared/style.md": "# Style\n"},
        {".claude/skills/demo/SKILL.md": skill(), ".claude/skills/demo/references/skill.md": "# On skills\n"},
    ],
)
def test_file_names_that_are_right(project):
    assert_clean("wrong-file-name", project)


def test_depth_names_only_the_targets_that_miss_the_skill():
    found = assert_finds("unreachable-skill", {".agents/skills/group/demo/SKILL.md": skill()}, "error")
    assert found.targets == ("gemini-cli",)


@pytest.mark.parametrize(
    ("path", "severity"),
    [
        (".claude/skills/group/demo", "error"),
        (".claude/skills/synced", "error"),
        (".codex/skills/.local/demo", "error"),
        (".codex/skills/1/2/3/4/5/6/demo", "error"),
        (".claude/skills/_archive/demo", "info"),
        (".codex/skills/.system/demo", "info"),
    ],
)
def test_out_of_reach(path, severity):
    assert_finds("unreachable-skill", {f"{path}/SKILL.md": skill()}, severity)


def test_dotagents_looks_eight_deep():
    assert_clean("unreachable-skill", {".agents/skills/1/2/3/4/5/6/7/demo/skill.md": DOTAGENTS})
    assert_finds("unreachable-skill", {".agents/skills/1/2/3/4/5/6/7/8/demo/skill.md": DOTAGENTS})


@pytest.mark.parametrize(
    "project",
    [
        {"skills/.curated/author/demo/SKILL.md": skill()},
        {".codex/skills/group/demo/SKILL.md": skill()},
        {".claude/skills/group/demo/SKILL.md": skill(), ".claude/skills/demo": Symlink("group/demo")},
        {"tools/skills/group/demo/SKILL.md": skill(), **plugin(skills=["./skills/group/demo"])},
        {"tools/skills/group/demo/SKILL.md": skill(), **plugin(skills="./skills/group/")},
        {"skills/group/demo/SKILL.md": skill(), ".claude/skills/demo": Symlink("../../skills/group/demo")},
    ],
)
def test_within_reach(project):
    assert_clean("unreachable-skill", project)


def test_plugin_finds_only_what_is_one_deep_or_listed():
    assert_finds("unreachable-skill", {"tools/skills/group/demo/SKILL.md": skill(), **plugin()}, "error")


def test_named_target_takes_the_root_for_its_own():
    assert_finds("unreachable-skill", {"skills/group/demo/SKILL.md": skill()}, "error", targets=("claude-code",))
    assert problems({"SKILL.md": skill(name="project")}, targets=("claude-code",)) == []


def test_codex_skips_a_linked_file_but_follows_a_linked_folder():
    real = {".claude/skills/demo/SKILL.md": skill()}
    link = {".agents/skills/demo/SKILL.md": Symlink("../../../.claude/skills/demo/SKILL.md")}
    found = assert_finds("skipped-link", real | link, "error")
    assert (found.path, found.targets) == (".agents/skills/demo/SKILL.md", ("codex",))
    assert problems(real | {".agents/skills/demo": Symlink("../../.claude/skills/demo")}) == []
    assert problems(real | link | {".codex/skills/demo": Symlink("../../.claude/skills/demo")}) == []


def test_linked_file_is_fine_for_claude_code():
    assert problems({"docs/demo.md": skill(), ".claude/skills/demo/SKILL.md": Symlink("../../../docs/demo.md")}) == []


def test_dotagents_skips_a_linked_folder():
    project = {"shared/demo/SKILL.md": skill(), ".agents/skills/demo": Symlink("../../shared/demo")}
    assert assert_finds("skipped-link", project, targets=("dotagents",)).path == ".agents/skills/demo"


@pytest.mark.parametrize(
    ("root", "inner", "severity"),
    [
        (".agents/skills", "references/other", "warning"),
        (".opencode/skills", "other", "warning"),
        (".claude/skills", "other", "error"),
        ("skills", "examples/other", "info"),
    ],
)
def test_skill_inside_a_skill_is_one_finding(root, inner, severity):
    project = {f"{root}/demo/SKILL.md": skill(), f"{root}/demo/{inner}/SKILL.md": OTHER}
    assert_finds("nested-skill", project, severity)
    assert set(problems(project)) <= {"nested-skill"}


@pytest.mark.parametrize(("inner", "body"), [("assets/other", "Copy it.\n"), ("other", "Read `other/SKILL.md`.\n")])
def test_bundled_skill_file_is_harmless_where_nothing_looks_inside(inner, body):
    project = {".claude/skills/demo/SKILL.md": skill(body=body), f".claude/skills/demo/{inner}/SKILL.md": OTHER}
    assert problems(project) == []


def test_file_in_the_root_is_one_finding():
    project = {".agents/skills/SKILL.md": skill(name="skills"), ".agents/skills/other/SKILL.md": OTHER}
    assert assert_finds("skill-file-in-root", project, "error").targets == ("copilot", "pi")
    assert problems(project) == ["skill-file-in-root"]
    assert problems({".claude/skills/SKILL.md": skill()}) == ["skill-file-in-root"]


def test_repository_that_is_a_skill():
    assert_clean("skill-file-in-root", {"SKILL.md": skill()})
    assert_finds("skill-file-in-root", {"SKILL.md": skill(), "skills/other/SKILL.md": OTHER}, "info")


@pytest.mark.parametrize(
    ("project", "severity"),
    [
        ({".claude/skills/demo.md": skill()}, "error"),
        ({".claude/skills/index-builder.md": skill(name=None)}, "error"),
        ({".claude/skills/demo.md": Symlink("../../demo.md"), "demo.md": skill()}, "error"),
        ({".agents/skills/deploy.md": "# Deploy\n\nRun the pipeline.\n"}, "warning"),
        ({".claude/skills/demo.skill": b"PK\x03\x04"}, "warning"),
        ({"skills/demo.md": skill(), "skills/other/SKILL.md": OTHER}, "warning"),
        ({"tools/skills/demo.md": skill(), **plugin()}, "error"),
    ],
)
def test_loose_file(project, severity):
    assert_finds("loose-skill-file", project, severity)


@pytest.mark.parametrize(
    "project",
    [
        {".claude/skills/README.md": "# Our skills\n"},
        {".claude/skills/README.zh-CN.md": skill()},
        {".claude/skills/AUTHORING.md": "# How to write one\n"},
        {".claude/skills/_template.md": skill()},
        {".pi/skills/demo.md": skill()},
        {".claude/commands/demo.md": skill()},
        {"docs/skills/demo.md": skill(), "docs/.claude/settings.json": "{}"},
        {
            ".claude/skills/style.md": "# Style\n",
            ".claude/skills/demo/SKILL.md": skill(body="See [it](../style.md).\n"),
        },
    ],
)
def test_files_that_are_no_loose_skill(project):
    assert_clean("loose-skill-file", project)


@pytest.mark.parametrize(
    "root",
    [".agent/skills", ".claude/skill", ".claude/Skills", ".cluade/skills", ".agents/skils", ".claude-plugin/skills"],
)
def test_misspelt_root_is_one_finding(root):
    assert_finds("misspelt-root", {f"{root}/demo/SKILL.md": skill(), f"{root}/other/SKILL.md": OTHER}, "warning")


@pytest.mark.parametrize(
    "project",
    [
        {".agent/skills/demo/SKILL.md": skill(), **AGENT_NATIVE},
        {".agent/skills/demo/SKILL.md": skill(), ".agents/skills": Symlink("../.agent/skills")},
        {".agent/skills/demo/SKILL.md": skill(), ".agents/skills/demo/SKILL.md": skill()},
        {".agents/skills/demo/SKILL.md": skill(), ".agent/skills": Symlink("../.agents/skills")},
        *({f"{root}/demo/SKILL.md": skill()} for root in (".opencode/skill", ".ai/skills", "claude/skills")),
    ],
)
def test_roots_that_are_meant(project):
    assert_clean("misspelt-root", project)


@pytest.mark.parametrize(
    ("link", "target", "severity", "words"),
    [
        (".claude/skills/demo", "../.agents/skills/demo", "error", "point it at `../../.agents/skills/demo`"),
        (".claude/skills", ".agents/skills", "error", "point it at `../.agents/skills`"),
        (".claude/skills/loop", "loop", "error", "loops"),
        (".claude/skills/up", "..", "warning", "circles"),
        (".claude/skills/away", "../../../elsewhere", "warning", "leaves the project"),
        (".agent/skills/gone", "nowhere", "error", "loads no skill at all"),
        (".claude/skills/kit", "../../node_modules/kit/skill", "info", "dependencies"),
    ],
)
def test_broken_link(link, target, severity, words):
    found = assert_finds(
        "broken-skill-link", {".agents/skills/demo/SKILL.md": skill(), link: Symlink(target)}, severity
    )
    assert found.path == link
    assert words in found.message + found.help


def test_roots_that_link_to_each_other():
    links = {".agents/skills": Symlink("../.claude/skills"), ".claude/skills": Symlink("../.agents/skills")}
    assert problems({"skills/demo/SKILL.md": skill(), **links}) == ["broken-skill-link"] * 2


def test_ignored_link_is_the_users_own():
    project = {".gitignore": "mine\n", ".claude/skills/demo/SKILL.md": skill(), ".claude/skills/mine": Symlink("/none")}
    assert_clean("broken-skill-link", project)


@pytest.mark.parametrize(
    ("path", "text"), [(".claude/skills", "../.agents/skills"), (".claude/skills/demo", "../../.agents/skills/demo")]
)
def test_link_saved_as_text(path, text):
    project = {".gitignore": "", ".agents/skills/demo/SKILL.md": skill(), path: text}
    assert [found.severity for found in lint(project, "broken-skill-link")] == ["error"]
    with temporary_project(project) as folder:
        blob = git(folder, "hash-object", "-w", path).strip()
        git(folder, "update-index", "--add", "--cacheinfo", f"120000,{blob},{path}")
        (found,) = check_folder(folder, select=("broken-skill-link",))
    assert found.severity == "warning"
    assert "core.symlinks" in found.help


def test_skill_beside_the_root():
    assert "`.claude/skills`" in assert_finds("misspelt-root", {".claude/demo/SKILL.md": skill()}, "warning").help
    assert_clean("misspelt-root", {".agents/demo/SKILL.md": skill(), ".claude/skills": Symlink("../.agents")})


def test_file_in_the_root_of_a_plugin_is_loaded_and_hides_the_rest():
    project = {"demo/.claude-plugin/plugin.json": '{"name": "demo"}', "demo/skills/SKILL.md": skill()}
    assert problems(project) == []
    found = assert_finds("skill-file-in-root", project | {"demo/skills/other/SKILL.md": OTHER}, "error")
    assert "Claude Code takes the whole folder for one skill, which hides 1 other skill" in found.message


def test_the_singular_root_beside_those_of_several_runtimes():
    others = {f"{root}/skills/other/SKILL.md": OTHER for root in (".claude", ".gemini")}
    assert_finds("misspelt-root", {".agent/skills/demo/SKILL.md": skill(), **others}, "info")


@pytest.mark.parametrize(("listed", "severity"), [("./skills", "error"), ("./skills/other", "info")])
def test_listing_the_usual_folder_picks_no_skills(listed, severity):
    files = {"tools/skills/group/demo/SKILL.md": skill(), "tools/skills/other/SKILL.md": OTHER, ".gitignore": ""}
    assert_finds("unreachable-skill", files | plugin(skills=listed), severity)
