"""One call for each test: a small project goes in, and its findings come out.

A project is a dict from path to content, or only the text of `skills/demo/SKILL.md`.
`«` and `»` mark the span that a finding must have.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

from skilllint.config import Options
from skilllint.engine.run import check_selection
from skilllint.fs.real import RealFileSystem
from skilllint.model.discovery import discover
from skilllint.model.workspace import Workspace
from skilllint.syntax.text import Lines, apply_edits

PROJECT = Path(__file__).parent.parent
SKILL = "skills/demo/SKILL.md"
DESCRIPTION = "Formats release notes. Use when the user asks for a changelog."
BODY = "# Demo\n\nGroup the commits by kind.\n"


class Symlink(NamedTuple):
    target: str


class Executable(NamedTuple):
    content: str | bytes


def skill(header="", body=BODY, *, name="demo", description=DESCRIPTION):
    """A sound skill file, plus `header`. A `name` or `description` of None, or one in `header`, is left out."""
    keys = {line.lstrip("«").partition(":")[0].rstrip("»«") for line in header.splitlines()}
    own = [f"{k}: {v}" for k, v in (("name", name), ("description", description)) if v is not None and k not in keys]
    return "\n".join(["---", *own, *filter(None, [header]), "---", "", body])


def write_project(folder, project):
    for name, content in _files(project).items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Symlink):
            _link(path, content.target.replace("/", os.sep))
            continue
        data = content.content if isinstance(content, Executable) else content
        path.write_bytes(data if isinstance(data, bytes) else data.replace("«", "").replace("»", "").encode())
        path.chmod(0o755 if isinstance(content, Executable) else 0o644)
    return Path(folder)


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "core.autocrlf=false"]
    return subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


@contextmanager
def temporary_project(project):
    """It is a git repository if it has a `.gitignore`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = write_project(Path(scratch, "project").resolve(), project)
        if (folder / ".gitignore").exists():
            git(folder, "init", "-q")
        yield folder


def check_paths(paths, options, disk=None):
    return check_selection(discover(paths, Workspace(options, disk or RealFileSystem())))


def check(folder, *paths, **options):
    """The diagnostics for a folder on disk, with paths relative to it."""
    report = check_paths([str(folder / path) for path in paths or ["."]], Options(**options))
    assert not report.crashes
    return [d._replace(path=Path(os.path.relpath(d.path, folder)).as_posix()) for d in report.diagnostics]


def lint(project, rule=None, **options):
    with temporary_project(project) as folder:
        return [found for found in check(folder, **options) if rule in (None, found.rule)]


def problems(project, **options):
    """The rules of the errors and warnings."""
    return [found.rule for found in lint(project, **options) if found.severity != "info"]


def assert_clean(rule, project, **options):
    assert lint(project, rule, **options) == []


def assert_finds(rule, project, severity=None, **options):
    """The rule fires once at each mark, or just once if nothing is marked. Returns the first finding."""
    found, marked = lint(project, rule, **options), _marks(project)
    if marked:
        assert [tuple(d[:5]) for d in found] == marked
    else:
        assert len(found) == 1
    assert severity is None or {d.severity for d in found} == {severity}
    return found[0]


def assert_fix(rule, project, expected, safety=None, **options):
    """The rule's fixes turn their file into `expected`, on which the rule is silent."""
    with temporary_project(project) as folder:
        found = [d for d in check(folder, **options) if d.rule == rule and d.fix]
        assert found
        assert safety is None or {d.fix.safety for d in found} == {safety}
        path = folder / found[0].path
        path.write_bytes(apply_edits(path.read_bytes().decode(), [e for d in found for e in d.fix.edits]).encode())
        assert path.read_bytes().decode() == expected
        assert [d for d in check(folder, **options) if d.rule == rule] == []


def skilllint(folder, *arguments, stdin=b"", env=None):
    """Runs the real command."""
    done = subprocess.run(
        [sys.executable, "-m", "skilllint", *arguments],
        cwd=folder,
        input=stdin,
        capture_output=True,
        env={**os.environ, "PYTHONPATH": str(PROJECT), "PYTHONIOENCODING": "utf-8", **(env or {})},
        timeout=120,
    )
    out, err = (stream.decode(errors="replace").replace(os.linesep, "\n") for stream in (done.stdout, done.stderr))
    return subprocess.CompletedProcess(arguments, done.returncode, out, err)


def _link(path, target):
    try:
        path.symlink_to(target, target_is_directory=(path.parent / target).is_dir())
    except OSError as error:
        if getattr(error, "winerror", None) == 1314:
            pytest.skip("this account may not make links")
        raise


def _files(project):
    return {SKILL: project} if isinstance(project, str | bytes) else project


def _marks(project):
    marks = []
    for name, content in sorted(_files(project).items()):
        text = content.content if isinstance(content, Executable) else content
        while isinstance(text, str) and "«" in text:
            start, end = text.index("«"), text.index("»") - 1
            text = text.replace("«", "", 1).replace("»", "", 1)
            marks.append((name, *Lines(text).position(start), *Lines(text).position(end)))
    return marks
