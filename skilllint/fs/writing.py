"""Changes files so that a failure at any point loses nothing."""

import contextlib
import os
import stat
import tempfile

from skilllint.errors import UsageError
from skilllint.fs.base import reason_for
from skilllint.fs.paths import absolute, is_within, join, parent_of, relative


class WriteError(UsageError):
    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{relative(path, absolute('.'))} was left as it is: {reason}")


def replace_file(path: str, old: bytes | None, new: bytes, top: str | None) -> None:
    """Replace a file atomically, provided that it still holds `old`. An `old` of None means that there is no file.

    A link is followed, but only to a place within `top`, where that is given.
    """
    real = _real_path(path, top)
    try:
        status = None if old is None else os.stat(real)
        if status and not status.st_mode & stat.S_IWUSR:
            raise WriteError(path, "it is read-only")
        descriptor, draft = tempfile.mkstemp(prefix=".skilllint-", suffix=".tmp", dir=parent_of(real))
        try:
            with open(descriptor, "wb") as file:
                file.write(new)
                file.flush()
                os.fsync(descriptor)
            _copy_ownership(draft, status)
            if _current(real) != old:
                raise WriteError(path, "it changed while it was being checked")
            os.replace(draft, real)
        except BaseException:
            with contextlib.suppress(OSError):
                os.unlink(draft)
            raise
    except OSError as error:
        raise WriteError(path, reason_for(error)) from error


def make_executable(path: str, top: str) -> None:
    """Give the execute bit to whoever may read the file."""
    real = _real_path(path, top)
    try:
        mode = stat.S_IMODE(os.stat(real).st_mode)
        os.chmod(real, mode | (mode & 0o444) >> 2)
    except OSError as error:
        raise WriteError(path, reason_for(error)) from error


def rename_file(path: str, new_name: str, top: str) -> None:
    folder = _real_path(parent_of(path), top)
    try:
        # The listing tells, even on a system where the old name answers to the new one.
        if new_name in os.listdir(folder):
            raise WriteError(path, f"{new_name} is there already")
        os.rename(path, join(folder, new_name))
    except OSError as error:
        raise WriteError(path, reason_for(error)) from error


def _real_path(path: str, top: str | None) -> str:
    real = absolute(os.path.realpath(path))
    if top is not None and not is_within(real, top):
        raise WriteError(path, "it is a link that leaves the project")
    return real


def _current(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return None


def _copy_ownership(draft: str, status: os.stat_result | None) -> None:
    if status is None:
        os.umask(umask := os.umask(0))
        os.chmod(draft, 0o666 & ~umask)
        return
    if hasattr(os, "chown"):
        with contextlib.suppress(PermissionError):
            os.chown(draft, status.st_uid, status.st_gid)
    os.chmod(draft, stat.S_IMODE(status.st_mode))
