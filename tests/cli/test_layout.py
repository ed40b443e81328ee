"""What people read fits their terminal."""

import re

import pytest

from skilllint.cli import COMMANDS
from skilllint.cli.formats.page import render_page
from skilllint.data import page_of, rule_names
from skilllint.terminal import width
from tests.support import skill, skilllint, write_project

NO_TERMINAL = {"COLUMNS": ""}


def spelt(number):
    return {f"skills/s{n}/SKILL.md": skill("license: MIT license", name=f"s{n}") for n in range(number)}


def too_wide(text, room=80):
    return [line for line in text.splitlines() if width(line) > room]


def test_repeats_are_one_finding_with_every_place(tmp_path):
    out = skilllint(write_project(tmp_path, spelt(12)), "check", "--select=misspelt-license", env=NO_TERMINAL).stdout
    assert out.count("warning[misspelt-license]") == out.count("help: write") == out.count("| license:") == 1
    assert sorted(re.findall(r"--> (\S+)", out)) == sorted(f"{path}:4:10" for path in spelt(12))
    assert "same: in 11 other places" in out
    assert re.search(r"\n12  warning  misspelt-license.*\n\n12 warnings in 12 skills", out)
    assert too_wide(out) == []


def test_a_short_report_has_no_counts_and_concise_lines_stay_whole(tmp_path):
    write_project(tmp_path, spelt(2))
    assert "  warning  " not in skilllint(tmp_path, "check").stdout
    lines = skilllint(tmp_path, "check", "--format", "concise", env={"COLUMNS": "40"}).stdout.splitlines()
    assert [line.split(":")[0] for line in lines[:2]] == list(spelt(2))


def test_each_help_follows_its_own_places(tmp_path):
    bodies = {"a": '```sh\necho "$1"\n```\n', "b": "```sh\nawk '{print $1}' x\n```\n"}
    project = {f".claude/skills/{n}/SKILL.md": skill(body=body, name=n) for n, body in bodies.items()}
    out = skilllint(write_project(tmp_path, project), "check", "-v", "--select", "accidental-argument").stdout
    assert out.count("[accidental-argument]") == 1
    assert re.search(
        r"(?s)a/SKILL.md.*help: [^\n]*`\nsame: in 1 other place\n --> \S*b/SKILL.md.*help: [^\n]*--unsafe-fixes", out
    )


@pytest.mark.parametrize("room", [40, 80])
@pytest.mark.parametrize("filler", ["word ", "中文的句子", "é\t", "a\u200b "])
@pytest.mark.parametrize(("before", "after"), [(1, 60), (60, 0), (60, 60)])
def test_carets_stay_under_their_text(tmp_path, room, filler, before, after):
    write_project(tmp_path, skill(body=f"{filler * before} [it](references/forms.md) {filler * after}\n"))
    out = skilllint(tmp_path, "check", "--select", "broken-reference", env={"COLUMNS": str(room)}).stdout
    source, carets = re.search(r"(?m)^(\d+ \|.*)\n( +\| +\^+)$", out).groups()
    assert (width(source[: source.index("references/forms.md")]), carets.count("^")) == (
        carets.index("^"),
        len("references/forms.md"),
    )
    assert too_wide(f"{source}\n{carets}", room) == []


@pytest.mark.parametrize("words", [["--help"], ["rules"], ["list"], ["show"], *([c, "--help"] for c in COMMANDS)])
def test_every_screen_fits(tmp_path, words):
    long = "a-name-so-long-that-it-leaves-no-room-for-the-figures"
    project = {**spelt(3), f"skills/{long}/SKILL.md": skill(name=long, description="整理发布说明。" * 30)}
    done = skilllint(write_project(tmp_path, project), *words, env=NO_TERMINAL)
    assert (done.returncode, too_wide(done.stdout)) == (0, [])


def test_every_page_fits_and_shows_no_markup():
    for name in rule_names():
        text = render_page(page_of(name), 80, colour=False)
        assert text.startswith(f"# {name}\n")
        assert [line for line in too_wide(text) if len(line.strip(" |").split()) > 1] == [], name
        assert not re.search(r"(?m)^ *(##|```\w|\|---)", text), name


def test_a_page_keeps_its_words():
    page = "# a\n\nSee **[b](b.md)**.\n\n## Why\n\n1. one\n   - two\n\n"
    page += "| k | v |\n|---|---|\n| x | y |\n\n```sh r.sh\n  ls\n```"
    expected = "# a\n\nSee b.\n\nWhy\n  1. one\n    - two\n\n  k  v\n  x  y\n\n  r.sh:\n  |   ls\n"
    assert render_page(page, 80, colour=False) == expected


def test_an_error_is_one_line_in_a_log_and_wrapped_at_a_known_width(tmp_path):
    words = ["check", "--" + "x" * 30, "--" + "y" * 30]
    assert skilllint(tmp_path, *words, env=NO_TERMINAL).stderr.count("\n") == 1
    assert too_wide(skilllint(tmp_path, *words, env={"COLUMNS": "50"}).stderr, 50) == []
