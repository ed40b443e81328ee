"""The `skilllint why` command."""

import os
import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.arguments import named_targets
from skilllint.cli.formats.answers import as_json, as_text
from skilllint.cli.formats.catalog import CatalogView, settings_notes
from skilllint.cli.streams import emit, note
from skilllint.config import Options
from skilllint.errors import UsageError
from skilllint.fs.paths import upward
from skilllint.fs.real import RealFileSystem
from skilllint.fs.repository import Repository
from skilllint.messages import quote
from skilllint.model.catalog.answers import explain
from skilllint.model.catalog.environment import UserEnvironment
from skilllint.model.layout import home_folder
from skilllint.model.workspace import Workspace
from skilllint.terminal import columns, wants_colour


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] NAME"
    add = parser.add_argument
    add("name", metavar="NAME", help="the skill's folder, its `name`, or PLUGIN:NAME")
    add(
        "--target",
        action="append",
        metavar="A,B",
        help="runtimes to answer for (default: the mainstream agents, and any other whose folder is there)",
    )
    add("--format", choices=("text", "json"), default="text", metavar="FORMAT", help="text, json")


def run(arguments: Namespace) -> int:
    name, targets, disk = _name_in(arguments.name), named_targets(arguments.target), RealFileSystem()
    here, home = disk.working_folder(), home_folder(disk)
    *_, outermost = upward(here)
    # A runtime follows a project's links wherever they lead.
    project = Workspace(Options(), disk).library(here, Repository(outermost, disk, is_git=False))
    top = next((folder for folder in upward(here) if disk.has(folder, ".git")), None)
    environment = UserEnvironment(project, os.environ, home, top)
    explanation = explain(name, targets, environment, home)
    view = CatalogView(here, home, wants_colour(sys.stdout))
    emit(as_json(explanation, view) if arguments.format == "json" else as_text(explanation, view, columns(sys.stdout)))
    for text in settings_notes(environment, view):
        note(text)
    for folder, reason in disk.unreadable.items():
        if os.path.isdir(folder):
            note(f"could not read {view.path(folder)}: {reason}")
    return 0


def _name_in(typed: str) -> str:
    """Return the name in what a user typed, which may be a path, or a call such as `/notes` or `$notes`."""
    parts = [part for part in typed.strip().removeprefix("$").replace(os.sep, "/").split("/") if part.strip(".")]
    parts = parts[:-1] if len(parts) > 1 and parts[-1].lower() == "skill.md" else parts
    if not parts:
        raise UsageError(f"{quote(typed)} is not a name; give the skill's folder or its `name`")
    return parts[-1]
