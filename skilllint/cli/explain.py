"""The `skilllint explain` command."""

from argparse import ArgumentParser, Namespace

from skilllint.cli.streams import emit
from skilllint.data import page_of
from skilllint.errors import UsageError
from skilllint.messages import unknown
from skilllint.registry import all_rules


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s RULE"
    parser.add_argument("rule", metavar="RULE", help="a name from `skilllint rules`")


def run(arguments: Namespace) -> int:
    if arguments.rule not in all_rules():
        raise UsageError(unknown("rule", arguments.rule, all_rules()))
    emit(page_of(arguments.rule))
    return 0
