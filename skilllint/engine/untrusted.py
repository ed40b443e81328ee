"""Checks strangers' files: nothing in them chooses what is read, and what is not read fails the run."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from skilllint.config import Options
from skilllint.engine.results import Report, SkippedFolder
from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import absolute, is_within, join, parent_of
from skilllint.fs.real import RealFileSystem
from skilllint.fs.repository import Repository
from skilllint.model.discovery import Selection, enclosing_skill_file
from skilllint.model.walk import is_dependency_folder
from skilllint.model.workspace import Workspace


class FileSystemWithoutGit(RealFileSystem):
    """Hides `.git`, since an untrusted one could ignore any file, and one above would widen the project."""

    def has(self, folder: str, name: str) -> bool:
        return name != ".git" and super().has(folder, name)


def untrusted_workspace(
    paths: Iterable[str],
    options: Options,
    named: Iterable[str] | None = None,
    unsaved: Mapping[str, bytes] | None = None,
) -> Workspace:
    """Make each path a project of its own, so that no link leads from a submission into the caller's files."""
    disk = OverlayFileSystem(FileSystemWithoutGit(), unsaved) if unsaved else FileSystemWithoutGit()
    return isolated(paths, Workspace(options, disk, named))


def isolated(paths: Iterable[str], workspace: Workspace) -> Workspace:
    """Make each path a project of its own in a workspace that knows no other yet."""
    disk = workspace.disk
    for path in paths:
        given = absolute(path.replace("\0", ""))
        if disk.is_folder(given):
            workspace.repository(disk.real_path(given))
        else:
            folder = disk.real_path(parent_of(given))
            skill_file = enclosing_skill_file(folder, Repository("/", disk, is_git=False))
            workspace.repository(parent_of(skill_file) if skill_file else folder)
    return workspace


def with_skipped_folders(
    report: Report, paths: Iterable[str], selection: Selection, changed: Collection[str] | None = None
) -> Report:
    """Add the dependency folders under `paths`. Of those on disk, `changed` keeps the ones that hold such a path."""
    disk, options = selection.workspace.disk, selection.workspace.options
    unpacked = [path for path in paths if disk.in_real_folder(absolute(path)) not in selection.archives]
    skipped = [
        folder
        for folder in dependency_folders(unpacked, disk)
        if changed is None or any(is_within(path, folder) for path in changed)
    ]
    for archive in selection.archives.values():
        skipped += dependency_folders([archive.top], archive.workspace.disk)
    kept = (SkippedFolder(folder) for folder in skipped if not options.excludes(join(folder, "_")))
    return report._replace(skipped_folders=tuple(kept))


def dependency_folders(paths: list[str], disk: FileSystem) -> Iterator[str]:
    """Yield the dependency folders, which could hide anything, other than the `.git` of a clone."""
    tops = {disk.real_path(absolute(path)) for path in paths}
    waiting = sorted({top if disk.is_folder(top) else parent_of(top) for top in tops})
    expected = {join(top, ".git") for top in waiting}
    while waiting:
        folder = waiting.pop()
        for name in (name for name, entry in disk.entries(folder).items() if entry is EntryKind.FOLDER):
            if not is_dependency_folder(path := join(folder, name), name, disk):
                waiting.append(path)
            elif path not in expected:
                yield path
