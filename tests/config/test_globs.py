import subprocess

import pytest

from skilllint.config.globs import Globs
from tests.support import git, write_project

FILES = ["a.md", "ab.md", "é.md", "b/a.md", "b/c/a.md", "b/c/d.py", "c/b/e.py", "x/b", "x/a+(1).md"]


@pytest.mark.parametrize(
    "patterns",
    [
        *("a.md", "/a.md", "*.md", "b", "b/", "/b", "b/c", "b/*", "b/**", "**/b", "**/b/", "b/**/a.md", "*/b", "*"),
        *("a?.md", "[a-c].md", "[!a]*.py", "a+(1).md", "b/*.md", "*.md !b/a.md", "b !b/a.md", "b/* !b/c", "b/*/"),
    ],
)
def test_patterns_mean_what_they_mean_to_git(tmp_path, patterns):
    write_project(tmp_path, {**dict.fromkeys(FILES, ""), ".gitignore": patterns.replace(" ", "\n")})
    git(tmp_path, "init", "-q")
    listed = subprocess.run(["git", "ls-files", "-zoi", "--exclude-standard"], cwd=tmp_path, capture_output=True).stdout
    globs = Globs(patterns.split(), "/top")
    assert {name for name in FILES if globs.match(f"/top/{name}")} == set(listed.decode().split("\0")) & set(FILES)


@pytest.mark.parametrize("pattern", ["./b/c", "b\\c", " b/c/ ", "b//c"])
def test_a_folder_as_people_type_it(pattern):
    assert [name for name in FILES if Globs([pattern], "/top").match(f"/top/{name}")] == ["b/c/a.md", "b/c/d.py"]


def test_an_accent_matches_as_macos_stores_it():
    assert Globs(["caf\xe9"], "/top").match("/top/cafe\u0301/a.md")


def test_nothing_outside_the_base_matches():
    assert not Globs(["*"], "/top").match("/topmost/a.md")


def test_a_pattern_built_to_backtrack_ends():
    assert not Globs(["*a" * 100 + "b", "**/a/" * 50 + "b"], "/top").match("/top/" + "a/" * 100 + "a" * 250)
