"""The files that are none of a skill's own and still go with it: those that it runs, and its tracked dependencies.

They are searched for secrets, and get no other check.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from skilllint.fs.paths import is_within, join, parent_of, relative, upward
from skilllint.fs.repository import PathKind, Repository
from skilllint.limits import MAX_FILES_PER_SKILL, MAX_SKILL_BYTES
from skilllint.model.file import File
from skilllint.model.manifests import MARKETPLACES, PLUGINS, plugin_sources
from skilllint.model.references.runs import paths_run_by
from skilllint.model.walk import skill_file_in
from skilllint.records import NamedTuple

if TYPE_CHECKING:
    from skilllint.model.library import Library
    from skilllint.model.skill import Skill

_PLUGIN_HOOKS = "hooks/hooks.json"
_MOST_FOLDERS_ABOVE = 20  # And the top of the project.


class Attached(NamedTuple):
    files: list[File]
    unread: list[str]
    """The paths that lie past the limits of a skill."""


def attached_to_skill(skill: "Skill") -> Attached:
    return _within_limits(chain(_files_run(skill.files.values(), skill), _tracked_dependencies(skill)))


def attached_to_library(library: "Library") -> Attached:
    """Of the paths asked about, its plugins' hooks, and what those, its manifests or its skills run."""
    hooks = [file for folder in _plugin_folders(library) for file in _hooks_in(folder, library)]
    files = chain(hooks, _files_run([*library.manifests.values(), *hooks], library), _named_and_run(library))
    return _within_limits(file for file in files if library.workspace.covers(file.path))


def may_hold_a_secret(file: File) -> bool:
    """Whether it does, or cannot be searched."""
    return bool(file.searched.secrets) or not (file.is_text or file.is_binary)


def _plugin_folders(library: "Library") -> list[str]:
    manifests = library.manifests
    marketplaces = (manifests[name] for name in MARKETPLACES if name in manifests)
    folders = [folder for file in marketplaces for *_, folder in plugin_sources(library, file) if folder]
    is_plugin = not manifests.keys().isdisjoint([*PLUGINS, "gemini-extension.json"])
    return sorted({library.folder, *folders} if is_plugin else set(folders))


def _hooks_in(folder: str, library: "Library") -> list[File]:
    reach, path, _ = library.repository.locate(folder, _PLUGIN_HOOKS)
    return [file] if reach is PathKind.FILE and (file := _file(path, library)) else []


def _named_and_run(library: "Library") -> Iterator[File]:
    """Reading every skill is slow, so it is done only for a file that would be reported."""
    workspace, repository = library.workspace, library.repository
    if workspace.covers(library.folder):
        return
    named = (path for path in workspace.scope if is_within(path, library.folder))
    files = (path for path in named if repository.follow(path).reach is PathKind.FILE)
    loose = (path for path in files if not skill_file_in(parent_of(path), repository.disk))
    if wanted := {path for path in loose if (file := _file(path, library)) and may_hold_a_secret(file)}:
        for skill in filter(workspace.counts, library.members):
            yield from (file for file in attached_to_skill(skill).files if file.path in wanted)
            skill.release()


def _within_limits(files: Iterable[File]) -> Attached:
    attached, size, seen = Attached([], []), 0, set[str]()
    for file in (file for file in files if file.path not in seen):
        seen.add(file.path)
        if len(attached.files) >= MAX_FILES_PER_SKILL or size > MAX_SKILL_BYTES:
            attached.unread.append(file.path)
        else:
            attached.files.append(file)
            size += len(file.data)
    return attached


def _files_run(starts: Iterable[File], owner: "Skill | Library") -> Iterator[File]:
    """And those that they run in turn. A command may start in its file's folder, or in any folder above."""
    waiting, repository = [(file, False) for file in starts], owner.repository
    seen, size = {file.path for file, _ in waiting}, 0
    own, bases = {file.name for file, _ in waiting}, dict[str, list[str]]()
    while waiting:
        source, is_outside = waiting.pop()
        commands = paths_run_by(source, with_siblings=is_outside) if source.data else ()
        for written, needs_shebang in dict.fromkeys(commands):
            if not is_outside and written.removeprefix("./") in own:
                continue
            if (here := parent_of(source.path)) not in bases:
                bases[here] = _bases(here, owner)
            for path in _meanings(written, bases[here], repository):
                if path in seen or not (file := _file(path, owner)):
                    continue
                if not needs_shebang or file.data.startswith(b"#!"):
                    seen.add(path)
                    if size <= MAX_SKILL_BYTES and not file.is_markdown:
                        size += len(file.data)
                        waiting.append((file, True))
                    yield file


def _bases(here: str, owner: "Skill | Library") -> list[str]:
    top = owner.repository.top
    bases = list(dict.fromkeys([*upward(here, top), *upward(owner.folder, top)]))
    del bases[_MOST_FOLDERS_ABOVE:-1]
    return bases


def _meanings(written: str, bases: list[str], repository: Repository) -> Iterator[str]:
    """The nearest file that a path can mean. A variable can stand for any of the folders, so there it is each one."""
    path = written.removeprefix("/")
    first = path.removeprefix("./").partition("/")[0]
    for base in bases:
        if first == ".." or first in repository.disk.entries(base):
            reach, found, _ = repository.locate(base, path)
            if reach is PathKind.FILE:
                yield found
                if path == written:
                    return


def _tracked_dependencies(skill: "Skill") -> Iterator[File]:
    """What a package manager put there is not the skill's, but what git tracks is handed to everyone."""
    git, starts = skill.repository.git, tuple(f"{folder}/" for folder in skill.contents.dependency_folders)
    for path in git.modes if git and starts else ():
        if path.startswith(starts):
            _, target, reach = skill.repository.follow(path)
            if reach is PathKind.FILE and (file := _file(target, skill)):
                yield file


def _file(path: str, owner: "Skill | Library") -> File | None:
    """None for what is ignored or excluded."""
    repository = owner.repository
    if is_within(path, join(repository.top, ".git")) or owner.settings.excludes(path):
        return None
    is_left_out = owner.workspace.leaves_out(path, repository)
    return None if is_left_out else File(path, relative(path, owner.folder), repository, owner.settings)
