"""The `skilllint explain` command."""

import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.formats.page import render_page
from skilllint.cli.streams import emit
from skilllint.data import page_of
from skilllint.errors import UsageError
from skilllint.messages import unknown
from skilllint.registry import all_rules
from skilllint.terminal import columns, wants_colour


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s RULE"
    parser.add_argument("rule", metavar="RULE", help="a name from `skilllint rules`")


def run(arguments: Namespace) -> int:
    if arguments.rule not in all_rules():
        raise UsageError(unknown("rule", arguments.rule, all_rules()))
    emit(render_page(page_of(arguments.rule), columns(sys.stdout), wants_colour(sys.stdout)))
    return 0
