"""The `skilllint show` command."""

import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.arguments import add_paths_and_target, named_targets
from skilllint.cli.formats import readings
from skilllint.cli.streams import complain, emit
from skilllint.config import Options
from skilllint.engine.readings import masked_load_results
from skilllint.errors import UsageError
from skilllint.fs.paths import shown_path
from skilllint.fs.real import RealFileSystem
from skilllint.limits import MAX_FILE_BYTES
from skilllint.model.discovery import discover
from skilllint.model.workspace import Workspace
from skilllint.runtimes import ALL
from skilllint.terminal import columns, wants_colour


def add_arguments(parser: ArgumentParser) -> None:
    add_paths_and_target(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text", metavar="FORMAT", help="text, json")


def run(arguments: Namespace) -> int:
    disk, paths = RealFileSystem(), arguments.paths or ["."]
    selection = discover(paths, Workspace(Options(named_targets(arguments.target) or ALL), disk))
    selection.require_readable_archives()
    if not (skills := selection.skills):
        raise UsageError(f"no skill to show in {', '.join(paths)}")
    here, shown = disk.working_folder(), {}
    for path, skill in skills.items():
        content = skill.file.content
        if content.problem or content.is_too_large:
            why = content.problem or f"it is over {MAX_FILE_BYTES:,} bytes"
            complain(f"could not read {shown_path(path, here)}: {why}")
        else:
            shown[shown_path(path, here)] = masked_load_results(skill)
        skill.release()
    if arguments.format == "json":
        emit(readings.as_json(shown))
    else:
        emit(readings.as_table(shown, wants_colour(sys.stdout), columns(sys.stdout)))
    return 0 if len(shown) == len(skills) else 2
