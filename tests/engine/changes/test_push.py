"""The hook as a push calls it, with the variables and names that pre-commit passes."""

import os
from subprocess import check_output

import pytest

from tests.engine.changes.scenarios import (
    DEMO,
    FAULTY,
    SCENARIOS,
    START,
    TOKEN,
    apply,
    assert_verdict,
    commit,
    new_repository,
)
from tests.support import git, skill, skilllint

ENV = "skills/demo/.env"
LEAK = f"TOKEN={TOKEN}\n"


def branch(tmp_path, *changes, start=()):
    folder = new_repository(tmp_path / "repo", {**START, **dict(start)})
    git(folder, "switch", "-qc", "topic")
    for change in changes:
        commit(folder, change)
    return folder


def hook(folder, names, env, *flags):
    names = [f"./{name}" for name in names if name and os.path.lexists(folder / name)]
    return skilllint(folder, "check", "--strict", "--format", "concise", *flags, "--hook", *names, env=env)


def push(folder, *flags):
    listed = check_output(["git", "diff", "--name-only", "-z", "main...topic"], cwd=folder)
    env = {"PRE_COMMIT_FROM_REF": "main", "PRE_COMMIT_TO_REF": "topic"}
    return hook(folder, os.fsdecode(listed).split("\0"), env, *flags)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_branch_that_is_not_checked_out(tmp_path, scenario):
    folder = branch(tmp_path, scenario.change, start=scenario.start)
    git(folder, "switch", "-q", "main")
    assert_verdict(push(folder), scenario.culprit)


@pytest.mark.parametrize(("pushed", "edited", "culprit"), [(FAULTY, skill(), DEMO), (skill(), FAULTY, None)])
def test_edits_that_are_not_committed_play_no_part(tmp_path, pushed, edited, culprit):
    folder = branch(tmp_path, {DEMO: pushed, "skills/demo/scripts": None, "skills/demo/references": None})
    apply(folder, {DEMO: edited})
    assert_verdict(push(folder), culprit)


def test_the_first_push_of_a_whole_history(tmp_path):
    folder = branch(tmp_path, {ENV: LEAK})
    git(folder, "switch", "-q", "main")
    names, flags = git(folder, "ls-files").splitlines(), ("--select", "secrets")
    assert_verdict(hook(folder, names, {"PRE_COMMIT_LOCAL_BRANCH": "refs/heads/topic"}, *flags), ENV)
    assert_verdict(hook(folder, names, {"PRE_COMMIT_LOCAL_BRANCH": "refs/heads/main"}, *flags), None)


@pytest.mark.parametrize(
    ("changes", "culprit"),
    [
        ([{ENV: LEAK}, {ENV: None}], ENV),
        ([{ENV: LEAK}, {ENV: f"# Note\n{LEAK}"}, {ENV: "TOKEN=\n"}], ENV),
        ([{ENV: LEAK}, {ENV: f"# Note\n{LEAK}"}], ENV),
        ([{"skills/new/SKILL.md": skill(name="new"), "skills/new/.env": LEAK}, {"skills/new": None}], "new/.env"),
        ([{"src/.env": LEAK}, {"src": None}], None),
        ([{DEMO: skill(body="Run `sh src/a.sh`.\n"), "src/a.sh": LEAK}], "src/a.sh"),
        ([{DEMO: skill(body="Run `sh src/a.sh`.\n"), "src/a.sh": LEAK}, {"src/a.sh": "true\n"}], "src/a.sh"),
        ([{ENV: LEAK}, {ENV: None, "skilllint.toml": 'exclude = ["skills/demo"]\n'}], None),
        ([{ENV: LEAK}, {ENV: f"# skilllint: ignore[hardcoded-secret]\n{LEAK}"}], None),
    ],
)
def test_a_token_in_an_earlier_commit_is_reported_once(tmp_path, changes, culprit):
    done = push(branch(tmp_path, *changes), "--select", "secrets")
    assert_verdict(done, culprit)
    assert TOKEN not in done.stdout + done.stderr


def test_a_token_that_the_remote_has_already_is_not_reported_when_it_is_removed(tmp_path):
    assert_verdict(push(branch(tmp_path, {ENV: f"# Note\n{LEAK}"}, {ENV: None}, start={ENV: LEAK})), None)


def test_a_token_that_only_a_merge_adds(tmp_path):
    folder = branch(tmp_path, {"a.txt": "1\n"})
    git(folder, "switch", "-qc", "side", "main")
    commit(folder, {"b.txt": "1\n"})
    git(folder, "switch", "-q", "topic")
    git(folder, "merge", "-q", "--no-commit", "side")
    commit(folder, {ENV: LEAK})
    commit(folder, {ENV: None})
    assert_verdict(push(folder), ENV)


def test_fixes_are_written_only_where_the_work_tree_is_the_commit(tmp_path):
    folder = branch(tmp_path, {DEMO: FAULTY})
    git(folder, "switch", "-q", "main")
    done = push(folder, "--fix")
    assert (done.returncode, git(folder, "status", "--porcelain")) == (1, "")
    assert "nothing was fixed" in done.stderr
    git(folder, "switch", "-q", "topic")
    push(folder, "--fix")
    assert git(folder, "status", "--porcelain") == f" M {DEMO}\n"


def test_worker_processes_read_the_commit(tmp_path):
    many = {f"skills/s{n}/SKILL.md": skill(name=f"s{n}") for n in range(400)}
    folder = branch(tmp_path, {**many, "skills/s399/.env": LEAK})
    git(folder, "switch", "-q", "main")
    assert_verdict(push(folder, "--select", "secrets", "--jobs", "2"), "s399/.env")
