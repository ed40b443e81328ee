import sys

import pytest

from tests.support import SKILL, assert_clean, assert_finds, check, git, problems, skill, write_project

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems cannot hold these names")


def with_files(*names):
    return {SKILL: skill(), **{f"skills/demo/{name}": "Totals last.\n" for name in names}}


@needs_linux
@pytest.mark.parametrize(
    "name", ["a:b.md", "<Name>.md", "why?.md", "a\\b.md", "a\tb.md", "nul", "Aux.tar.md", "com1/a.md", "a.", "a /b.md"]
)
def test_a_name_that_windows_refuses(name):
    assert_finds("windows-file-name", with_files(name), "warning")


@needs_linux
def test_a_folder_is_reported_once():
    assert_finds("windows-file-name", with_files("a:b/one.md", "a:b/two.md"))
    assert_finds("windows-file-name", {"skills/git:commit/SKILL.md": skill(), "skills/git:commit/a.md": "A\n"})


@pytest.mark.parametrize("name", ["console+aux,v1@a.md", "a.con", "com10.md", "null.md", ".a/b c.md", "[id] (1).md"])
def test_names_that_windows_allows(name):
    assert_clean("windows-file-name", with_files(name))


@needs_linux
def test_ignored_files_are_never_checked_out():
    project = with_files("10:30.log", "A.log", "a.log") | {".gitignore": "*.log\n!a.log\n"}
    assert problems(project) == []


@needs_linux
@pytest.mark.parametrize(("length", "severity"), [(181, "info"), (210, "info"), (211, "warning"), (260, "warning")])
def test_only_the_longest_path_is_reported(length, severity):
    longest = "a" * (length - len("skills/demo/"))
    assert assert_finds("long-path", with_files("b" * 168, longest), severity).path.endswith(longest)


def test_a_deep_but_short_path():
    assert_clean("long-path", with_files("a/b/c/d/e/f/g/h.md", "整" * 60))


@needs_linux
@pytest.mark.parametrize(
    "names",
    [("skill.md",), ("A.md", "a.md"), ("caf\u00e9.md", "cafe\u0301.md"), ("Docs/a.md", "docs/a.md", "docs/b.md")],
)
def test_twins_on_disk(names):
    assert_finds("colliding-paths", with_files(*names), "warning")


@needs_linux
def test_two_skills_in_twin_folders():
    assert assert_finds("colliding-paths", {SKILL: skill(), "skills/Demo/SKILL.md": skill()}).path == SKILL


def test_names_that_do_not_collide():
    assert_clean("colliding-paths", with_files("assets/A.md", "references/a.md", "cafe.md", "café.md"))


@pytest.mark.parametrize("twin", ["skills/demo/skill.md", "skills/Demo/SKILL.md"])
def test_a_twin_that_only_the_index_holds(tmp_path, twin):
    write_project(tmp_path, skill())
    git(tmp_path, "init", "-q")
    git(tmp_path, "add", ".")
    assert check(tmp_path) == []
    git(
        tmp_path, "update-index", "--add", "--cacheinfo", f"100644,{git(tmp_path, 'hash-object', SKILL).strip()},{twin}"
    )
    assert [found.rule for found in check(tmp_path)] == ["colliding-paths"]
