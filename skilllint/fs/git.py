"""Asks git about a repository, without letting the repository's settings run a program."""

import os
from bisect import bisect_left
from contextlib import suppress
from itertools import islice
from sys import intern
from typing import TYPE_CHECKING

from skilllint.fs.base import EntryKind
from skilllint.fs.git_command import LIST_TRACKED, git_command, list_ignored
from skilllint.fs.paths import absolute, below, is_within, join, parent_of, upward
from skilllint.fs.real import RealFileSystem
from skilllint.lazy import cached, regex
from skilllint.records import NamedTuple

if TYPE_CHECKING:
    from subprocess import Popen

EXECUTABLE_MODE, LINK_MODE, SUBMODULE_MODE = "100755", "120000", "160000"
_OLDEST_VERSION = (2, 18)  # For `config --type`.
_USUAL_SECONDS = 2
_TIMEOUT_SECONDS = 30
_MOST_FOLDERS_SEARCHED = 5000
_OPENED_BY_GIT = (".gitignore", "exclude", "config", "index", "HEAD")
_VERSION = regex(r"(\d++)\.(\d++)")


class GitError(Exception):
    """Raised when git is missing or a git command fails."""


class Blob(NamedTuple):
    mode: str
    id: str


class IgnoreRule(NamedTuple):
    source: str
    line: int
    pattern: str


class Git:
    def __init__(self, top: str) -> None:
        self.top = top
        self._prefix = top.removesuffix("/") + "/"
        self.failure: str | None = None
        """The reason why git failed. Nothing then counts as ignored, so that more is checked and not less."""
        self._ignored: dict[str, frozenset[str]] = {}
        self._line_ends: dict[str, dict[str, str]] = {}

    def run(self, *arguments: str, stdin: bytes = b"", accept: tuple[int, ...] = (0,)) -> list[str]:
        """Run git and return its output, split at NULs."""
        output = self.output(*arguments, stdin=stdin, accept=accept)
        return os.fsdecode(output).removesuffix("\0").split("\0") if output else []

    def output(self, *arguments: str, stdin: bytes = b"", accept: tuple[int, ...] = (0,)) -> bytes:
        """Run git and return its output. Never pass a command that compares work tree files: it would run filters."""
        from subprocess import TimeoutExpired

        try:
            with self.start(*arguments, keeps_errors=True) as process:
                output, errors = self._wait_for(process, stdin)
        except (OSError, TimeoutExpired) as error:
            raise GitError("git did not answer") from error
        if process.returncode not in accept:
            too_old = None if arguments == ("version",) else self._version_error()
            raise GitError(too_old or os.fsdecode(errors).strip().partition("\n")[0].removeprefix("fatal: "))
        return output

    def _version_error(self) -> str | None:
        found = _VERSION.search(os.fsdecode(self.output("version", accept=tuple(range(256)))))
        if found is None or (int(found[1]), int(found[2])) >= _OLDEST_VERSION:
            return None
        return f"git {found[0]} is too old; install {_OLDEST_VERSION[0]}.{_OLDEST_VERSION[1]} or newer"

    def start(self, *arguments: str, keeps_errors: bool = False) -> "Popen[bytes]":
        """Start git with pipes to and from it. The caller must end the process."""
        from subprocess import DEVNULL, PIPE, Popen

        if (found := git_command(self.top, arguments)) is None:
            raise GitError("git is not installed")
        command, environment = found
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE if keeps_errors else DEVNULL, env=environment)

    def _wait_for(self, process: "Popen[bytes]", stdin: bytes) -> tuple[bytes, bytes]:
        from subprocess import TimeoutExpired

        try:
            if not stdin:  # `communicate` cannot take up its input again.
                with suppress(TimeoutExpired):
                    return process.communicate(timeout=_USUAL_SECONDS)
                if pipe := self._fifo:
                    raise GitError(f"{below(pipe, self.top)} is not a regular file")
            return process.communicate(stdin or None, timeout=_TIMEOUT_SECONDS)
        finally:
            process.kill()

    @cached
    def _fifo(self) -> str | None:
        return _blocking_fifo(self.top)

    def _ask(self, *arguments: str, stdin: bytes = b"", accept: tuple[int, ...] = (0,)) -> list[str]:
        try:
            return [] if self.failure else self.run(*arguments, stdin=stdin, accept=accept)
        except GitError as error:
            self.failure = str(error)
            return []

    def ignored_within(self, folder: str) -> frozenset[str]:
        """Return the ignored untracked files, and the folders that hold only those. Some may lie outside `folder`."""
        known = next((above for above in upward(folder, self.top) if above in self._ignored), None)
        if known is None:
            # git fails on a path that lies deep inside an ignored folder, so ask about the topmost one.
            first = below(folder, self.top).partition("/")[0]
            known = join(self.top, first)
            listed = self._ask(*list_ignored(first or "."))
            self._ignored[known] = frozenset(join(self.top, path.rstrip("/")) for path in listed if path != "./")
        return self._ignored[known]

    def ignore_rules(self, paths: list[str]) -> dict[str, IgnoreRule]:
        """Return the ignore rule that matches each of the paths that git ignores."""
        names = b"\0".join(os.fsencode(f"./{below(path, self.top)}") for path in paths if is_within(path, self.top))
        words = self._ask("check-ignore", "-zv", "--no-index", "--stdin", stdin=names, accept=(0, 1))
        return {
            absolute(join(self.top, path)): IgnoreRule(absolute(os.path.join(self.top, source)), int(line), pattern)
            for source, line, pattern, path in zip(*[iter(words)] * 4, strict=False)
            if not pattern.startswith("!")
        }

    def files_without(self, text: str) -> set[str]:
        """Return files of the work tree that do not hold a text. Any that git did not search is left out."""
        plain: tuple[str, ...] = ("--untracked", "--no-recurse-submodules", "--no-color", "--no-textconv", "--text")
        plain += ("--threads=1",)  # With more, git writes each name on its own, and reading those takes the most time.
        try:
            names = self.run("grep", *plain, "-zLF", "-e", text, accept=(0, 1))
        except GitError:
            return set()
        return set(map(self._prefix.__add__, names))

    @cached
    def modes(self) -> dict[str, str]:
        """Return the mode recorded for each tracked file, such as `100755`."""
        rows, top = self._ask(*LIST_TRACKED), self._prefix
        start = rows[0].index("\t") + 1 if rows else 0  # The mode, id and stage have the same width in every row.
        return {top + row[start:]: intern(row[:6]) for row in rows}

    @cached
    def skipped_blobs(self) -> dict[str, Blob]:
        """Return the tracked files that a sparse checkout leaves off the disk."""
        rows = (row.partition("\t") for row in self._ask("ls-files", "-zst") if row.startswith("S"))
        return {join(self.top, name): Blob(*head.split()[1:3]) for head, _, name in rows}

    def blobs_of(self, commit: str) -> dict[str, Blob]:
        """Return every file, link and submodule of a commit, by path."""
        rows = (row.partition("\t") for row in self.run("ls-tree", "-zr", commit))
        return {join(self.top, name): Blob(head[:6], head.rpartition(" ")[2]) for head, _, name in rows}

    def absent_blobs(self, commit: str) -> set[str]:
        """Return the ids of a commit's contents that a partial clone has not fetched."""
        rows = self.output("rev-list", "--objects", "--no-walk", "--missing=print", commit, "--").split(b"\n")
        return {row[1:].decode() for row in rows if row.startswith(b"?")}

    def adds_crlf_on_checkout(self, path: str) -> bool:
        """Return whether git stores a file with LF, and writes it to this work tree with CRLF."""
        words = self._line_ends_in(parent_of(path)).get(path, "").replace("attr/", "").split()
        if not words or words[0] not in ("i/lf", "i/") or "-text" in words or "eol=lf" in words:
            return False
        if "eol=crlf" in words or self._autocrlf == "true":
            return True
        is_marked_as_text = len(words) > 2
        return is_marked_as_text and self._autocrlf != "input" and self._ends_lines_in_crlf

    def _line_ends_in(self, folder: str) -> dict[str, str]:
        """Return each file's line ends in the index and on disk, and its attributes: `i/lf w/crlf attr/text`."""
        if folder not in self._line_ends:
            # `--eol` reads the files as they are, and runs no filter.
            where = f":(literal){below(folder, self.top) or '.'}"
            rows = (row.partition("\t") for row in self._ask("ls-files", "-zco", "--exclude-standard", "--eol", where))
            self._line_ends[folder] = {join(self.top, name): head for head, _, name in rows}
        return self._line_ends[folder]

    @cached
    def _autocrlf(self) -> str:
        if self._setting("core.autocrlf") == "input":
            return "input"
        return self._setting("--type=bool", "core.autocrlf")

    @cached
    def _ends_lines_in_crlf(self) -> bool:
        eol = self._setting("core.eol")
        return eol == "crlf" or (eol != "lf" and os.name == "nt")

    def _setting(self, *arguments: str) -> str:
        return "".join(self._ask("config", "-z", *arguments, accept=(0, 1))).lower()

    def is_known_to_be_tracked(self, path: str) -> bool:
        """Return whether the index, if it has been read already, holds the path. This never runs git."""
        return "modes" in self.__dict__ and (path in self.modes or self._holds_tracked_files(path))

    def tracked_within(self, folder: str) -> list[str]:
        """Return the paths that the index holds below a folder."""
        start = folder.rstrip("/")
        return self._tracked[bisect_left(self._tracked, start + "/") : bisect_left(self._tracked, start + "0")]

    def _holds_tracked_files(self, folder: str) -> bool:
        index = bisect_left(self._tracked, folder + "/")
        return index < len(self._tracked) and is_within(self._tracked[index], folder)

    @cached
    def _tracked(self) -> list[str]:
        return sorted(self.modes)

    def record_as_executable(self, path: str) -> None:
        """Set a file's execute bit in the index without staging its content, as `--chmod` would."""
        name = below(path, self.top)
        blob = self.run("ls-files", "-zs", f":(literal){name}")[0].split()[1]
        self.run("update-index", "--cacheinfo", f"100755,{blob},{name}")

    @cached
    def trusts_disk_modes(self) -> bool:
        return self._setting("--type=bool", "core.fileMode") != "false"


class CommitGit(Git):
    """Answers about one commit, where `Git` would answer about the index and the work tree."""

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


def _blocking_fifo(top: str) -> str | None:
    """Return a FIFO that stands in the place of one of git's files, on which git would wait for ever."""
    disk, folders = RealFileSystem(), [top]
    for folder in islice(folders, _MOST_FOLDERS_SEARCHED):
        for name, entry in disk.entries(folder).items():
            if entry is EntryKind.FOLDER:
                folders.append(join(folder, name))
            elif entry is EntryKind.SPECIAL and name in _OPENED_BY_GIT:
                return join(folder, name)
    return None
