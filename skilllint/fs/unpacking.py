"""Reads the entries of a zip or tar archive in memory, within limits."""

import gzip
import io
import stat
import tarfile
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from skilllint.fs.base import EntryKind
from skilllint.limits import (
    MAX_ARCHIVE_BYTES,
    MAX_ARCHIVE_ENTRIES,
    MAX_MEMBER_DEPTH,
    MAX_MEMBER_NAME_LENGTH,
    MAX_UNPACKED_BYTES,
)
from skilllint.records import NamedTuple

GZIP_SIGNATURE = b"\x1f\x8b"
_FILE_ENTRY, _DIRECTORY_ENTRY, _DIRECTORY_END = b"PK\3\4", b"PK\1\2", b"PK\5\6"
_LONGEST_END = 2**16 + 22  # A zip's last record, with the longest comment.
_CHUNK_BYTES = 2**16
_UNIX, _ENCRYPTED, _UTF8_NAME = 3, 0x1, 0x800
_ZIP_KINDS = {0: EntryKind.FILE, stat.S_IFREG: EntryKind.FILE, stat.S_IFDIR: EntryKind.FOLDER}
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, OSError, ValueError, IndexError, OverflowError)


class ArchiveError(Exception):
    """An archive cannot be read. The message is a clause that names the cause."""

    is_past_limit = False


class ArchiveLimitError(ArchiveError):
    is_past_limit = True


TOO_LARGE = f"it is over the limit of {MAX_ARCHIVE_BYTES // 2**20} MiB"
TOO_MANY = f"it has over {MAX_ARCHIVE_ENTRIES:,} entries"


class Member(NamedTuple):
    name: str
    """The name as the archive spells it."""
    kind: EntryKind
    data: bytes = b""
    """A file's content, or a link's target."""
    mode: int | None = None
    """The permissions, or None if the archive does not record them."""


class Allowance:
    """What may still be unpacked. Archives that share one cannot multiply the limits."""

    def __init__(self) -> None:
        self._bytes, self._entries = MAX_UNPACKED_BYTES, MAX_ARCHIVE_ENTRIES

    def count_entry(self, name: str) -> None:
        self._entries -= 1
        if self._entries < 0:
            raise ArchiveLimitError(TOO_MANY)
        if len(name) > MAX_MEMBER_NAME_LENGTH or name.count("/") + name.count("\\") > MAX_MEMBER_DEPTH:
            raise ArchiveLimitError(
                f"it has a path of over {MAX_MEMBER_NAME_LENGTH:,} characters or {MAX_MEMBER_DEPTH} folders"
            )

    def read(self, stream: IO[bytes] | gzip.GzipFile) -> bytes:
        """Read a stream to its end, counting the bytes that come and not those that a header promises."""
        data = io.BytesIO()
        while chunk := stream.read(_CHUNK_BYTES):
            self._bytes -= data.write(chunk)
            if self._bytes < 0:
                raise ArchiveLimitError(f"it unpacks to over {MAX_UNPACKED_BYTES // 2**20} MiB")
        return data.getvalue()

    def give_back(self, size: int) -> None:
        self._bytes += size


def is_archive(head: bytes) -> bool:
    """Return whether bytes start as a zip, a gzip stream or a tar does."""
    return head.startswith((_FILE_ENTRY, _DIRECTORY_END, GZIP_SIGNATURE)) or _is_tar(head)


def appended_zip(data: bytes) -> bytes | None:
    """Return the zip that follows other content, as in a `.pyz` with a shebang or a self-extracting program."""
    if data.rfind(_DIRECTORY_END, -_LONGEST_END) < 0:
        return None
    if _lists_too_many(data):  # `unpack` refuses it.
        return data[max(data.find(_FILE_ENTRY), 0) :]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            start = min((entry.header_offset for entry in archive.infolist()), default=-1)
    except (*_DAMAGE, NotImplementedError):
        return None  # Any binary file may hold the signature by chance.
    return data[start:] if start >= 0 else None


def _lists_too_many(data: bytes) -> bool:
    """Tell this before opening a zip, since `ZipFile` would first load every entry."""
    return data.count(_DIRECTORY_ENTRY) > 2 * MAX_ARCHIVE_ENTRIES


def _is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar" and b"\0" in head[:257]


def unpack(data: bytes, allowance: Allowance, name: str = "content") -> list[Member]:
    """Return an archive's entries in order, or raise `ArchiveError`. A gzip of no tar is one file, called `name`."""
    if len(data) > MAX_ARCHIVE_BYTES:
        raise ArchiveLimitError(TOO_LARGE)
    if not is_archive(data):
        raise ArchiveError("it is not a zip or a tar.gz, whatever its name says" if data else "it is empty")
    try:
        if data.startswith(GZIP_SIGNATURE):
            data = allowance.read(gzip.GzipFile(fileobj=io.BytesIO(data)))
            if not _is_tar(data):
                allowance.count_entry(name)
                return [Member(name, EntryKind.FILE, data)]
            allowance.give_back(len(data) - data.count(0))  # Its files are counted as they are read.
        # The library's warning about overlapping entries would print a name unmasked. The allowance bounds them.
        with warnings.catch_warnings(action="ignore"):
            return list(_tar_members(data, allowance) if _is_tar(data) else _zip_members(data, allowance))
    except EOFError:
        raise ArchiveError("it is truncated, as by a download that did not finish") from None
    except (*_DAMAGE, NotImplementedError, RecursionError):
        raise ArchiveError("it is damaged") from None  # The library's message could quote a secret.


def _zip_members(data: bytes, allowance: Allowance) -> Iterator[Member]:
    if _lists_too_many(data):
        raise ArchiveLimitError(TOO_MANY)
    if not zipfile.is_zipfile(io.BytesIO(data)):
        raise ArchiveError("it is truncated or damaged: the list of entries at its end is missing")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            name = entry.orig_filename
            if not entry.flag_bits & _UTF8_NAME:  # Finder and `zip` write UTF-8 without saying so.
                name = name.encode("cp437").decode(errors="surrogateescape")
            allowance.count_entry(name)
            mode = entry.external_attr >> 16 if entry.create_system == _UNIX else 0
            content = _zip_content(archive, entry, allowance)
            kind = EntryKind.LINK if stat.S_ISLNK(mode) else _ZIP_KINDS.get(stat.S_IFMT(mode), EntryKind.SPECIAL)
            if kind is not EntryKind.LINK and (name.endswith(("/", "\\")) or content):
                kind = EntryKind.FOLDER if name.endswith(("/", "\\")) else EntryKind.FILE
            yield Member(name, kind, content, mode or None)


def _zip_content(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: Allowance) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise ArchiveError("it is encrypted with a password")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # `zipfile` cannot bound the others.
        raise ArchiveError("it is compressed by another method than deflate, which many unpackers lack")
    declared, entry.file_size = entry.file_size, 2 * MAX_UNPACKED_BYTES  # Or what follows that size would go unseen.
    with archive.open(entry) as stream:
        content = allowance.read(stream)
    if len(content) != declared:
        raise ArchiveError("it is damaged: a file is not of the size that it declares")
    return content


class _BoundedReads(io.BytesIO):
    """Refuses the one large read by which `tarfile` would take in an oversized header."""

    def read(self, size: int | None = -1) -> bytes:
        if size is None or not 0 <= size <= 4 * _CHUNK_BYTES:
            raise tarfile.ReadError
        return super().read(size)


def _tar_members(data: bytes, allowance: Allowance) -> Iterator[Member]:
    with tarfile.open(fileobj=_BoundedReads(data), mode="r:", encoding="utf-8") as archive:
        for entry in archive:
            allowance.count_entry(entry.name)
            if entry.issym() or entry.islnk():
                target = "../" * entry.name.count("/") * entry.islnk() + entry.linkname  # A hard link is from the top.
                yield Member(entry.name, EntryKind.LINK, target.encode(errors="replace"))
            elif stream := archive.extractfile(entry):
                yield Member(entry.name, EntryKind.FILE, allowance.read(stream), entry.mode)
            else:
                yield Member(entry.name, EntryKind.FOLDER if entry.isdir() else EntryKind.SPECIAL)
        # `tarfile` takes a bad header for the end, where other programs read on.
        if data.count(0, archive.offset) < len(data) - archive.offset:
            raise ArchiveError("it is damaged: more follows its last readable entry")
