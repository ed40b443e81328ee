from skilllint.fs.git import Git
from skilllint.fs.paths import absolute, below
from tests.support import git, write_project


def test_only_files_that_git_searched_on_disk_count_as_lacking_a_text(tmp_path):
    write_project(tmp_path, {"has": "\0a.b", "lacks": "axb", "hidden-edit": "", "deep/é lacks": "x"})
    git(tmp_path, "init")
    git(tmp_path, "add", ".")
    git(tmp_path, "update-index", "--assume-unchanged", "hidden-edit")
    git(tmp_path, "config", "color.ui", "always")
    write_project(tmp_path, {"hidden-edit": "a.b", "new-has": "a.b", "new-lacks": "x", "clone/lacks": "x"})
    git(tmp_path / "clone", "init")
    top = absolute(tmp_path.resolve())
    lacking = {below(path, top) for path in Git(top).files_without("a.b")}
    assert lacking - {"clone/lacks"} == {"lacks", "deep/é lacks", "new-lacks"}


def test_no_file_is_ruled_out_when_git_fails(tmp_path):
    write_project(tmp_path, {".git": "gitdir: nowhere", "lacks": "x"})
    assert Git(absolute(tmp_path)).files_without("name") == set()
