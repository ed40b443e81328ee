"""The fuzz target for the archive reader, and the archives that it starts from."""

import gzip

from skilllint.config import Options
from skilllint.engine.run import check_selection
from skilllint.fs.memory import MemoryFileSystem
from skilllint.fs.paths import absolute, archive_of
from skilllint.model.discovery import discover
from skilllint.model.workspace import Workspace
from tests.archives import tarred, zipped
from tests.support import Symlink, skill

_PATH = absolute("/project/demo.zip")


def seeds() -> list[bytes]:
    files = {"demo/SKILL.md": skill(), "demo/a/": "", "demo/b": Symlink("SKILL.md"), "demo/é.zip": zipped({"a": "b"})}
    return [zipped(files), zipped(files, method=0), tarred(files), gzip.decompress(tarred(files)).rstrip(b"\0")]


def archives(data: bytes) -> None:
    """Any bytes give a skill or a finding, and never a crash or a fix."""
    report = check_selection(discover([_PATH], Workspace(Options(), MemoryFileSystem({_PATH: data}))))
    assert not report.troubles, report.troubles
    assert report.skills or report.exit_code == 1
    assert all(archive_of(found.path) == _PATH and found.fix is None for found in report.diagnostics)
