"""`skilllint PATH`, `help`, `--quiet`, `--exclude`, `--exit-zero` and `--watch`."""

import json
import os
import sys

import pytest

from skilllint.cli import main
from tests.support import PROJECT, SKILL, skill, skilllint, write_project

FAULTY = skill(name="other")
DRAFT = "skills/draft-one/SKILL.md"


def test_a_path_stands_for_check_and_a_command_wins(tmp_path):
    write_project(tmp_path, {SKILL: FAULTY, "rules/notes.txt": ""})
    assert (
        skilllint(tmp_path, ".", "--format=concise").stdout == skilllint(tmp_path, "check", "--format=concise").stdout
    )
    assert skilllint(tmp_path, "skills/demo").returncode == 1
    assert "invalid-yaml" in skilllint(tmp_path, "rules").stdout
    assert "did you mean `check`" in skilllint(tmp_path, "chek").stderr
    assert "skills/gone: no such file" in skilllint(tmp_path, "skills/gone").stderr


def test_help(tmp_path):
    assert skilllint(tmp_path, "help").stdout == skilllint(tmp_path, "--help").stdout != ""
    assert skilllint(tmp_path, "help", "list").stdout == skilllint(tmp_path, "list", "--help").stdout != ""
    done = skilllint(tmp_path, "help", "lst")
    assert (done.returncode, "did you mean `list`" in done.stderr) == (2, True)


def test_quiet_shows_findings_and_errors_alone(tmp_path):
    write_project(tmp_path, {SKILL: skill(), DRAFT: FAULTY, "notes.txt": ""})
    done = skilllint(tmp_path, "check", "-q", "--exclude=draft-*", "skills/demo", "notes.txt")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    done = skilllint(tmp_path, "check", "--quiet", "--format=concise", "--select=name-mismatch")
    assert (done.returncode, done.stdout.count("\n")) == (1, 1)
    assert "was not read" in skilllint(tmp_path, "check", "-q", "notes.txt").stderr


def test_exit_zero_hides_only_findings(tmp_path):
    write_project(tmp_path, {SKILL: FAULTY, "empty/notes.txt": ""})
    done = skilllint(tmp_path, "check", "--exit-zero")
    assert (done.returncode, "name-mismatch" in done.stdout) == (0, True)
    assert [skilllint(tmp_path, "check", "--exit-zero", path).returncode for path in ("empty", "gone")] == [2, 2]


@pytest.mark.parametrize("inside", [True, False])
@pytest.mark.parametrize("pattern", ["draft-*", "skills/draft-one/", "./skills/draft-one", "a,draft-one", "ABS", "UP"])
def test_exclude_is_counted_and_adds_to_the_setting(tmp_path, pattern, inside):
    project = {SKILL: skill(), DRAFT: FAULTY, "skills/old/SKILL.md": FAULTY, "skilllint.toml": 'exclude = ["old"]'}
    folder = write_project(tmp_path / "kit", project)
    (tmp_path / "away").mkdir()
    pattern = {"ABS": str(folder / "skills/draft-one"), "UP": "../kit/skills/draft-*"}.get(pattern, pattern)
    done = skilllint(folder if inside else tmp_path / "away", "check", "../kit", "--exclude", pattern, "--format=json")
    assert (done.returncode, json.loads(done.stdout)["excluded_skills"]) == (0, 2)


def test_excluded_files_are_counted_and_a_bad_pattern_is_refused(tmp_path):
    write_project(tmp_path, {SKILL: skill(), "skills/demo/a.log": "x"})
    assert "1 file excluded" in skilllint(tmp_path, "check", "--exclude", "*.log").stdout
    for pattern in ("", "[z-a]", "a/../b"):
        done = skilllint(tmp_path, "check", "--exclude", pattern)
        assert (done.returncode, done.stderr.startswith("error: --exclude")) == (2, True)
    assert skilllint(tmp_path, "check", "--exclude", "*").returncode == 2


def test_watch_minds_nothing_beside_the_project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_project(tmp_path / "kit", {SKILL: skill(), ".git/HEAD": ""}))
    seen = []

    def look(disk):
        for name in ("beside.txt", f"kit/{SKILL}"):
            write_project(tmp_path, {name: "new"})
            seen.append(disk.has_changed())
        raise KeyboardInterrupt

    monkeypatch.setattr("skilllint.cli.watching._wait_for_change", look)
    assert (main([".", "--watch"]), seen) == (130, [False, True])


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_watch_follows_changes_outlives_a_bad_setting_and_ends_on_ctrl_c(tmp_path):
    import pexpect

    write_project(tmp_path, skill())
    environment = {**os.environ, "PYTHONPATH": str(PROJECT), "NO_COLOR": "1"}
    words = ["-m", "skilllint", ".", "--watch"]
    child = pexpect.spawn(sys.executable, words, cwd=tmp_path, env=environment, timeout=60, encoding="utf-8")
    steps = [
        ({}, "No problems in 1 skill"),
        ({SKILL: FAULTY}, "name-mismatch"),
        ({"skilllint.toml": "ignore = ["}, "error: "),
        ({"skilllint.toml": 'ignore = ["name-mismatch"]'}, "No problems in 1 skill"),
        ({"skills/new/SKILL.md": skill(name="new", description="Books a train. Use for travel.")}, "in 2 skills"),
    ]
    try:
        for change, expected in steps:
            write_project(tmp_path, change)
            child.expect_exact(expected)
            child.expect_exact("until Ctrl-C")
        child.sendintr()
        assert "error" not in child.read().lower()
        assert child.wait() == 130
    finally:
        child.close(force=True)
