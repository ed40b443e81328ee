"""The `skilllint server` command."""

from argparse import ArgumentParser, Namespace

from skilllint.server.connection import exit_with
from skilllint.server.features import serve


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the only transport; accepted because editors pass it")
    parser.add_argument("--clientProcessId", dest="editor", type=int, metavar="PID", help="exit when this process ends")


def run(arguments: Namespace) -> int:
    if arguments.editor:
        exit_with(arguments.editor)
    return serve()
