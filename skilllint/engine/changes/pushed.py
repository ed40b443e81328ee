"""Works out what a push sends: a commit that need not be checked out, and the commits that lead to it."""

import os
from collections.abc import Iterator

from skilllint.config import Options
from skilllint.config.finder import named_file
from skilllint.engine.changes.impact import is_own_file
from skilllint.fs.base import FileSystem
from skilllint.fs.git import CommitGit, Git
from skilllint.fs.git_diff import Diff, commit_id, range_changes, untracked_paths
from skilllint.fs.git_tree import GitTreeFileSystem
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import is_within, join
from skilllint.fs.real import RealFileSystem
from skilllint.records import NamedTuple


class Push(NamedTuple):
    start: str | None
    """The commit that the remote has, or None if it has no part of the history."""
    end: str


def requested_push() -> Push | None:
    """Return the range of a push, or of `--from-ref` and `--to-ref`."""
    start, end = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    if start and end:
        return Push(start, end)
    branch = os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
    return Push(None, branch) if branch else None


class Pushed:
    def __init__(self, work_tree: Git, push: Push) -> None:
        self._work_tree = work_tree
        self.git = CommitGit(work_tree.top, commit_id(work_tree, push.end))
        self.start = commit_id(work_tree, push.start) if push.start else None
        """The commit that the push starts from, or None if the whole history is sent."""
        if self.start:
            self.diff = range_changes(self.git, self.start, self.git.commit)
        else:
            self.diff = Diff(self.git, self.git.commit, frozenset(), frozenset())

    def paths(self, named: list[str]) -> list[str]:
        """Return `named`, and the changed paths that pre-commit could not name since the work tree lacks them."""
        changed = self.diff.paths if self.start else self.git.blobs
        unnamed = [
            path
            for path in sorted(changed)
            if not os.path.lexists(path) or not (self.start or path in self._work_tree.modes)
        ]
        # What a partial clone lacks came from the remote, and is not sent.
        absent = self.git.absent_blobs(self.git.commit) if unnamed or named else ()
        return [path for path in (*named, *unnamed) if path in self.git.blobs and self.git.blobs[path].id not in absent]

    def file_system(self, options: Options) -> FileSystem:
        real = RealFileSystem()
        tree = GitTreeFileSystem(self.git, self.git.blobs, real)
        own = {path: real.read(path) for path in self._local_settings(options, real) if path not in self.git.blobs}
        files = {path: content.data for path, content in own.items() if not content.problem}
        return OverlayFileSystem(tree, files) if files else tree

    def _local_settings(self, options: Options, real: FileSystem) -> Iterator[str]:
        """Yield skilllint's own untracked files, which count as they do for a commit."""
        top = self.git.top
        yield from (named_file(file, real) for file in options.named_files)
        for path in (*(join(top, name) for name in real.entries(top)), *untracked_paths(self._work_tree)):
            if is_own_file(path) and path not in self._work_tree.modes and is_within(real.real_path(path), top):
                yield path
