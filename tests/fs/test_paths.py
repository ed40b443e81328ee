"""Walking from a path up to the top."""

import pytest

from skilllint.fs.paths import name_of, upward
from skilllint.fs.real import RealFileSystem
from skilllint.fs.repository import Repository


@pytest.mark.parametrize(
    ("path", "top", "steps"),
    [
        ("/a/b", None, ["/a/b", "/a", "/"]),
        ("/a/b/c", "/a/b", ["/a/b/c", "/a/b"]),
        ("/a/b", "/c", ["/a/b", "/a", "/"]),
        ("/", None, ["/"]),
        ("C:/a/b", None, ["C:/a/b", "C:/a", "C:/"]),
    ],
)
def test_upward(path, top, steps):
    assert list(upward(path, top)) == steps


def test_nested_folders_share_the_answers_for_those_above():
    repository, asked = Repository("/top", RealFileSystem(), is_git=False), []

    def is_named(_, folder, name):
        asked.append(folder)
        return name_of(folder) == name

    chain = list(upward("/top/x" + "/a" * 1500 + "/x/a", "/top"))
    for folder in chain:
        expected = tuple(each for each in (chain[1], "/top/x") if folder.startswith(each))
        assert repository.folders_where(folder, is_named, "x") == expected
    assert len(asked) < 20 * len(chain)
