"""Writes archives that depend only on the files' names, bytes and execute bits."""

import gzip
import io
import stat
import tarfile
import zipfile

from skilllint.engine.pack.contents import PackContents

_UNIX = 3


def archive_bytes(contents: PackContents, folder: str, *, is_zip: bool) -> bytes:
    """Return a zip with the files in `folder`, as uploads want, or a tar.gz with them at the top, as an index does."""
    files = [(name, data, 0o755 if file.is_executable else 0o644) for name, (file, data) in contents.files.items()]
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
