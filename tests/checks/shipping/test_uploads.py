import json

import pytest

from tests.support import (
    SKILL,
    Symlink,
    assert_clean,
    assert_finds,
    check,
    lint,
    problems,
    skill,
    skilllint,
    write_project,
)

RULE = "refused-upload"
CLAUDE, OPENAI, CLAWHUB, GH = ({"targets": (id,)} for id in ("claude-upload", "openai-upload", "clawhub", "gh-skill"))
FULL = "Sort the invoices by month, and then flag each total that differs from the ledger. " * 5


def with_files(number):
    return {SKILL: skill(), **{f"skills/demo/assets/{index}.txt": "a" for index in range(number - 1)}}


@pytest.mark.parametrize(("options", "limit"), [(CLAUDE, 200), (OPENAI, 500)])
def test_the_number_of_files(options, limit):
    assert_clean(RULE, with_files(limit), **options)
    assert f"{limit + 1} files" in assert_finds(RULE, with_files(limit + 1), "error", **options).message


def test_files_that_are_not_sent_do_not_count():
    project = with_files(200) | {"skills/demo/node_modules/a.js": "a", "skills/demo/a.log": "a", ".gitignore": "*.log"}
    assert_clean(RULE, project, **CLAUDE)
    assert_clean(RULE, with_files(201))


@pytest.mark.parametrize(
    ("options", "sizes", "refused"),
    [
        (CLAUDE, [29], None),
        (CLAUDE, [15, 15], SKILL),
        (OPENAI, [25, 25, 25], None),
        (OPENAI, [26], "skills/demo/0.png"),
        (CLAWHUB, [10] * 4, None),
        (CLAWHUB, [10] * 5, SKILL),
        (CLAWHUB, [60], "skills/demo/0.png"),
    ],
)
def test_sizes(tmp_path, options, sizes, refused):
    write_project(tmp_path, skill(body=FULL))
    for index, size in enumerate(sizes):
        with (tmp_path / f"skills/demo/{index}.png").open("wb") as file:
            file.write(b"\x89PNG")
            file.truncate(size * 2**20)
    assert [found.path for found in check(tmp_path, **options) if found.rule == RULE] == [refused] * bool(refused)


def test_a_link():
    project = {SKILL: skill(), "skills/demo/a.md": "A\n", "skills/demo/b.md": Symlink("a.md")}
    assert assert_finds(RULE, project, **CLAUDE).path == "skills/demo/b.md"
    assert_clean(RULE, project, **OPENAI)


def test_a_second_skill_file():
    inner = {SKILL: skill(), "skills/demo/more/SKILL.md": skill(name="more")}
    found = assert_finds(RULE, inner, targets=("claude-upload", "openai-upload"))
    assert found.message.endswith("Claude's upload and OpenAI's upload allow only one")
    page = {SKILL: skill(), "skills/demo/references/skill.md": "A page.\n"}
    assert_finds(RULE, page, **OPENAI)
    assert_clean(RULE, page, **CLAUDE)


def test_what_clawhub_asks_of_the_text():
    assert_finds(RULE, skill(), "warning", **CLAWHUB)
    assert_finds(RULE, skill("license: «Apache-2.0»", FULL), "warning", **CLAWHUB)
    assert problems(skill("license: MIT-0", FULL), **CLAWHUB) == []
    assert problems(skill(body="按月份整理发票并标出不同的总额" * 10), **CLAWHUB) == []


@pytest.mark.parametrize(
    ("name", "is_refused"),
    [("search", True), ("postgres-admin", True), ("go", True), ("web-search", False), ("an-admin-tool", False)],
)
def test_clawhub_reserves_names(name, is_refused):
    assert (
        problems({f"skills/{name}/SKILL.md": skill(body=FULL, name=name)}, **CLAWHUB) == ["dropped-skill"] * is_refused
    )


@pytest.mark.parametrize("header", ["allowed-tools: [Read]", "metadata:\n  github-ref: main", "license: [MIT]"])
def test_what_gh_refuses(header):
    assert [found.targets for found in lint(skill(header), **GH) if found.severity == "error"] == [("gh-skill",)]


@pytest.mark.parametrize(
    ("folder", "is_refused"),
    [("", True), ("a/demo/", True), ("demo/", False), ("a/skills/demo/", False), (".claude/skills/demo/", True)],
)
def test_where_gh_looks(folder, is_refused):
    assert len(lint({f"{folder}SKILL.md": skill(), ".gitignore": ""}, RULE, **GH)) == is_refused


def test_the_contributors_skills_are_not_for_gh():
    assert_clean(RULE, {SKILL: skill(), ".claude/skills/other/SKILL.md": skill(name="other"), ".gitignore": ""}, **GH)


def test_openai_takes_any_letter_case_and_other_keys():
    assert problems({"skills/demo/Skill.md": skill("version: 1")}, **OPENAI) == []


def test_all_leaves_out_the_registries(tmp_path):
    write_project(tmp_path, {"skills/search/SKILL.md": skill(name="search")})
    assert skilllint(tmp_path, "check", "--target", "all").returncode == 0
    assert skilllint(tmp_path, "check", "--target", "all,clawhub").returncode == 1
    shown = json.loads(skilllint(tmp_path, "show", "--format", "json").stdout)["skills"][0]["runtimes"]
    assert ("claude-upload" in shown, "clawhub" in shown) == (True, False)
