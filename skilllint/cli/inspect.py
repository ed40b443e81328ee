"""The `skilllint inspect` command."""

import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.formats.github import append_text_to_job_summary
from skilllint.cli.formats.inventory import as_json, as_text
from skilllint.cli.streams import emit, note
from skilllint.engine.inspection import inspect, inspect_since, unsearched_folders
from skilllint.errors import UsageError
from skilllint.fs.paths import relative
from skilllint.fs.real import RealFileSystem
from skilllint.terminal import columns, wants_colour

_SUMMARY_COLUMNS = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [PATH ...]"
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a repository, a plugin, a skill or an archive (default: .)")
    add("--since", metavar="REF", help="show only what was added or removed since the branch left REF")
    formats = ("text", "json", "github")
    add(
        "--format",
        choices=formats,
        default="text",
        metavar="FORMAT",
        help="text, json, github (text, and a job summary)",
    )


def run(arguments: Namespace) -> int:
    paths, here = arguments.paths or ["."], RealFileSystem().working_folder()
    if arguments.since is not None:
        inspections = inspect_since(arguments.since, paths)
    elif not (inspections := inspect(paths)):
        raise UsageError(f"no skill to inspect in {', '.join(paths)}")
    if arguments.since is None and (folders := unsearched_folders(paths, inspections)):
        more = f" and {len(folders) - 1:,} more" if folders[1:] else ""
        note(f"looked for no skill in {relative(folders[0], here)}{more}; name a folder of dependencies to inspect it")
    if arguments.format == "json":
        emit(as_json(inspections, here))
    else:
        emit(as_text(inspections, here, columns(sys.stdout), wants_colour(sys.stdout)))
    if arguments.format == "github":
        title = "What the skills can do" if arguments.since is None else "Changes in what the skills can do"
        append_text_to_job_summary(title, as_text(inspections, here, _SUMMARY_COLUMNS, colour=False))
    return 0
