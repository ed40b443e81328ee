"""Paths as skilllint holds them: absolute strings with `/` on every system. Nothing here touches the disk."""

import os
from collections.abc import Container, Iterator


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


def upward(path: str, top: str | None = None) -> Iterator[str]:
    """Yield `path`, then each folder above it as far as `top`."""
    while True:
        yield path
        if path == top or (parent := parent_of(path)) == path:
            return
        path = parent


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder if folder.endswith("/") else folder + "/")


def is_within_any(path: str, folders: Container[str]) -> bool:
    return any(map(folders.__contains__, upward(path)))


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
