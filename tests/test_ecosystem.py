import json
import subprocess

import pytest

from ecosystem.__main__ import main
from ecosystem.data import SETS, read_labels, read_repositories
from ecosystem.report import UNCOUNTED_WARNINGS
from tests.support import PROJECT

SKILL = "skills/pdf/SKILL.md"


def write_data(folder, commit, labels=(), held_out=()):
    (folder / "labels").mkdir(parents=True, exist_ok=True)
    rows = f"repository\tcommit\tset\nacme/tools\t{commit}\ttuning\nacme/other\t{commit}\theld-out\n"
    (folder / "repositories.tsv").write_text(rows)
    for name, repository, each in (("tuning", "acme/tools", labels), ("held-out", "acme/other", held_out)):
        rows = "".join(f"{repository}\t{SKILL}\t{line}\t{rule}\t{verdict}\n" for line, rule, verdict in each)
        (folder / "labels" / f"{name}.tsv").write_text(f"repository\tpath\tline\trule\tverdict\n{rows}")


def finding(line, rule="home-path", severity="warning", related=()):
    others = [{"path": SKILL, "line": other} for other in related]
    return {"rule": rule, "severity": severity, "path": SKILL, "line": line, "message": "text", "related": others}


def save(folder, *findings, name="acme+tools"):
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.json").write_text(json.dumps({"diagnostics": findings}))
    return folder


@pytest.fixture
def run(tmp_path, capsys):
    def run(*arguments, status=0):
        assert main([*map(str, arguments), "--data", str(tmp_path / "data")]) == status
        return [" ".join(line.split()) for line in "".join(capsys.readouterr()).splitlines()]

    return run


@pytest.fixture
def commit(tmp_path):
    clone = tmp_path / "clones/tuning/acme+tools"
    (clone / SKILL).parent.mkdir(parents=True)
    (clone / SKILL).write_text(
        "---\nname: other\ndescription: Fills in PDF forms. Use for any form.\n---\nFill it in.\n"
    )
    (clone / "skilllint.py").write_text("raise SystemExit('the clone was imported')\n")
    git = ["git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add a skill"]):
        subprocess.run([*git, *arguments], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


def test_a_clone_is_checked_and_its_saved_run_reads_alike(tmp_path, run, commit):
    write_data(tmp_path / "data", commit, [(2, "name-mismatch", "true"), (9, "home-path", "true")])
    options = ("--set", "tuning", "--select", "name-mismatch")
    lines = run(tmp_path / "clones", *options, "--save", tmp_path / "run")
    assert "error name-mismatch 1 1 0 0 0 100.0% 100.0%" in lines
    assert "true labels still shown: 1 of 1 (100.0%)" in lines
    assert run("--load", tmp_path / "run", *options) == lines


def test_a_clone_at_another_commit_or_a_missing_one_is_refused(tmp_path, run, commit):
    write_data(tmp_path / "data", "0" * 40)
    assert f"is at {commit}" in run(tmp_path / "clones", status=2)[0]
    assert "there is no acme+other" in run(tmp_path / "clones", "--set", "held-out", status=2)[0]


def test_the_sets_are_apart_and_licence_warnings_are_not_counted(tmp_path, run):
    write_data(tmp_path / "data", "0", [(1, "home-path", "true")], [(1, "home-path", "harmless")])
    save(tmp_path / "run", finding(1), finding(2, "unknown-license"), finding(3, severity="info"))
    lines = run("--load", save(tmp_path / "run", finding(1), name="acme+other"))
    totals = [line for line in lines if line.startswith("all warnings")]
    assert totals == ["all warnings 1 1 0 0 0 100.0% 100.0%", "all warnings 1 0 1 0 0 0.0% 0.0%"]


def test_a_sample_stands_for_its_rule_in_its_repository(tmp_path, run):
    write_data(tmp_path / "data", "0", [(1, "home-path", "true"), (9, "broken-anchor", "false")])
    saved = save(tmp_path / "run", finding(1), finding(2), finding(3), finding(9, "broken-anchor"))
    lines = run("--load", saved, "--set", "tuning", "--list", "unlabelled")
    assert "all warnings 4 1 0 1 2 50.0% 75.0%" in lines
    assert f"acme+tools/{SKILL}:3 home-path [warning, unlabelled] text" in lines


def test_a_related_line_shows_a_label_and_info_does_not(tmp_path, run):
    write_data(tmp_path / "data", "0", [(5, "home-path", "true"), (7, "home-path", "true")])
    before = save(tmp_path / "before", finding(1), finding(5), finding(7))
    after = save(tmp_path / "after", finding(1, related=[5]), finding(7, severity="info"), finding(8))
    assert run("--load", after, "--against", before, "--set", "tuning")[-6:] == [
        "true labels still shown: 1 of 2 (50.0%)",
        f"lost acme+tools/{SKILL}:7 home-path (now info home-path)",
        "added: 1 (1 unlabelled)",
        f"+ acme+tools/{SKILL}:8 home-path [warning, unlabelled] text",
        "removed: 1 (1 true)",
        f"- acme+tools/{SKILL}:7 home-path [warning, true] text",
    ]


@pytest.mark.parametrize("rows", [[(1, "a", "maybe")], [("x", "a", "true")], [(1, "a", "true"), (1, "a", "false")]])
def test_a_faulty_label_is_refused_by_its_line(tmp_path, run, rows):
    write_data(tmp_path / "data", "0", rows)
    assert f"tuning.tsv:{len(rows) + 1}: " in run("--load", save(tmp_path / "run"), status=2)[0]


def test_clone_commands_name_the_commit(tmp_path, run):
    write_data(tmp_path / "data", "abc123")
    (command,) = run("--clone-commands", "--set", "tuning")
    assert "https://github.com/acme/tools abc123" in command


def test_each_member_of_an_archive_has_its_own_label(tmp_path, run):
    write_data(tmp_path / "data", "abc123")
    with (tmp_path / "data/labels/tuning.tsv").open("a") as labels:
        labels.write("acme/tools\ta.skill!/one.md\t1\thome-path\ttrue\n")
    members = ({**finding(1), "path": "a.skill", "member": name} for name in ("one.md", "two.md"))
    lines = run("--load", save(tmp_path / "run", *members), "--set", "tuning")
    assert "all warnings 2 1 0 0 1 100.0% 100.0%" in lines


@pytest.mark.parametrize("data", [PROJECT / "ecosystem", PROJECT / "ecosystem/shipping"])
def test_the_projects_own_list_and_labels_agree(data):
    repositories = read_repositories(data)
    assert len(repositories) >= 60
    assert 3 * sum(each.set == "held-out" for each in repositories) >= len(repositories)
    rules = {page.stem for page in (PROJECT / "rules").glob("*.md")}
    assert rules >= UNCOUNTED_WARNINGS
    for name in SETS:
        places = read_labels(data, name)
        assert {place.repository for place in places} <= {each.name for each in repositories if each.set == name}
        assert {place.rule for place in places} <= rules
