"""Makes git's ignore patterns follow a renamed folder."""

import os
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase

from skilllint.fs.git import Git, GitError
from skilllint.fs.paths import absolute, below, is_within, join, name_of, parent_of, upward
from skilllint.fs.repository import Repository
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.syntax.text import Edit, Span, newline_of

IGNORE_FILE = ".gitignore"
_PATTERN = regex(r"(?m)(?:^\ufeff?+)(?!#)(!?+)([^\r\n]++)")
_WILDCARD = regex(r"[*?\[\\]")


def ignore_files(skill: Skill, places: Collection[str]) -> Iterator[tuple[File, str]]:
    """Yield the ignore files that can name one of `places`, each with the folder that its patterns are relative to."""
    repository = skill.repository
    for folder in {folder for place in places for folder in upward(parent_of(place), repository.top)}:
        if repository.disk.has(folder, IGNORE_FILE):
            yield File(join(folder, IGNORE_FILE), IGNORE_FILE, repository, skill.settings), folder
    if places and repository.git:
        try:
            written = repository.git.run("rev-parse", "--git-path", "info/exclude")[0].removesuffix("\n")
        except GitError:
            return  # The check that follows the rename needs git too, and says so.
        path = absolute(os.path.join(repository.top, written))
        if repository.disk.has(parent_of(path), name_of(path)):
            # A linked work tree or a submodule keeps it outside its own folder.
            holder = Repository(parent_of(path), repository.disk, is_git=False)
            yield File(path, name_of(path), holder, skill.settings), repository.top


def personal_ignore_file(git: Git) -> str:
    """Return the path of the user's own ignore file, which no check reads but which also affects a commit."""
    named = git.run("config", "-z", "--path", "--get-all", "core.excludesFile")
    settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    return next(filter(None, reversed(named)), os.path.join(settings, "git", "ignore"))


def pattern_edits(text: str, folder: str, places: Collection[str], new: str, *, is_versioned: bool) -> Iterator[Edit]:
    """Yield the edits of an ignore file. A pattern that may serve another folder or branch stays, above a new one."""
    routes = sorted(below(place, folder).split("/") for place in places if is_within(parent_of(place), folder))
    for match in _PATTERN.finditer(text):
        sign, pattern = match[1], match[2].rstrip(" ") if not match[2].endswith("\\ ") else match[2]
        renamed = dict(pair for route in routes for pair in _renamed(pattern, route, new))
        span = Span(match.start(2), match.start(2) + len(pattern))
        if is_versioned and list(renamed.values()) == [True]:
            yield Edit(span, next(iter(renamed)))
        elif renamed:
            added = "".join(f"{newline_of(text)}{sign}{other}" for other in renamed)
            yield Edit(Span(match.end(), match.end()), added)


def _renamed(pattern: str, route: list[str], new: str) -> Iterator[tuple[str, bool]]:
    """Yield the pattern for the new name, and whether the old pattern matches no other folder of the old name."""
    steps, old = pattern.removeprefix("/").split("/"), route[-1]
    is_anchored = "/" in pattern.rstrip("/")
    for index, step in enumerate(steps):
        above = steps[:index] if is_anchored else ["**"]
        if not _fits(step, old) or _fits(step, new) or not _leads_along(above, route[:-1]):
            continue
        rest = steps[index + 1 :]
        if _WILDCARD.search(step):
            yield "/".join(["", *(_WILDCARD.sub(r"\\\g<0>", name) for name in route[:-1]), new, *rest]), False
        else:
            yield "/" * pattern.startswith("/") + "/".join([*steps[:index], new, *rest]), above == route[:-1]


def _leads_along(steps: list[str], route: list[str]) -> bool:
    reached = {0}
    for step in steps:
        if step == "**":
            reached = set(range(min(reached, default=len(route) + 1), len(route) + 1))
        else:
            reached = {index + 1 for index in reached if index < len(route) and _fits(step, route[index])}
    return len(route) in reached


def _fits(step: str, name: str) -> bool:
    return fnmatchcase(name, step.replace("[^", "[!"))
