"""The `skilllint rename` command."""

import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.formats.diff import render_diff
from skilllint.cli.streams import emit, note, use_utf8_for_patch
from skilllint.engine.rename.plan import RenamePlan, plan_rename
from skilllint.engine.rename.target import shown
from skilllint.engine.rename.transaction import carry_out
from skilllint.secrets.masking import masked
from skilllint.terminal import inert, wants_colour


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--diff] OLD NEW"
    parser.add_argument("old", metavar="OLD", help="the skill's name, or its path")
    parser.add_argument("new", metavar="NEW", help="its new name")
    parser.add_argument("--diff", action="store_true", help="show the changes, and write nothing")


def run(arguments: Namespace) -> int:
    plan = plan_rename(arguments.old, arguments.new)
    if arguments.diff:
        _show(plan)
    else:
        carry_out(plan)
        _list(plan, "renamed", "relinked")
        _say([f"updated {shown(plan.path_after(file.path))}" for file, _ in plan.rewrites])
    for message in plan.notes:
        note(message)
    return 0


def _show(plan: RenamePlan) -> None:
    use_utf8_for_patch()
    _list(plan, "would rename", "would relink")
    for file, new in plan.rewrites:
        paths = masked(shown(file.path)), masked(shown(plan.path_after(file.path)))
        emit(render_diff(*paths, file.data, new, extra=file.settings.secret_patterns, colour=wants_colour(sys.stdout)))


def _list(plan: RenamePlan, renamed: str, relinked: str) -> None:
    _say([f"{renamed} {shown(path)} to {shown(plan.path_after(path))}" for path in sorted(plan.moves)])
    _say([f"{relinked} {shown(plan.path_after(link.path))} to {link.new}" for link in plan.relinks])


def _say(lines: list[str]) -> None:
    emit("".join(f"{inert(masked(line))}\n" for line in lines))
