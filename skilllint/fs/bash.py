"""Asks bash whether a script parses. With `-n` it reads commands and runs none."""

import os
from functools import cache

from skilllint.inputs import note_chance
from skilllint.lazy import regex
from skilllint.records import NamedTuple

# Not PATH, on which a project may have put a folder of its own.
_PLACES = ("/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/bin", "/run/current-system/sw/bin")
_TIMEOUT_SECONDS = 5
_COMPLAINT = regex(r"(?m)^bash: line (\d++): (.++)")
_OPEN_HEREDOC = regex(r"warning: here-document at line (\d++) delimited by end-of-file")


class BashVerdict(NamedTuple):
    line: int = 0
    """The line of the first error, or 0 if the script parses."""
    reason: str = ""
    is_open_heredoc: bool = False
    """Whether the only fault is a here-document without an end, which bash lets pass."""


def ask_bash(script: bytes) -> BashVerdict | None:
    """Return what bash makes of a script's syntax, or None if there is no bash or it gives no answer."""
    import subprocess

    if (program := _bash()) is None:
        return None
    try:
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-O", "extglob", "-n"],
            executable=program,
            input=script,
            capture_output=True,
            env={},
            cwd="/",
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        note_chance()
        return None
    if done.returncode < 0:
        note_chance()
    complaints = _COMPLAINT.findall(done.stderr.decode(errors="replace"))
    errors = [BashVerdict(int(line), reason) for line, reason in complaints if not reason.startswith("warning")]
    for _, reason in complaints:
        if (heredoc := _OPEN_HEREDOC.match(reason)) and (not errors or "end of file" in errors[0].reason):
            return BashVerdict(int(heredoc[1]), "this here-document never ends", not errors)
    return errors[0] if errors else None if done.returncode else BashVerdict()


@cache
def _bash() -> str | None:
    programs = (f"{folder}/bash" for folder in _PLACES if os.name == "posix")
    return next((program for program in programs if os.access(program, os.X_OK)), None)
