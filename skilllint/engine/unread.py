"""Finds what a run does not read: named paths that yield nothing, and files that are excluded."""

from collections.abc import Iterator, Sequence

from skilllint.engine.diagnostics import FullDiagnostic
from skilllint.engine.results import Unread
from skilllint.fs.base import EntryKind
from skilllint.fs.paths import is_within, join, name_of, parent_of, upward
from skilllint.messages import count
from skilllint.model.discovery import Selection
from skilllint.model.references.attached import attached_to_library, attached_to_skill
from skilllint.model.skill import Skill
from skilllint.model.walk import is_dependency_folder, skill_file_in

_EXCLUDED = "an `exclude` pattern leaves it out"


def unread_paths(selection: Selection, diagnostics: Sequence[FullDiagnostic]) -> tuple[Unread, ...]:
    """Return the named paths of which nothing is read, and that have no part in a finding."""
    reasons = {path: why for path, owner in selection.named.items() if (why := _reason(path, owner, selection))}
    if not reasons:
        return ()
    places = {place.path for found in diagnostics for place in found.places}
    reported = {above for path in places for above in upward(path)}
    unread = [path for path in reasons if path not in reported]
    is_all = len(unread) == len(selection.named)
    empty_folders = set(selection.empty_folders)
    return tuple(Unread(path, reasons[path], path in empty_folders, is_all or path in empty_folders) for path in unread)


def _reason(path: str, owner: str | None, selection: Selection) -> str | None:
    workspace = selection.workspace
    if path in selection.archives:
        return None
    if path in selection.empty_folders:
        return _why_no_skills(path, owner, selection)
    if owner in selection.skills:
        return _why_skipped(path, selection.skills[owner]) if owner else None
    if workspace.disk.entry(path) is EntryKind.FOLDER:
        return None
    repository = workspace.repository_of(path)
    if owner in selection.excluded or workspace.settings.for_folder(parent_of(path), repository).excludes(path):
        return _EXCLUDED
    libraries = filter(None, map(selection.libraries.get, upward(parent_of(path), repository.top)))
    if any(file.path == path for each in libraries for file in [*each.files, *each.memo(attached_to_library).files]):
        return None
    return "git ignores its skill; name the skill to check it" if owner else "it is not in a skill, and not a manifest"


def _why_no_skills(folder: str, owner: str | None, selection: Selection) -> str:
    ignored, excluded = (sum(is_within(p, folder) for p in paths) for paths in (selection.ignored, selection.excluded))
    reasons = [f"`exclude` patterns left out {count(excluded, 'skill')}"] * bool(excluded)
    reasons += [f"git's ignore rules left out {count(ignored, 'skill')}; name one to check it"] * bool(ignored)
    return ", and ".join(reasons) or (_EXCLUDED if owner in selection.excluded else "it has no SKILL.md")


def _why_skipped(path: str, skill: Skill) -> str | None:
    """Return why a path inside a checked skill is not read, or None if it is."""
    workspace, disk = skill.workspace, skill.repository.disk
    if path in (skill.path, skill.folder) or not is_within(path, skill.folder):
        return None
    steps = list(upward(path, skill.folder))[:-1]
    if skill.settings.excludes(path) or (disk.is_folder(path) and skill.settings.excludes(join(path, "_"))):
        reason = _EXCLUDED
    elif any(disk.is_folder(step) and is_dependency_folder(step, name_of(step), disk) for step in steps):
        reason = "dependency folders are passed over"
    elif path in workspace.forced and any(workspace.leaves_out(step, skill.repository) for step in steps):
        reason = "git ignores a folder above it; name that folder to check it"
    else:
        return None
    files = [*skill.files.values(), *attached_to_skill(skill).files]
    return None if any(is_within(file.path, path) for file in files) else reason


def excluded_files(selection: Selection) -> set[str]:
    """Return the files that `exclude` leaves out of the checked skills and libraries."""
    workspace, files = selection.workspace, set[str]()
    for skill in selection.unpacked_skills.values():
        if skill.settings.has_excludes:
            files.update(_excluded_from(skill))
    for library in selection.libraries.values():
        manifests = filter(workspace.covers, library.manifest_paths() if library.settings.has_excludes else ())
        files.update(filter(library.settings.excludes, manifests))
    return files


def _excluded_from(skill: Skill) -> Iterator[str]:
    disk, waiting = skill.repository.disk, [skill.folder]
    while waiting:
        folder = waiting.pop()
        for name, entry in disk.entries(folder).items():
            if skill.workspace.leaves_out(path := join(folder, name), skill.repository):
                continue
            if entry is not EntryKind.FOLDER:
                yield from filter(skill.settings.excludes, [path])
            elif not is_dependency_folder(path, name, disk) and not skill_file_in(path, disk):
                waiting.append(path)
