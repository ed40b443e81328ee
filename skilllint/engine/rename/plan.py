"""Works out every change of a rename and what it leaves for the user, or refuses it."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping

from skilllint.config.baseline import locate_baseline
from skilllint.config.finder import SETTINGS_FILES
from skilllint.engine.rename.edits import RenameEditor
from skilllint.engine.rename.ignore_files import IGNORE_FILE, ignore_files, pattern_edits
from skilllint.engine.rename.target import RenameTarget, find_target, names_of, shown
from skilllint.errors import UsageError
from skilllint.fs.base import EntryKind, FileSystem
from skilllint.fs.overlay import OverlayFileSystem
from skilllint.fs.paths import absolute, join, name_of, parent_of, suffix_of, upward
from skilllint.fs.real import RealFileSystem
from skilllint.messages import listing, quote
from skilllint.model.file import File
from skilllint.model.manifests import document_of
from skilllint.model.skill import Skill
from skilllint.model.walk import is_dependency_folder, walk
from skilllint.records import NamedTuple
from skilllint.runtimes import runtime
from skilllint.runtimes.base import Source
from skilllint.syntax.names import name_refusal, normal_form
from skilllint.syntax.text import Edit, Span, apply_edits, decode

_MOST_LISTED = 10
_HISTORIES = ("changelog", "changes", "history", "release")


def leftover_notes(editor: RenameEditor, rewritten: Mapping[str, bytes]) -> Iterator[str]:
    skill, name = editor.skill, os.fsencode(editor.skill.folder_name)
    if skill.folder == skill.repository.top:
        yield "the skill's folder is the project's own, so it keeps its name"
        return
    if same_named := [other.folder for other in editor.target.others if other.folder_name == skill.folder_name]:
        yield f"these share the name but are not identical copies in this library, so they stay: {some_of(same_named)}"
    if forced := _tracked_though_ignored(editor):
        yield f"an ignore pattern matches these tracked files, so stage them with `git add --force`: {some_of(forced)}"
    baseline = locate_baseline(skill.settings, skill.repository)
    if baseline and name + b"/" in baseline.project.read(baseline.path).data:
        yield "the baseline knows this skill by its old path; `skilllint check --write-baseline` renews it"
    files = (file for file in _all_files(skill, _known_to_lack_the_name(skill)) if name in file.data)
    stale = [file.path for file in files if _has_the_old_path(editor, file, rewritten.get(file.path))]
    if stale := [path for path in stale if not baseline or path != baseline.path]:
        yield f"these still hold the old path, and were not updated: {some_of(stale)}"


def _tracked_though_ignored(editor: RenameEditor) -> list[str]:
    """Return the new paths of the tracked files that an ignore pattern matches."""
    git, places = editor.skill.repository.git, editor.paths.places
    if git is None:
        return []
    moved = {path: place for place in places for path in (place, *git.tracked_within(place)) if path in git.modes}
    return [join(parent_of(moved[path]), editor.new) + path[len(moved[path]) :] for path in git.ignore_rules([*moved])]


def _has_the_old_path(editor: RenameEditor, file: File, new: bytes | None) -> bool:
    if new is not None and file.name == IGNORE_FILE:
        return False  # A pattern that is left in it has one for the new name below it.
    if file.name.endswith("ignore") and file.name != IGNORE_FILE:  # Such as `.npmignore`, with `**/name/.env` in it.
        return new is None and next(editor.paths.occurrences(file.text), None) is not None
    text, folders = file.text if new is None else decode(new), (parent_of(file.path),)
    return any(editor.paths.in_text(text, folders)) or editor.paths.may_be_named_in(text, folders)


def _known_to_lack_the_name(skill: Skill) -> set[str]:
    """Return the files that need not be read, since git, which searches much faster, has not found the name there."""
    git, disk = skill.repository.git, skill.workspace.disk
    lacking = git.files_without(skill.folder_name) if git else set()
    return lacking.difference(disk.files) if isinstance(disk, OverlayFileSystem) else lacking


def _all_files(skill: Skill, left_out: set[str]) -> Iterator[File]:
    repository, waiting = skill.repository, [skill.repository.top]
    while waiting:
        folder = waiting.pop()
        for name, entry in repository.disk.entries(folder).items():
            if (path := join(folder, name)) in left_out or repository.is_ignored(path):
                continue
            if entry is EntryKind.FILE:
                yield File(path, name, repository, skill.settings)
            elif entry is EntryKind.FOLDER and not is_dependency_folder(path, name, repository.disk):
                waiting.append(path)


def some_of(paths: Collection[str]) -> str:
    more = [f"{len(paths) - _MOST_LISTED:,} more"] if len(paths) > _MOST_LISTED else []
    return listing([*map(shown, sorted(paths)[:_MOST_LISTED]), *more])


class Rewrite(NamedTuple):
    file: File
    new: bytes


class Relink(NamedTuple):
    path: str
    old: str
    new: str


class RenamePlan(NamedTuple):
    """All changes of one rename. Every path in it is the one from before the rename."""

    skill: Skill
    name: str
    rewrites: list[Rewrite]
    relinks: list[Relink]
    moves: list[str]
    """These folders and links take the new name, the deepest first."""
    notes: list[str]

    def path_after(self, path: str) -> str:
        for moved in self.moves:
            if path == moved or path.startswith(moved + "/"):
                path = join(parent_of(moved), self.name) + path[len(moved) :]
        return path


def plan_rename(old: str, new: str, disk: FileSystem | None = None) -> RenamePlan:
    """Plan a rename of the files on disk, or of those in `disk`, which may hold an editor's unsaved text."""
    if refusal := name_refusal(new):
        raise UsageError(refusal)
    target = find_target(old, disk or RealFileSystem())
    skill, editor = target.skill, RenameEditor(target, new)
    if not skill.file.is_text:
        raise UsageError(f"{shown(skill.path)} could not be read as text; `skilllint check` says why")
    moves = sorted(target.places, reverse=True) if new != skill.folder_name else []
    _refuse_collisions(target, new, moves)
    rewrites = _rewrites(editor)
    _refuse_failure(skill, new, rewrites)
    if not moves and not rewrites:
        raise UsageError(f"there is nothing to rename in {shown(skill.folder)}")
    notes = (
        list(leftover_notes(editor, {file.path: data for file, data in rewrites})) if new != skill.folder_name else []
    )
    return RenamePlan(skill, new, rewrites, list(_relinks(editor)) if moves else [], moves, notes)


def _refuse_collisions(target: RenameTarget, new: str, moves: list[str]) -> None:
    for other in target.others:
        if other.library is target.skill.library and new in names_of(other):
            raise UsageError(f"{shown(other.folder)} is already called {quote(new)}")
    for place in moves:
        # In another letter case it would still collide on macOS and Windows.
        for name in target.skill.repository.disk.entries(parent_of(place)):
            if normal_form(name).lower() == new and name != name_of(place):
                raise UsageError(f"{shown(join(parent_of(place), name))} is there already")


def _refuse_failure(skill: Skill, new: str, rewrites: list[Rewrite]) -> None:
    data = next((rewrite.new for rewrite in rewrites if rewrite.file.path == skill.path), skill.file.data)
    folder = skill.folder_name if skill.folder == skill.repository.top else new
    source = Source(data, folder, skill.source.group, is_in_project=skill.is_in_project)
    for runtime_id, before in skill.readings.items():
        model = runtime(runtime_id)
        after = model.read(source)
        if new in model.search.skipped_folders and skill.is_installed_for(runtime_id):
            raise UsageError(f"{model.title} passes over a folder called {quote(new)}")
        if before.loaded and not after.loaded and after.faults:
            raise UsageError(f"{quote(new)} will not do: {model.title} {after.faults[0].reason}")


def _rewrites(editor: RenameEditor) -> list[Rewrite]:
    """Return one rewrite for each changed file, even one that is reached through a link or as a manifest too."""
    files: dict[str, tuple[File, set[Edit]]] = {}
    for file, edits in _edits(editor):
        if found := set(edits):
            files.setdefault(file.repository.disk.real_path(file.path), (file, set()))[1].update(found)
    rewrites = []
    for _, (file, found) in sorted(files.items()):
        new = apply_edits(_exact_text(file), _without_overlaps(found)).encode("utf-8", "surrogateescape")
        rewrites += [Rewrite(file, new)] * (new != file.data)
    return rewrites


def _edits(editor: RenameEditor) -> Iterator[tuple[File, Iterable[Edit]]]:
    target, needles = editor.target, [os.fsencode(name) for name in names_of(editor.skill)]
    for mirror in target.mirrors:
        yield mirror.file, editor.of_skill_file(_exact_text(mirror.file))
    for skill in (*target.mirrors, *target.others):
        for file in skill.files.values():
            if name_of(file.path) != IGNORE_FILE and any(needle in file.data for needle in needles):
                yield file, editor.of_bundled_file(skill, file, _exact_text(file))
        if skill not in target.mirrors:
            skill.release()
    for library in target.selection.libraries.values():
        for file in library.manifests.values() if library.repository is editor.skill.repository else ():
            if file.suffix == ".json":
                _refuse_unreadable(file, needles)
                yield file, editor.of_manifest(library, file)
    for file in _project_files(target):
        yield file, editor.of_project_file(parent_of(file.path), _exact_text(file))
    places = target.places
    for file, folder in ignore_files(editor.skill, places):
        yield file, pattern_edits(_exact_text(file), folder, places, editor.new, is_versioned=file.name == IGNORE_FILE)


def _refuse_unreadable(file: File, needles: list[bytes]) -> None:
    data = file.content.data.replace(b"\0", b"")  # So that a name shows in UTF-16 too.
    if any(needle in data for needle in needles) and (document_of(file).problem or file.text != _exact_text(file)):
        raise UsageError(f"{shown(file.path)} may name the skill, but is not JSON in UTF-8; mend it first")


def _project_files(target: RenameTarget) -> list[File]:
    """Return the documents and settings in the folders above the skill, except changelogs."""
    skill, paths = target.skill, []
    above = {folder for place in target.places for folder in upward(parent_of(place), skill.repository.top)}
    for folder in above:
        for name, entry in skill.repository.disk.entries(folder).items():
            is_document = suffix_of(name) == ".md" and not name.lower().startswith(_HISTORIES)
            if entry is EntryKind.FILE and (is_document or name in SETTINGS_FILES):
                paths.append(join(folder, name))
    return [File(path, name_of(path), skill.repository, skill.settings) for path in paths]


def _exact_text(file: File) -> str:
    """Return a file's text, decoded so that bytes that are not UTF-8 are written back unchanged."""
    return file.data.decode("utf-8", "surrogateescape")


def _without_overlaps(edits: set[Edit]) -> Iterator[Edit]:
    done = 0
    for edit in sorted(edits):
        if edit.span.start >= done:
            yield edit
            done = edit.span.end


def _relinks(editor: RenameEditor) -> Iterator[Relink]:
    repository = editor.skill.repository
    for path in sorted(walk(repository.top, repository).links):
        old = repository.disk.link_text(path)
        written = old.replace(os.sep, "/")
        if os.path.isabs(old):
            starts = editor.paths.occurrences(written)
            places = ((start, join(absolute(os.path.realpath(written[:start])), editor.paths.name)) for start in starts)
            spans = [Span(start, start + len(editor.paths.name)) for start, at in places if at in editor.paths.places]
        else:
            spans = list(editor.paths.in_path(written, parent_of(path)))
        if spans:
            yield Relink(path, old, apply_edits(old, (Edit(span, editor.new) for span in spans)))
