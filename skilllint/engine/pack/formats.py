"""Writes archives that depend only on the files' names, bytes and execute bits."""

import gzip
import io
import stat
import tarfile
import zipfile

from skilllint.engine.pack.contents import PackContents
from skilllint.model.file import File

_UNIX = 3
_PROGRAM_STARTS = (b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # The last two are macOS's.


def archive_bytes(contents: PackContents, folder: str, *, is_zip: bool) -> bytes:
    """Return a zip with the files in `folder`, as uploads want, or a tar.gz with them at the top, as an index does."""
    files = [(name, data, _mode_of(file, data)) for name, (file, data) in contents.files.items()]
    stream = io.BytesIO()
    if is_zip:
        with zipfile.ZipFile(stream, "w") as archive:
            for name, data, mode in sorted(files):
                entry = zipfile.ZipInfo(f"{folder}/{name}")  # Its date is the start of 1980.
                entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | mode) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return stream.getvalue()
    with (
        gzip.GzipFile(fileobj=stream, mode="wb", compresslevel=6, mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w", encoding="utf-8") as tar,
    ):
        for name, data, mode in sorted(files):
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(data), mode
            tar.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def _mode_of(file: File, data: bytes) -> int:
    """Return the file's mode. On Windows an untracked file has none, so only a program is made executable."""
    is_executable = file.is_executable if file.repository.holds_mode(file.path) else data.startswith(_PROGRAM_STARTS)
    return 0o755 if is_executable else 0o644
