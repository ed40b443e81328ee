"""Removes invisible characters, which hide a token from every pattern but not from a reader."""

from collections.abc import Iterator

from skilllint.lazy import regex
from skilllint.secrets.patterns import Hit

# The control characters that are not white space, with the NUL that UTF-16 puts beside each ASCII character.
_CONTROLS = bytes([*range(9), *range(14, 32), 127])
_CONTROLS_TO_NUL = bytes.maketrans(_CONTROLS, bytes(len(_CONTROLS)))
# Unicode's default ignorable code points, in UTF-8.
_IGNORABLE = (
    r"\xc2\xad|\xcd\x8f|\xd8\x9c|\xe1\x85[\x9f\xa0]|\xe1\x9e[\xb4\xb5]|\xe1\xa0[\x8b-\x8f]"
    r"|\xe2\x80[\x8b-\x8f\xaa-\xae]|\xe2\x81[\xa0-\xaf]|\xe3\x85\xa4|\xef\xb8[\x80-\x8f]|\xef\xbb\xbf|\xef\xbe\xa0"
    r"|\xef\xbf[\xb0-\xb8]|\xf0\x9b\xb2[\xa0-\xa3]|\xf0\x9d\x85[\xb3-\xba]|\xf3\xa0[\x80-\xbf][\x80-\xbf]"
)
_ONE_IGNORABLE = regex(_IGNORABLE.encode())
_NULS = regex(rb"\0*")

# Beside ASCII only, which leaves out the joiners and selectors of emoji.
TRIGGER = rf"[ -~](?:[\x00-\x08\x0e-\x1f\x7f]|{_IGNORABLE})+[ -~]"


class VisibleText:
    """A file's bytes without the invisible characters, with a mapping back to offsets in the file."""

    def __init__(self, data: bytes) -> None:
        self._blanked = _ONE_IGNORABLE.sub(lambda found: bytes(len(found[0])), data).translate(_CONTROLS_TO_NUL)
        self.data = self._blanked.replace(b"\0", b"")

    def placed(self, hits: list[Hit]) -> Iterator[Hit]:
        """Move hits in `data`, which are in order and do not overlap, to their places in the file."""
        position = done = 0
        for start, end, kind, lookalike in hits:
            first = self._skip_invisible(self._advance(position, start - done))
            position, done = self._advance(first, end - start), end
            yield Hit(first, position, kind, lookalike)

    def _advance(self, position: int, visible: int) -> int:
        while visible:
            start = self._skip_invisible(position)
            position = start + visible
            visible = self._blanked.count(0, start, position)
        return position

    def _skip_invisible(self, position: int) -> int:
        return run.end() if (run := _NULS.match(self._blanked, position)) else position
