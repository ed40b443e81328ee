"""Builds git's command line, such that a repository's settings cannot run a program. A replay imports this too."""

import os

from skilllint.fs.paths import absolute, join, upward

_SETTINGS = (
    "core.fsmonitor=false",
    "core.untrackedCache=false",
    "protocol.allow=never",  # A partial clone would fetch what it lacks.
    f"core.hooksPath={os.devnull}",
    "core.excludesFile=",  # Results never depend on the home folder.
)
# A hook sets these for the repository that it runs in. They would mislead git about any other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
LIST_TRACKED = ("ls-files", "-zs")


def list_ignored(name: str) -> tuple[str, ...]:
    """Return the arguments that list what git ignores in one entry of the repository's top folder."""
    return "ls-files", "-zoi", "--exclude-standard", "--directory", f":(literal){name}"


def git_command(top: str, arguments: tuple[str, ...]) -> tuple[list[str], dict[str, str]] | None:
    """Return the command and the environment that ask git about the repository at `top`, or None without git."""
    if (program := _program()) is None:
        return None
    environment = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
    if not environment.keys().isdisjoint(_HOOK_VARIABLES) and _working_repository() != top:
        environment = {name: value for name, value in environment.items() if name not in _HOOK_VARIABLES}
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    return [program, "-C", top, "--work-tree=.", *settings, *arguments], environment


def _working_repository() -> str | None:
    return next((folder for folder in upward(absolute(".")) if os.path.lexists(join(folder, ".git"))), None)


def _program() -> str | None:
    # Left to itself, Windows would take a git.exe from the folder that is being checked.
    name = "git.exe" if os.name == "nt" else "git"
    programs = (os.path.join(folder, name) for folder in os.get_exec_path() if os.path.isabs(folder))
    return next((program for program in programs if os.access(program, os.X_OK)), None)
