"""Finds the settings that apply to a folder."""

import os
from collections.abc import Iterator

from skilllint.config.settings import Options, Settings
from skilllint.errors import UsageError
from skilllint.fs.base import Content, FileSystem
from skilllint.fs.paths import absolute, is_within, join, name_of, parent_of, upward
from skilllint.fs.repository import Repository

SETTINGS_FILES = ("skilllint.toml", ".skilllint.toml", "pyproject.toml")
"""Within one folder, the first of these files that holds settings applies."""


class SettingsFinder:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._default = Settings(options)
        self.fixed: Settings | None = None
        """The settings of every folder, where those of the project itself must not be read, as in an archive."""
        self._by_folder: dict[str, Settings] = {}
        self._by_file: dict[tuple[str, str], Settings | None] = {}

    def for_folder(self, folder: str, repository: Repository) -> Settings:
        if folder not in self._by_folder:
            unknown = []
            for above in upward(folder, repository.top):
                if above in self._by_folder:
                    break
                unknown.append(above)
            for below in reversed(unknown):
                self._by_folder[below] = self._find(below, repository)
        return self._by_folder[folder]

    def _find(self, folder: str, repository: Repository) -> Settings:
        if self.fixed:
            return self.fixed
        if self._options.config is not None:
            return self._named(self._options.config, folder, repository)
        if not self._options.trusts_project:
            return self._default
        if folder == repository.top or not name_of(folder):
            found = (self._own(project.top, project) for project in projects_around(repository))
            return next(filter(None, found), self._default)
        outer = self._by_folder[parent_of(folder)]
        # An excluded folder cannot bring itself back, or stop the run, with settings of its own.
        is_skipped = repository.disk.entries(folder).keys().isdisjoint(SETTINGS_FILES) or (
            outer.excludes(join(folder, "SKILL.md"))
        )
        return outer if is_skipped else self._own(folder, repository) or outer

    def _own(self, folder: str, project: Repository) -> Settings | None:
        paths = (join(folder, name) for name in SETTINGS_FILES if project.disk.has(folder, name))
        return next(filter(None, (self._load(path, folder, project) for path in paths)), None)

    def _named(self, config: str, folder: str, repository: Repository) -> Settings:
        disk = repository.disk.host
        path = named_file(config, disk)
        if not disk.has(parent_of(path), name_of(path)):
            raise UsageError(f"{config}: no such settings file")
        if is_within(path, repository.top):
            project = repository
        else:
            path = disk.real_path(path)
            project = Repository(parent_of(path), disk, is_git=False)
        settings = self._load(path, parent_of(path) if is_within(folder, parent_of(path)) else repository.top, project)
        if settings is None:
            raise UsageError(f"{config} has no [tool.skilllint] table")
        return settings

    def _load(self, path: str, base: str, project: Repository) -> Settings | None:
        """Load settings whose patterns are relative to `base`. Return None for an unrelated `pyproject.toml`."""
        if (path, base) not in self._by_file:
            self._by_file[path, base] = self._read(path, project.read(path), base, project)
        return self._by_file[path, base]

    def _read(self, path: str, content: Content, base: str, project: Repository) -> Settings | None:
        if name_of(path) == "pyproject.toml" and b"skilllint" not in content.data:
            return None
        from skilllint.config.reading import read_settings

        written = read_settings(path, content, base, project)
        return Settings(self._options, written) if written else None


def projects_around(repository: Repository) -> Iterator[Repository]:
    """Yield the project and, if no git repository marks its top, each parent folder below the home folder."""
    yield repository
    if repository.git is None and name_of(repository.top):
        home = repository.disk.real_path(absolute(os.path.expanduser("~")))
        for folder in upward(parent_of(repository.top)) if repository.top != home else ():
            if folder == home:
                return
            yield Repository(folder, repository.disk, is_git=False)


def named_file(path: str, disk: FileSystem) -> str:
    """Return the absolute path of a file that a flag names, with links in its folder resolved."""
    return disk.in_real_folder(absolute(path))
