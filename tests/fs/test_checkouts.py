"""The form of a checkout is no fault of the skills in it."""

import json
import os
import shutil

import pytest

from tests.engine.changes.scenarios import DEMO, FAULTY, assert_verdict, commit, new_repository, posix, stage
from tests.support import Symlink, git, skill, skilllint, write_project

LOCAL = ".claude/skills/demo/SKILL.md"
SCRIPT = ".claude/skills/demo/scripts/run.sh"
PROJECT = {
    LOCAL: skill(body="Read [the guide](../../../guides/a.md#usage), then run `sh scripts/run.sh`.\n"),
    SCRIPT: "#!/bin/sh\necho done\n",
    "guides/a.md": "# Usage\n",
}


def check(folder, *arguments, **more):
    return skilllint(folder, "check", "--strict", "--format", "concise", *arguments, **more)


def clone(tmp_path, project, *flags):
    origin = new_repository(tmp_path / "origin", project)
    git(origin, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "-q", *flags, origin.as_uri(), "clone")
    return (tmp_path / "clone").resolve()


@pytest.mark.parametrize(
    ("settings", "attributes", "stored", "culprit"),
    [
        ({"autocrlf": "true"}, "", "\n", None),
        ({"autocrlf": "yes"}, "* text=auto", "\n", None),
        ({"eol": "crlf"}, "* text=auto", "\n", None),
        ({}, "*.sh eol=crlf", "\n", None),
        ({}, "", "\n", SCRIPT),
        ({"eol": "crlf"}, "", "\n", SCRIPT),
        ({"autocrlf": "input"}, "", "\n", SCRIPT),
        ({"autocrlf": "true"}, "*.sh eol=lf", "\n", SCRIPT),
        ({"autocrlf": "true"}, "*.sh -text", "\n", SCRIPT),
        ({"autocrlf": "true"}, "", "\r\n", SCRIPT),
    ],
)
def test_crlf_is_excused_only_where_git_adds_it(tmp_path, settings, attributes, stored, culprit):
    folder = new_repository(tmp_path, {**PROJECT, SCRIPT: PROJECT[SCRIPT].replace("\n", stored)})
    for name, value in settings.items():
        git(folder, "config", f"core.{name}", value)
    write_project(folder, {".gitattributes": attributes, SCRIPT: PROJECT[SCRIPT].replace("\n", "\r\n")})
    assert_verdict(check(folder), culprit)


@pytest.mark.parametrize("flags", [(), ("--filter=blob:none",)])
@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_files_outside_a_sparse_checkout_exist_and_are_not_checked(tmp_path, flags, index):
    others = {"skills/other/SKILL.md": "No frontmatter.\n", ".claude-plugin/plugin.json": '{"name": "kit"}'}
    folder = clone(tmp_path, {**PROJECT, **others}, "--sparse", *flags)
    git(folder, "sparse-checkout", "set", index, ".claude")
    assert_verdict(done := check(folder), None)
    assert "1 skill outside the sparse checkout" in done.stdout
    assert '"sparse_skills": 1' in skilllint(folder, "check", "--format", "json").stdout
    write_project(folder, {LOCAL: PROJECT[LOCAL].replace("a.md", "b.md")})
    assert_verdict(check(folder), LOCAL)


@posix
@pytest.mark.parametrize("flags", [(), ("--filter=blob:none",)])
def test_a_link_may_lead_out_of_a_sparse_checkout(tmp_path, flags):
    mirror = {"skills/kit/SKILL.md": skill(name="kit", description="Counts stripes. Use for zebras.")}
    folder = clone(
        tmp_path, {**PROJECT, **mirror, ".claude/skills/kit": Symlink("../../skills/kit")}, "--sparse", *flags
    )
    git(folder, "sparse-checkout", "set", ".claude")
    assert_verdict(check(folder), None)


def test_a_linked_work_tree_may_be_sparse(tmp_path):
    git(new_repository(tmp_path / "main", PROJECT), "worktree", "add", "-q", "../other")
    git(tmp_path / "other", "sparse-checkout", "set", ".claude")
    assert_verdict(check(tmp_path / "other"), None)


def test_a_change_outside_a_sparse_checkout_is_no_deletion(tmp_path):
    folder = new_repository(tmp_path, {**PROJECT, DEMO: skill(), "skills/demo/a.txt": "1\n"})
    commit(folder, {"guides/a.md": "# Usage\n\nMore.\n", DEMO: skill(body="More.\n")})
    git(folder, "sparse-checkout", "set", ".claude")
    assert_verdict(check(folder, "--since", "HEAD~"), None)


@pytest.mark.parametrize(("guide", "culprit"), [("# Usage\n\nMore.\n", None), ("# Other\n", LOCAL)])
def test_a_partial_clone_does_not_make_old_faults_new(tmp_path, guide, culprit):
    origin = new_repository(tmp_path / "origin", {**PROJECT, DEMO: FAULTY + "See the guide.\n"})
    commit(origin, {"guides/a.md": guide})
    folder = clone(tmp_path, {}, "--filter=blob:none")
    assert_verdict(check(folder, "--since", "HEAD~"), culprit)


@posix
def test_a_git_that_is_too_old_is_named(tmp_path):
    folder = new_repository(tmp_path / "repo", PROJECT)
    old = write_project(
        tmp_path / "bin", {"git": '#!/bin/sh\ncase "$*" in *version) echo git version 2.7.4;; *) exit 129;; esac\n'}
    )
    (old / "git").chmod(0o755)
    done = check(folder, "--since", "HEAD", env={"PATH": f"{old}{os.pathsep}{os.environ['PATH']}"})
    assert done.returncode == 2
    assert "git 2.7 is too old" in done.stderr


def targets(folder, *paths):
    done = skilllint(folder, "check", "--strict", "--format", "concise", *paths)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("root", [".claude/skills", ".agents/skills", "skills", "app/.codex/skills"])
@pytest.mark.parametrize("depth", ["skill", "root"])
@pytest.mark.parametrize("how", [("clone", "-q"), ("-c", "protocol.file.allow=always", "submodule", "add", "-q")])
def test_a_cloned_skill_is_judged_as_a_copied_one(tmp_path, root, depth, how):
    place, files = (f"{root}/demo", {"SKILL.md": skill()}) if depth == "skill" else (root, {"demo/SKILL.md": skill()})
    origin = new_repository(tmp_path / "origin", files)
    copied = new_repository(tmp_path / "copied", {f"{root}/demo/SKILL.md": skill()})
    cloned = new_repository(tmp_path / "cloned", {"README.md": "# Project\n"})
    git(cloned, *how, origin.as_uri(), place)
    assert targets(cloned) == targets(cloned, f"{root}/demo") == targets(cloned / place) == targets(copied)


def test_a_cloned_skill_is_compared_with_its_neighbours(tmp_path):
    folder = new_repository(tmp_path / "repo", {".claude/skills/other/SKILL.md": skill()})
    shutil.copytree(new_repository(tmp_path / "origin", {"SKILL.md": skill()}), folder / ".claude/skills/demo")
    nested = skilllint(folder, "check", "--format", "json").stdout
    (folder / ".claude/skills/demo/.git").rename(tmp_path / "away")
    assert json.loads(nested) == json.loads(skilllint(folder, "check", "--format", "json").stdout)


def test_a_cloned_skill_may_refer_to_the_project_around_it(tmp_path):
    folder = new_repository(tmp_path, {"guides/a.md": PROJECT["guides/a.md"]})
    new_repository(folder / ".claude/skills/demo", {"SKILL.md": PROJECT[LOCAL], "scripts/run.sh": PROJECT[SCRIPT]})
    assert_verdict(check(folder), None)
    write_project(folder, {"guides/a.md": "# Other\n"})
    assert_verdict(check(folder), LOCAL)


FIXTURE = "tests/fixtures/demo/SKILL.md"


@pytest.mark.parametrize(
    "flags",
    [("--hook", FIXTURE), ("--fix", "--hook", FIXTURE), ("--since", "HEAD", "--fix"), ("--stdin-filename", FIXTURE)],
)
def test_a_fixture_stays_one_unless_its_path_is_typed(tmp_path, flags):
    folder = new_repository(tmp_path, PROJECT)
    stage(folder, {FIXTURE: FAULTY})
    assert_verdict(check(folder, *flags, stdin=FAULTY.encode()), None)
    assert (folder / FIXTURE).read_text() == FAULTY
    assert_verdict(check(folder, "--since", "HEAD", "tests/fixtures/demo"), FIXTURE)


def test_a_fixture_is_not_fixed_in_the_round_after_another_fix(tmp_path):
    folder = new_repository(tmp_path, PROJECT)
    stage(folder, {FIXTURE: FAULTY, DEMO: FAULTY})
    check(folder, "--fix", "--hook", DEMO, FIXTURE)
    assert git(folder, "diff", "--name-only").split() == [DEMO]
