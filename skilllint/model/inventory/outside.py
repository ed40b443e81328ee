"""Tells which of the paths that code uses lie outside its skill."""

import posixpath
from collections.abc import Iterator

from skilllint.fs.paths import is_within, join, parent_of, relative
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.syntax.script_facts import UNKNOWN, PathStart, ScriptPath
from skilllint.syntax.shell import ShellCommand, Word

# Any other absolute word may as well be a pattern, a route or a slash command.
_SYSTEM_FOLDERS = "etc|usr|var|tmp|opt|home|Users|root|mnt|proc|sys|srv|Library|Applications|Volumes|private"
_IN_A_WORD = regex(rf"(?:[\w-]{{0,40}}+=)?@?((?:~|\$HOME|\$\{{HOME\}}|/(?:{_SYSTEM_FOLDERS}))/[^\n:]{{0,300}}+)")
_HOME = regex(r"\A\$\{?HOME\}?")
_VARYING = regex(r"\0++|\$\{[^}]*+\}?|\$\(.*+|\$\w++")


def outside_path(path: ScriptPath, script: File, skill: Skill) -> str | None:
    """Return a path as it is shown, with `*` for its unknown parts, or None for one of the skill's own."""
    shown = path.path
    if path.start is PathStart.SCRIPT:
        full = posixpath.normpath(join(parent_of(script.path), shown))
        if is_within(full, skill.folder):
            return None
        shown = relative(full, skill.folder)
    elif path.start is not PathStart.WORKING:
        shown = posixpath.normpath(("~/" if path.start is PathStart.HOME else "/") + shown)
    elif not shown.startswith(".") or shown.startswith(f".{UNKNOWN}") or shown == "." or shown in skill.files:
        return None  # Of the working folder, only hidden files such as `.env` count: the rest are the task's own.
    return _unless_installed_copy(shown, skill)


def outside_words(command: ShellCommand, skill: Skill) -> Iterator[tuple[str, Word]]:
    """Yield the paths in the home folder and the system's folders that any program is given."""
    values = (assignment.value for assignment in command.assignments)
    for word in (*command.words[1:], *values, *(target for _, target in command.redirects)):
        found = _IN_A_WORD.match(word.text)
        if found and (shown := _unless_installed_copy(posixpath.normpath(_HOME.sub("~", found[1])), skill)):
            yield shown, word


def _unless_installed_copy(path: str, skill: Skill) -> str | None:
    _, is_installed, name = path.partition(f"/skills/{skill.folder_name}/")
    return None if is_installed and name in skill.files else _VARYING.sub("*", path)
