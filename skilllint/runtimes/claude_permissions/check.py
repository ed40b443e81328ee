"""Decides whether Claude Code runs an inline command, in the order of its own checks."""

from enum import Enum, auto

from skilllint.lazy import regex
from skilllint.records import NamedTuple
from skilllint.runtimes.claude_permissions.grants import Grants, matches
from skilllint.runtimes.claude_permissions.paths import PROJECT, files_read, files_written, is_outside_project
from skilllint.runtimes.claude_permissions.read_only import is_read_only
from skilllint.runtimes.claude_permissions.unchecked import unchecked_syntax
from skilllint.syntax.shell import ShellCommand, ShellText

_HARMLESS_VARIABLES = frozenset(
    """NODE_ENV NO_COLOR FORCE_COLOR CI TZ TERM COLUMNS PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE GOOS CGO_ENABLED
    RUST_LOG RUST_BACKTRACE LANG LC_ALL""".split()  # noqa: SIM905
)
_WRAPPERS = regex(r"(?>(?:timeout \d\S*+ |nice -n \d++ |(?:time|nice|nohup|command) (?!-))*)")
_RUNS_TEXT = ("eval", "source", ".", "exec", "hash")
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir", "-delete", "-fprint")


class Objection(Enum):
    DENIED = auto()
    SYNTAX = auto()
    NOT_GRANTED = auto()
    READS_OUTSIDE = auto()
    WRITES = auto()
    GIT_AFTER_CD = auto()


class CommandRefusal(NamedTuple):
    objection: Objection
    text: str
    """The piece of the command that is at fault."""
    syntax: str = ""
    """What kind of syntax that is, such as "a variable"."""


class _SimpleCommand(NamedTuple):
    command: ShellCommand
    texts: list[str]
    """The words without quotes, and without a wrapper such as `timeout 5`."""
    forms: list[str]
    """The texts that a grant may match. The first is the plainest."""
    is_read_only: bool


def refusal(shell: ShellText, allowed: Grants, denied: Grants) -> CommandRefusal | None:
    """Return why a command is refused, once its arguments and variables are filled in. None if it may run."""
    parts = [_simple(shell, command) for command in shell.commands if command.words]
    for part in parts:
        if _is_matched(part, denied):
            return CommandRefusal(Objection.DENIED, part.forms[0])
    if allowed.allows_all or shell.error:
        return None
    whole = shell.text.strip()
    is_exact = whole in allowed.patterns and not any(part.command.is_piped for part in parts)
    if syntax := unchecked_syntax(shell):
        return None if is_exact else CommandRefusal(Objection.SYNTAX, syntax[1], syntax[0])
    for part in parts:
        if part.texts[0] in _RUNS_TEXT and not is_exact:
            return CommandRefusal(Objection.SYNTAX, part.texts[0], "a command of the shell itself")
        action = part.texts[0] == "find" and next((text for text in part.texts if text in _FIND_ACTIONS), None)
        if action and not is_exact and part.forms[0] not in allowed.patterns:
            return CommandRefusal(Objection.SYNTAX, action, "an action of `find`")
    if found := _path_refusal(parts, allowed):
        return found
    lacking = (part for part in parts if not part.is_read_only and not _is_matched(part, allowed))
    return None if is_exact else next((CommandRefusal(Objection.NOT_GRANTED, part.forms[0]) for part in lacking), None)


def _simple(shell: ShellText, command: ShellCommand) -> _SimpleCommand:
    written = [shell.text[word.span.start : word.span.end] for word in command.words]
    assigned = [shell.text[one.span.start : one.span.end] for one in command.assignments]
    is_harmless = all(one.name in _HARMLESS_VARIABLES for one in command.assignments)
    wrappers = _WRAPPERS.match(" ".join(written))
    skipped = wrappers[0].count(" ") if wrappers else 0
    words, plain = command.words[skipped:], written[skipped:]
    forms = [" ".join(assigned + written), shell.text[command.span.start : command.span.end]]
    if is_harmless:
        forms = [" ".join(plain), " ".join([words[0].text, *plain[1:]]), *forms]
        forms += [" ".join(plain[1:])] if plain[0] == "xargs" else []
    return _SimpleCommand(command, [word.text for word in words], forms, is_harmless and is_read_only(words, plain))


def _is_matched(part: _SimpleCommand, grants: Grants) -> bool:
    return any(matches(pattern, form) for form in dict.fromkeys(part.forms) for pattern in grants.patterns)


def _path_refusal(parts: list[_SimpleCommand], allowed: Grants) -> CommandRefusal | None:
    has_moved = False
    for command, texts, forms, _ in parts:
        if not allowed.edits and (path := next(files_written(command), None)):
            return CommandRefusal(Objection.WRITES, path)
        for path in (*files_read(texts), *(target.text for operator, target in command.redirects if operator == "<")):
            if is_outside_project(path) and not allowed.reads_elsewhere and not (has_moved and path.startswith("..")):
                return CommandRefusal(Objection.READS_OUTSIDE, path)
        if has_moved and texts[0] == "git":
            return CommandRefusal(Objection.GIT_AFTER_CD, forms[0])
        has_moved = has_moved or (texts[0] == "cd" and texts[1:] not in (["."], [PROJECT]))
    return None
