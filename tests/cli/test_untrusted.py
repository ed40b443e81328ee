"""`check --untrusted`: nothing in the checked files can excuse them."""

import json

import pytest

from skilllint import check_paths
from tests.support import SKILL, Symlink, git, skill, skilllint, write_project

FAULTY = skill(name="other")
EXCUSES = {
    "settings": {"skilllint.toml": 'ignore = ["name-mismatch"]'},
    "exclude": {"skilllint.toml": 'exclude = ["demo"]'},
    "comment": {SKILL: FAULTY.replace("name: other", "name: other # skilllint: ignore[name-mismatch]")},
    "baseline": {},
}
START = {"skills/fine/SKILL.md": skill(name="fine", description="Books a train. Use when the user travels.")}


def codes(folder, *words):
    return [skilllint(folder, "check", *words, *flag).returncode for flag in ([], ["--untrusted"])]


def committed(folder, project):
    write_project(folder, project)
    git(folder, "init", "-q")
    git(folder, "add", "-Af")
    git(folder, "commit", "-qm", "change")
    return folder


@pytest.mark.parametrize("excuse", EXCUSES)
def test_no_excuse_counts(tmp_path, excuse):
    write_project(committed(tmp_path, START), {SKILL: FAULTY, **EXCUSES[excuse]})
    if excuse == "baseline":
        skilllint(tmp_path, "check", "--write-baseline")
    assert codes(tmp_path) == codes(committed(tmp_path, {}), "--since", "HEAD~") == [0, 1]


def test_it_agrees_with_the_api(tmp_path, monkeypatch):
    project = {SKILL: FAULTY, ".gitignore": "demo\n", "skills/fine/out.md": Symlink("../../notes.md"), "notes.md": ""}
    write_project(committed(tmp_path, START), project | {"skills/fine/node_modules/a.js": ""})
    monkeypatch.chdir(tmp_path)
    done, result = (
        skilllint(tmp_path, "skills", "--untrusted", "--format=json"),
        check_paths("skills", trust_project=False),
    )
    report = json.loads(done.stdout)
    assert [d["rule"] for d in report["diagnostics"]] == [d.rule for d in result.diagnostics]
    assert "name-mismatch" in done.stdout
    assert (done.returncode, report["incomplete"]) == (2, ["skills/fine/node_modules was not entered"])
    assert report["incomplete"] == list(result.incomplete)
    assert skilllint(tmp_path, "skills", "--untrusted", "--exclude", "node_modules").returncode == 1


def test_since_minds_only_the_dependency_folders_that_changed(tmp_path):
    committed(tmp_path, START | {"node_modules/ours.js": ""})
    assert codes(committed(tmp_path, {SKILL: skill()}), "--since", "HEAD~") == [0, 0]
    assert codes(committed(tmp_path, {"skills/demo/node_modules/a.js": ""}), "--since", "HEAD~") == [0, 2]


def test_the_callers_own_settings_and_baseline_count(tmp_path):
    write_project(tmp_path, {f"upload/{SKILL}": FAULTY, "policy.toml": 'ignore = ["name-mismatch"]'})
    assert codes(tmp_path, "upload", "--config", "policy.toml") == [0, 0]
    words = ["upload", "--untrusted", "--baseline", "known.json"]
    assert [skilllint(tmp_path, *words, *more).returncode for more in (["--write-baseline"], [])] == [0, 0]


def test_archives_and_standard_input(tmp_path):
    import zipfile

    with zipfile.ZipFile(tmp_path / "demo.zip", "w") as archive:
        archive.writestr("demo/SKILL.md", skill())
        archive.writestr("demo/node_modules/a.js", "")
    assert "demo.zip!/demo/node_modules was not entered" in skilllint(tmp_path, "demo.zip", "--untrusted").stderr
    words, text = ["check", "--stdin-filename", SKILL], EXCUSES["comment"][SKILL].encode()
    assert [skilllint(tmp_path, *words, *flag, stdin=text).returncode for flag in ([], ["--untrusted"])] == [0, 1]


@pytest.mark.parametrize("flag", ["--fix", "--write-baseline"])
def test_it_writes_nothing_among_the_files(tmp_path, flag):
    write_project(tmp_path, text := skill("license: MIT license"))
    assert skilllint(tmp_path, "check", "--untrusted", flag).returncode == 2
    assert ((tmp_path / SKILL).read_text(), len(list(tmp_path.iterdir()))) == (text, 1)
    assert "+license: MIT\n" in skilllint(tmp_path, "check", "--untrusted", "--diff").stdout
