"""The `skilllint new` command."""

from argparse import ArgumentParser, Namespace

from skilllint.cli.streams import emit, note
from skilllint.engine.skeleton import skeleton_for
from skilllint.errors import UsageError
from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.creating import create_file
from skilllint.fs.paths import absolute, join, name_of, parent_of, relative, upward
from skilllint.fs.real import RealFileSystem
from skilllint.model.layout import is_skill_file
from skilllint.secrets.masking import masked
from skilllint.syntax.names import normal_form
from skilllint.terminal import inert


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--description TEXT] PATH"
    parser.add_argument("path", metavar="PATH", help="the skill's folder, such as .claude/skills/notes")
    parser.add_argument("--description", metavar="TEXT", help="what the skill does, and when to use it")


def run(arguments: Namespace) -> int:
    if not arguments.path:
        raise UsageError("the path is empty; give the skill's folder, such as .claude/skills/notes")
    disk, named = RealFileSystem(), absolute(arguments.path)
    folder = parent_of(named) if name_of(named).lower() == "skill.md" else named
    path = join(folder, "SKILL.md")
    _refuse_taken(folder, disk)
    skeleton = skeleton_for(path, arguments.description, disk)
    create_file(path, skeleton.text.encode())
    emit(inert(masked(f"Wrote {_shown(path)}.")) + "\n")
    if arguments.description is None:
        emit("Now write its steps, and a description that says when to use it.\n")
    elif skeleton.description != " ".join(arguments.description.split()):
        note(f"a target cannot read some of the marks, so the description is now: {skeleton.description}")
    for found in skeleton.remaining:
        note(f"still to do: {found.message} ({found.rule})")
    return 0


def _refuse_taken(folder: str, disk: FileSystem) -> None:
    """Refuse a place that holds a skill or a link, or that macOS and Windows would take for one that is there."""
    for place in upward(folder):
        entries, name = disk.entries(parent_of(place)), name_of(place)
        if name in entries:
            if place == folder and entries[name] is EntryKind.LINK:
                raise UsageError(f"{_shown(place)} is there already, as a link; choose another name")
            if not disk.is_folder(place):
                raise UsageError(f"{_shown(place)} is there already, and is not a folder; choose another name")
            break
        for other in entries:
            if normal_form(other).lower() == normal_form(name).lower():
                taken = _shown(join(parent_of(place), other))
                raise UsageError(f"{taken} is there already; spell it the same way, or choose another name")
    for name in disk.entries(folder):
        if is_skill_file(name) or name.lower() == "skill.md":
            raise UsageError(f"{_shown(join(folder, name))} is there already; edit it, or choose another name")


def _shown(path: str) -> str:
    return relative(path, absolute("."))
