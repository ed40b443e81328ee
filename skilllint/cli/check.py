"""The `skilllint check` command."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from skilllint.cache.invocation import Invocation
from skilllint.cli import INTERRUPTED
from skilllint.cli.arguments import add_paths_and_target, excluded_patterns, named_rules, named_targets
from skilllint.cli.formats import FORMATS, render
from skilllint.cli.formats.summary import silenced
from skilllint.cli.formats.view import View
from skilllint.cli.streams import ProgressBar, complain, emit, note, transcribed
from skilllint.config import Options
from skilllint.engine.baseline import apply_baseline, write_baseline
from skilllint.engine.results import Report
from skilllint.engine.run import UNCACHED, Checker, find_all
from skilllint.engine.unread import unread_paths
from skilllint.engine.workers import RunOptions, cores
from skilllint.errors import UsageError
from skilllint.fs.base import FileSystem, reason_for
from skilllint.fs.paths import absolute
from skilllint.fs.real import RealFileSystem
from skilllint.limits import MAX_FILE_BYTES
from skilllint.messages import count
from skilllint.model.discovery import discover
from skilllint.model.workspace import Workspace
from skilllint.terminal import columns, wants_colour

if TYPE_CHECKING:
    from skilllint.engine.changes import Affected

_Inputs = tuple[list[str], Workspace, "Affected | None"]
_EXCLUSIVE_OPTIONS = (
    *(("write_baseline", other) for other in ("since", "hook", "stdin_filename", "diff")),
    *(("stdin_filename", other) for other in ("since", "hook", "fix")),
    ("diff", "output"),
    *(("untrusted", other) for other in ("fix", "hook", "watch")),
    *(("watch", other) for other in ("fix", "write_baseline", "output", "since", "hook", "stdin_filename")),
)
_UNCACHED_OPTIONS = ("no_cache", "untrusted", "fix", "diff", "write_baseline", "stdin_filename", "since", "hook")
_REPLAYED_FORMATS = ("text", "concise", "json")  # The others look at the CI service's variables and folders.


def add_arguments(parser: ArgumentParser) -> None:
    add_paths_and_target(parser)
    add = parser.add_argument
    add("--select", action="append", metavar="RULES", help="run only these rules")
    add("--ignore", action="append", metavar="RULES", help="leave these rules out")
    add("--exclude", action="append", metavar="PATTERN", help="leave out the paths that match, as in .gitignore")
    add("--strict", action="store_true", default=None, help="fail on warnings too")
    add("--exit-zero", action="store_true", help="exit with 0 whatever is found, unless the run itself fails")
    add("-q", "--quiet", action="store_true", help="show the findings alone, without the summary and notes")
    add("-v", "--verbose", action="store_true", help="show info findings")
    add("--statistics", action="store_true", help="count the findings by rule")
    add("--fix", action="store_true", help="apply the safe fixes")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff, add those that guess at intent")
    add("--diff", action="store_true", help="show the fixes, and write nothing")
    add("--config", metavar="FILE", help="use this settings file for every skill")
    add("--baseline", metavar="FILE", help="hold back the findings that this file records")
    add("--write-baseline", action="store_true", help="record today's findings, so that only new ones fail")
    add("--since", metavar="REF", help="check only what has changed since the branch left REF")
    add("--untrusted", action="store_true", help="obey no settings, comments, baseline or ignore rules in the files")
    add("-w", "--watch", action="store_true", help="check again whenever a file changes")
    add("--format", choices=FORMATS, default="text", metavar="FORMAT", help=", ".join(FORMATS))
    add("--output", metavar="FILE", help="write the results here")
    add("--stdin-filename", metavar="PATH", help="check standard input as if it were this file")
    add("--jobs", type=int, metavar="N", help="use at most N processes (default: one for each core)")
    add("--no-cache", action="store_true", help="check everything afresh, and store nothing")
    add("--hook", action="store_true", help=SUPPRESS)  # The paths are those that pre-commit passes.


def run(arguments: Namespace) -> int:
    options = _options(arguments)
    if arguments.watch:
        from skilllint.cli.watching import watch

        arguments.jobs = 1  # What another process read would not be watched.
        watch(lambda disk: _check(arguments, options, _inputs(arguments, options, disk)), quiet=arguments.quiet)
        return INTERRUPTED
    is_cacheable = all(getattr(arguments, name) in (None, False) for name in _UNCACHED_OPTIONS)
    if is_cacheable and (invocation := Invocation.current) and invocation.store.prepare():
        return _check_with_cache(arguments, options, invocation)
    inputs = _inputs(arguments, options, RealFileSystem())
    if not (arguments.hook and Invocation.current):
        return _exit_code(_check(arguments, options, inputs), arguments)
    from skilllint.cache.neighbours import Neighbours

    neighbours = Neighbours(Invocation.current, inputs[1])
    code = _exit_code(_check(arguments, options, inputs), arguments)
    neighbours.store()
    return code


def _exit_code(code: int, arguments: Namespace) -> int:
    return 0 if code == 1 and arguments.exit_zero else code


def _check_with_cache(arguments: Namespace, options: Options, invocation: Invocation) -> int:
    from skilllint.cache.checker import CachedChecker

    paths = arguments.paths or ["."]
    checker = CachedChecker(invocation, options, paths, needs_edits=arguments.format == "sarif")
    with closing(checker), transcribed() as transcript:
        code = _exit_code(_check(arguments, options, (paths, checker.workspace, None), checker), arguments)
        checker.store(transcript if arguments.format in _REPLAYED_FORMATS and not arguments.output else None, code)
    return code


def _check(arguments: Namespace, options: Options, inputs: _Inputs, checker: Checker = UNCACHED) -> int:
    paths, workspace, affected = inputs
    has_bar = sys.stderr and sys.stderr.isatty() and not arguments.quiet
    run_options = RunOptions(arguments.jobs or cores(), ProgressBar() if has_bar else None)
    colour, room = not arguments.output and wants_colour(sys.stdout), columns(None if arguments.output else sys.stdout)
    view = View(workspace.disk.working_folder(), arguments.verbose, colour, columns=room, quiet=arguments.quiet)
    selection = discover(paths, workspace)
    report, code = find_all(selection, run_options, checker), 0
    if arguments.untrusted:
        from skilllint.engine.untrusted import with_skipped_folders

        named = (arguments.paths or ["."]) if affected else paths
        report = with_skipped_folders(report, named, selection, affected.changed if affected else None)
    if arguments.fix and not arguments.diff and affected and not affected.can_be_fixed:
        if any(found.fix for found in view.shown(report)):
            note("nothing was fixed, since the work tree differs from the commit that was checked")
    elif arguments.fix or arguments.diff:
        from skilllint.cli.fixing import Fixer

        fixer = Fixer(arguments, view)
        if arguments.diff:
            report = _with_users_paths(report, arguments, options) if affected else report
            would_change = fixer.show(selection, report)
            _print_notes_and_errors(report, view)
            return max(report.exit_code, int(would_change))
        while written := fixer.apply(selection, report):  # A new name in one file can call for a fix in another.
            paths = [written.get(absolute(path), path) for path in paths]
            selection = discover(paths, workspace.refreshed())
            report = find_all(selection, run_options)
        view, code = view._replace(fixed=fixer.fixed), 2 * fixer.has_failed
    if arguments.write_baseline:
        for path, number in write_baseline(report, selection):
            if not view.quiet:
                note(f"recorded {count(number, 'finding')} in {view.path(path)}")
        selection = discover(paths, _workspace(paths, options, RealFileSystem()))
    report = apply_baseline(report, selection)
    report = _with_users_paths(affected.complete(report), arguments, options) if affected else report
    _present(report, view, arguments)
    return max(report.exit_code, code)


def _options(arguments: Namespace) -> Options:
    for pair in _EXCLUSIVE_OPTIONS:
        if all(getattr(arguments, name) not in (None, False) for name in pair):
            raise UsageError(" and ".join(f"--{name.replace('_', '-')}" for name in pair) + " do not go together")
    if arguments.jobs is not None and arguments.jobs < 1:
        raise UsageError("--jobs takes a number from 1")
    if arguments.untrusted and arguments.write_baseline and arguments.baseline is None:
        raise UsageError("with --untrusted, --write-baseline needs --baseline FILE: the project's own is not read")
    return Options(
        named_targets(arguments.target),
        named_rules(arguments.select),
        named_rules(arguments.ignore) or (),
        arguments.strict,
        arguments.config,
        arguments.baseline,
        trusts_project=not arguments.untrusted,
        exclude=excluded_patterns(arguments.exclude, arguments.paths),
    )


def _inputs(arguments: Namespace, options: Options, disk: FileSystem) -> _Inputs:
    if arguments.hook or arguments.since is not None:
        from skilllint.engine.changes import by_branch, by_commit

        if arguments.since is None:
            affected = by_commit(arguments.paths, options, will_fix=arguments.fix)
        else:
            affected = by_branch(arguments.since, arguments.paths or ["."], options)
        workspace = affected.workspace
        if arguments.untrusted:  # git has said what changed, and is asked nothing about those skills.
            workspace = _workspace(arguments.paths or ["."], options, disk, workspace.named)
            workspace.deleted = affected.workspace.deleted
        return list(affected.paths), workspace, affected
    if arguments.stdin_filename:
        path = disk.in_real_folder(absolute(arguments.stdin_filename))
        return [path], _workspace([path], options, disk, (), {path: sys.stdin.buffer.read(MAX_FILE_BYTES + 1)}), None
    return arguments.paths or ["."], _workspace(arguments.paths or ["."], options, disk), None


def _workspace(
    paths: list[str],
    options: Options,
    disk: FileSystem,
    named: Iterable[str] | None = None,
    unsaved: dict[str, bytes] | None = None,
) -> Workspace:
    if options.trusts_project:
        if not unsaved:
            return Workspace(options, disk, named)
        from skilllint.fs.overlay import OverlayFileSystem

        return Workspace(options, OverlayFileSystem(disk, unsaved), named)
    from skilllint.engine.untrusted import untrusted_workspace

    return untrusted_workspace(paths, options, named, unsaved)


def _with_users_paths(report: Report, arguments: Namespace, options: Options) -> Report:
    """Keep as unread only the paths that the user named with `--since`, since a change may touch any file."""
    if arguments.hook or arguments.paths in ([], ["."]):
        return report._replace(unread=())
    selection = discover(arguments.paths, _workspace(arguments.paths, options, RealFileSystem()))
    return report._replace(unread=unread_paths(selection, report.diagnostics))


def _present(report: Report, view: View, arguments: Namespace) -> None:
    is_for_people = arguments.format in ("text", "concise")
    text = render("statistics" if arguments.statistics and is_for_people else arguments.format, report, view)
    if arguments.output:
        _write(text, arguments.output)
    elif (
        not (arguments.hook and is_for_people)
        or view.shown(report)
        or view.fixed
        or report.troubles
        or silenced(report)
    ):
        emit(text)
    if arguments.format == "github":
        from skilllint.cli.formats.github import append_job_summary

        append_job_summary(report, view)
    _print_notes_and_errors(report, view)


def _write(text: str, output: str) -> None:
    try:
        with open(output, "w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.write(text)
    except OSError as error:
        raise UsageError(f"could not write {output}: {reason_for(error)}") from error


def _print_notes_and_errors(report: Report, view: View) -> None:
    for message in () if view.quiet else report.notes:
        note(message)
    for path in report.unread:
        if not (path.is_error or view.quiet):
            note(path.told(view.path))
    for trouble in report.troubles:
        complain(trouble.told(view.path))
