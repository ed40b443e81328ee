"""Arguments that several commands share."""

from argparse import ArgumentParser

from skilllint.config import expand_rules, expand_targets
from skilllint.runtimes import IDS


def add_paths_and_target(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [PATH ...]"
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a repository, a skill, any file of one, or an archive (default: .)")
    add("--target", action="append", metavar="A,B", help=f"runtimes to judge by: all, {', '.join(IDS)}")


def named_targets(values: list[str] | None) -> tuple[str, ...] | None:
    return None if values is None else expand_targets(_names(values))


def named_rules(values: list[str] | None) -> tuple[str, ...] | None:
    return None if values is None else expand_rules(_names(values))


def _names(values: list[str]) -> list[str]:
    """Split a repeated option at its commas. An empty option gives one empty name, which is then refused."""
    return [name.strip() for value in values for name in value.split(",") if name.strip()] or [""]
