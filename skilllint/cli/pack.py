"""The `skilllint pack` command."""

import os
import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.arguments import named_targets
from skilllint.cli.formats.text import TEXT_FORMATS
from skilllint.cli.formats.view import View
from skilllint.cli.streams import complain, emit
from skilllint.config import Options
from skilllint.engine.pack import pack
from skilllint.fs.base import reason_for
from skilllint.fs.paths import parent_of
from skilllint.fs.real import RealFileSystem
from skilllint.fs.writing import WriteError, replace_file
from skilllint.messages import count
from skilllint.terminal import columns, inert, wants_colour, wrap


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] PATH"
    add = parser.add_argument
    add("path", metavar="PATH", help="the skill's folder")
    add("--output", metavar="FILE", help="a .zip, .skill or .tar.gz (default: the skill's name and .zip)")
    add("--target", action="append", metavar="A,B", help="where the archive must work, such as claude-upload")


def run(arguments: Namespace) -> int:
    package = pack(arguments.path, arguments.output, Options(named_targets(arguments.target)))
    report = package.report
    view = View(RealFileSystem().working_folder(), colour=wants_colour(sys.stdout), columns=columns(sys.stdout))
    lines = list(TEXT_FORMATS["text"](report, view))
    for path, why in sorted(package.contents.left_out.items()):
        lines += _about("left out", view.path(path), f"({why})", view)
    _show(lines)
    for trouble in report.troubles:
        complain(trouble.told(view.path))
    if package.data is None:
        failures = sum(found.is_failure for found in report.diagnostics)
        problems = count(failures or len(report.troubles), "problem")
        _show(wrap(f"Nothing was written, because of {problems}.", view.columns))
        return report.exit_code
    _write(package.path, package.data)
    sizes = f"{count(len(package.contents.files), 'file')}, {count(len(package.data), 'byte')}"
    _show(_about("Wrote", f"{view.path(package.path)}:", f"{sizes}.", view))
    return 0


def _about(verb: str, path: str, detail: str, view: View) -> list[str]:
    """Wrap a line about a file. Its path stays whole, even if it has spaces."""
    return wrap(detail, view.columns, inert(f"{verb} {path} "), "  ")


def _show(lines: list[str]) -> None:
    emit("".join(f"{line}\n" for line in lines))


def _write(path: str, data: bytes) -> None:
    try:
        os.makedirs(parent_of(path), exist_ok=True)
        if os.path.lexists(path) and not os.path.isfile(path):
            raise WriteError(path, "it is not a regular file")
        old = b"".join(RealFileSystem().chunks(path)) if os.path.exists(path) else None
    except OSError as error:
        raise WriteError(path, reason_for(error)) from error
    replace_file(path, old, data, None)
