import json
import os

import pytest

from tests.engine.changes.scenarios import (
    DEMO,
    FAULTY,
    LINKS_OUT,
    LOCAL,
    OLD_FAULT,
    SCENARIOS,
    START,
    apply,
    assert_verdict,
    commit,
    new_repository,
    posix,
    stage,
)
from tests.support import Executable, Symlink, git, skill, skilllint


def branched(folder, start=()):
    folder = new_repository(folder / "repo", {**START, **dict(start)})
    git(folder, "switch", "-qc", "topic")
    return folder


def since(folder, *arguments, ref="main"):
    return skilllint(folder, "check", f"--since={ref}", "--strict", "--format", "concise", *arguments)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_verdict_on_a_branch(tmp_path, scenario):
    folder = branched(tmp_path, scenario.start)
    commit(folder, scenario.change)
    assert_verdict(since(folder), scenario.culprit)


@pytest.mark.parametrize("make", [apply, stage])
@pytest.mark.parametrize(
    ("change", "culprit"),
    [
        ({DEMO: FAULTY}, DEMO),
        ({"skills/demo/references": None}, DEMO),
        ({DEMO: None}, DEMO),
        ({"docs": None}, LOCAL),
        ({"more/skills/demo/SKILL.md": FAULTY}, "more/skills/demo/SKILL.md"),
        ({"skills/demo": None}, None),
    ],
)
def test_work_that_is_not_committed_counts(tmp_path, make, change, culprit):
    folder = branched(tmp_path, LINKS_OUT)
    make(folder, change)
    assert_verdict(since(folder), culprit)


def test_what_main_gained_meanwhile_is_not_the_branch_s(tmp_path):
    folder = branched(tmp_path)
    git(folder, "switch", "-q", "main")
    commit(folder, {"skills/old/notes.txt": "1\n"})
    git(folder, "switch", "-q", "topic")
    assert_verdict(since(folder), None)


def test_a_file_that_was_only_touched_is_unchanged(tmp_path):
    folder = branched(tmp_path)
    os.utime(folder / OLD_FAULT, (1, 1))
    assert_verdict(since(folder), None)


def test_nothing_affected_is_still_a_whole_report(tmp_path):
    done = since(branched(tmp_path), "--format", "json")
    assert (done.returncode, done.stderr) == (0, "")
    assert (json.loads(done.stdout)["skills"], json.loads(done.stdout)["diagnostics"]) == (0, [])


def test_paths_narrow_it_from_any_folder(tmp_path):
    folder = branched(tmp_path)
    commit(folder, {DEMO: FAULTY, "skills/old/notes.txt": "1\n", "skilllint.toml": "strict = true\n"})
    assert_verdict(since(folder, "skills/demo/references/guide.md"), DEMO)
    assert_verdict(since(folder / "skills/old"), "SKILL.md")


@posix
def test_a_linked_root_stands_for_the_skills_that_it_leads_to(tmp_path):
    folder = branched(tmp_path, {".claude/skills/demo": Symlink("../../skills/demo")})
    commit(folder, {DEMO: FAULTY, "skills/old/notes.txt": "1\n"})
    assert_verdict(since(folder, ".claude/skills"), DEMO)


def test_a_dependent_is_reported_only_for_what_is_new_and_is_never_fixed(tmp_path):
    faulty = LINKS_OUT[LOCAL].replace("Use when", "Use: when")
    folder = branched(tmp_path, {**LINKS_OUT, LOCAL: faulty})
    commit(folder, {"docs": None})
    done = since(folder, "--fix")
    assert_verdict(done, LOCAL)
    assert "invalid-yaml" not in done.stdout
    assert (folder / LOCAL).read_text() == faulty


def test_an_old_fault_that_only_changes_its_rule_is_not_new(tmp_path):
    folder = branched(tmp_path, {DEMO: skill(body="See [the steps](../../docs/steps.md).\n")})
    commit(folder, {"docs/steps.md": "# Steps\n"})
    assert_verdict(since(folder), None)
    commit(folder, {"docs": None})
    assert_verdict(since(folder, ref="HEAD~"), DEMO)


def test_a_heading_lost_outside_a_skill_is_noticed(tmp_path):
    folder = branched(tmp_path, {**LINKS_OUT, LOCAL: LINKS_OUT[LOCAL].replace(".md)", ".md#steps)")})
    commit(folder, {"docs/a b.md": "# Stages\n"})
    assert_verdict(since(folder), LOCAL)


@pytest.mark.parametrize(
    ("settings", "name"), [("", "skilllint-baseline.json"), ('baseline = "ci/known"\n', "ci/known")]
)
def test_a_baseline_that_loses_an_entry_is_noticed(tmp_path, settings, name):
    folder = new_repository(tmp_path, {**START, "skilllint.toml": settings})
    skilllint(folder, "check", "--write-baseline")
    commit(folder, {})
    commit(folder, {"skills/old/notes.txt": "1\n"})
    assert_verdict(since(folder, ref="HEAD~"), None)
    commit(folder, {name: '{"version": 1, "baseline": []}\n'})
    assert_verdict(since(folder, ref="HEAD~"), OLD_FAULT)


def test_an_ignore_rule_counts_when_it_is_new(tmp_path):
    folder = branched(tmp_path, {DEMO: skill(body="See [the rates](rates.csv).\n")})
    apply(folder, {"skills/demo/rates.csv": "1\n", ".gitignore": "*.csv\n"})
    done = since(folder)
    assert (done.returncode, done.stdout.count("rates.csv") > 0) == (1, True), done.stdout
    commit(folder, {})
    apply(folder, {".gitignore": "*.tmp\n*.csv\n"})
    assert_verdict(since(folder, ref="HEAD"), None)


def test_a_deleted_skill_file_is_a_rule_like_any_other(tmp_path):
    folder = branched(tmp_path)
    commit(folder, {DEMO: None})
    assert "error[deleted-skill-file]" in since(folder).stdout
    assert_verdict(since(folder, "--ignore", "deleted-skill-file"), None)


def test_a_deleted_skill_file_in_a_fixture_does_not_fail(tmp_path):
    folder, fixture = branched(tmp_path), "tests/fixtures/sample/"
    commit(folder, {f"{fixture}SKILL.md": skill(name="sample"), f"{fixture}notes.md": "Notes.\n"})
    commit(folder, {f"{fixture}SKILL.md": None})
    done = since(folder, "--format", "json", ref="HEAD~1")
    found = [(each["rule"], each["severity"]) for each in json.loads(done.stdout)["diagnostics"]]
    assert (done.returncode, found) == (0, [("deleted-skill-file", "info")])


def test_invalid_settings_stop_the_run(tmp_path):
    folder = branched(tmp_path)
    commit(folder, {"skilllint.toml": "strct = true\n"})
    done = since(folder)
    assert done.returncode == 2
    assert "strict" in done.stderr


@pytest.mark.parametrize(
    ("ref", "advice"),
    [("mian", "git fetch"), ("--output=made", "origin/main"), ("main..topic", "one commit"), ("", "one commit")],
)
def test_a_bad_ref_says_what_to_do(tmp_path, ref, advice):
    folder = branched(tmp_path)
    done = since(folder, ref=ref)
    assert (done.returncode, done.stdout) == (2, "")
    assert advice in done.stderr
    assert not (folder / "made").exists()


@pytest.mark.parametrize("branches", ["--single-branch", "--no-single-branch"])
def test_a_shallow_clone_says_what_to_do(tmp_path, branches):
    folder = branched(tmp_path)
    commit(folder, {"a.txt": "1\n"})
    git(tmp_path, "clone", "-q", "--depth=1", branches, folder.as_uri(), "clone")
    done = since(tmp_path / "clone", ref="origin/main")
    assert done.returncode == 2
    assert "fetch-depth: 0" in done.stderr


def test_it_needs_a_repository_with_a_commit(tmp_path):
    apply(tmp_path, START)
    assert "needs a git repository" in since(tmp_path).stderr
    new_repository(tmp_path, {})
    assert "no commit yet" in since(tmp_path, ref="HEAD").stderr


@posix
@pytest.mark.parametrize("driver", ["spy", "a.b", "a=b"])
@pytest.mark.parametrize("flag", ["--since=main", "--hook"])
def test_the_repository_s_settings_run_no_program(tmp_path, driver, flag):
    folder = branched(tmp_path, {**LINKS_OUT, ".gitattributes": f"* filter={driver} diff={driver}\n"})
    stage(folder, {"docs": None, DEMO: FAULTY})
    apply(folder, {"README.md": "# Projekt\n"})
    spy = tmp_path / "spy"
    apply(tmp_path, {"spy": Executable(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")})
    keys = [f"filter.{driver}.{name}" for name in ("clean", "smudge", "process")]
    for key in [*keys, f"diff.{driver}.textconv", f"diff.{driver}.command", "diff.external", "core.fsmonitor"]:
        git(folder, "config", key, str(spy))
    index = (folder / ".git/index").read_bytes()
    done = skilllint(folder, "check", "--strict", flag)
    assert not (tmp_path / "ran").exists()
    assert (folder / ".git/index").read_bytes() == index
    assert done.returncode == (2 if (driver, flag) == ("a=b", "--since=main") else 1)
