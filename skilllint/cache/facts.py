"""The facts about the disk and git that a run rests on, and how each is looked at again.

A key is a letter for its kind, followed by a path. That of a git command is a tuple.
"""

import os
import stat
import time
from _blake2 import blake2b  # The same as `hashlib.blake2b`, without the 4 ms that loading OpenSSL takes.

TYPE_CHECKING = False  # Importing `typing` would take a tenth of a replay.
if TYPE_CHECKING:
    from typing import Any

FILE, LISTING, EXISTS, IS_FOLDER, REAL_PATH, LINK_TEXT, SELECTED, SCOPE = "fleirksc"
COMPARES_CONTENT = os.name == "nt"
"""Whether a file's times can all be set at will. Elsewhere the system moves ctime on at every change."""

_SECOND = 10**9
_CLOCK_TICK = _SECOND // 20  # Files are timed by a clock that ticks every 10 ms at the slowest.
_COARSE_TICK = 3 * _SECOND  # FAT counts in steps of two seconds.


def digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()


def stamp(path: str) -> "bytes | tuple[Any, ...] | None":
    """Return what changes whenever a file or folder does, or None if it is so new that a change might not show."""
    try:
        status = os.lstat(path)
    except (OSError, ValueError) as error:
        return () if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError) else None
    mode, changed = status.st_mode, status.st_ctime_ns
    if stat.S_ISLNK(mode):
        real = os.path.realpath(path)
        target = None if os.path.islink(real) else stamp(real)
        return None if target is None else (os.readlink(path), real, target)
    if COMPARES_CONTENT:
        return _content_stamp(path, status)
    if time.time_ns() - changed < (_CLOCK_TICK if changed % _SECOND else _COARSE_TICK):
        return None
    return b"%x %x %x %x %x %x" % (changed, status.st_mtime_ns, status.st_size, status.st_ino, status.st_dev, mode)


def _content_stamp(path: str, status: os.stat_result) -> "tuple[Any, ...] | None":
    from skilllint.limits import MAX_FILE_BYTES

    if not stat.S_ISREG(status.st_mode):
        return (status.st_mode,)
    if status.st_size > MAX_FILE_BYTES:
        return None
    try:
        with open(path, "rb") as file:
            return digest(file.read()), status.st_mode, status.st_nlink
    except OSError:
        return None


def git_answer(arguments: tuple[str, ...], output: bytes) -> bytes:
    """Return a digest of what git said, without the ids of contents: those are fast hashes, perhaps of a secret."""
    if arguments[:2] == ("ls-files", "-zs"):
        output = b"\0".join([row[:6] + row[row.find(b"\t") :] for row in output.split(b"\0")])
    return digest(output)


def is_unchanged(key: "str | tuple[Any, ...]", value: "Any") -> bool:
    if isinstance(key, tuple):
        return _git_says_the_same(key, value)
    kind, path = key[0], key[1:]
    if kind == FILE:
        return value is not None and stamp(path) == value
    if kind == LISTING:
        return (value[0] is not None and stamp(path) == value[0]) or _lists_the_same(path, value[1])
    if kind == EXISTS:
        return bool(os.path.lexists(path) == value)
    if kind == IS_FOLDER:
        return bool(os.path.isdir(path) == value)
    if kind == REAL_PATH:
        return bool(os.path.realpath(path).replace(os.sep, "/") == value)
    if kind == LINK_TEXT:
        return bool((os.readlink(path) if os.path.islink(path) or _is_junction(path) else "") == value)
    return False


def _is_junction(path: str) -> bool:
    return os.name == "nt" and os.path.lexists(path) and bool(getattr(os.lstat(path), "st_reparse_tag", 0))


def listing_text(entries: "dict[str, Any]") -> str:
    """Return a listing as one line for each entry, which starts with the number of its kind."""
    return "\n/".join([f"{kind._value_} {name}" for name, kind in sorted(entries.items())])


def _lists_the_same(folder: str, text: str) -> bool:
    from skilllint.fs.real import RealFileSystem

    disk = RealFileSystem()
    return listing_text(disk.scan(folder)) == text and not disk.unreadable


def _git_says_the_same(key: "tuple[Any, ...]", answer: bytes) -> bool:
    from skilllint.fs.git import Git, GitError

    top, arguments, stdin, accept = key
    try:
        return git_answer(arguments, Git(top).output(*arguments, stdin=stdin, accept=accept)) == answer
    except GitError:
        return False
