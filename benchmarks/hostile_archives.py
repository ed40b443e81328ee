"""Archives built to make skilllint slow or large. Each is a function that gives the bytes."""

import gzip
import io
import struct
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from random import Random

from skilllint.limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES

_MIB = 2**20
_SKILL = (
    "demo/SKILL.md",
    b"---\nname: demo\ndescription: Formats notes. Use when asked for notes.\n---\n\nHi.\n",
)


def _zip(files: Iterable[tuple[str, bytes]], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method, compresslevel=1) as archive:
        for name, data in (_SKILL, *files):
            archive.writestr(name, data)
    return stream.getvalue()


def _zeros(mebibytes: int) -> bytes:
    return _zip([("demo/a.bin", bytes(mebibytes * _MIB))])


def _understated() -> bytes:
    data = bytearray(_zeros(300))
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 10)
    return bytes(data)


def _repeated_entry(times: int) -> bytes:
    """Return a zip whose list of entries names the same megabyte again and again."""
    data = _zeros(1)
    first, last, end = data.index(b"PK\1\2"), data.rindex(b"PK\1\2"), data.rindex(b"PK\5\6")
    listing = data[last:end] * times
    return data[:first] + listing + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, len(listing), first, 0)


def _nested(depth: int) -> bytes:
    inner = _nested(depth - 1) if depth else _zeros(20)
    return _zip((f"demo/{number}.zip", inner) for number in range(16 if depth < 3 else 1))


def _tar_header(kind: bytes, size: int) -> bytes:
    entry = tarfile.TarInfo("demo/a")
    entry.type, entry.size = kind, size
    return entry.tobuf(tarfile.GNU_FORMAT)


def _sparse() -> bytes:
    entry = tarfile.TarInfo("demo/a")
    entry.pax_headers = {"GNU.sparse.map": "0,0", "GNU.sparse.size": str(2**50)}
    return gzip.compress(entry.tobuf(tarfile.PAX_FORMAT))


ARCHIVES: dict[str, Callable[[], bytes]] = {
    "zeros": lambda: _zeros(300),
    "understated-size": _understated,
    "overlapping": lambda: _repeated_entry(5_000),
    "many-entries": lambda: _repeated_entry(1_000_000),
    "nested": lambda: _nested(8),
    "gzip-zeros": lambda: gzip.compress(bytes(_MIB)) * 10_000,
    "tar-entries": lambda: gzip.compress(_tar_header(tarfile.REGTYPE, 0) * 200_000),
    "tar-headers": lambda: gzip.compress(_tar_header(tarfile.XHDTYPE, 0) * 200_000),
    "tar-long-header": lambda: gzip.compress(_tar_header(tarfile.XHDTYPE, 100 * _MIB) + b"1" * 100 * _MIB, 1),
    "tar-sparse": _sparse,
    "deep-paths": lambda: _zip((f"demo/{n}/{'a/' * 60}b", b"") for n in range(MAX_ARCHIVE_ENTRIES - 1)),
    "full-binary": lambda: _zeros(MAX_UNPACKED_BYTES // _MIB - 1),
    "full-text": lambda: _zip((f"demo/{n}.txt", b"word\n" * _MIB) for n in range(MAX_UNPACKED_BYTES // _MIB // 5)),
    "full-file": lambda: _zip([("demo/a.bin", Random(0).randbytes(MAX_ARCHIVE_BYTES - _MIB))], zipfile.ZIP_STORED),
}
