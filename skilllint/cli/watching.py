"""Runs a check again whenever something that it read has changed, for `--watch`."""

import gc
import os
import sys
import time
from collections.abc import Callable
from functools import cached_property

from skilllint.cli.streams import complain, emit, note
from skilllint.errors import UsageError
from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.watched import WatchedFileSystem

_PAUSE_SECONDS = 0.2
_IDLE_PER_LOOK = 20  # In a large project the pause grows, so that looking takes a twentieth of a core at most.
_CLEAR_SCREEN = "\x1b[H\x1b[2J"


class _Project(WatchedFileSystem):
    def entry(self, path: str) -> EntryKind | None:
        """Know the working folder without listing the one above it, whose other files may change all the time."""
        return EntryKind.FOLDER if path == self._here else super().entry(path)

    @cached_property
    def _here(self) -> str:
        return self.working_folder()


def watch(check: Callable[[FileSystem], object], *, quiet: bool) -> None:
    """Run `check` now and after each change, until Ctrl-C."""
    try:
        while True:
            if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
                emit(_CLEAR_SCREEN)
            disk = _Project({})
            try:
                check(disk)
            except UsageError as error:  # The next save may mend it.
                complain(str(error))
            if not quiet:
                note(f"checked at {time.strftime('%H:%M:%S')}; watching for changes, until Ctrl-C")
            gc.collect()  # The command line collects only rarely.
            _wait_for_change(disk)
    except KeyboardInterrupt:
        return


def _wait_for_change(disk: WatchedFileSystem) -> None:
    while True:
        start = time.monotonic()
        if disk.has_changed():
            time.sleep(_PAUSE_SECONDS / 2)  # An editor may save in several steps.
            return
        time.sleep(max(_PAUSE_SECONDS, _IDLE_PER_LOOK * (time.monotonic() - start)))
