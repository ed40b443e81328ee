"""Finds the commands that work with only one of GNU's and macOS's sets of utilities."""

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.syntax.launch import launch_of
from skilllint.syntax.shell import ShellCommand, Word
from skilllint.syntax.text import Span

_NOT_ON_MACOS = {
    "timeout": "test for it with `command -v`, and do without",
    "tac": "use `sed '1!G;h;$!d'`",
    "nproc": "use `getconf _NPROCESSORS_ONLN`",
    "shuf": "use `sort -R`",
    "flock": "lock with `mkdir`",
}
_GNU_OPTIONS = {
    "grep": (r"-[a-zA-Z]*P[a-zA-Z]*|--perl-regexp", "use `grep -E` or `perl -ne`"),
    "date": (r"-u?d|--date(?:=.*)?|--iso-8601.*|--rfc-3339.*", "fall back on `date -v` or `date -j -f`"),
    "stat": (r"-L?c.*|--format.*|--printf.*", "fall back on `stat -f`"),
    "find": (r"-printf|-regextype", "use `-exec` or `-print`"),
    "du": (r"-[sc]?b[sc]?|--max-depth.*|--bytes", "use `du -k` and `-d`"),
    "cp": (r"--parents|--reflink.*", "make the folders with `mkdir -p`, and copy plainly"),
    "xargs": (r"-d", "use `tr` and `xargs -0`"),
    "realpath": (r"-m|--relative-to.*", "use `cd` and `pwd -P`"),
    "mktemp": (r"--suffix.*", "make a folder with `mktemp -d`, and name the file in it"),
}
_IN_PLACE = regex(r"-[Enr]*i|--in-place")
_BACKUP = "write `-i.bak`, and remove the backup"
UTILITY_CLUE = regex(
    r"(?:timeout [-\d\"$]|tac\b|nproc|shuf\b|flock|sed (?:-\w++ )?-[-Enr]?i|head -n ?-|date (?:-u )?-(?:u?d|-|[vj])"
    r"|stat -|-printf|-regextype|du -(?:[sc]?b|\w*+ ?-?-max)|cp [^\n]{0,9}--[pr]|xargs -d|realpath -|--suffix"
    r"|grep (?:-\w++ ){0,3}-(?:\w{0,5}P|-perl))",
    start=r"timeout |tac\b|nproc|shuf\b|flock|(?:sed|head|date|stat|du|xargs|realpath|grep) -|-printf|-regextype|cp "
    r"|--suffix",
)
"""Matches the usual ways to write the commands that `unportable` finds."""


class Unportable(NamedTuple):
    program: str
    span: Span
    written: str
    """The program and the option, such as `grep -P`."""
    fails_on: str
    advice: str


def unportable(command: ShellCommand) -> Unportable | None:
    launch = launch_of(command.words)
    if command.name in _NOT_ON_MACOS:
        return Unportable(command.name, command.words[0].span, command.name, "macOS", _NOT_ON_MACOS[command.name])
    if launch.program is None:
        return None
    name, words = launch.program.text, launch.arguments
    for word, following in zip(words, [*words[1:], None], strict=False):
        if word.text.startswith("-") and (fault := _fault(name, word.text[:100], following)):
            written = "head -n -N" if name == "head" else f"{name} {word.text.partition('=')[0]}"
            return Unportable(name, word.span, written, *fault)
    return None


def _fault(name: str, option: str, following: Word | None) -> tuple[str, str] | None:
    """Return the system on which an option fails, and what to write."""
    value = following.text if following else "-"
    if name == "sed" and _IN_PLACE.fullmatch(option):
        return ("Linux" if not value or (value[0] == "." and value[1:].isalpha()) else "macOS"), _BACKUP
    if name == "head" and (option.startswith("-n-") or (option == "-n" and value[:1] == "-")):
        return "macOS", "use `sed '$d'` to drop a last line"
    if (name == "date" and option.startswith(("-v", "-j"))) or (name == "stat" and (option + value)[:3] == "-f%"):
        return "Linux", f"fall back on `{name} -{'d' if name == 'date' else 'c'}`"
    if name in _GNU_OPTIONS and regex(_GNU_OPTIONS[name][0]).fullmatch(option):
        return "macOS", _GNU_OPTIONS[name][1]
    return None
