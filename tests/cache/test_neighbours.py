"""The hook keeps the summaries of the skills around the ones that it checks."""

import os
from pathlib import Path
from random import Random
from unittest import mock

import pytest

from skilllint.cache import neighbours
from skilllint.fs import staged
from skilllint.model import skill
from tests.cache.edits import edit, git, make_project, skill_text, write
from tests.cache.harness import agreed, run, settle
from tests.cache.test_cache import TOKEN, stored
from tests.cache.test_random_edits import SEEDS

pytestmark = pytest.mark.skipif(os.name == "nt", reason="a file's times prove nothing there")
OWN, OTHER = "skills/own/SKILL.md", "skills/other/SKILL.md"


@pytest.fixture(autouse=True)
def any_library_is_large(monkeypatch):
    monkeypatch.setattr(neighbours, "_FEWEST_NEW", 1)
    monkeypatch.setattr(staged, "_SETTLING_NANOSECONDS", 5 * 10**7)


def stage(subject="tax forms"):
    git("init", "-q")
    write(OTHER, skill_text("other", subject=subject))
    write("skills/third/SKILL.md", skill_text("third", subject="train times"))
    git("add", "-A")
    git("commit", "-qm", "Add skills")
    write(OWN, skill_text("ownnn"))
    git("add", "-A")
    settle()


def neighbours_read(*words):
    with mock.patch.object(skill, "read_summary", wraps=skill.read_summary) as read:
        run("--hook", *words, OWN)
    return read.call_count


def test_a_neighbour_is_read_once():
    stage()
    assert [neighbours_read(), neighbours_read(), neighbours_read("--no-cache")] == [2, 0, 2]


def test_an_edit_that_keeps_the_size_and_time_is_seen():
    stage()
    assert "duplicate-name" not in agreed("--hook", "-v", OWN).output[1]
    before = os.stat(OTHER)
    Path(OTHER).write_text(skill_text("ownnn", subject="tax forms"))
    os.utime(OTHER, ns=(before.st_atime_ns, before.st_mtime_ns))
    settle()
    assert os.stat(OTHER).st_size == before.st_size
    assert "duplicate-name" in agreed("--hook", "-v", OWN).output[1]


def test_a_new_file_is_not_trusted(monkeypatch):
    monkeypatch.setattr(staged, "_SETTLING_NANOSECONDS", 10**12)
    stage()
    assert [neighbours_read(), neighbours_read()] == [2, 2]


def test_a_summary_with_a_secret_is_not_stored(cache):
    stage(f"maps with {TOKEN}")
    assert [neighbours_read(), neighbours_read()] == [2, 1]
    assert TOKEN[4:16].encode() not in stored(cache)


def test_a_new_secret_pattern_removes_a_stored_summary(cache):
    stage("team-482913")
    neighbours_read()
    assert b"team-482913" in stored(cache)
    write("skilllint.toml", "secret-patterns = [{ name = 'team key', pattern = 'team-[0-9]{6}' }]\n")
    neighbours_read()
    assert b"team-482913" not in stored(cache)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_hook_says_the_same_without_the_cache(seed):
    random = Random(seed)
    make_project(random)
    for number in range(15):
        print(edit(random))
        write(OWN, skill_text(random.choice(["own", "alpha", "bravo"]), f"Edit {number}."))
        git("add", "--force", OWN)
        settle()
        agreed("--hook", "-v", "--format", "json", OWN)
