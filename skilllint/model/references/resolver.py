"""Works out which file a written path means."""

from skilllint.fs.paths import below, is_within, join, name_of, upward
from skilllint.fs.repository import PathKind
from skilllint.lazy import cached
from skilllint.model.file import File
from skilllint.model.roles import BUNDLE_FOLDERS
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple
from skilllint.syntax.paths import Base, is_literal, split_base

MOST_FOLDERS_ABOVE = 20  # And the top of the project.


class Destination(NamedTuple):
    base: Base
    relative: str
    """This is the written path without its base."""
    kind: PathKind
    path: str
    """This is the real path, as far as it could be followed."""
    spelling: str
    """This is `relative` in the letter case that it has on disk."""

    @property
    def exists(self) -> bool:
        return self.kind is PathKind.FILE or self.kind is PathKind.FOLDER

    @property
    def is_exact(self) -> bool:
        return self.spelling == self.relative and self.exists


class Resolver:
    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.by_name: dict[str, list[File]] = {}  # The keys are in lower case.
        for file in skill.files.values():
            self.by_name.setdefault(name_of(file.name).lower(), []).append(file)
        self.has_bare_scripts = any(
            not file.suffix and name.startswith("scripts/") for name, file in skill.files.items()
        )
        self._installed_folder = f"skills/{skill.folder_name}/"
        self._own_folders = {*BUNDLE_FOLDERS, "..", *skill.repository.disk.entries(skill.folder)}
        self._known: dict[tuple[str, str, bool], Destination | None] = {}

    def could_be_bundled(self, written: str) -> bool:
        """Return False for a path that is plainly the user's own, without touching the disk."""
        folders, slash, name = written.lower().rpartition("/")
        if name in self.by_name or "\\" in name:
            return True
        if not slash or "//" in folders:
            return False
        return (
            written.removeprefix("./").partition("/")[0] in self._own_folders
            or "skill" in folders
            or written[0] in "${"
        )

    def resolve(self, written: str, folder: str, *, is_link: bool) -> Destination | None:
        """Return where a path in a file of `folder` leads, or None if it is no path of this project."""
        key = (written, folder, is_link)
        if key not in self._known:
            self._known[key] = self._resolve(written, folder, is_link=is_link)
        return self._known[key]

    def _resolve(self, written: str, folder: str, *, is_link: bool) -> Destination | None:
        if file := self._bundled_at(written.removeprefix("./"), folder):
            return Destination(Base.RELATIVE, written, PathKind.FILE, file.path, written)
        if is_link and written[0] == "/" and written[1:] in self.skill.files and not self.skill.is_repository_root:
            return Destination(Base.RELATIVE, written, PathKind.MISSING, written, written)
        base, relative = self._split(written)
        target = None
        if not relative.startswith("/"):
            target = self._first_found(base, relative, folder, is_link=is_link)
            if target.exists:
                return target
        if target and base is not Base.RELATIVE:
            return target if is_literal(relative) else None
        if not is_link and (file := self._named(written)):
            return Destination(Base.NAME, written, PathKind.FILE, file.path, written)
        return target if is_literal(relative) else None

    def _bundled_at(self, path: str, folder: str) -> File | None:
        """Return the bundled file at exactly this path, which is the usual case and needs no disk access."""
        skill = self.skill
        if folder == skill.folder or not is_within(folder, skill.folder):
            return skill.files.get(path)
        return skill.files.get(f"{below(folder, skill.folder)}/{path}") or skill.files.get(path)

    def _split(self, written: str) -> tuple[Base, str]:
        base, rest = split_base(written)
        root = self.skill.placements[0].root.name
        if base is not Base.RELATIVE and (base is not Base.PROJECT or root.startswith(".")):
            return base, rest
        before, found, rest = written.partition(self._installed_folder)
        if found and before[-1:] in ("", "/") and "//" not in before and not before.startswith("../"):
            return Base.SKILL, rest
        if not self.skill.is_published and written.startswith(root + "/"):
            return Base.PROJECT, written
        return Base.RELATIVE, written

    def _first_found(self, base: Base, relative: str, folder: str, *, is_link: bool) -> Destination:
        """Return the place where the file is or, failing that, the first place where it should be."""
        skill, first = self.skill, None
        for start_base, start in self._starts(base, relative, folder, is_link=is_link):
            kind, path, spelling = skill.repository.locate(start, relative)
            target = Destination(start_base, relative, kind, path, spelling)
            if target.exists and (spelling == relative or start_base is not Base.PROJECT or base is Base.PROJECT):
                return target
            first = first or target
        assert first
        return first

    def _starts(self, base: Base, relative: str, folder: str, *, is_link: bool) -> list[tuple[Base, str]]:
        skill = self.skill
        if base is Base.SKILL:
            return [(base, start) for start in (skill.folder, skill.outer_folder) if start]
        if base is Base.PLUGIN and is_in_a_plugin(skill):
            return [(base, skill.library.folder)]
        if base is not Base.RELATIVE:
            return [(base, start) for start in (*self._folders_above, skill.folder)]
        starts: list[tuple[Base, str]] = [(base, start) for start in dict.fromkeys([folder, skill.folder])]
        if relative.startswith("../") or not (is_link or "/" in relative):
            return starts
        return starts + [(Base.PROJECT, start) for start in self._folders_above]

    @cached
    def _folders_above(self) -> list[str]:
        folders = list(upward(self.skill.folder, self.skill.library.repository.top))[1:]
        del folders[MOST_FOLDERS_ABOVE:-1]
        return folders

    def _named(self, written: str) -> File | None:
        """Return the bundled file that a bare name, or a path behind a placeholder, stands for."""
        for file in self.by_name.get(name_of(written).lower(), ())[:100]:
            if f"/{file.name}".endswith("/" + written.removeprefix("./")):
                return file
            if written[0] in "${<" and written.count("/") == 1 and file.name == f"scripts/{name_of(written)}":
                return file  # Such as `$SCRIPTS/build.py`.
            if "/" in file.name and written.endswith("/" + file.name) and not written.startswith("../"):
                return file
        return None


def is_in_a_plugin(skill: Skill) -> bool:
    """Return whether the skill's library has a Claude Code plugin manifest, which marks a plugin's root."""
    return "plugin.json" in skill.repository.disk.entries(join(skill.library.folder, ".claude-plugin"))
