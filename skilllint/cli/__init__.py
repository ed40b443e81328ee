"""The command line. Each command is a module with `add_arguments(parser)` and `run(arguments) -> int`."""

import io
import os
import sys
from argparse import Action, ArgumentParser, HelpFormatter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from skilllint.cli.streams import complain
from skilllint.errors import UsageError
from skilllint.garbage import collect_rarely
from skilllint.messages import unknown
from skilllint.secrets.masking import masking
from skilllint.terminal import columns, wrap
from skilllint.version import VERSION

COMMANDS = {
    "check": "find what is wrong with skills, and fix it",
    "new": "make a small skill that passes a strict check",
    "show": "show what each runtime reads from a skill",
    "inspect": "show what a skill can run, reach and read",
    "list": "list the catalog of skills and what it costs",
    "why": "say why an agent does not show a skill, and what to do",
    "pack": "write the archive of a skill, for an upload or an installer",
    "rename": "rename a skill and everything that names it",
    "rules": "list the rules",
    "explain": "show a rule's page",
    "server": "run the language server on standard input and output",
}
INTERRUPTED = 130
_SUMMARY_COLUMN = 11


def run() -> NoReturn:
    """Run the command line as the `skilllint` process, and exit."""
    if sys.getfilesystemencoding() != "utf-8" and os.name != "nt" and not sys.flags.utf8_mode:
        _restart_with_utf8_names()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", newline="")  # A diff keeps its line ends on Windows too.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed by the caller.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8", errors="replace"))  # noqa: SIM115
    if sys.argv[1:2] != ["server"]:
        collect_rarely()
    code = main(sys.argv[1:])
    os._exit(code)  # Everything is flushed, and tearing the interpreter down would take a tenth of a short run.


def _restart_with_utf8_names() -> None:
    """Restart Python in UTF-8 mode, since runtimes read file names as UTF-8 in any locale."""
    os.environ["PYTHONIOENCODING"] = os.environ.get("PYTHONIOENCODING") or sys.getfilesystemencoding()
    os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def main(argv: Sequence[str]) -> int:
    if not argv or argv[0] in ("server", "--version"):  # The server outlives the settings that it reads.
        return _guarded(argv)
    with masking():
        return _guarded(argv)


def _guarded(argv: Sequence[str]) -> int:
    try:
        return _dispatch(argv)
    except UsageError as error:
        if "--untrusted" not in argv:
            _read_local_settings()
        complain(str(error))
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("SKILLLINT_DEBUG"):
            raise
        complain(f"a fault in skilllint itself ({type(error).__name__}); SKILLLINT_DEBUG=1 shows where")
    return 2


def _read_local_settings() -> None:
    """Read the working folder's settings, so that an early error is masked by their `secret-patterns` too."""
    # Imported here so that `--version` and `explain` need not load the model.
    from skilllint.config import Options
    from skilllint.fs.real import RealFileSystem
    from skilllint.model.discovery import Selection
    from skilllint.model.workspace import Workspace

    with suppress(UsageError, OSError):
        workspace = Workspace(Options(), RealFileSystem())
        here = workspace.disk.working_folder()
        workspace.settings.for_folder(here, Selection(workspace).repository_around(here))


def _dispatch(argv: Sequence[str]) -> int:
    if argv and argv[0] == "help":
        argv = [_command(argv[1]), "--help"] if argv[1:] and argv[1] not in ("help", "-h", "--help") else ["--help"]
    if not argv or argv[0].startswith("-"):
        parser = _Parser("skilllint", _overview(), "%(prog)s COMMAND ...")
        parser.add_argument("--version", action="version", version=f"skilllint {VERSION}")
        parser.parse_args(argv)
        raise UsageError(f"name a command: {', '.join(COMMANDS)}")
    if argv[0] not in COMMANDS and os.path.lexists(argv[0]):
        argv = ["check", *argv]
    _command(argv[0])
    if "--hook" in argv:
        from skilllint.engine.changes.pre_commit import shield_names

        argv = shield_names(argv)
    if not _has_working_folder():
        raise UsageError("the working folder has been removed; change to one that exists")
    command = import_module(f"{__name__}.{argv[0]}")
    parser = _Parser(f"skilllint {argv[0]}", COMMANDS[argv[0]].capitalize() + ".")
    command.add_arguments(parser)
    code: int = command.run(parser.parse_args(argv[1:]) if "--" in argv else parser.parse_intermixed_args(argv[1:]))
    return code


def _command(word: str) -> str:
    if word in COMMANDS:
        return word
    if "/" in word or os.sep in word:
        raise UsageError(f"{word}: no such file or folder")
    raise UsageError(unknown("command", word, [*COMMANDS, "help"]))


def _overview() -> str:
    commands = COMMANDS | {"help": "show a command's options"}
    listed = "".join(f"\n  {name:{_SUMMARY_COLUMN - 2}}{summary}" for name, summary in commands.items())
    return f"A linter for Agent Skills. `skilllint PATH` is short for `skilllint check PATH`.\n\ncommands:{listed}"


def _has_working_folder() -> bool:
    try:
        return bool(os.getcwd())
    except FileNotFoundError:
        return False


class _Formatter(HelpFormatter):
    """Fits help to the terminal, keeps a description's own lines, and breaks no name at its hyphen."""

    def __init__(self, prog: str) -> None:
        # With no width, argparse imports shutil to find one: 4 ms on every run.
        super().__init__(prog, max_help_position=28, width=min(columns(sys.stdout), 100))

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrap(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        lines = []
        for line in text.split("\n"):
            lead = line[:_SUMMARY_COLUMN] if line.startswith(" ") else ""
            lines += wrap(line[len(lead) :], width, indent + lead)
        return "\n".join(lines)


class _Parser(ArgumentParser):
    def __init__(self, prog: str, description: str, usage: str = "%(prog)s [options]") -> None:
        super().__init__(prog, usage, description, formatter_class=_Formatter, add_help=False, allow_abbrev=False)
        self._sections = self.add_argument_group("positional arguments"), self.add_argument_group("options")
        self.add_argument("-h", "--help", action="help", help="show this help message and exit")

    def add_argument(self, *names: str, **settings: Any) -> Action:
        """Add an argument through a group. The parser itself would build a formatter, which is slow on Python 3.14."""
        return self._sections[names[0].startswith("-")].add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")
