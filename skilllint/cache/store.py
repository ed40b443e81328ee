"""The cache's folder. Any fault in it, from a full disk to a damaged entry, is only a miss."""

import marshal
import os
import stat
import sys
from zlib import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_ENTRIES = 400
MOST_BYTES = 256 * 2**20
_LARGE_BYTES = 2**18  # Sizes are added up only after an entry this large, so smaller ones can add 100 MB.
_SUFFIX = ".entry"
_FORMAT = 2  # Later ones keep a table of every object written, which for a large entry takes more room than it does.


def cache_folder() -> str | None:
    if given := os.environ.get("SKILLLINT_CACHE_DIR"):
        return os.path.abspath(given)
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA", "")
    elif not os.path.isabs(base := os.environ.get("XDG_CACHE_HOME", "")):
        base = os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")
    return os.path.join(base, "skilllint") if os.path.isabs(base) else None


class Store:
    """Entries of plain data by name. `marshal` only carries strings, numbers and containers: nothing in it is run."""

    def __init__(self, folder: str) -> None:
        self.folder = os.path.join(os.path.realpath(folder), "results")

    def lies_within(self, tree: str) -> bool:
        return os.path.normcase(self.folder + os.sep).startswith(os.path.join(os.path.normcase(tree), ""))

    def _is_private(self) -> bool:
        status = os.lstat(self.folder)
        if sys.platform == "win32":
            return stat.S_ISDIR(status.st_mode)
        return stat.S_ISDIR(status.st_mode) and status.st_uid == os.geteuid() and not status.st_mode & 0o077

    def prepare(self) -> bool:
        """Make the folder, and return whether entries can be written."""
        try:
            if not os.path.isdir(self.folder):
                os.makedirs(os.path.dirname(self.folder), 0o700, exist_ok=True)
                os.makedirs(self.folder, 0o700, exist_ok=True)
            return self._is_private() and os.access(self.folder, os.W_OK)
        except OSError:
            return False

    def read(self, name: str, version: bytes) -> "Any":
        """Return an entry that this version wrote, or None."""
        try:
            path = os.path.join(self.folder, name + _SUFFIX)
            if not (self._is_private() and os.path.isfile(path)):
                return None
            with open(path, "rb") as file:
                if file.read(len(version)) != version:
                    return None
                checksum, data = file.read(4), file.read()
            return marshal.loads(data) if checksum == crc32(data).to_bytes(4) else None
        except (OSError, ValueError, EOFError, TypeError):
            return None

    def write(self, name: str, version: bytes, entry: object) -> None:
        data = marshal.dumps(entry, _FORMAT)  # type: ignore[arg-type]
        if len(data) > MOST_BYTES // 2:
            return
        path = os.path.join(self.folder, name + _SUFFIX)
        draft = f"{path}.{os.urandom(6).hex()}{_SUFFIX}"  # One that a killed run leaves behind is evicted in its turn.
        try:
            with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(version + crc32(data).to_bytes(4))
                file.write(data)
            os.replace(draft, path)
            if len(data) > _LARGE_BYTES or len(os.listdir(self.folder)) > MOST_ENTRIES:
                self._evict()
        except OSError:
            _remove(draft)

    def _evict(self) -> None:
        """Remove the entries that were written longest ago, and leave room so that this is seldom needed."""
        with os.scandir(self.folder) as scan:
            entries = [(entry.stat(), entry.path) for entry in scan if entry.name.endswith(_SUFFIX)]
        total = 0
        for place, (status, path) in enumerate(sorted(entries, key=lambda entry: -entry[0].st_mtime_ns)):
            total += status.st_size
            if total > MOST_BYTES or place >= MOST_ENTRIES * 3 // 4:
                _remove(path)


def _remove(path: str) -> None:
    try:  # noqa: SIM105  # `contextlib` is slow to import.
        os.unlink(path)
    except OSError:
        pass
