"""Whether a path is run as a command, judged by the words around it."""

from enum import Enum, auto

from skilllint.lazy import regex
from skilllint.model.references.reference import Reference
from skilllint.syntax.markdown.links import Form

SHELL_LANGUAGES = ("bash", "sh", "shell", "zsh", "console", "terminal", "shell-session")
_WINDOW = 200
_LAST_COMMAND = regex(r"(?s).*(?:`|;|&&|\||\$\(|\bcommand:)")
_INTERPRETERS = frozenset(
    "python py bash sh zsh source node deno bun tsx ts-node ruby perl pwsh powershell swift osascript uv pipx".split()  # noqa: SIM905
)
_WRAPPERS = frozenset(["$", "sudo", "exec", "time", "nohup", "env", "timeout", "then", "do", "if", "!"])
_RUN_VERBS = ("run", "run:", "execute", "invoke", "call", "running")


class Use(Enum):
    NAMED = auto()
    INTERPRETED = auto()
    """Such as `python scripts/build.py`."""
    DIRECT = auto()
    """Such as `./scripts/build.py`, which needs a shebang and the execute bit."""


def line_before(reference: Reference) -> str:
    text, start = reference.file.text, reference.start
    return text[max(start - _WINDOW, 0) : start].rpartition("\n")[2]


def line_after(reference: Reference) -> str:
    end = reference.span.end
    return reference.file.text[end : end + _WINDOW].partition("\n")[0].rstrip()


def use_of(reference: Reference) -> Use:
    if reference.form is not Form.PATH:
        return Use.NAMED
    before = line_before(reference)
    head = _LAST_COMMAND.match(before)
    words = before[head.end() if head else 0 :].replace('"', " ").replace("'", " ").split()
    words = [word for word in words if word not in _WRAPPERS and "=" not in word and not word.isdigit()]
    if words:
        return Use.INTERPRETED if _ends_with_an_interpreter(words) else Use.NAMED
    is_direct = "/" in reference.written and not before.rstrip("\"'").endswith("=") and _is_a_command(reference, before)
    return Use.DIRECT if is_direct else Use.NAMED


def _ends_with_an_interpreter(words: list[str]) -> bool:
    """Options and their values may follow it, but no other script."""
    for index in reversed(range(len(words))):
        word = words[index]
        if _is_an_interpreter(word) or (word == "." and index == 0):
            return True
        if not (word.startswith("-") or word == "run" or (index and words[index - 1].startswith("--"))):
            return False
    return False


def _is_an_interpreter(word: str) -> bool:
    if word.startswith("$") and "/" not in word:
        return word.rstrip("}").upper().endswith(("PY", "PYTHON", "PYTHON_BIN", "NODE", "BUN"))
    return word.rpartition("/")[2].rpartition("(")[2].lstrip("*").rstrip("0123456789.") in _INTERPRETERS


def _is_a_command(reference: Reference, before: str) -> bool:
    """For a path that nothing but a separator stands before."""
    after = line_after(reference).lstrip("\"'")
    is_explicit = reference.written.startswith(("./", "$", "{", "~"))
    if "command:" in before:
        return True
    if fence := reference.file.markdown.fence_at(reference.start):
        text, line_start = reference.file.text, reference.start - len(before)
        if text[max(line_start - 3, 0) : line_start].rstrip("\r\n").endswith("\\") and not before.strip(" \t\"'"):
            return False
        has_options = after.startswith((" -", ' "', " <")) and after[2:3] not in " ->"
        return fence.language in SHELL_LANGUAGES or (not fence.language and (is_explicit or has_options))
    before = before.rstrip("\"'")
    if before.count("`") % 2 == 0:
        return False
    if after.startswith(" ") or not before.endswith("`"):
        return True
    lead = before[:-1].lower().replace("*", "").split()
    is_told_to_run = before.endswith("!`") or (bool(lead) and lead[-1] in _RUN_VERBS)
    return is_told_to_run and (is_explicit or reference.written.endswith(".sh"))
