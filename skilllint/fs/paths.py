"""Paths as skilllint holds them: absolute strings with `/` on every system. Nothing here touches the disk."""

import os

TYPE_CHECKING = False  # A replay from the cache needs this module, and not `typing` or `collections`.
if TYPE_CHECKING:
    from collections.abc import Container, Iterator

ARCHIVE_SUFFIXES = (".zip", ".skill", ".tar.gz", ".tgz", ".tar")
MEMBERS_FOLDER, SKILL_FOLDER = "!members", "!skill"
"""A member lies at `x.zip/!members/NAME`. With a skill at the archive's top, it lies at `x.zip/!skill/SKILL/NAME`."""


def absolute(path: str | os.PathLike[str]) -> str:
    whole = os.path.abspath(path).replace(os.sep, "/")
    return whole[0].upper() + whole[1:]  # Editors write a drive's letter small, and real paths have it large.


def join(folder: str, name: str) -> str:
    return folder + name if not name or folder.endswith("/") else f"{folder}/{name}"


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def parent_of(path: str) -> str:
    """Return a path's folder. The top of the file system is its own parent."""
    parent = path.rpartition("/")[0]
    return parent if "/" in parent else parent + "/"


def suffix_of(path: str) -> str:
    """Return a path's suffix in lower case with its dot, or an empty string."""
    stem, dot, suffix = name_of(path).rpartition(".")
    return dot + suffix.lower() if stem else ""


def upward(path: str, top: str | None = None) -> "Iterator[str]":
    """Yield `path`, then each folder above it as far as `top`."""
    yield path
    first = path.find("/")
    while path != top and (last := path.rfind("/")) > first:
        yield (path := path[:last])
    if path != top and (root := parent_of(path)) != path:
        yield root


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder if folder.endswith("/") else folder + "/")


def is_within_any(path: str, folders: "Container[str]") -> bool:
    return bool(folders) and any(map(folders.__contains__, upward(path)))


def below(path: str, folder: str) -> str:
    """Return the rest of a path that lies within `folder`."""
    return path[len(folder) :].lstrip("/")


def relative(path: str, start: str) -> str:
    if is_within(path, start):
        return below(path, start) or "."
    try:
        return os.path.relpath(path, start).replace(os.sep, "/")
    except ValueError:  # Another Windows drive.
        return path


def has_archive_suffix(name: str) -> bool:
    return name.lower().endswith(ARCHIVE_SUFFIXES)


def split_member(path: str) -> tuple[str, str | None]:
    """Return the file on disk and, for a path within an archive, the member. `!/` leads into an inner archive."""
    if "/!" not in path:
        return path, None
    pieces: list[list[str]] = [[]]
    parts = iter(path.split("/"))
    for part in parts:
        if part not in (MEMBERS_FOLDER, SKILL_FOLDER):
            pieces[-1].append(part)
            continue
        pieces.append([])
        if part == SKILL_FOLDER:
            next(parts, None)
    archive, *members = map("/".join, pieces)
    return archive, "!/".join(members) if members else None


def archive_of(path: str) -> str:
    """Return the outermost archive that holds a path, or the path itself if none does."""
    return split_member(path)[0]


def shown_path(path: str, start: str) -> str:
    """Return a path as people read it: relative to `start`, and as `x.zip!/NAME` within an archive."""
    file, member = split_member(path)
    return f"{relative(file, start)}!/{member}" if member else relative(file, start)
