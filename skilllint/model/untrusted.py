"""Opens files that nobody trusts, so that they can neither hide from a run nor lead it elsewhere."""

from skilllint.fs.paths import absolute, parent_of
from skilllint.fs.real import RealFileSystem
from skilllint.fs.repository import Repository
from skilllint.model.discovery import enclosing_skill_file
from skilllint.model.workspace import Workspace


class FileSystemWithoutGit(RealFileSystem):
    """Hides `.git`, since an untrusted one could ignore any file, and one above would widen the project."""

    def has(self, folder: str, name: str) -> bool:
        return name != ".git" and super().has(folder, name)


def isolate(path: str, workspace: Workspace) -> None:
    """Make a submission a project of its own, so that no link leads from it into the caller's files."""
    disk, given = workspace.disk, absolute(path.replace("\0", ""))
    if disk.is_folder(given):
        workspace.repository(disk.real_path(given))
    else:
        folder = disk.real_path(parent_of(given))
        skill_file = enclosing_skill_file(folder, Repository("/", disk, is_git=False))
        workspace.repository(parent_of(skill_file) if skill_file else folder)
