"""Tells binary files from text files that contain a NUL or have a misleading name."""

from skilllint.lazy import regex

BINARY_SUFFIXES = frozenset(
    """.png .jpg .jpeg .gif .webp .ico .pdf .zip .gz .ttf .otf .woff .woff2 .mp3 .mp4 .wav .docx .pptx .xlsx .pyc .bin
    """.split()  # noqa: SIM905
)
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF-", b"ID3", b"OggS", b"fLaC")
_FONTS = (b"\0\1\0\0", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
_ARCHIVES = (b"PK\3\4", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")
_PROGRAMS = (b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"\0asm", b"!<arch>")
_SIGNATURES = (*_MEDIA, *_FONTS, *_ARCHIVES, *_PROGRAMS)
_CONTROL = regex(rb"[\x01-\x06\x0e-\x19\x1c-\x1f]")
_PADDING = b"\0" * 4  # More than stand between two characters of UTF-32.


def has_known_format(head: bytes) -> bool:
    """Return whether a file starts with the signature of an image, recording, font, archive or program."""
    return head.startswith(_SIGNATURES) or head[4:8] == b"ftyp"


def starts_as_text(head: bytes) -> bool:
    """Return whether a file starts with lines of text, ignoring any NULs among them."""
    lead = head.partition(_PADDING)[0]
    return (b"\n" in lead or lead == head) and not _CONTROL.search(lead)
