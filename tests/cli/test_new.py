"""`skilllint new`."""

import string
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from skilllint.errors import UsageError
from skilllint.fs.creating import create_file
from skilllint.fs.paths import absolute
from tests.support import SKILL, skill, skilllint, write_project

TOKEN = "ghp_" + "".join(Random(1).choices(string.ascii_letters + string.digits, k=36))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def refusal(folder, *arguments):
    before, done = contents(folder), skilllint(folder, "new", *arguments)
    assert (done.returncode, done.stdout, contents(folder)) == (2, "", before)
    return " ".join(done.stderr.split())


@pytest.mark.parametrize("path", ["demo", ".claude/skills/demo/", "skills/demo/SKILL.md"])
def test_it_passes_a_strict_check(tmp_path, path):
    assert skilllint(tmp_path, "new", path, "--description", "Notes: #1 --- use when asked.").returncode == 0
    assert skilllint(tmp_path, "check", "--strict", path).returncode == 0


def test_a_folder_without_a_skill_keeps_its_files(tmp_path):
    write_project(tmp_path, {"demo/notes.txt": "mine"})
    assert skilllint(tmp_path / "demo", "new", ".").returncode == 0
    assert (tmp_path / "demo/notes.txt").read_text() == "mine"
    assert "name: demo\n" in (tmp_path / "demo/SKILL.md").read_text()


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["skills/My Notes"], "`my-notes` would do"),
        (["a" * 65], "1 to 64"),
        ([""], "the path is empty"),
        (["demo", "--description", "word " * 300], "cut 475"),
        (["demo", "--description", " \n"], "blank"),
        (["demo", "--description", "TODO"], "placeholder"),
        (["demo", "--description", f"Use {TOKEN} when asked."], "holds a secret"),
    ],
)
def test_what_cannot_load_is_refused(tmp_path, arguments, advice):
    write_project(tmp_path, {"skilllint.toml": ""})
    message = refusal(tmp_path, *arguments)
    assert advice in message
    assert TOKEN[4:16] not in message


@pytest.mark.parametrize("there", [SKILL, "skills/demo/skill.md", "skills/Demo/a", "Skills/a", "skills/demo", "skills"])
def test_it_never_overwrites(tmp_path, there):
    write_project(tmp_path, {there: skill()})
    assert "is there already" in refusal(tmp_path, "skills/demo")


@pytest.mark.parametrize(("link", "target"), [("demo", "gone"), ("demo", "real"), ("real/SKILL.md", "gone")])
def test_it_never_writes_through_a_link(tmp_path, link, target):
    (tmp_path / "real").mkdir()
    (tmp_path / link).symlink_to(target)
    assert "is there already" in refusal(tmp_path, link)


def test_of_several_writers_one_wins(tmp_path):
    def write(number):
        try:
            return create_file(absolute(str(tmp_path / SKILL)), b"%d" % number) or number
        except UsageError:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert [*filter(None, pool.map(write, range(1, 9)))] == [int((tmp_path / SKILL).read_text())]


def test_a_key_that_the_project_requires_is_left_to_do(tmp_path):
    write_project(tmp_path, {"skilllint.toml": 'required-keys = ["license"]\n'})
    done = skilllint(tmp_path, "new", "skills/demo")
    assert done.returncode == 0
    assert "missing-required-key" in done.stderr
