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


def linking(number):
    return {f"skills/s{n}/SKILL.md": skill(body=f"Read [it](gone{n}.md).\n", name=f"s{n}") for n in range(number)}


@pytest.mark.parametrize(("number", "flags", "in_full"), [(5, [], 5), (6, [], 3), (12, [], 3), (12, ["-v"], 12)])
def test_a_rule_with_many_messages_shows_the_first_in_full_and_keeps_every_place(tmp_path, number, flags, in_full):
    write_project(tmp_path, linking(number))
    out = skilllint(tmp_path, "check", "--select=broken-reference", *flags, env=NO_TERMINAL).stdout
    assert out.count("| Read [it]") == in_full
    assert (f"error[broken-reference]: {number - in_full} more, in brief" in out) == (in_full < number)
    assert out.count("help: add the file") == in_full + (in_full < number)
    pairs = re.findall(r"(?s)`gone(\d+)\.md` does not exist.*?--> skills/s(\d+)/SKILL.md:", out)
    assert sorted(pairs) == sorted((str(n), str(n)) for n in range(number))
    assert too_wide(out) == []


def test_findings_in_brief_do_not_borrow_each_others_help(tmp_path):
    moved = {f"skills/s{n}/references/gone{n}.md": "# A\n" for n in range(6)}
    out = skilllint(write_project(tmp_path, linking(6) | moved), "check", "--select=broken-reference").stdout
    brief = out.partition("in brief")[2]
    assert ("did you mean" in brief, "--verbose` says what to write for each" in brief) == (False, True)


@pytest.mark.parametrize(("flags", "with_related"), [([], 1), (["-v"], 6)])
def test_only_the_first_of_many_repeats_lists_its_related_places(tmp_path, flags, with_related):
    body = "Save it in /home/rkowalski/a.\n\nSave it in /home/rkowalski/b.\n"
    write_project(tmp_path, {f"skills/s{n}/SKILL.md": skill(body=body, name=f"s{n}") for n in range(6)})
    out = skilllint(tmp_path, "check", "--select=home-path", *flags).stdout
    assert (out.count("--> "), out.count("also: ")) == (6, with_related)


def test_pack_fits_and_keeps_paths_whole(tmp_path):
    name = "notes of the last meeting.env"
    write_project(tmp_path, {"skills/demo/SKILL.md": skill(), f"skills/demo/{name}": "A=1\n"})
    output = "the archive for the next release.zip"
    out = skilllint(tmp_path, "pack", "skills/demo", "--output", output, env={"COLUMNS": "52"}).stdout
    assert (f"left out skills/demo/{name}" in out, f"Wrote {output}:" in out, too_wide(out, 52)) == (True, True, [])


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
