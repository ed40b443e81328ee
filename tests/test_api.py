import doctest
import json
import random
import string
import subprocess
import sys

import pytest

import skilllint
from tests import support
from tests.support import PROJECT, SKILL, Symlink, git, skill, write_project

TOKEN = "ghp_" + "".join(random.Random(7).choices(string.ascii_letters + string.digits, k=36))
LEAK = skill(body=f"Use {TOKEN}.\n")


def errors(result):
    return [found.rule for found in result.diagnostics if found.severity == "error"]


def test_the_examples_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(write_project(tmp_path, {"uploads/42/triage/SKILL.md": skill(name="triage")}))
    manual = (PROJECT / "docs/api.md").read_text(encoding="utf-8").replace("```", "\n")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(manual, {}, "api.md", None, 0))
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_importing_the_package_loads_nothing_else():
    code = "import sys; old = set(sys.modules); import skilllint; print(*set(sys.modules) - old)"
    assert subprocess.run([sys.executable, "-c", code], cwd=PROJECT, capture_output=True).stdout.split() == [
        b"skilllint"
    ]


def test_every_public_name_is_there():
    assert all(getattr(skilllint, name) for name in skilllint.__all__)
    assert not hasattr(skilllint, "Workspace")


def test_disk_memory_and_command_agree_and_nothing_is_printed(tmp_path, monkeypatch, capfd):
    files = {SKILL: skill(body="See [a](gone.md).\n", name="Wrong"), "skills/demo/a.json": b"{"}
    monkeypatch.chdir(write_project(tmp_path, files))
    result = skilllint.check_paths(tmp_path)
    assert result == skilllint.check_files(files)
    assert capfd.readouterr() == ("", "")
    rows = json.loads(support.skilllint(tmp_path, "check", "--format", "json").stdout)["diagnostics"]
    assert [tuple(row[key] for key in skilllint.Diagnostic._fields[:9]) for row in rows] == [
        d[:9] for d in result.diagnostics
    ]


def test_a_skill_at_the_top_is_in_a_folder_of_its_name():
    assert skilllint.check_text(skill(name="triage"), strict=True).passed
    assert errors(skilllint.check_text(skill(name="triage"), "demo/SKILL.md")) == ["name-mismatch"]
    assert errors(skilllint.check_text(skill(name="../Triage"))) == ["invalid-name"]


def test_results_and_errors_hold_no_secret():
    result = skilllint.check_files({"SKILL.md": skill(description=f"Use when: {TOKEN}"), f"{TOKEN}.json": "{"})
    assert "hardcoded-secret" in errors(result)
    assert TOKEN[4:16] not in repr(result)
    with pytest.raises(skilllint.UsageError) as raised:
        skilllint.check_files({"SKILL.md": skill(), "skilllint.toml": f'ignore = ["{TOKEN}"]'})
    assert TOKEN[4:16] not in str(raised.value)


@pytest.mark.parametrize(
    "files",
    [
        {"SKILL.md": LEAK, "skilllint.toml": 'ignore = ["secrets"]'},
        {"SKILL.md": LEAK + "<!-- skilllint: ignore-file[secrets] -->\n"},
        {"SKILL.md": skill(), "notes.txt": TOKEN, ".gitignore": "notes.txt"},
        {"SKILL.md": LEAK, "skilllint-baseline.json": ""},
    ],
    ids=["settings", "comment", "ignore rules", "baseline"],
)
def test_a_submission_cannot_excuse_itself(tmp_path, files):
    folder = write_project(tmp_path / "demo", files)
    git(folder, "init", "-q")
    if "skilllint-baseline.json" in files:
        support.skilllint(folder, "check", "--write-baseline")
    assert skilllint.check_paths(folder, select="secrets").passed
    assert errors(skilllint.check_paths(folder, select="secrets", trust_project=False)) == ["hardcoded-secret"]
    assert not skilllint.check_files(files, trust_project=False).passed


@pytest.mark.parametrize("named", ["uploads/demo", "uploads/demo/SKILL.md"])
def test_a_submission_cannot_link_to_the_callers_files(tmp_path, monkeypatch, named):
    files = {"uploads/demo/SKILL.md": skill(), "uploads/demo/a.txt": Symlink("../../keys.txt"), "keys.txt": TOKEN}
    monkeypatch.chdir(write_project(tmp_path, files))
    git(tmp_path, "init", "-q")
    assert "hardcoded-secret" in errors(skilllint.check_paths(named))
    assert "hardcoded-secret" not in errors(skilllint.check_paths(named, trust_project=False))


def test_the_callers_own_settings_apply_to_a_submission(tmp_path):
    write_project(tmp_path, {"policy.toml": 'required-keys = ["license"]\nexclude = ["/old"]'})
    files = {"demo/SKILL.md": skill(), "old/SKILL.md": "", "skilllint.toml": "broken"}
    result = skilllint.check_files(files, config=tmp_path / "policy.toml", trust_project=False)
    assert errors(result) == ["missing-required-key"]


@pytest.mark.parametrize("name", ["node_modules/a.js", "scripts/pyvenv.cfg", "scripts/.git/a.py"])
def test_a_submission_cannot_hide_files_in_a_dependency_folder(name):
    result = skilllint.check_files({"SKILL.md": skill(), name: TOKEN}, trust_project=False)
    assert (result.passed, result.incomplete) == (False, (f"{name.rpartition('/')[0]} was not entered",))


@pytest.mark.parametrize("files", [{}, {"README.md": "Hello."}])
def test_no_skill_is_no_pass(files):
    result = skilllint.check_files(files)
    assert (result.passed, len(result.incomplete)) == (False, 1)


@pytest.mark.parametrize("names", [["../SKILL.md"], ["/SKILL.md"], [""], ["a/b", "a//b"], ["a", "a/SKILL.md"]])
def test_paths_must_be_plain(names):
    with pytest.raises(skilllint.UsageError):
        skilllint.check_files(dict.fromkeys(names, ""))


def test_bad_choices_are_refused():
    for choices in ({"targets": ["claud"]}, {"select": []}, {"ignore": ["nope"]}):
        with pytest.raises(skilllint.UsageError):
            skilllint.check_text(skill(), **choices)
    with pytest.raises(TypeError, match="trust_project"):
        skilllint.check_text(skill(), trust_projects=False)
