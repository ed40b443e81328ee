"""Recognises a small file that stands in the place of the real one: a Git LFS pointer, or a link saved as text."""

from skilllint.fs.git import LINK_MODE
from skilllint.fs.paths import name_of, parent_of, suffix_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.syntax.text import BOM, decode

_LONGEST = 1024  # The limit of a pointer, and of a link's target on macOS.
LFS_POINTER = regex(rb"version https://git-lfs\.github\.com/spec/v1\r?\n(?:ext-[^\n]*+\n){0,10}oid sha256:[0-9a-f]{64}")
_PATH = regex(r"(?:[A-Za-z]:)?[\w./@+~-][\w./@+~ -]*+")


def may_stand_in(file: File) -> bool:
    """Return False for a file that surely is the real thing. This is quick."""
    if file.is_binary:
        return file.repository.disk.size(file.path) < _LONGEST
    data = file.data
    return 0 < len(data) < _LONGEST and (data.startswith(b"version ") or b"\n" not in data.rstrip())


def is_lfs_pointer(file: File) -> bool:
    return may_stand_in(file) and LFS_POINTER.match(file.content.data) is not None


def is_link_in_git(file: File) -> bool:
    return file.repository.git is not None and file.repository.git.modes.get(file.path) == LINK_MODE


def link_text_of(file: File) -> str | None:
    """Return the target of the symbolic link that this file evidently was."""
    text = decode(file.content.data).removeprefix(BOM) if may_stand_in(file) else ""
    target, name = text.strip().replace("\\", "/"), name_of(file.path)
    if not _PATH.fullmatch(target) or target == name:
        return None
    kind, path, _ = file.repository.locate(parent_of(file.path), target)
    is_found = kind in (PathKind.FILE, PathKind.FOLDER) and path != file.path
    if " " in target and not is_found:  # A sentence, or a command with an argument.
        return None
    is_bare = text == text.strip()  # git writes a link's target with no line end.
    if name_of("/" + target.rstrip("/")).lower() == name.lower():
        is_link = is_bare or is_found or target.startswith("../")
    elif file.is_markdown:
        is_link = suffix_of(target) == file.suffix and (is_found or target.startswith("../"))
    else:
        # A data file may hold a path on purpose, and a script may run another by its path.
        is_link = is_bare and is_found and suffix_of(target) == file.suffix not in ("", ".txt")
    return target if is_link or ("/" in target and is_bare and is_link_in_git(file)) else None
