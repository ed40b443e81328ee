"""Searches every byte that is about to ship. No setting, comment or baseline has a say in it."""

from collections.abc import Iterator

from skilllint.engine.diagnostics import FullDiagnostic, to_diagnostic
from skilllint.engine.pack.contents import PackContents
from skilllint.engine.rating import RatedFinding
from skilllint.findings import WHOLE_FILE, Finding
from skilllint.fs.base import content_of
from skilllint.model.file import File
from skilllint.model.members import Unopened, opened
from skilllint.registry import all_rules
from skilllint.secrets import find_secrets, has_too_many_candidates
from skilllint.severity import Severity
from skilllint.syntax.text import Span

_WINDOW_BYTES, _OVERLAP_BYTES = 2**20, 2**14
_COMPRESSED = (b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd", b"Rar!\x1a", b"\x04\x22\x4d\x18")
_BZIP2_BLOCK = b"1AY&SY"
_REMOVE = "take it out, or write a placeholder; no setting or comment lets `pack` ship a secret"
_UNPACK = "bundle its files unpacked, or as a plain zip"


def refusal(rule: str, file: File, message: str, advice: str, span: Span = WHOLE_FILE) -> FullDiagnostic:
    """Return an error that the settings cannot lower."""
    finding = Finding(file, span, message, advice)
    return to_diagnostic(RatedFinding(all_rules()[rule], finding, Severity.ERROR, True, True), file.path)


def secrets_in(contents: PackContents) -> Iterator[FullDiagnostic]:
    """Yield an error for each file that holds a secret or cannot be searched, in archives and documents too."""
    for file, data in contents.files.values():
        file.content = content_of(data)
    for result in opened(contents.files.values(), by_content=True):
        if isinstance(result, Unopened):
            message = f"this archive cannot be searched for secrets, so it cannot ship: {result.error}"
            yield refusal("unreadable-file", result.file, message, _UNPACK)
        elif found := _search(result[0], result[1] or b""):
            yield found


def _search(file: File, data: bytes) -> FullDiagnostic | None:
    if data.startswith(_COMPRESSED) or (data.startswith(b"BZh") and data[4:10] == _BZIP2_BLOCK):
        message = "this file is compressed in a form that cannot be searched for secrets, so it cannot ship"
        return refusal("unreadable-file", file, message, _UNPACK)
    if file.is_text and (secret := next((each for each in file.secrets if not each.lookalike), None)):
        span, kind, _ = secret
        return refusal("hardcoded-secret", file, f"whoever gets the archive could use this {kind}", _REMOVE, span)
    for piece in (file.name.encode(errors="replace"), *(() if file.is_text and b"\0" not in data else _windows(data))):
        if has_too_many_candidates(piece):
            message = "this file has too many places that could hold a secret to search, so it cannot ship"
            return refusal("over-limit", file, message, "move it out of the skill")
        for kind in (each.kind for each in find_secrets(piece, file.settings.secret_patterns) if not each.lookalike):
            return refusal("hardcoded-secret", file, f"whoever gets the archive could use the {kind} in this", _REMOVE)
    return None


def _windows(data: bytes) -> Iterator[bytes]:
    """Yield overlapping pieces of a file, as they are and without NULs, which makes UTF-16 searchable."""
    for start in range(0, len(data), _WINDOW_BYTES - _OVERLAP_BYTES):
        piece = data[start : start + _WINDOW_BYTES]
        yield from dict.fromkeys([piece, piece.replace(b"\0", b"")])
