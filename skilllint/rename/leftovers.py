"""Tells of what a rename leaves for the user to see to."""

import os
from collections.abc import Collection, Iterator

from skilllint.baseline import locate_baseline
from skilllint.model.file import File
from skilllint.model.skill import Skill
from skilllint.model.survey import is_dependency_folder
from skilllint.paths import join, parent_of
from skilllint.rename.edits import Editor
from skilllint.rename.subject import shown
from skilllint.system.file_system import Entry
from skilllint.wording import listing

_MOST_LISTED = 10


def left_behind(editor: Editor, rewritten: Collection[str]) -> Iterator[str]:
    skill, name = editor.skill, os.fsencode(editor.skill.folder_name)
    if skill.folder == skill.repository.top:
        yield "the skill's folder is the project's own, so it keeps its name"
        return
    if twins := [other.folder for other in editor.subject.others if other.folder_name == skill.folder_name]:
        yield f"not renamed, being no identical copy in the same library: {_some(twins)}"
    baseline = locate_baseline(skill.settings, skill.repository)
    if baseline and name + b"/" in baseline.project.read(baseline.path).data:
        yield "the baseline knows this skill by its old path; `skilllint check --write-baseline` renews it"
    files = (file for file in _all_files(skill) if file.path not in rewritten and name in file.data)
    stale = [file.path for file in files if any(editor.paths.in_text(file.text, (parent_of(file.path),)))]
    if stale := [path for path in stale if not baseline or path != baseline.path]:
        yield f"not updated, but with the old path in them: {_some(stale)}"


def _all_files(skill: Skill) -> Iterator[File]:
    repository, waiting = skill.repository, [skill.repository.top]
    while waiting:
        folder = waiting.pop()
        for name, entry in repository.disk.entries(folder).items():
            if repository.is_ignored(path := join(folder, name)):
                continue
            if entry is Entry.FILE:
                yield File(path, name, repository, skill.settings)
            elif entry is Entry.FOLDER and not is_dependency_folder(path, name, repository.disk):
                waiting.append(path)


def _some(paths: list[str]) -> str:
    more = [f"{len(paths) - _MOST_LISTED:,} more"] if len(paths) > _MOST_LISTED else []
    return listing([*map(shown, sorted(paths)[:_MOST_LISTED]), *more])
