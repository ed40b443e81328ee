"""A file of a skill or library, read and parsed on first use."""

from enum import Enum, auto

from skilllint.config import Settings
from skilllint.fs.base import SNIFFED_BYTES, Content
from skilllint.fs.paths import suffix_of
from skilllint.fs.repository import Repository
from skilllint.lazy import Memoized, cached, regex
from skilllint.limits import MAX_FILE_BYTES, MAX_MARKDOWN_BYTES
from skilllint.model.prefilter import Prefilter, find_prefilter_hits
from skilllint.secrets import Secret, find_secrets, has_too_many_candidates
from skilllint.syntax.markdown.document import Markdown
from skilllint.syntax.text import Lines, decode

MARKDOWN_SUFFIXES = frozenset([".md", ".markdown", ".mdx", ".mdc"])
_TEXT_SUFFIXES = MARKDOWN_SUFFIXES | {".txt", ".json", ".yaml", ".yml", ".toml", ".env", ".py", ".sh", ".js", ".ts"}
_BINARY_SUFFIXES = frozenset(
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
SMALL_BYTES = 2**20
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


class FileState(Enum):
    TEXT = auto()
    BINARY = auto()
    UTF16 = auto()
    TOO_LARGE = auto()
    TOO_DENSE = auto()
    """The file has too many secret-like strings to search."""
    UNREADABLE = auto()


_TEXT = FileState.TEXT


def _state_of(content: Content, suffix: str) -> FileState:
    data, size, problem = content
    if problem:
        return FileState.UNREADABLE
    if suffix in _BINARY_SUFFIXES:
        is_long_text = size > MAX_FILE_BYTES and _starts_as_text(data) and not has_known_format(data)
        return FileState.TOO_LARGE if is_long_text else FileState.BINARY
    if data.startswith(_UTF16_MARKS):
        return FileState.UTF16
    # A stray NUL, or UTF-16 that was appended, must not hide a file's text from every check.
    if suffix not in _TEXT_SUFFIXES and data.find(b"\0", 0, SNIFFED_BYTES) >= 0 and _is_binary(data[:SNIFFED_BYTES]):
        return FileState.BINARY
    if size > MAX_FILE_BYTES:
        return FileState.TOO_LARGE
    return FileState.TOO_DENSE if _is_too_dense(data) else _TEXT


def has_known_format(head: bytes) -> bool:
    """Return whether a file starts with the signature of an image, recording, font, archive or program."""
    return head.startswith(_SIGNATURES) or head[4:8] == b"ftyp"


def _starts_as_text(head: bytes) -> bool:
    """Return whether a file starts with lines of text, ignoring any NULs among them."""
    lead = head.partition(_PADDING)[0]
    return (b"\n" in lead or lead == head) and not _CONTROL.search(lead)


def _is_binary(head: bytes) -> bool:
    return head.startswith(b"%PDF-") or not _starts_as_text(head)


def _is_too_dense(data: bytes) -> bool:
    return len(data) > SMALL_BYTES and has_too_many_candidates(data.replace(b"\0", b""))


class File(Memoized):
    def __init__(self, path: str, name: str, repository: Repository, settings: Settings) -> None:
        self.path = path
        self.name = name
        """The path relative to the folder of the file's skill or library, such as `scripts/build.py`."""
        self.suffix = suffix_of(name)
        self.is_markdown = self.suffix in MARKDOWN_SUFFIXES
        self.repository = repository
        self.settings = settings
        self.inputs = repository.disk.expect(path)

    @cached
    def state(self) -> FileState:
        state = _state_of(self.content, self.suffix)
        if state is FileState.BINARY and not has_known_format(self.content.data) and _is_too_dense(self.content.data):
            return FileState.TOO_DENSE
        return state

    @cached
    def content(self) -> Content:
        return self.repository.read(self.path)

    @cached
    def data(self) -> bytes:
        """Return the bytes of a text file, or no bytes for any other file."""
        if self.state is _TEXT:
            return self.content.data
        if self.state is FileState.BINARY:
            _ = self._as_text  # Search for secrets while the bytes are at hand.
            self.__dict__.pop("content", None)  # No limit counts these bytes, so none are kept.
        return b""

    @property
    def searched(self) -> "File":
        """Return the file to search for secrets: this one, or a text view of a non-text file that contains one."""
        return self._as_text or self

    @cached
    def _as_text(self) -> "File | None":
        if self.state is FileState.UTF16:
            data = self.content.data[2:].replace(b"\0", b"")
            data = b"" if _is_too_dense(data) else data
        elif self.state is FileState.BINARY and not has_known_format(self.content.data):
            data = self.content.data
        else:
            return None
        as_text = File(self.path, self.name, self.repository, self.settings)
        as_text.state, as_text.content = _TEXT, Content(data, len(data))
        return as_text if as_text.secrets else None

    @cached
    def text(self) -> str:
        """Return the decoded text, with its BOM and line ends. Every span is an offset into this text."""
        return decode(self.data)

    @cached
    def lines(self) -> Lines:
        return Lines(self.text)

    @cached
    def markdown(self) -> Markdown:
        return Markdown("" if self.is_too_long_to_parse else self.text)

    @cached
    def prefilter_hits(self) -> frozenset[Prefilter]:
        return find_prefilter_hits(self.data)

    @cached
    def secrets(self) -> list[Secret]:
        return find_secrets(self.data, self.settings.secret_patterns) if self.data else []

    @property
    def portable_size(self) -> int:
        """Return the size in bytes, counting CRLF as one, so that it is the same in every checkout."""
        return self.content.size - self.data.count(b"\r\n")

    @property
    def is_text(self) -> bool:
        return self.state is _TEXT

    @property
    def is_too_long_to_parse(self) -> bool:
        return len(self.data) > MAX_MARKDOWN_BYTES

    @property
    def is_binary(self) -> bool:
        return self.state is FileState.BINARY

    @property
    def is_executable(self) -> bool:
        """Return whether the file has the executable bit. This may run git, so it can be slow."""
        return self.repository.is_executable(self.path)
