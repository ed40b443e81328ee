"""An archive of skills, opened as a project of its own."""

from collections.abc import Iterator

from skilllint.config import SETTINGS_FILES, Settings
from skilllint.fs.archive import MemberTree, is_finder_file, mount, read_archive
from skilllint.fs.paths import below, join, name_of, parent_of, upward
from skilllint.fs.repository import Repository
from skilllint.fs.unpacking import Allowance, ArchiveError
from skilllint.lazy import Memoized, cached
from skilllint.model.file import File
from skilllint.model.members import top_of, tree_of
from skilllint.model.roles import is_in_bundle_folder
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in, walk
from skilllint.model.workspace import Workspace
from skilllint.records import NamedTuple

_TEST_FOLDERS = frozenset(["tests", "test", "evals"])  # Packagers leave these out.


class Comparison(NamedTuple):
    """How a skill in an archive differs from the folder that it was packed from. Files go by `File.name`."""

    packed: Skill
    source: Skill
    same: list[str]
    changed: list[str]
    missing: list[str]
    removed: list[str]
    """The files that only the archive still has."""

    @property
    def is_stale(self) -> bool:
        return bool(self.changed or self.missing or self.removed)


class Archive(Memoized):
    def __init__(self, path: str, repository: Repository, outer: Workspace, settings: Settings | None = None) -> None:
        self.path = path
        self.folder = parent_of(path)
        self.repository = repository
        """The project that holds the archive."""
        self.outer = outer
        self.settings = settings or outer.settings.for_folder(self.folder, repository)
        """The settings of the archive's folder, which hold inside it too. Its own are a stranger's."""
        self.error: ArchiveError | None = None
        try:
            self.top = top_of(path, self.tree)
        except ArchiveError as error:
            self.error, self.tree = type(error)(str(error)), MemberTree([])  # A traceback would keep the bytes.
            self.top = top_of(path, self.tree)
        self.workspace = Workspace(outer.options, mount(self.top, lambda: self.tree), named=())
        self.workspace.settings.fixed = self.settings
        self.workspace.repository(self.top)

    @cached
    def tree(self) -> MemberTree:
        """Unpack the archive in place of the last one, which keeps memory flat over many."""
        for last in (unpacked := self.outer.disk.memo(_unpacked)):
            vars(last).pop("tree", None)
        unpacked.clear()
        tree = tree_of(self.file, read_archive(self.path, self.repository), Allowance())
        unpacked.append(self)
        return tree

    def release(self) -> None:
        """Free what the checks have read."""
        self.forget("file")
        for skill in self.skills:
            skill.release()

    @cached
    def file(self) -> File:
        return self.file_at(self.path)

    def file_at(self, path: str) -> File:
        return File(path, name_of(path), self.repository, self.settings)

    @cached
    def skills(self) -> list[Skill]:
        tops, paths = [self.top], []
        while tops:
            repository = self.workspace.repository(tops.pop())
            found = walk(repository.top, repository)
            paths += found.skill_files
            tops += found.repositories
        return [self.workspace.skill(path, self.workspace.repository_of(path)) for path in sorted(paths)]

    @property
    def own_settings(self) -> list[str]:
        """Return the names of the settings files in the archive, none of which is applied."""
        named = ((name, file) for name, file in self.tree.files.items() if name_of(name) in SETTINGS_FILES)
        return [name for name, file in named if name_of(name) != "pyproject.toml" or b"tool.skilllint" in file.data]

    @cached
    def comparison(self) -> Comparison | None:
        """Compare a `.skill` file with the project's skill of its name: an equal one, or else the nearest."""
        stem, _, suffix = name_of(self.path).rpartition(".")
        if suffix.lower() != "skill" or not self.skills:
            return None
        packed = min(self.skills, key=lambda skill: len(skill.path))
        skills = (self.outer.skill(path, self.repository) for path in self._skill_files_named(stem))
        sources = sorted(filter(self.outer.counts, skills), key=self._distance)
        comparisons = [self._compare(packed, source) for source in sources]
        return min(comparisons, key=lambda comparison: comparison.is_stale, default=None)

    def _skill_files_named(self, name: str) -> list[str]:
        top, disk = self.repository.top, self.repository.disk
        if self.repository.git or self.outer.covers(top):
            if top not in (known := disk.memo(_skill_files)):
                known[top] = walk(top, self.repository).skill_files
            return [path for path in known[top] if name_of(parent_of(path)) == name]
        # Outside git, the project may be the whole home folder.
        near = (join(above, f"{root}{name}") for above in upward(self.folder, top) for root in ("", "skills/"))
        folders = (folder for folder in near if disk.real_path(folder) == folder)
        return [join(folder, file) for folder in folders if (file := skill_file_in(folder, disk))]

    def _distance(self, skill: Skill) -> tuple[int, int]:
        shared = [a == b for a, b in zip(skill.path.split("/"), self.path.split("/"), strict=False)]
        return -shared.index(False), skill.path.count("/")

    def _compare(self, packed: Skill, source: Skill) -> Comparison:
        comparison, prefix = Comparison(packed, source, [], [], [], []), below(packed.folder, self.top)
        for name in (name for name in packed.files if _is_packed_by_all(name)):
            data = self.tree.files[join(prefix, name).lstrip("/")].data
            if file := source.files.get(name):
                (comparison.same if _holds(file, data) else comparison.changed).append(name)
            elif source.repository.disk.entry(path := join(source.folder, name)) is None:
                comparison.removed.extend([] if source.repository.is_ignored(path) else [name])
        comparison.missing.extend(name for name in _needed(source) if name not in packed.files)
        source.release()
        return comparison


def _unpacked(_: object) -> list[Archive]:
    return []


def _skill_files(_: object) -> dict[str, list[str]]:
    return {}


def _is_packed_by_all(name: str) -> bool:
    parts = name.split("/")
    return _TEST_FOLDERS.isdisjoint(parts[:-1]) and not any(part[0] == "." for part in parts)


def _needed(skill: Skill) -> Iterator[str]:
    """Yield the names of the files that any packager would ship."""
    for name in skill.files:
        is_bundled = is_in_bundle_folder(name) and not name.endswith((".pyc", ".skill"))
        if is_bundled and _is_packed_by_all(name) and not is_finder_file(name):
            yield name


def _holds(file: File, data: bytes) -> bool:
    """Return whether a file has this content, apart from the line ends that a checkout may change."""
    content = file.repository.read(file.path)
    if content.is_too_large:
        return content.size == len(data) and b"".join(file.repository.disk.chunks(file.path)) == data
    return content.data.replace(b"\r\n", b"\n") == data.replace(b"\r\n", b"\n")
