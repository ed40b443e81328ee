"""Finds the place where a skill asks for a file, which shows that it cannot do without it."""

from collections.abc import Callable, Iterator

from skilllint.checks.references.confidence import is_sample
from skilllint.checks.references.cues import is_output
from skilllint.fs.paths import below, is_within, join, name_of
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.references.reference import Reference
from skilllint.model.roles import is_tooling_file
from skilllint.model.scripts.facts import language_of, run_facts_of
from skilllint.model.scripts.modules import ImportKind, locate
from skilllint.model.scripts.reach import script_runs
from skilllint.model.skill import Skill
from skilllint.model.steps import is_run
from skilllint.records import NamedTuple
from skilllint.syntax.markdown.links import Form
from skilllint.syntax.paths import Base
from skilllint.syntax.script_facts import PathStart, When
from skilllint.syntax.text import Span


class FileNeed(NamedTuple):
    file: File
    span: Span


def is_sure_need(reference: Reference) -> bool:
    """Return whether a reference is a link, a step's script, or the exact path of a file that is no test or tooling."""
    skill, target = reference.skill, reference.target
    if reference.file not in graph_of(skill).followed:
        return False
    if reference.form is not Form.PATH:
        return True
    if target.base is Base.PROJECT:  # Once the skill is installed, such a path leads into the user's own project.
        return False
    is_tooling = is_within(target.path, skill.folder) and is_tooling_file(below(target.path, skill.folder))
    return not (is_tooling or target.base is Base.NAME) or is_run(reference)


def need_of(skill: Skill, path: str, counts: Callable[[Reference], bool] = lambda _: True) -> FileNeed | None:
    """Return the first reference to a file that counts, or else the place where a script imports, reads or runs it."""
    for reference in graph_of(skill).references_to.get(path, ()):
        if reference.file.path != path and counts(reference) and not is_sample(reference) and not is_output(reference):
            return FileNeed(reference.file, reference.span)
    stem = name_of(path).lstrip(".").partition(".")[0].encode(errors="replace")
    is_named = stem in (b"__init__", b"index") or any(stem in script.data for script in skill.memo(_scripts))
    return skill.memo(_needs_of_scripts).get(path) if is_named else None


def _scripts(skill: Skill) -> list[File]:
    return [file for file in skill.files.values() if language_of(file)]


def _needs_of_scripts(skill: Skill) -> dict[str, FileNeed]:
    return dict(reversed(list(_used_by_scripts(skill))))


def _used_by_scripts(skill: Skill) -> Iterator[tuple[str, FileNeed]]:
    for run in script_runs(skill):
        for file, written, module, when in run.imports:
            if module.kind is ImportKind.LOCAL and when is not When.GUARDED:
                yield from ((path, FileNeed(file, written.span)) for path in module.paths)
        for file in run.loaded:
            facts = run_facts_of(file)
            made = {(path.start, path.path) for path in facts.writes}
            for path in (*facts.reads, *facts.runs):
                if (path.start, path.path) in made:
                    continue
                is_from_skill = path.start is PathStart.WORKING and "/" in path.path
                found = [join(skill.folder, path.path)] if is_from_skill else locate(path, file).paths
                yield from ((each, FileNeed(file, path.span)) for each in found)
