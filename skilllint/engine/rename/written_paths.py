"""Finds where a written path goes through a folder or link that is about to be renamed."""

from collections.abc import Collection, Iterator

from skilllint.fs.paths import join, parent_of, upward
from skilllint.fs.repository import PathKind, Repository
from skilllint.lazy import regex
from skilllint.syntax.paths import INSTALL_ROOT, LONGEST_PATH, path_after, path_before, without_variable
from skilllint.syntax.text import Span

_MORE_OF_A_NAME = regex(r"[\w-]|\.[\w/]")
_SKILLS_FOLDER = regex(r"""\bskills?(?:[/\\]++|["'] ?[/,] ?["'])\Z""")
_LINKS = ("](", "]: ", 'href="', 'src="')


class PathFinder:
    def __init__(self, name: str, places: Collection[str], repository: Repository, *, is_name_shared: bool) -> None:
        self.is_name_shared = is_name_shared
        self.name = name
        self.places = places
        self.repository = repository

    def occurrences(self, text: str) -> Iterator[int]:
        """Yield each offset at which the name stands as a whole step of a path."""
        start = text.find(self.name) if self.places else -1
        while start >= 0:
            end = start + len(self.name)
            if not _MORE_OF_A_NAME.match(text, end) and not (start and _MORE_OF_A_NAME.match(text, start - 1)):
                yield start
            start = text.find(self.name, end)

    def in_path(self, path: str, folder: str) -> Iterator[Span]:
        """Yield the spans to rename in a text that is one path, relative to `folder`."""
        for start in self.occurrences(path):
            is_whole_step = path[start - 1 : start] in ("", "/") and path[start + len(self.name) :][:1] in ("", "/")
            if is_whole_step and self._place(folder, path[:start]) in self.places:
                yield Span(start, start + len(self.name))

    def in_text(self, text: str, folders: tuple[str, ...], *, is_its_own: bool = False) -> Iterator[Span]:
        """Yield the spans to rename in any text, whose paths may be relative to each of `folders`."""
        for start in self.occurrences(text):
            before, end = path_before(text, start), start + len(self.name)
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
        """Return whether the name follows a `skills` folder that the project does not have."""
        for start in self.occurrences(text):
            before = path_before(text, start)
            is_a_skills = _SKILLS_FOLDER.search(text, max(start - LONGEST_PATH, 0), start) and "://" not in before
            if is_a_skills and not (before and self._place_after(before, folders)):
                return True
        return False

    def _is_installed_at(self, root: str, text: str, end: int, is_its_own: bool) -> bool:
        """Return whether the path leads into an installed copy of this skill, and not another skill of its name."""
        if is_its_own and f"/{root}".endswith("/skills/"):
            return True
        if self.is_name_shared or not INSTALL_ROOT.search(root):
            return False
        path = self.name + path_after(text[end : end + LONGEST_PATH].replace("\\", "/"), 0)
        return any(self._exists_beside(place, path) for place in self.places)

    def _exists_beside(self, place: str, path: str) -> bool:
        return self.repository.locate(parent_of(place), path).kind is not PathKind.MISSING

    def _starts_a_path(self, text: str, start: int, end: int, folders: tuple[str, ...]) -> bool:
        """Return whether the bare name is a path: it is a link's target, or goes on to something that exists."""
        place = next(filter(None, (self._place(folder, "") for folder in folders)), None)
        if place is None or place not in self.places:
            return False
        rest = path_after(text, end)
        return (bool(rest) and self._exists_beside(place, self.name + rest)) or text.endswith(_LINKS, 0, start)

    def _place_after(self, before: str, folders: tuple[str, ...]) -> str | None:
        path = without_variable(before).replace("\\", "/")
        starts = list(folders)
        if path.strip("./") and not path.startswith("../"):  # It may count from the project's folder, or a plugin's.
            starts += upward(folders[-1], self.repository.top)
        return next(filter(None, (self._place(start, path) for start in starts)), None)

    def _place(self, folder: str, path: str) -> str | None:
        """Return the path of the name within the folder that `path` leads to, if that folder holds it."""
        kind, parent, _ = self.repository.locate(folder, path)
        is_there = kind is PathKind.FOLDER and self.name in self.repository.disk.entries(parent)
        return join(parent, self.name) if is_there else None

    def _label(self, text: str, target: int) -> Iterator[Span]:
        """Yield the span of a link's text, where that is just the name."""
        for mark in ("", "`", "**"):
            if text.endswith(label := f"[{mark}{self.name}{mark}](", 0, target):
                start = target - len(label) + 1 + len(mark)
                yield Span(start, start + len(self.name))
