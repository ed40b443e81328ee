"""The progress bar that a long run shows on a terminal."""

import sys
import time

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 30


class ProgressBar:
    def __init__(self) -> None:
        self._next_draw = time.monotonic() + _QUIET_SECONDS
        self._drawn = 0

    def __call__(self, done: int, total: int) -> None:
        if done == total:
            self._draw("")
        elif (now := time.monotonic()) >= self._next_draw:
            self._next_draw = now + _REDRAW_SECONDS
            self._draw(f"[{'#' * (_BAR_WIDTH * done // total):{_BAR_WIDTH}}] {done:,} of {total:,} skills")

    def _draw(self, line: str) -> None:
        if line or self._drawn:
            sys.stderr.write(f"\r{line:{self._drawn}}\r")
            sys.stderr.flush()
        self._drawn = len(line)
