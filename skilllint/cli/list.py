"""The `skilllint list` command."""

import os
import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.arguments import add_paths_and_target, named_targets
from skilllint.cli.formats.catalog import CatalogView, as_json, as_text, settings_notes
from skilllint.cli.streams import emit, note
from skilllint.config import Options
from skilllint.errors import UsageError
from skilllint.fs.paths import absolute, parent_of, relative, upward
from skilllint.fs.real import RealFileSystem
from skilllint.messages import count, quote
from skilllint.model.catalog.environment import UserEnvironment
from skilllint.model.catalog.listing import catalog_of
from skilllint.model.discovery import Selection, discover, resolve
from skilllint.model.layout import home_folder
from skilllint.model.library import Library
from skilllint.model.workspace import Workspace
from skilllint.terminal import columns, wants_colour


def add_arguments(parser: ArgumentParser) -> None:
    add_paths_and_target(parser)
    add = parser.add_argument
    add("--global", dest="with_home", action="store_true", help="add the roots in your home folder")
    add("--format", choices=("text", "json"), default="text", metavar="FORMAT", help="text, json")


def run(arguments: Namespace) -> int:
    disk, paths = RealFileSystem(), arguments.paths or ["."]
    home = home_folder(disk) if arguments.with_home else None
    here = disk.working_folder()
    workspace = Workspace(Options(named_targets(arguments.target)), disk)
    # In the home folder itself, `--global` means its roots, and not every project below it.
    selection = discover([] if here == home and not arguments.paths else paths, workspace)
    selection.require_readable_archives()
    environment = UserEnvironment(_project(selection, paths[0]), os.environ, home)
    sections = catalog_of(selection, environment)
    view = CatalogView(here, home, wants_colour(sys.stdout), columns=columns(sys.stdout))
    for path, link in environment.dangling.items():
        note(f"{view.path(path)} is a dangling link: {quote(disk.link_text(link.path))} leads nowhere")
    for text in settings_notes(environment, view):
        note(text)
    if selection.ignored:
        note(f"git's ignore rules left out {count(len(selection.ignored), 'skill')}; name one to list it")
    for folder, reason in disk.unreadable.items():
        note(f"could not read {relative(folder, here)}: {reason}")
    if not sections:
        raise UsageError(f"no skill to list in {', '.join(paths)}" + (" or the home folder" if home else ""))
    if not _can_print(view.glyphs):
        view = view._replace(glyphs="#.")
    emit(as_json(sections, view) if arguments.format == "json" else as_text(sections, view))
    return 0


def _project(selection: Selection, named: str) -> Library:
    """Return the library that a runtime would be started in, to which the environment's variables apply."""
    disk = selection.workspace.disk
    path = resolve(absolute(named), disk)
    folder = path if disk.is_folder(path) and disk.real_path(path) == path else parent_of(path)
    known = next(filter(None, map(selection.libraries.get, upward(folder))), None)
    return known or selection.workspace.library(folder, selection.repository_around(folder))


def _can_print(text: str) -> bool:
    return b"?" not in text.encode(sys.stdout.encoding or "ascii", "replace")
