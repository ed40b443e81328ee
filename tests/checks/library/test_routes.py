"""Links that OpenClaw refuses, and the skills that Kimi Code finds inside others."""

import json
import os

import pytest

from tests.support import Symlink, assert_clean, assert_finds, check, git, problems, skill, skilllint, write_project

OPENCLAW = {"targets": ("openclaw",)}
WORKSPACE, KIMI = ".openclaw/workspace/skills", ".kimi-code/skills"


def run(top, files, *arguments):
    write_project(top := top.resolve(), {"project/.git/HEAD": "", "home/x": "", **files})
    home = str(top / "home")
    done = skilllint(top / "project", *arguments, "--format", "json", env={"HOME": home, "USERPROFILE": home})
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def states(top, files, target, *options):
    return {each["name"]: each["state"] for each in run(top, files, "list", "--target", target, *options)["skills"]}


@pytest.mark.parametrize("root", ["skills", ".agents/skills"])
def test_folder_linked_from_outside_the_root(tmp_path, root):
    project = {"kit/demo/SKILL.md": skill(), f"{root}/demo": Symlink("../" * (root.count("/") + 1) + "kit/demo")}
    found = assert_finds("skipped-link", project, "error", **OPENCLAW)
    assert (found.path, found.targets) == (f"{root}/demo", ("openclaw",))
    assert states(tmp_path, {f"project/{k}": v for k, v in project.items()}, "openclaw") == {"demo": "dropped"}


@pytest.mark.parametrize(
    "project",
    [
        {"skills/.store/demo/SKILL.md": skill(), "skills/demo": Symlink(".store/demo")},
        {"skills/demo/SKILL.md": skill(), ".agents/skills/demo": Symlink("../../skills/demo")},
        {"kit/demo/SKILL.md": skill(), ".agents/skills": Symlink("../kit")},
        {"kit/demo/SKILL.md": skill(), ".openclaw/skills/demo": Symlink("../../kit/demo")},
        {"skills/demo/text/main.md": skill(), "skills/demo/SKILL.md": Symlink("text/main.md")},
    ],
)
def test_links_that_openclaw_follows(project):
    assert_clean("skipped-link", project, **OPENCLAW)


@pytest.mark.parametrize(("root", "state"), [(WORKSPACE, "not found"), (".agents/skills", "active")])
def test_only_the_workspace_is_confined(tmp_path, root, state):
    files = {
        "home/kit/demo/SKILL.md": skill(),
        f"home/{root}/demo": Symlink("../" * (root.count("/") + 1) + "kit/demo"),
    }
    assert run(tmp_path, files, "why", "demo", "--target", "openclaw")["runtimes"]["openclaw"]["state"] == state
    assert states(tmp_path, {}, "openclaw", "--global") == {"demo": "active" if state == "active" else "dropped"}


def test_skill_file_linked_from_outside_its_folder():
    project = {"skills/main.txt": skill(), "skills/demo/SKILL.md": Symlink("../main.txt")}
    assert assert_finds("skipped-link", project, "error", **OPENCLAW).help == "replace the link with a copy of the file"


def test_hard_link(tmp_path):
    project = write_project(tmp_path.resolve() / "project", {"skills/demo/SKILL.md": skill("metadata: {openclaw: {}}")})
    os.link(project / "skills/demo/SKILL.md", tmp_path / "twin")
    [found] = [each for each in check(project, **OPENCLAW) if each.rule == "skipped-link"]
    assert "OpenClaw refuses a skill file that has a second hard link" in found.message
    assert not [each for each in check(project) if each.rule == "skipped-link"]  # An installer makes a copy.
    assert states(tmp_path, {}, "openclaw") == {"demo": "dropped"}


def bundle(header, root=KIMI):
    return {f"{root}/demo/SKILL.md": skill(header), f"{root}/demo/inner/SKILL.md": skill(name="inner")}


@pytest.mark.parametrize("header", ["has-sub-skill: true", "hasSubSkill: true", "metadata:\n  has-sub-skill: true"])
def test_kimi_searches_a_skill_that_asks(tmp_path, header):
    assert_clean("nested-skill", bundle(header))
    assert states(tmp_path, bundle(header, f"project/{KIMI}"), "kimi-code") == {"demo": "active", "inner": "hidden"}


@pytest.mark.parametrize("header", ["", 'has-sub-skill: "true"', "has-sub-skill: true\ntype: workflow"])
def test_kimi_passes_over_any_other(header):
    assert_finds("nested-skill", bundle(header), "error")


def test_every_enclosing_skill_must_ask():
    project = bundle("has-sub-skill: true") | {f"{KIMI}/demo/inner/deep/SKILL.md": skill(name="deep")}
    assert assert_finds("nested-skill", project).path == f"{KIMI}/demo/inner/deep/SKILL.md"


def test_a_sub_skill_has_a_name_of_its_own(tmp_path):
    files = bundle("has-sub-skill: true", f"home/{KIMI}")
    answer = run(tmp_path, files, "why", "inner", "--target", "kimi-code")["runtimes"]["kimi-code"]
    assert answer["state"] == "hidden"
    assert "`demo.inner`" in answer["reason"]
    files = {f"project/{KIMI}/inner/SKILL.md": skill(name="inner")}
    listed = run(tmp_path, files, "list", "--global", "--target", "kimi-code")["skills"]
    assert sorted(each["state"] for each in listed) == ["active", "active", "hidden"]


def test_kimi_takes_a_hidden_folder_for_a_skill_but_not_for_a_group():
    assert_clean("unreachable-skill", {f"{KIMI}/.demo/SKILL.md": skill()})
    assert_finds("unreachable-skill", {f"{KIMI}/.group/demo/SKILL.md": skill()}, "error")


def test_kimi_reads_no_skill_file_in_the_root():
    assert_finds("skill-file-in-root", {f"{KIMI}/SKILL.md": skill(name="skills")}, "error")


@pytest.mark.parametrize("root", [KIMI, ".agents/skills"])
@pytest.mark.parametrize(
    ("text", "rules"),
    [(skill(), []), ("---\nname: demo\n---\nGo.\n", []), ("Go.\n", []), (skill("type: workflow"), ["dropped-skill"])],
)
def test_a_lone_file_that_kimi_reads(root, text, rules):
    assert problems({f"{root}/demo.md": text}, targets=("kimi-code",)) == rules


def test_a_linked_skill_file_in_openclaws_own_root():
    project = {"kit/demo/SKILL.md": skill(), ".openclaw/skills/demo/SKILL.md": Symlink("../../../kit/demo/SKILL.md")}
    assert_finds("skipped-link", project, "error", **OPENCLAW)


def test_a_link_out_of_openclaws_workspace(tmp_path):
    files = {"kit/demo/SKILL.md": skill(), "project/.agents/skills/demo": Symlink("../../../kit/demo")}
    project = write_project(tmp_path.resolve(), files) / "project"
    git(project, "init", "-q")
    assert [(d.severity, d.help) for d in check(project, **OPENCLAW)] == [("error", "replace the link with a copy")]
    assert [d.severity for d in check(project)] == ["warning"]
