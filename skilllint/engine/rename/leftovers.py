"""Reports what a rename leaves for the user to update."""

import os
from collections.abc import Collection, Iterator, Mapping

from skilllint.config.baseline import locate_baseline
from skilllint.engine.rename.edits import RenameEditor
from skilllint.engine.rename.ignore_files import IGNORE_FILE
from skilllint.engine.rename.target import shown
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import is_within, join, parent_of
from skilllint.messages import listing
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.model.walk import is_dependency_folder
from skilllint.syntax.text import decode

_MOST_LISTED = 10


def leftover_notes(editor: RenameEditor, rewritten: Mapping[str, bytes]) -> Iterator[str]:
    skill, name = editor.skill, os.fsencode(editor.skill.folder_name)
    if skill.folder == skill.repository.top:
        yield "the skill's folder is the project's own, so it keeps its name"
        return
    if same_named := [other.folder for other in editor.target.others if other.folder_name == skill.folder_name]:
        yield f"not renamed, being no identical copy in the same library: {some_of(same_named)}"
    if forced := _tracked_though_ignored(editor):
        yield f"tracked against an ignore pattern, so to be staged with `git add --force`: {some_of(forced)}"
    baseline = locate_baseline(skill.settings, skill.repository)
    if baseline and name + b"/" in baseline.project.read(baseline.path).data:
        yield "the baseline knows this skill by its old path; `skilllint check --write-baseline` renews it"
    files = (file for file in _all_files(skill) if name in file.data)
    stale = [file.path for file in files if _has_the_old_path(editor, file, rewritten.get(file.path))]
    if stale := [path for path in stale if not baseline or path != baseline.path]:
        yield f"not updated, but with the old path in them: {some_of(stale)}"


def _tracked_though_ignored(editor: RenameEditor) -> list[str]:
    """Return the new paths of the tracked files that an ignore pattern matches."""
    git, places = editor.skill.repository.git, editor.paths.places
    if git is None:
        return []
    moved = {path: place for path in git.modes for place in places if is_within(path, place)}
    return [join(parent_of(moved[path]), editor.new) + path[len(moved[path]) :] for path in git.ignore_rules([*moved])]


def _has_the_old_path(editor: RenameEditor, file: File, new: bytes | None) -> bool:
    if new is not None and file.name == IGNORE_FILE:
        return False  # A pattern that is left in it has one for the new name below it.
    if file.name.endswith("ignore") and file.name != IGNORE_FILE:  # Such as `.npmignore`, with `**/name/.env` in it.
        return new is None and next(editor.paths.occurrences(file.text), None) is not None
    text, folders = file.text if new is None else decode(new), (parent_of(file.path),)
    return any(editor.paths.in_text(text, folders)) or editor.paths.may_be_named_in(text, folders)


def _all_files(skill: Skill) -> Iterator[File]:
    repository, waiting = skill.repository, [skill.repository.top]
    while waiting:
        folder = waiting.pop()
        for name, entry in repository.disk.entries(folder).items():
            if repository.is_ignored(path := join(folder, name)):
                continue
            if entry is EntryKind.FILE:
                yield File(path, name, repository, skill.settings)
            elif entry is EntryKind.FOLDER and not is_dependency_folder(path, name, repository.disk):
                waiting.append(path)


def some_of(paths: Collection[str]) -> str:
    more = [f"{len(paths) - _MOST_LISTED:,} more"] if len(paths) > _MOST_LISTED else []
    return listing([*map(shown, sorted(paths)[:_MOST_LISTED]), *more])
