"""Makes a new file, and never replaces one."""

import os
from contextlib import ExitStack, suppress
from itertools import takewhile

from skilllint.errors import UsageError
from skilllint.fs.base import reason_for
from skilllint.fs.paths import absolute, parent_of, relative, upward


def create_file(path: str, data: bytes) -> None:
    """Write a file and the folders above it. Anything at `path`, even a dangling link, is left as it is."""
    missing = list(takewhile(lambda folder: not os.path.lexists(folder), upward(parent_of(path))))
    try:
        with ExitStack() as undo:
            for folder in reversed(missing):
                with suppress(FileExistsError):  # Another process may be making a neighbour.
                    os.mkdir(folder)
                    undo.callback(_remove_if_empty, folder)
            if parent_of(path) in missing and os.path.islink(parent_of(path)):
                raise FileExistsError
            with open(path, "xb") as file:
                undo.callback(os.unlink, path)
                file.write(data)
            undo.pop_all()
    except OSError as error:
        reason = "it is there already" if isinstance(error, FileExistsError) else reason_for(error)
        raise UsageError(f"{relative(path, absolute('.'))} was not written: {reason}") from error


def _remove_if_empty(folder: str) -> None:
    with suppress(OSError):
        os.rmdir(folder)
