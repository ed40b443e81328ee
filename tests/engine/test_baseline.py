import json
import random
import re
import shutil
import string
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from subprocess import CompletedProcess

import pytest

from skilllint.cli import main
from tests.support import PROJECT, SKILL, Symlink, git, skill, write_project

FILE = "skilllint-baseline.json"
BAN = "[[forbidden-text]]\npattern = 'BAD'\nmessage = 'no'\n"
OTHER = "skills/other/SKILL.md"


def skilllint(folder, *arguments):
    """The command, in this process, since these tests run it many times."""
    with chdir(folder), redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        return CompletedProcess(arguments, main(arguments), out.getvalue(), err.getvalue())


def token(seed, length=36):
    return "ghp_" + "".join(random.Random(seed).choices(string.ascii_letters + string.digits, k=length))


def recorded(folder, files, *arguments):
    write_project(folder, {"skilllint.toml": BAN, **files})
    assert skilllint(folder, "check", "--write-baseline", *arguments).returncode == 0
    return folder


def outcome(folder, *arguments):
    done = skilllint(folder, "check", "--format", "json", *arguments)
    shown = [d for d in json.loads(done.stdout)["diagnostics"] if d["severity"] != "info" or "stale" in d["rule"]]
    return done.returncode, [d["rule"] for d in shown]


def write_stored(folder, stored):
    files = json.loads(stored.read_text(encoding="utf-8"))
    write_project(folder, {name: "\n".join(lines) + "\n" for name, lines in files.items()})


def entries(folder):
    return [(row["path"], row["rule"]) for row in json.loads((folder / FILE).read_text())["baseline"] if row]


def test_known_findings_pass_from_any_folder_and_after_moving(tmp_path):
    recorded(tmp_path, {SKILL: skill(body="one BAD\ntwo BAD\n", name="wrong")})
    write_project(
        tmp_path, {SKILL: skill("license: MIT", "New.\n\n  two BAD\n\none  BAD\n", name="wrong").replace("\n", "\r\n")}
    )
    assert outcome(tmp_path) == outcome(tmp_path / "skills/demo") == outcome(tmp_path, SKILL) == (0, [])


@pytest.mark.parametrize("body", ["one BAD\ntwo BAD\n", "one BAD\none BAD\n", "two BAD\n"])
def test_a_new_fault_fails(tmp_path, body):
    recorded(tmp_path, {SKILL: skill(body="one BAD\n")})
    write_project(tmp_path, {SKILL: skill(body=body)})
    code, rules = outcome(tmp_path)
    assert (code, rules.count("forbidden-text")) == (1, 1)


def test_another_fault_on_the_same_fence_fails(tmp_path):
    recorded(tmp_path, {SKILL: skill("owner: me"), "skilllint.toml": 'required-keys = ["owner", "team"]'})
    write_project(tmp_path, {SKILL: skill("team: us")})
    assert outcome(tmp_path)[0] == 1


@pytest.mark.parametrize(("names", "code"), [("abcd", 1), ("abd", 1), ("bc", 0), ("cab", 0), ("c", 0)])
def test_each_link_of_a_grouped_finding_is_known_alone(tmp_path, names, code):
    def linking(names):
        return {SKILL: skill(body="".join(f"See [{name}](references/{name}.md).\n" for name in names))}

    recorded(tmp_path, linking("abc"))
    assert outcome(write_project(tmp_path, linking(names)), "--strict")[0] == code


def test_a_warning_that_becomes_an_error_fails(tmp_path):
    recorded(tmp_path, {SKILL: skill(body="BAD"), "skilllint.toml": 'severity.forbidden-text = "warning"\n' + BAN})
    assert outcome(tmp_path, "--strict") == (0, [])
    write_project(tmp_path, {"skilllint.toml": BAN})
    assert outcome(tmp_path)[0] == 1


def test_it_keeps_nothing_of_a_secret_but_a_salted_digest(tmp_path):
    settings = "ignore = ['long-path']\n" + BAN + "[[secret-patterns]]\nname = 'key'\npattern = 'acme_[a-zA-Z0-9_]+'\n"
    written = set()
    for length in (1, 36, 190, 900):
        secret = "acme_" + token(length, length)
        body = f"{'word ' * 50}BAD {secret} BAD {'word ' * 100}\n"
        files = {SKILL: skill(body=body), f"skills/demo/{secret[:200]}.txt": "BAD", "skilllint.toml": settings}
        folder = recorded(tmp_path / str(length), files)
        assert (SKILL, "hardcoded-secret") in entries(folder)
        text, digests = re.subn(r"scrypt-14-\w{16}-\w{16}", "", (folder / FILE).read_text())
        assert digests == 1
        written.add(text)
    assert len(written) == 1


def test_digests_differ_between_projects_and_places_and_stay_when_written_again(tmp_path):
    files = {SKILL: skill(), "skills/demo/a.sh": f"A={token(1)}", "skills/demo/b.sh": f"A={token(1)}"}
    one, two = ((recorded(tmp_path / name, files) / FILE).read_text() for name in ("one", "two"))
    assert len(set(re.findall(r"scrypt-14-\w{16}-(\w{16})", one + two))) == 4
    again = recorded(tmp_path / "one", {"skills/demo/0.sh": f"A={token(2)}"}) / FILE
    assert set(one.splitlines()) < set(again.read_text().splitlines())


def test_each_of_several_secrets_is_known_alone(tmp_path):
    def holding(*seeds):
        return {SKILL: skill(body="".join(f"A={token(seed)}\r\n" for seed in seeds))}

    recorded(tmp_path, holding(1, 2, 3))
    assert outcome(write_project(tmp_path, holding(3, 1))) == (0, ["stale-baseline-entry"])
    assert outcome(write_project(tmp_path, holding(4, 3, 1))) == (1, ["hardcoded-secret"])


def test_a_secret_behind_the_last_that_is_listed_is_new(tmp_path):
    lines = [f"A={token(1)}\n"] * 205
    recorded(tmp_path, {SKILL: skill(), "skills/demo/a.sh": "".join(lines)})
    assert outcome(tmp_path) == (0, [])
    assert outcome(write_project(tmp_path, {"skills/demo/a.sh": "".join([*lines[1:], token(2)])}))[0] == 1


def test_the_work_of_comparing_is_bounded(tmp_path, monkeypatch):
    recorded(tmp_path, {SKILL: skill(body=token(1))})
    monkeypatch.setattr("skilllint.engine.baseline.file._MOST_WORK", 100)
    done = skilllint(tmp_path, "check")
    assert (done.returncode, "took too long" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("before", "after"),
    [("a".encode("utf-16"), "b".encode("utf-16")), (b"a,b\n" * 2_200_000, b"a,b\n" * 2_199_999 + b"a,c\n")],
    ids=["UTF-16", "large"],
)
def test_a_file_that_was_not_searched_is_known_while_it_is_unchanged(tmp_path, before, after):
    recorded(tmp_path, {SKILL: skill(), "skills/demo/a.csv": before})
    assert outcome(write_project(tmp_path, {"skills/demo/a.csv": before.replace(b"\n", b"\r\n")})) == (0, [])
    done = skilllint(write_project(tmp_path, {"skills/demo/a.csv": after}), "check")
    assert (done.returncode, "has changed since the baseline" in done.stdout) == (1, True)


def test_so_are_the_files_past_the_limit_of_a_skill(tmp_path, monkeypatch):
    monkeypatch.setattr("skilllint.model.contents.MAX_FILES_PER_SKILL", 2)
    folder = recorded(tmp_path / "demo", {"SKILL.md": skill(), "a.txt": "", "b.txt": "", "z/c.txt": ""})
    assert outcome(write_project(folder, {"a.txt": "edited"})) == (0, [])
    assert outcome(write_project(folder, {"z/c.txt": token(1)})) == (1, ["over-limit"])


@pytest.mark.parametrize(
    ("settings", "sized"),
    [
        ("limits.body-lines = 3", lambda n: skill(body="line\n" * n)),
        ("limits.body-tokens = 3", lambda n: skill(body="line\n" * n)),
        ("limits.file-bytes = 3", lambda n: skill(body="line\n" * n)),
        ("", lambda n: skill(description="Use when asked. " * 10 * n)),
    ],
)
def test_a_limit_is_known_up_to_its_recorded_size(tmp_path, settings, sized):
    recorded(tmp_path, {"skilllint.toml": settings, SKILL: sized(10)})
    for text, code in ((sized(10).replace("\n", "\r\n"), 0), (sized(9), 0), (sized(11), 1)):
        done = skilllint(write_project(tmp_path, {SKILL: text}), "check")
        assert (done.returncode, "has grown" in done.stdout, "stale" in done.stderr) == (code, bool(code), False)


@pytest.mark.parametrize("body", [f"A={token(1)}\nA={token(2)}\n", f"B={token(2)}\n", f"A={token(2)}\n"], ids=range(3))
def test_a_new_secret_in_the_same_file_fails(tmp_path, body):
    recorded(tmp_path, {SKILL: skill(body=f"A={token(1)}\n")})
    write_project(tmp_path, {SKILL: skill(body=body)})
    assert outcome(tmp_path)[0] == 1


def test_stale_entries_are_reported_only_for_what_was_checked(tmp_path):
    recorded(tmp_path, {SKILL: skill(body="BAD"), OTHER: skill(name="other", description="Use when lost.")})
    write_project(tmp_path, {SKILL: skill()})
    assert outcome(tmp_path, "--strict") == (0, ["stale-baseline-entry"])
    assert "1 stale entry" in skilllint(tmp_path, "check").stderr
    assert outcome(tmp_path, OTHER) == outcome(tmp_path, "--ignore", "forbidden-text") == (0, [])
    shutil.rmtree(tmp_path / "skills/demo")
    assert outcome(tmp_path) == (0, ["stale-baseline-entry"])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ('strict = true\nseverity.stale-baseline-entry = "warning"', (1, ["stale-baseline-entry"])),
        ('per-file-ignores."*.json" = ["stale-baseline-entry"]', (0, [])),
        (f'exclude = ["{FILE}"]', (0, [])),
    ],
)
def test_stale_entries_follow_the_settings(tmp_path, settings, expected):
    recorded(tmp_path, {SKILL: skill(body="BAD")})
    assert outcome(write_project(tmp_path, {SKILL: skill(), "skilllint.toml": f"{settings}\n{BAN}"})) == expected


@pytest.mark.parametrize("arguments", [[OTHER], ["--select", "name-mismatch"]])
def test_writing_for_a_part_keeps_the_rest(tmp_path, arguments):
    recorded(tmp_path, {SKILL: skill(body="BAD"), OTHER: skill(name="wrong", description="Use when lost.")})
    recorded(tmp_path, {SKILL: skill(), OTHER: skill(name="other", description="Use when lost.")}, *arguments)
    assert entries(tmp_path) == [(SKILL, "forbidden-text")]


def test_writing_for_a_skill_keeps_one_inside_it(tmp_path):
    inner = "skills/demo/inner/SKILL.md"
    recorded(tmp_path, {SKILL: skill(), inner: skill(body="BAD", name="inner", description="Use when lost.")})
    recorded(tmp_path, {}, SKILL)
    assert (inner, "forbidden-text") in entries(tmp_path)


def test_branches_merge_and_writing_resolves_a_conflict(tmp_path):
    def faulty(name):
        return {f"skills/{name}/SKILL.md": skill(body="BAD", name=name, description=f"Use when asked for {name}.")}

    def commit(name):
        recorded(tmp_path, faulty(name))
        git(tmp_path, "add", "-A")
        git(tmp_path, "commit", "-qm", name)

    git(tmp_path, "init", "-qb", "main")
    commit("m")
    for name in "az":
        git(tmp_path, "checkout", "-qb", name, "main")
        commit(name)
    git(tmp_path, "merge", "-q", "--no-edit", "a")
    assert outcome(tmp_path) == (0, [])
    sound = (tmp_path / FILE).read_text()
    head, first, second, *rest = sound.splitlines(keepends=True)
    (tmp_path / FILE).write_text("".join([head, "<<<<<<< HEAD\n", first, "=======\n", second, ">>>>>>> a\n", *rest]))
    assert f"{FILE}:2:1: this is a merge conflict" in skilllint(tmp_path, "check").stderr
    assert (recorded(tmp_path, {}, "skills/z") / FILE).read_text() == sound


def test_each_package_can_name_its_own(tmp_path):
    files = {"a/skilllint.toml": 'baseline = "ci/known.json"\n' + BAN, "a/" + SKILL: skill(body="BAD")}
    recorded(tmp_path, {**files, "b/" + SKILL: skill(body="BAD")})
    assert entries(tmp_path) == [("b/" + SKILL, "forbidden-text")]
    assert (tmp_path / "a/ci/known.json").exists()
    assert outcome(tmp_path) == outcome(tmp_path / "a") == outcome(tmp_path / "b") == (0, [])


def test_one_outside_the_project_serves_another_checkout(tmp_path):
    flag = ("--baseline", str(tmp_path / "known.json"))
    shutil.copytree(recorded(tmp_path / "one", {SKILL: skill(body="BAD")}, *flag), tmp_path / "two")
    assert (outcome(tmp_path / "two", *flag)[0], outcome(tmp_path / "two")[0]) == (0, 1)
    assert skilllint(tmp_path / "two", "check", "--baseline", "gone.json").returncode == 2


def test_a_skill_at_the_top_is_not_upset_by_its_baseline(tmp_path):
    folder = recorded(tmp_path / "demo", {"SKILL.md": skill(body=f"BAD {token(1)}")})
    assert outcome(folder, "--strict") == (0, [])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("My notes.\n", "not valid JSON"),
        ('{"version": 1}', "not a skilllint baseline"),
        ('{"version": 3, "baseline": []}', "newer skilllint"),
        ('{"version": 1, "baseline": [{"path": 1}]}', "entry 1 needs"),
        (
            '{"version": 2, "baseline": [{"path": "", "rule": "", "severity": "", "id": "", "digest": "scrypt-40"}]}',
            "entry 1 has a damaged",
        ),
        (Symlink("../outside.json"), "leaves the project"),
    ],
)
def test_what_is_no_baseline_is_neither_used_nor_overwritten(tmp_path, content, words):
    folder = write_project(tmp_path / "project", {SKILL: skill(name="wrong"), FILE: content})
    for flags in ([], ["--write-baseline"]):
        done = skilllint(folder, "check", *flags)
        assert (done.returncode, words in done.stderr) == (2, True)
    assert not (tmp_path / "outside.json").exists()
    assert isinstance(content, Symlink) or (folder / FILE).read_text() == content


@pytest.mark.parametrize("stored", sorted((PROJECT / "tests/stored").glob("*.json")), ids=lambda path: path.stem)
def test_what_an_earlier_release_stored_still_works(tmp_path, stored):
    """Add a project for each new format, and never change an old one."""
    write_stored(tmp_path, stored)
    assert outcome(tmp_path) == (0, [])
    (tmp_path / "known.json").unlink()
    assert outcome(tmp_path)[0] == 1


def test_version_1_asks_to_be_renewed_and_merges_with_version_2(tmp_path):
    write_stored(tmp_path, PROJECT / "tests/stored/version-1.json")
    known = tmp_path / "known.json"
    old = known.read_text().removesuffix("null]}\n")
    assert "2 findings by version 1 entries" in skilllint(tmp_path, "check").stderr
    skilllint(tmp_path, "check", "--write-baseline")
    done, new = skilllint(tmp_path, "check"), known.read_text()
    assert (done.returncode, "version 1" in done.stderr) == (0, False)
    known.write_text(f"<<<<<<< HEAD\n{old}=======\n" + new.replace("null]}", ">>>>>>> a\nnull]}"))
    skilllint(tmp_path, "check", "--write-baseline")
    assert known.read_text() == new


def test_a_stored_digest_of_a_file_still_matches(tmp_path):
    row = {"path": "skills/demo/a.ps1", "rule": "not-utf8", "severity": "error", "id": "3265843b1799db20"}
    baseline = {"version": 2, "baseline": [row | {"digest": "scrypt-14-f72c0dc57b924b2b-a79daa004bcde3f7"}]}
    write_project(tmp_path, {SKILL: skill(), "skills/demo/a.ps1": b"\xff\xfea\0", FILE: json.dumps(baseline)})
    assert outcome(tmp_path) == (0, [])
