"""Links in the home folder's roots, which may lead anywhere."""

import json
import subprocess

import pytest

from tests.support import Symlink, skill, skilllint, write_project


def check(top, *paths, home="home"):
    env = {"HOME": str(top / home), "USERPROFILE": str(top / home)}
    done = skilllint(top / "home", "check", "--format", "json", *paths, env=env)
    assert done.returncode < 2, done.stderr
    return sorted((found["rule"], found["message"]) for found in json.loads(done.stdout)["diagnostics"])


@pytest.mark.parametrize("git", [None, "home/.claude", "dotfiles"])
@pytest.mark.parametrize("path", [".claude", ".claude/skills", ".claude/skills/demo"])
@pytest.mark.parametrize("link", ["skills", "skills/demo", "skills/demo/SKILL.md"])
def test_the_skill_behind_a_working_link_is_checked(tmp_path, git, path, link):
    target = "../" * (link.count("/") + 2) + f"dotfiles/{link}"
    faulty = skill(body="Read [the notes](notes.md).")
    write_project(tmp_path, {"dotfiles/skills/demo/SKILL.md": faulty, f"home/.claude/{link}": Symlink(target)})
    if git:
        subprocess.run(["git", "init", "-q", tmp_path / git], check=True)
    assert [rule for rule, _ in check(tmp_path, path)] == ["broken-reference"]


def test_a_dangling_link_leads_nowhere(tmp_path):
    write_project(tmp_path, {"home/.claude/skills/gone": Symlink("../../../dotfiles/gone")})
    ((rule, message),) = check(tmp_path, ".claude/skills")
    assert (rule, "leads nowhere" in message) == ("broken-skill-link", True)


def test_other_links_are_not_followed(tmp_path):
    files = {"outer/demo/SKILL.md": "---\n: [\n---\n", "home/.claude/skills/own/SKILL.md": skill(name="own")}
    write_project(tmp_path, files | {"home/.claude/skills/own/more": Symlink("../../../../outer/demo")})
    before = check(tmp_path, ".claude/skills", home="elsewhere")
    assert check(tmp_path, ".claude/skills") == before
    write_project(tmp_path, {"home/.claude/skills/demo": Symlink("../../../outer/demo")})
    (added,) = set(check(tmp_path, ".claude/skills", home="elsewhere")) - set(before)
    assert "leaves the project" in added[1]
