"""Git's answers about one commit, where `Git` would answer about the index and the work tree."""

from skilllint.fs.git import Blob, Git
from skilllint.lazy import cached


class CommitGit(Git):
    def __init__(self, top: str, commit: str) -> None:
        super().__init__(top)
        self.commit = commit
        self.trusts_disk_modes = False

    @cached
    def blobs(self) -> dict[str, Blob]:
        return self.blobs_of(self.commit)

    @cached
    def modes(self) -> dict[str, str]:
        return {path: blob.mode for path, blob in self.blobs.items()}

    def ignored_within(self, folder: str) -> frozenset[str]:
        return frozenset()  # All of a commit is tracked.

    def adds_crlf_on_checkout(self, path: str) -> bool:
        return False
