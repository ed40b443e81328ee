"""Every form of the file system answers as the real one does."""

import errno
import os
import pickle

import pytest

from skilllint.fs.base import EntryKind
from skilllint.fs.git import CommitGit, Git
from skilllint.fs.git_tree import GitTreeFileSystem
from skilllint.fs.memory import MemoryFileSystem
from skilllint.fs.overlay import OverlayFileSystem, SparseFileSystem
from skilllint.fs.paths import absolute, join, name_of, parent_of
from skilllint.fs.real import RealFileSystem
from skilllint.limits import MAX_FILE_BYTES
from tests.engine.changes.scenarios import new_repository
from tests.support import Executable, Symlink, git, write_project

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and modes")

FILES = {"a/one.md": b"1\n", "a/b/run.sh": b"exit\n", "a/empty": b"", "c/large": b"x" * (MAX_FILE_BYTES + 9)}
LINKS = {"c/file": "../a/b/run.sh", "c/folder": "../a/b", "c/twice": "folder/../one.md", "c/gone": "nowhere"}
ASKED = [*FILES, *LINKS, "a", "a/b", "c", "c/folder/run.sh", "a/none", "a/one.md/below"]


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    links = {name: Symlink(text) for name, text in LINKS.items()}
    project = {**FILES, **links, "a/b/run.sh": Executable(FILES["a/b/run.sh"])}
    return absolute(new_repository(tmp_path_factory.mktemp("forms"), project))


def tables(top):
    files, links = ({join(top, name): value for name, value in table.items()} for table in (FILES, LINKS))
    return files, {"links": links, "executable": [join(top, "a/b/run.sh")]}


def memory(top):
    files, more = tables(top)
    return MemoryFileSystem(files, **more)


def overlay(top):
    files, more = tables(top)
    removed = join(top, "a/none")
    return OverlayFileSystem(MemoryFileSystem({removed: b"1"}), {**files, removed: None}, **more)


def git_tree(top):
    commit = CommitGit(top, "HEAD")
    return GitTreeFileSystem(commit, commit.blobs, MemoryFileSystem({}))


def sparse(top):
    git(top, "sparse-checkout", "set", "c")
    repository = Git(top)
    assert repository.skipped_blobs
    git(top, "sparse-checkout", "disable")
    files, more = tables(top)
    checkout = MemoryFileSystem({path: data for path, data in files.items() if "/c/" in path}, **more)
    return SparseFileSystem(checkout, repository)


def answers(disk, path):
    content, is_folder = disk.read(path), disk.is_folder(path)
    return (
        (disk.entry(path), disk.has(parent_of(path), name_of(path)), is_folder, disk.entries(path)),
        (disk.real_path(path), disk.link_text(disk.in_real_folder(path))),
        content.problem is None and (content, disk.size(path), disk.is_executable(path), b"".join(disk.chunks(path))),
    )


@pytest.mark.parametrize("form", [memory, overlay, git_tree, sparse])
def test_a_form_answers_as_the_real_one(top, form):
    disk, paths = form(top), [join(top, name) for name in ASKED]
    expected = [answers(RealFileSystem(), path) for path in paths]
    assert [answers(disk, path) for path in paths] == expected
    sent = pickle.loads(pickle.dumps(disk.refreshed()))
    assert [answers(sent, path) for path in paths] == expected


def test_a_loop_of_links_ends_at_a_link():
    disk = MemoryFileSystem({}, links={absolute("/a"): "b", absolute("/b"): "a"})
    assert disk.entry(disk.real_path(absolute("/a"))) is EntryKind.LINK
    assert disk.read(absolute("/a")).problem


def test_memory_holds_empty_folders_and_nothing_of_the_machine(top):
    disk = MemoryFileSystem({}, folders=["/empty"], links={"/out": join(top, "a/one.md")})
    assert disk.is_folder("/empty")
    assert disk.read("/out").problem


@pytest.mark.parametrize(("name", "is_unreadable"), [("a.txt", False), ("<name>", False), ("folder", True)])
def test_a_name_that_windows_calls_invalid_is_unreadable_only_if_it_is_a_folder(
    tmp_path, monkeypatch, name, is_unreadable
):
    write_project(tmp_path, {"a.txt": "", "folder/b.txt": ""})

    def refuse(path):
        raise OSError(errno.EINVAL, "Invalid name")

    disk = RealFileSystem()
    with monkeypatch.context() as patch:
        patch.setattr("os.scandir", refuse)
        assert disk.entries(str(tmp_path / name)) == {}
    assert bool(disk.unreadable) == is_unreadable
