"""Builds archives for tests, from a dict or from pairs of a name and its content."""

import io
import stat
import tarfile
import warnings
import zipfile

from tests.support import Executable, Symlink


def _entries(files):
    for name, content in files.items() if isinstance(files, dict) else files:
        mode = {Symlink: stat.S_IFLNK | 0o777, Executable: stat.S_IFREG | 0o755}.get(type(content), 0o644)
        data = content[0] if isinstance(content, tuple) else content
        yield name, mode, data.encode() if isinstance(data, str) else data


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(stream, "w") as archive:
        for name, mode, data in _entries(files):
            entry = zipfile.ZipInfo()
            entry.filename, entry.create_system, entry.external_attr = name, 3, mode << 16
            archive.writestr(entry, data, method)
    return stream.getvalue()


def tarred(files):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, mode, data in _entries(files):
            entry = tarfile.TarInfo(name)
            entry.mode = stat.S_IMODE(mode)
            if stat.S_ISLNK(mode):
                entry.type, entry.linkname = tarfile.SYMTYPE, data.decode()
            elif name.endswith("/"):
                entry.type = tarfile.DIRTYPE
            else:
                entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return stream.getvalue()


def with_archives(project):
    """Gather the paths of the form `x.skill!/NAME` into zips."""
    files, archives = {}, {}
    for path, content in project.items():
        archive, mark, member = path.partition("!/")
        (archives.setdefault(archive, {}) if mark else files)[member or path] = content
    return files | {path: zipped(members) for path, members in archives.items()}
