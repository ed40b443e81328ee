"""A file that is open in the editor."""

import os

from pygls.uris import to_fs_path

from skilllint.fs.paths import absolute
from skilllint.fs.real import RealFileSystem
from skilllint.server.positions import PositionEncoder
from skilllint.syntax.text import BOM, decode


def path_of(uri: str) -> str | None:
    """Return a URI's path, or None if it names no file, such as an untitled buffer or an old revision."""
    path = to_fs_path(uri)
    return absolute(path) if path and os.path.isabs(path) and "\0" not in path else None


class OpenDocument:
    def __init__(self, uri: str, named: str, text: str, version: int) -> None:
        self.uri = uri
        self.named = named
        """The document's path as the editor spells it."""
        self.path = RealFileSystem().in_real_folder(named)
        self.target = RealFileSystem().real_path(named)
        """The real path, which differs from `path` if the document is a link."""
        self.text = text
        self.version = version
        self.is_edited = False
        """Whether the document has changed since it was opened or saved."""
        self.saved = b""

    @property
    def is_transcoded(self) -> bool:
        """Whether the editor shows, decoded, a saved file that is not UTF-8."""
        return not self.is_edited and decode(self.saved).encode() != self.saved

    @property
    def data(self) -> bytes:
        """The bytes that saving would write. Editors hide a BOM and an encoding, and write both back."""
        if self.is_transcoded:
            return self.saved
        hides_bom = self.saved.startswith(BOM.encode()) and not self.text.startswith(BOM)
        return (BOM * hides_bom + self.text).encode("utf-8", "replace")

    def encoder(self) -> PositionEncoder:
        return PositionEncoder(decode(self.data), shows_bom=self.text.startswith(BOM))
