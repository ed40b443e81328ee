"""The `skilllint rules` command."""

import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.streams import emit
from skilllint.data import summary_of
from skilllint.registry import all_rules
from skilllint.terminal import paint, wants_colour


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(arguments: Namespace) -> int:
    rules = all_rules().values()
    if arguments.format == "json":
        import json

        rows = [{"name": r.name, "severity": r.severity, "fix": r.fix, "summary": summary_of(r.name)} for r in rules]
        emit(json.dumps({"version": 1, "rules": rows}, indent=2) + "\n")
        return 0
    colour, widest = wants_colour(sys.stdout), max(len(rule.name) for rule in rules)
    for name, severity, fix, _ in rules:
        fixable = f"{fix} fix" if fix else ""
        emit(f"{name:{widest}}  {paint(f'{severity:7}', severity, colour)}  {fixable:10}  {summary_of(name)}\n")
    return 0
