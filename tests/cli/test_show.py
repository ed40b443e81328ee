import json
import string
import subprocess
from random import Random

import pytest

from skilllint.cli import main
from skilllint.limits import MAX_FILE_BYTES
from skilllint.runtimes import ALL
from tests.support import DESCRIPTION, SKILL, skill, skilllint, write_project


@pytest.fixture
def show(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "110")
    monkeypatch.setenv("NO_COLOR", "1")

    def run(project, *arguments):
        write_project(tmp_path, project)
        assert main(["show", *arguments]) == 0
        return capsys.readouterr().out

    return run


def runtimes_in(output):
    (shown,) = json.loads(output)["skills"]
    return shown["runtimes"]


def test_runtimes_that_agree_share_a_row(show):
    content = skill("version: 1", description=">-\n  Formats notes.")
    assert show(content, "--target", "claude-code,pi,agno,dotagents,cursor") == (
        "skills/demo/SKILL.md\n"
        "  loaded     claude-code, pi, cursor*\n"
        "             name         demo\n"
        "             description  Formats notes.\n"
        "\n"
        "  misread    dotagents\n"
        "             name         demo\n"
        "             description  >-\n"
        "             - it reads the description as `>-`\n"
        "\n"
        "  dropped    agno\n"
        "             - it refuses `version`\n"
        "             - it then loads no skill at all\n"
        "\n"
        "* modelled from documentation only, not measured\n"
    )


def test_json_covers_every_runtime_whatever_the_settings(show):
    output = show({SKILL: skill(), "skilllint.toml": 'targets = ["pi"]'}, "--format", "json")
    assert json.loads(output)["skills"][0]["path"] == SKILL
    shown = runtimes_in(output)
    assert tuple(shown) == ALL
    assert {(r["loaded"], r["name"], r["description"]) for r in shown.values()} == {(True, "demo", DESCRIPTION)}
    assert (shown["cursor"]["documentation_only"], shown["pi"]["documentation_only"]) == (True, False)


def test_a_skill_out_of_reach_is_not_loaded(show):
    shown = runtimes_in(show({"skills/team/demo/SKILL.md": skill()}, "--format", "json"))
    assert shown["codex"]["loaded"]
    assert list(shown["claude-code"].values())[:5] == [False, None, None, ["looks only one folder deep"], "not found"]


def test_cuts_are_notes_and_leave_the_description_whole(show):
    shown = runtimes_in(show(skill(description="x" * 200), "--format", "json"))["agent-native"]
    assert shown["description"] == "x" * 200
    assert shown["notes"] == ["gives the model only the first 179 of the description's 200 characters"]


def test_hidden_and_invalid_are_told_from_dropped(show):
    shown = runtimes_in(show(skill("scope: dev"), "--format", "json"))
    assert [shown[id]["result"] for id in ("agent-native", "skills-ref", "agno")] == ["hidden", "invalid", "dropped"]


def test_utf16_is_read_as_the_runtimes_read_it(show):
    shown = runtimes_in(show(skill().encode("utf-16"), "--format", "json"))
    assert (shown["gemini-cli"]["description"], shown["codex"]["notes"]) == (DESCRIPTION, ["reads only UTF-8"])


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize(
    "template",
    [
        skill(description="Use TOKEN"),
        skill(name="TOKEN"),
        skill("TOKEN: 1"),
        skill(description=">- # " + "word " * 7 + "TOKEN\n  Text"),
        "word " * 15 + "TOKEN\n",
    ],
    ids=["description", "name", "key", "cut in a note", "cut by the runtime"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_never_prints_a_secret(show, template, format, encoding):
    random_part = "".join(Random(1).choices(string.ascii_letters + string.digits, k=36))
    output = show(template.replace("TOKEN", "gh" + "p_" + random_part).encode(encoding), "--format", format)
    assert random_part[:10] not in output.replace(" ", "")


def test_the_authors_text_stays_text(show):
    output = show(skill('"\\e[2J": 1', description='"\\e]0;title\\a \\u202e ##[error]x"'))
    assert output.replace("\n", "").isprintable()
    assert "##[" not in output


def test_a_folder_without_skills_is_an_error(tmp_path):
    done = skilllint(tmp_path, "show")
    assert (done.returncode, done.stdout, done.stderr) == (2, "", "error: no skill to show in .\n")


def test_an_unreadable_skill_is_an_error_and_the_rest_are_shown(tmp_path):
    write_project(tmp_path, {SKILL: skill(), "skills/big/SKILL.md": b" " * (MAX_FILE_BYTES + 1)})
    done = skilllint(tmp_path, "show")
    assert done.returncode == 2
    assert done.stdout.startswith(SKILL)
    assert done.stderr.startswith("error: could not read skills/big/SKILL.md")


@pytest.mark.parametrize("git", [None, ".", "skill"])
@pytest.mark.parametrize("folder", ["demo", "a/b/demo", "skills/demo", ".claude/skills/demo", ".demo"])
def test_one_answer_wherever_it_is_run_from(tmp_path, monkeypatch, capsys, git, folder):
    write_project(tmp_path, {f"{folder}/SKILL.md": skill(), f"{folder}/scripts/a.txt": ""})
    own, answers = tmp_path / folder, []
    if git:
        subprocess.run(["git", "init", "-q", own if git == "skill" else tmp_path], check=True)
    for place, path in [(tmp_path, folder), (own.parent, own.name), (own, "."), (own / "scripts", "../SKILL.md")]:
        monkeypatch.chdir(place)
        assert main(["show", "--format", "json", path]) == 0
        answers.append(runtimes_in(capsys.readouterr().out))
    assert answers == [answers[0]] * 4
    assert answers[0]["claude-code"]["loaded"]


def test_runtimes_that_all_agree_are_counted(show):
    assert f"  loaded     all {len(ALL)} runtimes\n" in show(skill())


def test_every_runtime_fits_in_80_columns(show, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    output = show(skill("version: 1\nmetadata:\n  openclaw:\n    os: [darwin]\n    requires: {bins: [git, jq]}"))
    assert max(map(len, output.splitlines())) <= 80
    assert "openclaw offers the skill only on macOS, with `git` and `jq` on the `PATH`" in " ".join(output.split())
