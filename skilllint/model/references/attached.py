"""Finds the files that a skill does not bundle but that go with it: those that it runs, and tracked dependencies.

They are searched for secrets, and get no other check.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from skilllint.fs.paths import is_within, join, parent_of, relative, upward
from skilllint.fs.repository import PathKind, Repository
from skilllint.limits import MAX_FILES_PER_SKILL, MAX_SKILL_BYTES
from skilllint.model.file import File
from skilllint.model.library import Library
from skilllint.model.manifests import PLUGIN_HOOKS
from skilllint.model.plugins import marketplace_plugins
from skilllint.model.references.resolver import MOST_FOLDERS_ABOVE
from skilllint.model.skill import Skill
from skilllint.model.walk import skill_file_in
from skilllint.records import NamedTuple
from skilllint.runtimes.index import PLUGINS
from skilllint.syntax.run_paths import paths_run_by


class Attached(NamedTuple):
    files: list[File]
    unread: list[str]
    """These paths were not read, because they lie past the limits of a skill."""


def attached_to_skill(skill: Skill) -> Attached:
    return _within_limits(chain(_files_run(skill.files.values(), skill), _tracked_dependencies(skill)))


def attached_to_library(library: Library) -> Attached:
    """Return the plugins' hooks and the files that hooks, manifests or skills run, among the paths being checked."""
    hooks = [file for folder in _plugin_folders(library) for file in _hooks_in(folder, library)]
    files = chain(hooks, _files_run([*library.manifests.values(), *hooks], library), _named_and_run(library))
    return _within_limits(file for file in files if library.workspace.covers(file.path))


def may_hold_a_secret(file: File) -> bool:
    """Return whether a file holds a secret or cannot be searched."""
    return bool(file.searched.secrets) or not (file.is_text or file.is_binary)


def _plugin_folders(library: Library) -> list[str]:
    is_plugin = not library.manifests.keys().isdisjoint([*PLUGINS, "gemini-extension.json"])
    return sorted(marketplace_plugins(library) | ({library.folder} if is_plugin else set()))


def _hooks_in(folder: str, library: Library) -> list[File]:
    kind, path, _ = library.repository.locate(folder, PLUGIN_HOOKS)
    return [file] if kind is PathKind.FILE and (file := _file(path, library)) else []


def _named_and_run(library: Library) -> Iterator[File]:
    """Yield the named files that a skill runs. This reads every skill, so only files that may hold a secret count."""
    workspace, repository = library.workspace, library.repository
    if workspace.covers(library.folder):
        return
    named = (path for path in workspace.scope if is_within(path, library.folder))
    files = (path for path in named if repository.follow(path).kind is PathKind.FILE)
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


def _files_run(starts: Iterable[File], owner: Skill | Library) -> Iterator[File]:
    """Yield the files that `starts` run, directly or in turn, from a file's own folder or any folder above it."""
    waiting, repository = [(file, False) for file in starts], owner.repository
    seen, size = {file.path for file, _ in waiting}, 0
    own, bases = {file.name for file, _ in waiting}, dict[str, list[str]]()
    while waiting:
        source, is_outside = waiting.pop()
        runs = paths_run_by(source.data, source.suffix, is_markdown=source.is_markdown, with_siblings=is_outside)
        for written, needs_shebang in dict.fromkeys(runs if source.data else ()):
            if not is_outside and written.removeprefix("./") in own:
                continue
            if (here := parent_of(source.path)) not in bases:
                bases[here] = _bases(here, owner)
            for path in _candidates(written, bases[here], repository):
                if path in seen or not (file := _file(path, owner)):
                    continue
                if not needs_shebang or file.data.startswith(b"#!"):
                    seen.add(path)
                    if size <= MAX_SKILL_BYTES and not file.is_markdown:
                        size += len(file.data)
                        waiting.append((file, True))
                    yield file


def _bases(here: str, owner: Skill | Library) -> list[str]:
    top = owner.repository.top
    bases = list(upward(here, top))
    if not is_within(here, owner.folder):
        bases = list(dict.fromkeys([*bases, *upward(owner.folder, top)]))
    del bases[MOST_FOLDERS_ABOVE:-1]
    return bases


def _candidates(written: str, bases: list[str], repository: Repository) -> Iterator[str]:
    """Yield the nearest file that a path can mean or, for a path behind a variable, the file in each base."""
    path = written.removeprefix("/")
    first = path.removeprefix("./").partition("/")[0]
    for base in bases:
        if first == ".." or first in repository.disk.entries(base):
            kind, found, _ = repository.locate(base, path)
            if kind is PathKind.FILE:
                yield found
                if path == written:
                    return


def _tracked_dependencies(skill: Skill) -> Iterator[File]:
    """Yield the files in dependency folders that git tracks, since those are handed to everyone."""
    git, starts = skill.repository.git, tuple(f"{folder}/" for folder in skill.contents.dependency_folders)
    for path in git.modes if git and starts else ():
        if path.startswith(starts):
            _, target, kind = skill.repository.follow(path)
            if kind is PathKind.FILE and (file := _file(target, skill)):
                yield file


def _file(path: str, owner: Skill | Library) -> File | None:
    """Return the file at a path, or None if it is ignored or excluded."""
    repository = owner.repository
    if is_within(path, join(repository.top, ".git")) or owner.settings.excludes(path):
        return None
    is_left_out = owner.workspace.leaves_out(path, repository)
    return None if is_left_out else File(path, relative(path, owner.folder), repository, owner.settings)
