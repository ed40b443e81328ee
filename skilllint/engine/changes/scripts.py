"""Finds the skills whose scripts may depend on a changed script, manifest or data file outside them."""

import re
from collections.abc import Iterator

from skilllint.engine.changes.impact import is_dependency
from skilllint.fs.git_diff import Diff
from skilllint.fs.paths import below, is_within, is_within_any, name_of, parent_of, suffix_of, upward
from skilllint.fs.repository import Repository
from skilllint.lazy import cached, re2_pattern
from skilllint.model.file import MARKDOWN_SUFFIXES
from skilllint.model.layout import is_skill_file
from skilllint.syntax.shebang import SCRIPT_SUFFIXES

_MANIFESTS = ("package.json", "pyproject.toml", "requirements", "Pipfile", "setup.py")
_MOST_AREAS = 20  # Past this, checking every skill is quicker than searching them.
_MOST_NAMES = 1000


def users_of_changed_scripts(diff: Diff, repository: Repository) -> Iterator[str]:
    """Yield skill files, by a search for names that is much quicker than following every skill's imports."""
    changed = [path for path in diff.paths if not is_dependency(path, repository)]
    scripts = [path for path in changed if suffix_of(path) in SCRIPT_SUFFIXES]
    manifests = [path for path in changed if name_of(path).startswith(_MANIFESTS)]
    lost = {name_of(path) for path in changed if path in diff.deleted and suffix_of(path) not in SCRIPT_SUFFIXES}
    if scripts or manifests or lost:
        search = _ScriptSearch(diff, repository)
        yield from search.skills_with_scripts_below({parent_of(path) for path in manifests})
        readers = search.readers_of(lost)
        yield from search.skills_of(readers)
        yield from search.users_of([*scripts, *readers])


class _ScriptSearch:
    def __init__(self, diff: Diff, repository: Repository) -> None:
        self._repository, self._top = repository, repository.top
        paths = [path for path in dict.fromkeys([*diff.git.modes, *diff.paths]) if not is_dependency(path, repository)]
        kept = [path for path in paths if path not in diff.deleted]
        self._skills = {parent_of(path): path for path in kept if is_skill_file(name_of(path))}
        self._holders = {folder for skill in self._skills for folder in upward(parent_of(skill), self._top)}
        self._scripts = [path for path in paths if suffix_of(path) in SCRIPT_SUFFIXES]
        self._texts: dict[str, list[str]] = {}
        """The documents and scripts of each skill, by its folder."""
        for path in kept if self._skills else ():
            is_text = suffix_of(path) in SCRIPT_SUFFIXES or suffix_of(path) in MARKDOWN_SUFFIXES
            if is_text and (folder := self._skill_folder(path)):
                self._texts.setdefault(folder, []).append(path)

    def _skill_folder(self, path: str) -> str | None:
        return next(filter(self._skills.__contains__, upward(parent_of(path), self._top)), None)

    def skills_with_scripts_below(self, folders: set[str]) -> Iterator[str]:
        for folder, paths in self._texts.items() if folders else ():
            if is_within_any(folder, folders) and any(suffix_of(path) in SCRIPT_SUFFIXES for path in paths):
                yield self._skills[folder]

    def users_of(self, scripts: list[str]) -> Iterator[str]:
        """Yield the skills that name a changed script's area, and a script in it, which may load the changed one."""
        areas = set(map(self._area_of, scripts)) if self._skills else set()
        new = set(areas)
        while new:  # A script that uses an area makes its own area one to search for.
            if len(areas) > _MOST_AREAS:
                yield from self._skills.values()
                return
            users = list(self._files_using(new))
            yield from self.skills_of(users)
            new = {self._area_of(path) for path in users if suffix_of(path) in SCRIPT_SUFFIXES} - areas
            areas |= new

    def _files_using(self, areas: set[str]) -> Iterator[str]:
        searches = [(area, *self._clues_to(area)) for area in areas]
        for own, paths in (*self._texts.items(), *self._shared_scripts.items()):
            texts = {path: self._repository.read(path).data for path in paths}
            for area, name, in_document, in_script in searches:
                if area != own and any(name in data for data in texts.values()):
                    for path, data in texts.items():
                        if _occurs(in_script if suffix_of(path) in SCRIPT_SUFFIXES else in_document, data):
                            yield path

    @cached
    def _shared_scripts(self) -> dict[str, list[str]]:
        """Return the scripts that are in no skill, by their area."""
        found: dict[str, list[str]] = {}
        for path in self._scripts:
            if not self._skill_folder(path):
                found.setdefault(self._area_of(path), []).append(path)
        return found

    def skills_of(self, paths: list[str]) -> Iterator[str]:
        return (self._skills[folder] for path in paths if (folder := self._skill_folder(path)))

    def readers_of(self, names: set[str]) -> list[str]:
        """Return the scripts that hold one of the names of files."""
        words = [name.encode(errors="replace") for name in names]
        if len(words) > _MOST_AREAS:
            return self._scripts
        texts = ((path, self._repository.read(path).data) for path in (self._scripts if words and self._skills else ()))
        return [path for path, data in texts if any(word in data for word in words)]

    def _area_of(self, script: str) -> str:
        """Return a script's skill or else its plugin, or else its folder at the top of the project."""
        if folder := self._skill_folder(script):
            return folder
        holder = next(filter(self._holders.__contains__, upward(parent_of(script), self._top)), self._top)
        first, slash, _ = below(script, self._top).partition("/")
        return holder if holder != self._top or not slash else f"{self._top.rstrip('/')}/{first}"

    def _clues_to(self, area: str) -> tuple[bytes, str, str]:
        """Return a name that any way into an area holds, and patterns for the names of its scripts."""
        is_holder = area in self._holders
        inside = (path for path in self._scripts if is_within(path, area))
        paths = [below(path, area) for path in inside if not is_holder or self._area_of(path) == area]
        names = {part.partition(".")[0] for path in paths for part in path.split("/")} | {name_of(area)}
        words = sorted(re.escape(name) for name in names - {"scripts"} if name and name.isascii())
        name = b"" if is_holder else name_of(area).encode(errors="replace")
        if len(words) > _MOST_NAMES or not all(map(str.isascii, names)):
            return name, "", ""
        any_name = rf"\b(?:{'|'.join(words)})"
        in_document = rf"{any_name}\.(?:py|sh|bash|[mc]?[jt]s)\b|-m [\w.]*{any_name}\b"
        return name, in_document, rf"{in_document}|\b(?:import|require|from)\b.*{any_name}\b"


def _occurs(pattern: str, data: bytes) -> bool:
    return re2_pattern(pattern).search(data) is not None
