"""Follows the scripts that steps run to all that they import, source or run."""

from collections.abc import Iterator

from skilllint.fs.paths import is_within, parent_of
from skilllint.fs.repository import PathKind
from skilllint.lazy import cached
from skilllint.limits import MAX_FILES_PER_SKILL, MAX_FOLLOWED_IMPORTS
from skilllint.model.file import File
from skilllint.model.references.graph import graph_of
from skilllint.model.roles import is_in_sample_folder
from skilllint.model.scripts.facts import ScriptLanguage, language_of, run_facts_of
from skilllint.model.scripts.modules import ImportKind, Module, find_module, locate
from skilllint.model.skill import Skill
from skilllint.model.steps import Step, script_steps
from skilllint.records import NamedTuple
from skilllint.syntax.script_facts import UNKNOWN, Import, PathStart, ScriptPath, When

_MOST_SEARCHED_FOLDERS = 50


class ResolvedImport(NamedTuple):
    file: File
    """The script that holds the import."""
    written: Import
    module: Module
    when: When
    """How surely it runs, given how its script is reached."""


class ScriptRun:
    """A script that is started, and all that it loads."""

    def __init__(self, script: File, when: When) -> None:
        self.script = script
        self.steps: list[Step] = []
        """The steps that run it. There are none if another script does, or if a document only names it."""
        self.loaded: dict[File, When] = {script: when}
        """The script and its modules, each with how surely it is loaded."""
        self.imports: list[ResolvedImport] = []
        self.folders: list[str] = []
        """The folders of the project in which Python looks for modules, even those that do not exist."""
        self.outside_folders: list[str] = []
        """The folders outside the project in which it looks too, such as `~/tools`."""
        self.has_unknown_folders = False
        """Whether modules are also looked for in a folder that could not be worked out."""

    def when(self, file: File, own: When) -> When:
        """Return how surely a part of a loaded file runs: `ALWAYS`, `IF_CALLED` or `GUARDED`."""
        if own is When.AS_MAIN:
            own = When.ALWAYS if file is self.script else When.GUARDED
        return max(own, self.loaded[file])


class Reach:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._files = {file.path: file for file in skill.files.values()}
        self._imports_left = MAX_FOLLOWED_IMPORTS
        self.runs: dict[File, ScriptRun] = {}
        self.is_past_limit = False
        waiting = self._starts()
        for run in waiting:  # It grows.
            self._follow(run)
            for file, when in self._started_by(run):
                if file not in self.runs:
                    self.runs[file] = ScriptRun(file, when)
                    waiting.append(self.runs[file])

    def _starts(self) -> list[ScriptRun]:
        skill = self._skill
        for step in script_steps(skill):
            is_elsewhere = step.target and step.target.kind is PathKind.FILE and not step.script
            if file := self._file(step.target.path) if step.target and is_elsewhere else step.script:
                self.runs.setdefault(file, ScriptRun(file, When.ALWAYS)).steps.append(step)
        for path, references in graph_of(skill).references_to.items():
            file = self._files.get(path)
            if file and file not in self.runs and _is_a_program(file) and references[0].file is skill.file:
                self.runs[file] = ScriptRun(file, When.ALWAYS)
        return list(self.runs.values())

    def _file(self, path: str) -> File | None:
        """Return the one `File` for a path of the project, unless it is a folder, or is ignored or excluded."""
        skill = self._skill
        if path not in self._files:
            self.is_past_limit |= len(self._files) >= 2 * MAX_FILES_PER_SKILL
            is_left_out = skill.settings.excludes(path) or skill.workspace.leaves_out(path, skill.repository)
            is_installed = (
                "/node_modules/" in path or "/site-packages/" in path or not is_within(path, skill.repository.top)
            )
            if self.is_past_limit or is_left_out or is_installed or skill.repository.disk.is_folder(path):
                return None
            self._files[path] = skill.file_at(path)
        return self._files[path]

    def _follow(self, run: ScriptRun) -> None:
        folders = run.folders = self._first_folders(run)
        found: dict[tuple[File, Import], Module] = {}
        waiting = [run.script]
        while waiting and not self.is_past_limit:
            searched = len(folders)
            self._add_folders(run, file := waiting.pop(), folders)
            if len(folders) > searched:  # A module may prepare the path for those that imported it.
                waiting += dict.fromkeys(owner for (owner, _), was in found.items() if was.kind is ImportKind.PACKAGE)
            for imported in run_facts_of(file).imports:
                self._imports_left -= 1 + len(imported.members) // 8
                module = found[file, imported] = find_module(imported, file, folders)
                when = run.when(file, imported.when)
                for other in filter(None, map(self._file, module.paths if module.kind is ImportKind.LOCAL else ())):
                    if language_of(other) is language_of(file) and (
                        other not in run.loaded or when < run.loaded[other]
                    ):
                        run.loaded[other] = when
                        waiting.append(other)
            self.is_past_limit |= self._imports_left < 0
        if not self.is_past_limit:
            run.imports = [ResolvedImport(f, one, module, run.when(f, one.when)) for (f, one), module in found.items()]

    def _first_folders(self, run: ScriptRun) -> list[str]:
        """Return where Python looks for modules before the script adds to that."""
        folders = [parent_of(run.script.path)]
        for step in run.steps:
            if step.launch.is_module and step.launch.script:
                folder = run.script.path
                for _ in range(step.launch.script.text.count(".") + 1 + run.script.name.endswith("__main__.py")):
                    folder = parent_of(folder)
                folders += [folder] if is_within(folder, self._skill.repository.top) else []
            run.has_unknown_folders |= step.file.memo(_sets_search_path)
        if not run.steps:  # Nothing tells how it is started.
            folders.append(self._skill.folder)
            run.has_unknown_folders = self._is_search_path_set
        return list(dict.fromkeys(folders))

    @cached
    def _is_search_path_set(self) -> bool:
        return any(map(_sets_search_path, self._skill.files.values()))

    def _add_folders(self, run: ScriptRun, file: File, folders: list[str]) -> None:
        for path in run_facts_of(file).search_paths:
            module = locate(path, file)
            if path.start in (PathStart.HOME, PathStart.ROOT) and UNKNOWN not in path.path:
                run.outside_folders.append(("~/" if path.start is PathStart.HOME else "/") + path.path)
            elif module.kind is ImportKind.UNKNOWN or len(folders) >= _MOST_SEARCHED_FOLDERS:
                run.has_unknown_folders = True
            else:
                folders[:] = dict.fromkeys([module.paths[0], *folders])

    def _started_by(self, run: ScriptRun) -> Iterator[tuple[File, When]]:
        for file in run.loaded:
            for path in run_facts_of(file).runs:
                if other := self._started_at(path, file):
                    yield other, run.when(file, path.when)

    def _started_at(self, path: ScriptPath, file: File) -> File | None:
        if path.start is PathStart.WORKING:
            return self._skill.files.get(path.path)
        module = locate(path, file)
        return self._file(module.paths[0]) if module.kind is ImportKind.LOCAL else None


def _sets_search_path(file: File) -> bool:
    return b"PYTHONPATH" in file.data


def _is_a_program(file: File) -> bool:
    """Return whether a file that the skill file names is one for the agent to run."""
    if not file.name.startswith(("scripts/", "bin/")) or is_in_sample_folder(file.name):
        return False
    language = language_of(file)
    is_main = language is ScriptLanguage.PYTHON and b"__main__" in file.data
    return language is not None and (is_main or file.data.startswith(b"#!") or not file.content.size)


def reach_of(skill: Skill) -> Reach:
    return skill.memo(Reach)


def script_runs(skill: Skill) -> list[ScriptRun]:
    return list(reach_of(skill).runs.values())


def unguarded_imports(skill: Skill, kind: ImportKind) -> Iterator[tuple[ScriptRun, ResolvedImport]]:
    for run in script_runs(skill):
        yield from ((run, one) for one in run.imports if one.module.kind is kind and one.when is not When.GUARDED)


def reached_scripts(skill: Skill) -> list[File]:
    """Return the scripts that steps run or the skill file names, and all that those import, source or run."""
    return skill.memo(_reached)


def _reached(skill: Skill) -> list[File]:
    return list(dict.fromkeys(file for run in script_runs(skill) for file in run.loaded))
