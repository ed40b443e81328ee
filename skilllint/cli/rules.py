"""The `skilllint rules` command."""

import sys
from argparse import ArgumentParser, Namespace

from skilllint.cli.streams import emit
from skilllint.data import summary_of
from skilllint.registry import all_rules
from skilllint.terminal import columns, paint, wants_colour, wrap

_NARROWEST_SUMMARY = 50  # With less room beside a rule's name, its summary goes below.


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(arguments: Namespace) -> int:
    rules = all_rules().values()
    if arguments.format == "json":
        import json

        rows = [{"name": r.name, "severity": r.severity, "fix": r.fix, "summary": summary_of(r.name)} for r in rules]
        emit(json.dumps({"version": 1, "rules": rows}, indent=2) + "\n")
        return 0
    colour, room, widest = wants_colour(sys.stdout), columns(sys.stdout), max(len(rule.name) for rule in rules)
    lead, lines = widest + len("  warning  unsafe fix  "), []
    for rule in rules:
        name, severity = paint(rule.name, "bold", colour), paint(rule.severity, rule.severity, colour)
        head = f"{name}{' ' * (widest - len(rule.name))}  {severity}{' ' * (7 - len(rule.severity))}  "
        head += f"{rule.fix} fix".ljust(12) if rule.fix else " " * 12
        if room - lead >= _NARROWEST_SUMMARY:
            first, *others = wrap(summary_of(rule.name), room, " " * lead)
            lines += [head + first[lead:], *others]
        else:
            lines += [head.rstrip(), *wrap(summary_of(rule.name), room, "    ")]
    emit("".join(f"{line}\n" for line in lines))
    return 0
