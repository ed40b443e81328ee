import json
import subprocess
import sys

import pytest

from benchmarks.generate import write_library
from skilllint.cli import main, streams
from skilllint.config import Options
from skilllint.engine import workers
from skilllint.engine.run import check_selection
from skilllint.engine.workers import RunOptions
from skilllint.fs.real import RealFileSystem
from skilllint.model.discovery import discover
from skilllint.model.workspace import Workspace
from skilllint.registry import RuleScope, all_rules
from skilllint.syntax.yaml.parse import parse_yaml
from tests.support import PROJECT, SKILL, check, skill, skilllint, write_project

TRUNCATED = skill(description="Triage 漢字 issues #123 style")


def test_text_shows_the_line_a_caret_and_help(tmp_path):
    done = skilllint(write_project(tmp_path, TRUNCATED), "check", "--target", "codex")
    assert done.returncode == 1
    assert done.stdout.splitlines()[:9] == [
        "error[truncated-description]: YAML reads this as a comment, so agents never see it",
        " --> skills/demo/SKILL.md:3:31",
        "  |",
        "3 | description: Triage 漢字 issues #123 style",
        "  |                                 ^^^^^^^^^^",
        "help: put the description in quotes (apply with --fix --unsafe-fixes)",
        "more: skilllint explain truncated-description",
        "",
        "1 error in 1 skill, for codex.",
    ]


def test_json_is_as_documented(tmp_path):
    report = json.loads(skilllint(write_project(tmp_path, TRUNCATED), "check", "--format", "json").stdout)
    [found] = report["diagnostics"]
    assert (report["version"], report["skills"]) == (1, 1)
    place = [found[key] for key in ("path", "line", "column", "end_line", "end_column")]
    assert (place, found["fix"], found["targets"]) == ([SKILL, 3, 31, 3, 41], "unsafe", [])


def test_concise_and_output(tmp_path):
    done = skilllint(write_project(tmp_path, TRUNCATED), "check", "--format", "concise", "--output", "out.txt")
    assert done.stdout == ""
    assert (tmp_path / "out.txt").read_text().startswith(f"{SKILL}:3:31: error[truncated-description] YAML")


def test_warnings_fail_only_under_strict_and_info_shows_only_under_verbose(tmp_path):
    write_project(tmp_path, skill("licence: MIT", description="Formats the notes."))
    plain, strict = skilllint(tmp_path, "check"), skilllint(tmp_path, "check", "--strict", "--verbose")
    assert (plain.returncode, "info[" in plain.stdout) == (0, False)
    assert (strict.returncode, "info[" in strict.stdout) == (1, True)


def test_standard_input_stands_for_a_file(tmp_path):
    write_project(tmp_path, skill())
    for path in (SKILL, "unsaved/demo/SKILL.md"):
        done = skilllint(tmp_path, "check", "--stdin-filename", path, stdin=TRUNCATED.encode())
        assert (done.returncode, f"{path}:3:31" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["chek"], "`check`"),
        (["check", "--target", "claude"], "`claude-code`"),
        (["check", "--select", "invalid-yml"], "`invalid-yaml`"),
        (["check", "--nope"], "--help"),
        (["check", "--fix", "--stdin-filename", "x"], "do not go together"),
        (["explain", "name-mismach"], "`name-mismatch`"),
        ([], "name a command"),
    ],
)
def test_a_bad_call_is_exit_2_with_a_hint(tmp_path, arguments, hint):
    done = skilllint(tmp_path, *arguments)
    assert (done.returncode, done.stdout, hint in done.stderr) == (2, "", True)


def test_rules_and_explain(tmp_path):
    assert [line.split()[0] for line in skilllint(tmp_path, "rules").stdout.splitlines()] == list(all_rules())
    assert skilllint(tmp_path, "explain", "invalid-yaml").stdout.startswith("# invalid-yaml")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_output_survives_any_encoding(tmp_path, encoding):
    done = skilllint(write_project(tmp_path, TRUNCATED), "check", env={"PYTHONIOENCODING": encoding})
    assert (done.returncode, done.stderr, "#123 style" in done.stdout) == (1, "", True)


@pytest.mark.parametrize("command", [("check",), ("rename", "demo", "other")])
def test_a_redirected_diff_is_utf8_under_a_windows_code_page(tmp_path, command):
    description = "Écrit 漢字. Use when: asked."
    write_project(tmp_path, {SKILL: skill(description=description, body="Hello.\n")})
    done = skilllint(tmp_path, *command, "--diff", env={"PYTHONIOENCODING": "cp1252"})
    assert f"description: {description}\n" in done.stdout


def test_colour_follows_no_color(tmp_path):
    write_project(tmp_path, TRUNCATED)
    assert "\x1b[" in skilllint(tmp_path, "check", env={"FORCE_COLOR": "1", "NO_COLOR": ""}).stdout
    assert "\x1b[" not in skilllint(tmp_path, "check", env={"FORCE_COLOR": "1", "NO_COLOR": "1"}).stdout


def test_a_fault_in_one_rule_is_ours_and_spares_the_others(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(all_rules()["name-too-long"].checks, RuleScope.SKILL, lambda skill: [1 / 0])
    assert main(["check", str(write_project(tmp_path, TRUNCATED))]) == 2
    out, err = capsys.readouterr()
    assert "truncated-description" in out
    assert "the rule name-too-long failed" in err
    assert "the fault is ours" in err


def test_a_plain_run_loads_no_heavy_library(tmp_path):
    program = "import sys; from skilllint.cli import main; main(['check', sys.argv[1]]); print(*sys.modules)"
    command = [sys.executable, "-c", program, write_project(tmp_path, skill())]
    loaded = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=True).stdout.split()
    assert {"jsonschema", "pygls", "multiprocessing", "dataclasses"}.isdisjoint(loaded)
    assert {"skilllint.syntax.shell", "skilllint.model.scripts.facts"}.isdisjoint(loaded)


def test_ordinary_frontmatter_is_parsed_once_for_all_targets(tmp_path):
    parse_yaml.cache_clear()
    check(
        write_project(tmp_path, skill("metadata:\n  a: b")), targets=("claude-code", "codex", "copilot", "agno", "pi")
    )
    assert parse_yaml.cache_info().misses == 1


@pytest.fixture
def library(tmp_path, monkeypatch):
    for folder in write_library(tmp_path, 12)[::3]:
        (folder / "SKILL.md").write_text(skill(description="a: b"))
    monkeypatch.setattr(workers, "_WEIGHT_PER_PROCESS", {"fork": 1, "spawn": 1})
    return lambda *run_options: check_selection(
        discover([str(tmp_path)], Workspace(Options(), RealFileSystem())), RunOptions(*run_options)
    )


def test_renewed_workers_give_the_same_report_and_count_on(library, monkeypatch):
    whole, told = library(1), []
    monkeypatch.setattr(workers, "_SKILLS_PER_FORK", 5)
    assert library(2, lambda *counts: told.append(counts)) == whole
    assert told == sorted(told)
    assert told[-1] == (12, 12)


@pytest.mark.parametrize("method", ["spawn", *(["fork"] if sys.platform == "linux" else [])])
def test_workers_give_the_same_report(library, monkeypatch, method):
    monkeypatch.setenv("SKILLLINT_START_METHOD", method)
    assert library(3) == library(1)
    assert library(1).diagnostics


def test_a_library_checked_beside_the_workers_ignores_a_skill_file_that_is_too_large(library, tmp_path):
    write_project(tmp_path, {"skills/a/SKILL.md": skill(), "skills/b/SKILL.md": skill() + "word\n" * 2**21})
    assert library(3) == library(1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.parametrize("fail", [lambda: workers.os.kill(workers.os.getpid(), 9), lambda: 1 / 0])
def test_the_share_of_a_failed_worker_is_still_checked_in_silence(library, monkeypatch, capfd, fail):
    parent, check_batch = workers.os.getpid(), workers.check_batch
    monkeypatch.setattr(workers, "check_batch", lambda b: check_batch(b) if workers.os.getpid() == parent else fail())
    assert library(3) == library(1)
    assert capfd.readouterr() == ("", "")


def test_progress_is_drawn_and_then_cleared(library, monkeypatch, capsys):
    monkeypatch.setattr(streams, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(workers, "_BATCH_SKILLS", 1)
    library(1, streams.ProgressBar())
    drawn = capsys.readouterr().err
    assert "1 of 12 skills" in drawn
    assert drawn.split("\r")[-2].isspace()
