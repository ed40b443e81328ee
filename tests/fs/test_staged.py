import pytest

from skilllint.fs.git import Git
from skilllint.fs.paths import absolute
from skilllint.fs.repository import Repository
from skilllint.fs.staged import Index, StagedFileSystem
from skilllint.model.walk import walk
from tests.support import git, skill, write_project

NAMES = ("a", "gone", "linked", "venv-of-a", "node_modules", "group/b", "z")


class Listed(StagedFileSystem):
    def surely_has_file(self, *_):
        return False


@pytest.fixture
def walked(tmp_path):
    files = {f"skills/{name}/SKILL.md": skill() for name in NAMES}
    write_project(tmp_path, files | {"skills/lower/skill.md": skill(), "skills/venv-of-a/pyvenv.cfg": ""})
    git(tmp_path, "init")
    git(tmp_path, "add", "--force", ".")
    write_project(tmp_path, {"skills/untracked/SKILL.md": skill()})
    (tmp_path / "skills/gone/SKILL.md").unlink()
    (tmp_path / "skills/linked/SKILL.md").unlink()
    (tmp_path / "skills/linked/SKILL.md").symlink_to("../a/SKILL.md")
    top = absolute(tmp_path.resolve())

    def walked(kind):
        disk = kind(Index(Git(top), lambda _: False), lambda *_: False)
        result = walk(f"{top}/skills", Repository(top, disk, is_git=True), enters_skills=False)
        return result, {folder.removeprefix(f"{top}/skills/") for folder in disk._listings}

    return walked


def test_plain_siblings_are_found_without_a_listing_and_the_rest_as_with_one(walked):
    (quick, listed), (slow, _) = walked(StagedFileSystem), walked(Listed)
    assert quick == slow
    assert [path.split("/")[-2] for path in quick.skill_files] == ["a", "b", "linked", "lower", "z"]
    assert listed.isdisjoint(["a", "group/b", "z"])
