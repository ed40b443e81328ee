"""Follows the links that install skills in the user's home folder. The user made them, so they may lead anywhere."""

import os

from skilllint.fs.base import FileSystem
from skilllint.fs.paths import absolute, is_within, join, name_of, parent_of, upward
from skilllint.fs.repository import Link, PathKind, Repository
from skilllint.model.layout import RUNTIME_ROOTS
from skilllint.model.walk import skill_file_in
from skilllint.runtimes.index import HOME_ROOTS


def home_folder(disk: FileSystem) -> str:
    return disk.real_path(absolute(os.path.expanduser("~")))


def followed_at_home(link: Link, disk: FileSystem) -> Link:
    """Return the link resolved beyond its project if it installs skills in the home folder, or else unchanged."""
    roots = (join(home_folder(disk), name.removeprefix("~/")) for name in (*HOME_ROOTS, *RUNTIME_ROOTS))
    if link.kind is not PathKind.OUTSIDE or not any(_installs(link.path, root, disk) for root in roots):
        return link
    *_, top = upward(link.target)
    return Repository(top, disk, is_git=False).follow(link.path)


def _installs(link: str, root: str, disk: FileSystem) -> bool:
    """Return whether a link stands for the root, a skill or a skill file. Any other link came with a skill."""
    if link in (disk.in_real_folder(root), disk.in_real_folder(parent_of(root))):
        return True
    real, folder = disk.real_path(root), parent_of(link)
    if not is_within(folder, real):
        return False
    around = [above for above in upward(folder, real) if above != real and skill_file_in(above, disk)]
    return not around or (around == [folder] and skill_file_in(folder, disk) == name_of(link))
