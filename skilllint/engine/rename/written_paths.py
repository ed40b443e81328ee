"""Finds where a written path goes through a folder or link that is about to be renamed."""

from collections.abc import Collection, Iterator

from skilllint.fs.paths import join, parent_of, upward
from skilllint.fs.repository import PathKind, Repository
from skilllint.lazy import regex
from skilllint.syntax.text import Span

_LONGEST_PATH = 300
_PATH_BACKWARDS = regex(r"""[^\s`'"()\[\]|,;=&!*\0]*+""")
_REST_OF_PATH = regex(r"""/[^\s`'"()\[\]|,;=&#?<>:*]*+""")
_VARIABLE = regex(r"<?(?:\$\{?\w++\}?|\{+\w++\}+|<?[\w-]++>|~)/")
_MORE_OF_A_NAME = regex(r"[\w-]|\.[\w/]")
# Such as `~/.claude/skills/`, `~/.config/opencode/skills/` or `$CODEX_HOME/skills/`.
_INSTALL_ROOT = regex(r"(?:(?<![^/])\.\w[\w-]*+(?:/(?:agents?|opencode))?\}?|[$%]\{?\w++[}%]?)/++skills?/++\Z")
_SKILLS_FOLDER = regex(r"""\bskills?(?:[/\\]++|["'] ?[/,] ?["'])\Z""")
_LINKS = ("](", "]: ", 'href="', 'src="')


class PathFinder:
    def __init__(self, name: str, places: Collection[str], repository: Repository, *, has_namesakes: bool) -> None:
        self.has_namesakes = has_namesakes
        self.name = name
        self.places = places
        self.repository = repository

    def occurrences(self, text: str) -> Iterator[int]:
        """Where the name stands as a whole step of a path."""
        start = text.find(self.name) if self.places else -1
        while start >= 0:
            end = start + len(self.name)
            if not _MORE_OF_A_NAME.match(text, end) and not (start and _MORE_OF_A_NAME.match(text, start - 1)):
                yield start
            start = text.find(self.name, end)

    def in_path(self, path: str, folder: str) -> Iterator[Span]:
        """For text that is one path and nothing else, counted from `folder`."""
        for start in self.occurrences(path):
            is_whole_step = path[start - 1 : start] in ("", "/") and path[start + len(self.name) :][:1] in ("", "/")
            if is_whole_step and self._place(folder, path[:start]) in self.places:
                yield Span(start, start + len(self.name))

    def in_text(self, text: str, folders: tuple[str, ...], *, is_its_own: bool = False) -> Iterator[Span]:
        """`folders` are those that a relative path may count from: the file's, and its skill's."""
        for start in self.occurrences(text):
            before, end = _path_before(text, start), start + len(self.name)
            if "://" in before:
                continue
            if before in ("", "<"):
                leads_there = self._starts_a_path(text, start - len(before), end, folders)
            elif place := before.endswith(("/", "\\")) and self._place_after(before, folders):
                leads_there = place in self.places
            else:
                leads_there = self._is_installed_at(before.replace("\\", "/"), text, end, is_its_own)
            if leads_there:
                yield Span(start, end)
                yield from self._label(text, start - len(before))

    def may_be_named_in(self, text: str, folders: tuple[str, ...]) -> bool:
        """Whether the name follows a `skills` folder that the project does not have."""
        for start in self.occurrences(text):
            before = _path_before(text, start)
            is_a_skills = _SKILLS_FOLDER.search(text, max(start - _LONGEST_PATH, 0), start) and "://" not in before
            if is_a_skills and not (before and self._place_after(before, folders)):
                return True
        return False

    def _is_installed_at(self, root: str, text: str, end: int, is_its_own: bool) -> bool:
        """In another's text, a path to a file that this skill lacks leads to some other skill of its name."""
        if is_its_own and f"/{root}".endswith("/skills/"):
            return True
        if self.has_namesakes or not _INSTALL_ROOT.search(root):
            return False
        rest = _REST_OF_PATH.match(text[end : end + _LONGEST_PATH].replace("\\", "/"))
        path = self.name + (rest[0].rstrip(".") if rest else "")
        return any(
            self.repository.locate(parent_of(place), path).reach is not PathKind.MISSING for place in self.places
        )

    def _starts_a_path(self, text: str, start: int, end: int, folders: tuple[str, ...]) -> bool:
        """A bare word is a path only in a link, or where it goes on to something that is there."""
        rest = _REST_OF_PATH.match(text, end, end + _LONGEST_PATH)
        place = next(filter(None, (self._place(folder, "") for folder in folders)), None)
        if place is None or place not in self.places:
            return False
        path = self.name + rest[0].rstrip(".") if rest else None
        is_there = path and self.repository.locate(parent_of(place), path).reach is not PathKind.MISSING
        return bool(is_there) or text.endswith(_LINKS, 0, start)

    def _place_after(self, before: str, folders: tuple[str, ...]) -> str | None:
        variable = _VARIABLE.match(before)
        path = (before[variable.end() :] if variable else before.removeprefix("<")).replace("\\", "/")
        starts = list(folders)
        if path.strip("./") and not path.startswith("../"):  # It may count from the project's folder, or a plugin's.
            starts += upward(folders[-1], self.repository.top)
        return next(filter(None, (self._place(start, path) for start in starts)), None)

    def _place(self, folder: str, path: str) -> str | None:
        """Where the name is, if `path` leads to a folder that holds it."""
        reach, parent, _ = self.repository.locate(folder, path)
        is_there = reach is PathKind.FOLDER and self.name in self.repository.disk.entries(parent)
        return join(parent, self.name) if is_there else None

    def _label(self, text: str, target: int) -> Iterator[Span]:
        """The text of a link, where it is just the name."""
        for mark in ("", "`", "**"):
            if text.endswith(label := f"[{mark}{self.name}{mark}](", 0, target):
                start = target - len(label) + 1 + len(mark)
                yield Span(start, start + len(self.name))


def _path_before(text: str, start: int) -> str:
    word = _PATH_BACKWARDS.match(text[max(start - _LONGEST_PATH, 0) : start][::-1])
    return word[0][::-1].lstrip("@") if word else ""
