"""Arguments that several commands share."""

import os
from argparse import ArgumentParser

from skilllint.config import expand_rules, expand_targets
from skilllint.config.settings import compiled_globs
from skilllint.errors import UsageError
from skilllint.fs.paths import absolute, is_within, name_of, parent_of, upward
from skilllint.fs.real import RealFileSystem
from skilllint.messages import quote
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


def excluded_patterns(values: list[str] | None, paths: list[str]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Return the patterns of `--exclude` by the folder that they count from, as `Options.exclude` holds them."""
    if values is None:
        return ()
    disk = RealFileSystem()
    here, groups = disk.working_folder(), dict[str, list[str]]()
    named = (disk.real_path(absolute(path.replace("\0", ""))) for path in paths)
    outside = [path if disk.is_folder(path) else parent_of(path) for path in named if not is_within(path, here)]
    for pattern in _names(values):
        if not pattern:
            raise UsageError("--exclude takes a pattern, such as `drafts/`")
        is_above = pattern.replace(os.sep, "/").startswith("../")
        if is_above or os.path.isabs(pattern):  # It is a path, as a shell completes one.
            base = next(p for p in upward(parent_of(absolute(pattern))) if disk.is_folder(p) or not name_of(p))
            groups.setdefault(disk.real_path(base), []).append("/" + absolute(pattern)[len(base) :].lstrip("/"))
        for base in () if is_above else dict.fromkeys([here, *outside]):
            groups.setdefault(base, []).append(pattern)
    for base, patterns in groups.items():
        try:
            compiled_globs(tuple(patterns), base)
        except ValueError as error:
            raise UsageError(f"--exclude cannot use {quote(','.join(values))}: {error}") from error
    return tuple((base, tuple(patterns)) for base, patterns in groups.items())


def _names(values: list[str]) -> list[str]:
    """Split a repeated option at its commas. An empty option gives one empty name, which is then refused."""
    return [name.strip() for value in values for name in value.split(",") if name.strip()] or [""]
