import json
import os
import shlex
import subprocess
import sys

import pytest

from skilllint.cli import main
from skilllint.cli.formats import FORMATS
from skilllint.errors import UsageError
from skilllint.limits import (
    MAX_FILE_BYTES,
    MAX_FINDINGS_PER_RULE,
    MAX_MANIFEST_VALUES,
    MAX_MARKDOWN_BYTES,
    MAX_SETTINGS_LENGTH,
)
from skilllint.model import contents
from skilllint.secrets import find_secrets, mask
from tests.support import (
    PROJECT,
    SKILL,
    Executable,
    Symlink,
    assert_finds,
    check,
    git,
    lint,
    problems,
    skill,
    skilllint,
    write_project,
)

OTHER = {"skills/other/SKILL.md": skill(name="other", description=None)}
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX files")
TOKEN = (
    "ghp" + "_" + "".join(chr(ord("a") + n * n % 23) + chr(ord("A") + n * 7 % 26) + str(n * 3 % 10) for n in range(12))
)


def alias_bomb():
    return "a0: &a0 [x, x]\n" + "\n".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]" for n in range(1, 12))


@pytest.mark.parametrize(
    "text",
    [
        skill(alias_bomb()),
        skill(f"a: &a [{'x' * 10_000}]\nb: [{'*a, ' * 30}]"),
        skill("a: " + "[" * 100_000),
        skill("a:\n" + "- " * 100_000),
        "x" * (MAX_FILE_BYTES + 1),
    ],
    ids=["aliases", "long-aliases", "brackets", "dashes", "size"],
)
def test_past_a_limit_is_one_finding_and_the_others_are_still_checked(text):
    assert problems({SKILL: text, **OTHER}) == ["over-limit", "missing-description"]


def test_too_many_files(monkeypatch):
    monkeypatch.setattr(contents, "MAX_FILES_PER_SKILL", 3)
    assert_finds("over-limit", {SKILL: skill(), **{f"skills/demo/{n}.txt": "" for n in range(5)}})


def test_a_large_binary_file_is_fine_and_a_large_text_is_reported_as_not_searched():
    assert problems({SKILL: skill(), "skills/demo/a.bin": bytes(MAX_FILE_BYTES + 1)}) == []
    found = assert_finds("over-limit", {SKILL: skill(), "skills/demo/a.log": "x" * (MAX_FILE_BYTES + 1)})
    assert "searched for secrets" in found.message


def test_a_flood_of_findings_is_cut_and_says_so():
    found = lint(skill("a: b\n" * 1000), "duplicate-key")
    assert len(found) == MAX_FINDINGS_PER_RULE
    assert "no more of these" in found[-1].message


@posix_only
def test_a_fifo_as_the_skill_file(tmp_path):
    (write_project(tmp_path, OTHER) / "skills/demo").mkdir()
    os.mkfifo(tmp_path / SKILL)
    assert [found.rule for found in check(tmp_path)] == ["unreadable-file", "missing-description"]


@pytest.mark.parametrize(
    "links",
    [
        {SKILL: "SKILL.md"},
        {"skills/demo": "demo"},
        {"skills/other/a": "b", "skills/other/b": "a"},
        {"skills/other/up": "..", "skills/top": ".."},
    ],
)
def test_link_loops(links):
    assert "missing-description" in problems(OTHER | {path: Symlink(target) for path, target in links.items()})


@pytest.mark.parametrize(
    ("link", "target"),
    [
        (SKILL, "../../../outside/SKILL.md"),
        ("skills/demo", "../../outside"),
        ("skills/other/notes.md", "../../../outside/SKILL.md"),
        ("skills/other/more", "../../../outside"),
    ],
)
@pytest.mark.parametrize("is_named", [False, True])
def test_a_link_that_leaves_the_project_is_reported_and_never_read(tmp_path, link, target, is_named):
    write_project(tmp_path, {"outside/SKILL.md": f"# Private title\n\n{TOKEN}\n"})
    project = write_project(tmp_path / "project", {**OTHER, link: Symlink(target)})
    git(project, "init", "-q")
    output = skilllint(project, "check", "--format", "json", link if is_named else ".").stdout
    assert link in [d["path"] for d in json.loads(output)["diagnostics"] if d["severity"] != "info"]
    assert "Private title" not in output
    assert "secret" not in output


def test_a_file_that_vanishes_is_reported(tmp_path, monkeypatch):
    write_project(tmp_path, {SKILL: skill(), "skills/demo/a.txt": "a"})
    open_file = os.open
    monkeypatch.setattr(os, "open", lambda path, *rest: open_file(path.replace("a.txt", "gone"), *rest))
    assert [d.path for d in check(tmp_path) if d.rule == "unreadable-file"] == ["skills/demo/a.txt"]


@pytest.mark.parametrize("locked", ["skills/demo", "skills/other/notes"])
def test_a_folder_that_cannot_be_listed_is_reported_once(tmp_path, monkeypatch, locked):
    def scan(path, real=os.scandir):
        if path.endswith(locked):
            raise PermissionError(13, "Permission denied")
        return real(path)

    write_project(tmp_path, {SKILL: skill(), "skills/other/notes/a.txt": "", **OTHER})
    monkeypatch.setattr(os, "scandir", scan)
    assert [d.path for d in check(tmp_path) if d.rule == "unreadable-file"] == [locked]


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names of any bytes")
@pytest.mark.parametrize("form", FORMATS)
def test_hostile_text_and_names_stay_text(tmp_path, form):
    folder = os.fsdecode(b"::error::\xff\n::warning::\x1b[2J")
    text = skill("\x1b]0;x\x07: ##[error]a: \x00\n::add-mask::x", name="##[group]\x9b")
    done = skilllint(write_project(tmp_path, {f"{folder}/SKILL.md": text}), "check", "-v", "--format", form)
    assert (done.returncode, done.stderr) == (1, "")
    assert not any(mark in done.stdout for mark in ("\x1b", "\x07", "\x00", "\x9b", "##["))
    commands = [line.strip() for line in done.stdout.split("\n") if line.lstrip().startswith("::")]
    assert all(form == "github" and " file=" in line for line in commands)


@pytest.mark.parametrize("flags", [*(("--format", form) for form in FORMATS), ("--diff", "--unsafe-fixes")])
def test_no_output_shows_a_secret(tmp_path, flags):
    header = f"description: Use when: {TOKEN} #x\nlicense: {TOKEN}\n{TOKEN}: a\n{TOKEN}: b"
    project = {
        SKILL: skill(header, f"[a](gone/{TOKEN}.md)\n", name=TOKEN),
        "skills/a/SKILL.md": f"# {'a ' * 20}{TOKEN}",
    }
    done = skilllint(write_project(tmp_path, project), "check", "-v", "--target", "all", *flags)
    assert done.returncode == 1
    assert TOKEN[4:12].lower() not in (done.stdout + done.stderr).lower()


@posix_only
def test_nothing_in_a_repository_runs_a_program(tmp_path):
    trap = Executable(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    project = {
        SKILL: skill(body="Run `./scripts/a.sh`.\n"),
        "skills/demo/scripts/a.sh": "#!/bin/sh\n",
        "trap": trap,
        "git": trap,
    }
    write_project(tmp_path, {**project, ".gitignore": "*.log\n", ".gitattributes": "* filter=x diff=x\n"})
    git(tmp_path, "init", "-q")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-qm", "first")
    for key in ("core.fsmonitor", "core.pager", "filter.x.clean", "diff.x.textconv", "diff.external"):
        git(tmp_path, "config", key, str(tmp_path / "trap"))
    (tmp_path / SKILL).write_text(skill(body="Run `./scripts/a.sh` now.\n"))
    for flags in ([], ["--since", "HEAD"], ["--hook", SKILL], ["--fix"]):
        assert skilllint(tmp_path, "check", *flags, env={"PATH": f".:{os.environ['PATH']}"}).returncode in (0, 1)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("how", ["absent", "refusing"])
def test_without_git_everything_is_checked_and_a_note_says_so(tmp_path, how):
    write_project(tmp_path, {**OTHER, ".gitignore": "skills\n", ".git/HEAD": "nonsense"})
    done = skilllint(tmp_path, "check", env={"PATH": ""} if how == "absent" else {})
    assert (done.returncode, "ignore rules and recorded modes were not applied" in done.stderr) == (1, True)


@posix_only
def test_a_closed_pipe_is_no_traceback(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "skilllint", "check", write_project(tmp_path, OTHER)]
    done = subprocess.run(command, cwd=PROJECT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_search_for_secrets_alone_still_reports_what_it_could_not_search(tmp_path):
    write_project(tmp_path, {SKILL: skill(), "skills/demo/.env": "A=1".encode("utf-16")})
    assert skilllint(tmp_path, "check", "--select", "secrets").returncode == 1


def test_a_team_pattern_that_reads_far_ahead_is_cut_short_and_hides_nothing():
    secrets = find_secrets(b"a" * 200_000, (("team", "a.*b|a"),))
    assert len(secrets) < 2000
    assert secrets[-1].span.end == 200_000


@pytest.mark.parametrize("padding", range(20, 56, 7))
def test_a_quotation_that_cuts_a_secret_shows_neither_end(tmp_path, padding):
    body = f"[a](references/{TOKEN}/{'a' * (padding - 20)}-notes-on-it.md)\n"
    output = skilllint(write_project(tmp_path, skill(f"license: {'a' * padding} {TOKEN}", body)), "check", "-v").stdout
    assert "broken-reference" in output
    assert not any(TOKEN[start : start + 12] in output for start in range(len(TOKEN) - 11))


def test_a_settings_error_shows_no_secret(tmp_path):
    write_project(tmp_path, {SKILL: skill(), "skilllint.toml": f'select = ["{"a" * 30} {TOKEN}"]'})
    done = skilllint(tmp_path, "check")
    assert (done.returncode, TOKEN[4:12] in done.stderr) == (2, False)


@pytest.mark.parametrize("command", ["list", "show"])
def test_a_team_secret_in_a_name_is_not_shown(tmp_path, command):
    settings = '[[secret-patterns]]\nname = "ticket"\npattern = "tk-[0-9]{6}"\n'
    done = skilllint(write_project(tmp_path, {SKILL: skill(name="tk-482913"), "skilllint.toml": settings}), command)
    assert (done.returncode, "482913" in done.stdout) == (0, False)


def test_nothing_is_read_through_a_link_above_a_root(tmp_path):
    write_project(tmp_path, {"outside/skills/private.md": skill(body=TOKEN)})
    project = write_project(tmp_path / "project", {SKILL: skill(), ".claude": Symlink("../outside")})
    assert [found.path for found in check(project)] == [".claude"]


def test_list_does_not_take_a_named_link_out_of_the_repository_for_the_project(tmp_path, monkeypatch):
    write_project(tmp_path, {"outside/skills/private/SKILL.md": skill()})
    project = write_project(tmp_path / "project", {"skills/demo": Symlink("../../outside")})
    git(project, "init", "-q")
    listed, scan = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(path) or scan(path))
    assert main(["list", str(project / "skills/demo")]) == 2
    assert not [path for path in listed if "outside" in path]


def test_a_named_file_in_a_folder_that_cannot_be_listed_does_not_pass(tmp_path, monkeypatch):
    def scan(path, real=os.scandir):
        if path.endswith("skills/demo"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "scandir", scan)
    with pytest.raises(UsageError, match="its folder could not be read: permission denied"):
        check(write_project(tmp_path, skill()), SKILL)


@pytest.mark.skipif(sys.platform != "linux", reason="needs long paths")
def test_a_skill_in_a_very_deep_folder():
    folder = "a/" * 600 + "demo"
    assert problems({f"{folder}/SKILL.md": skill(description=None)}) == ["long-path", "missing-description"]


def test_a_manifest_with_too_many_values_is_reported():
    manifest = json.dumps({"name": "a", "keywords": ["a"] * MAX_MANIFEST_VALUES})
    found = assert_finds("invalid-manifest", {SKILL: skill(), ".claude-plugin/plugin.json": manifest})
    assert "so it was not checked" in found.message


def test_settings_that_are_too_long_are_refused():
    with pytest.raises(UsageError, match="characters long"):
        lint({SKILL: skill(), "skilllint.toml": "#" * (MAX_SETTINGS_LENGTH + 1)})


def test_a_dependency_file_with_an_endless_key_is_passed_over():
    assert problems({SKILL: skill(), "pyproject.toml": "a." * 100_000 + "agno = 1"}) == []


def test_places_are_right_in_a_file_of_many_lines():
    assert_finds("hardcoded-secret", {SKILL: skill(), "skills/demo/a.txt": "\ufeff" + "\n" * 60_000 + f"a «{TOKEN}»"})


@posix_only
def test_a_fifo_that_git_waits_on_is_named(tmp_path):
    git(write_project(tmp_path, OTHER), "init", "-q")
    os.mkfifo(tmp_path / "skills/.gitignore")
    done = skilllint(tmp_path, "check")
    assert (done.returncode, "skills/.gitignore is not a regular file" in done.stderr) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("{} check >/dev/full", 2),
        ("{} check >/dev/full 2>/dev/full", 2),
        ("{} check >&- 2>&- <&-", 1),
        ("{} list >&-", 0),
        ("mkdir gone; cd gone; rmdir ../gone; {} check", 2),
    ],
)
def test_a_broken_stream_or_working_folder_is_no_fault_of_ours(tmp_path, line, code):
    command = line.format(f"PYTHONPATH={shlex.quote(str(PROJECT))} {shlex.quote(sys.executable)} -m skilllint")
    done = subprocess.run(command, shell=True, cwd=write_project(tmp_path, OTHER), capture_output=True)
    assert (done.returncode, b"fault" in done.stderr, b"Traceback" in done.stderr) == (code, False, False)


@pytest.mark.parametrize("command", ["check", "show", "list"])
@pytest.mark.parametrize("encoding", ["", "cp1252", "cp437"])
def test_accents_in_names_and_text_work_in_any_locale(tmp_path, command, encoding):
    text = skill(body="Read [this](références/漢.md).\n", description="Écrit 漢字. Use when asked.")
    write_project(tmp_path, {SKILL: text, "skills/demo/références/漢.md": "# A\n"})
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": encoding}
    done = skilllint(tmp_path, command, env=locale)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("path", "severity"), [(SKILL, "error"), ("skills/demo/references/a.md", "info")])
def test_markdown_too_long_to_parse_says_so_and_is_still_searched_for_secrets(path, severity):
    project = {SKILL: skill(body="[a](references/a.md#end)\n"), "skills/demo/references/a.md": "# End\n"}
    project[path] += "[a](gone.md)\n" * (MAX_MARKDOWN_BYTES // 13) + TOKEN
    found = [
        (d.rule, d.severity)
        for d in lint(project, select=("over-limit", "hardcoded-secret", "broken-reference", "broken-anchor"))
    ]
    assert found == [("over-limit", severity), ("hardcoded-secret", "error")]


def test_a_flood_of_secrets_is_cut_short_and_hides_nothing():
    data = f"{TOKEN}\n".encode() * 6000
    assert len(find_secrets(data)) < 6000
    assert set(mask(data.decode())) == {"*", "\n"}


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_worker_ends_when_its_parent_is_killed(tmp_path):
    write_project(tmp_path, {f"skills/s{n}/SKILL.md": skill("a: b\n" * 40) for n in range(200)})
    script = (
        "import os; from skilllint.cli import main; from skilllint.engine import processes;"
        "processes.ForkedPool.results = lambda pool: os._exit(9); main(['check', '--jobs', '2'])"
    )
    environment = {**os.environ, "PYTHONPATH": str(PROJECT)}
    # The pipes stay open for as long as the worker lives.
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (9, b"")


def test_a_large_file_flooded_with_faults_is_not_fixed_and_a_note_says_so(tmp_path):
    text = skill("\n".join(f"key{n}: b #c" for n in range(3000)), name="Demo")
    done = skilllint(write_project(tmp_path, text), "check", "--fix", "--unsafe-fixes", "--target", "all")
    assert (done.returncode, "too many faults" in done.stderr) == (1, True)
    assert (tmp_path / SKILL).read_bytes() == text.encode()


@pytest.mark.parametrize(("head", "piece"), [("", "token=a1aaaaaa "), ("|password|\n|--|\n", "|a1aaaaaaaaa|\n")])
def test_a_large_file_dense_with_possible_secrets_is_reported_as_not_searched(head, piece):
    found = assert_finds("over-limit", {SKILL: skill(), "skills/demo/a.log": head + piece * 101_000})
    assert "could hold a secret, so it was not checked or searched" in found.message


def test_list_does_not_call_an_unreadable_skill_active(tmp_path):
    write_project(tmp_path, {SKILL: Symlink("gone.md")})
    assert [row["state"] for row in json.loads(skilllint(tmp_path, "list", "--format=json").stdout)["skills"]] == [
        "dropped"
    ]


def test_the_hook_says_why_git_refuses(tmp_path):
    done = skilllint(write_project(tmp_path, {**OTHER, ".git/HEAD": "nonsense"}), "check", "--hook")
    assert (done.returncode, "not a git repository" in done.stderr) == (2, True)
