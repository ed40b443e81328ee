"""Tells why no file answers an import: a lost module of the skill's own, or a package that may be undeclared."""

from collections.abc import Iterator
from enum import Enum, auto

from skilllint.fs.paths import below, is_within, join, name_of, parent_of, upward
from skilllint.lazy import cached
from skilllint.model.file import File
from skilllint.model.references.resolver import MOST_FOLDERS_ABOVE
from skilllint.model.roles import has_resource_folder
from skilllint.model.scripts.declarations import Declarations, is_asked_for, is_shipped
from skilllint.model.scripts.facts import ScriptLanguage, language_of, run_facts_of
from skilllint.model.scripts.modules import ImportKind, locate, module_in
from skilllint.model.scripts.packages import bringers_of, distributions_of, is_usually_local, normalized, package_name
from skilllint.model.scripts.reach import ResolvedImport, ScriptRun, unguarded_imports
from skilllint.model.skill import Skill
from skilllint.records import NamedTuple

_PYTHON = ScriptLanguage.PYTHON
_FETCH_THEIR_OWN = frozenset(["bun", "deno"])
_MOST_COMPARED = 200
_SANDBOX_MOUNT = "/mnt/skills/"  # Where claude.ai and DeerFlow put skills, in an image with packages of its own.


class Absence(Enum):
    LOST = auto()
    """It is no known package, so it is taken for a file that the skill lacks."""
    OFF_PATH = auto()
    """The skill has it, where Python does not look."""
    ON_ONE_MACHINE = auto()
    """It can only come from a folder outside the project."""
    UNDECLARED = auto()


class AbsentImport(NamedTuple):
    found: ResolvedImport
    name: str
    cause: Absence
    detail: str = ""
    """The file that has the module, the folder outside the project, or the package to install."""
    is_sure: bool = True


_Verdict = tuple[Absence, str, bool] | None


def absent_imports(skill: Skill) -> list[AbsentImport]:
    """Return the surest import of each module or package that a user of the skill will lack."""
    return skill.memo(_absent_imports)


def _absent_imports(skill: Skill) -> list[AbsentImport]:
    return list(_AbsenceJudge(skill).absent())


def scripts_by_stem(skill: Skill) -> dict[str, File]:
    """Return the skill's scripts by the name, in lower case, under which each is imported."""
    scripts = [file for file in skill.files.values() if file.suffix and language_of(file)]
    packages = {name_of(parent_of(file.name)).lower(): file for file in scripts if file.name.endswith("/__init__.py")}
    return {name_of(file.name).lower().partition(".")[0]: file for file in scripts} | packages


class _AbsenceJudge:
    def __init__(self, skill: Skill) -> None:
        self._skill = skill
        self._declarations = Declarations(skill)

    def absent(self) -> Iterator[AbsentImport]:
        judged, reported = set(), set()
        for run, found in sorted(unguarded_imports(self._skill, ImportKind.PACKAGE), key=lambda pair: pair[1].when):
            language = language_of(found.file)
            name = package_name(found.written.name, language)
            if (name, language) in reported or (run, found.written.name) in judged:
                continue
            judged.add((run, found.written.name))
            if verdict := (self._python if language is _PYTHON else self._node)(run, found, name):
                reported.add((name, language))
                yield AbsentImport(found, name, *verdict)

    def _node(self, run: ScriptRun, found: ResolvedImport, name: str) -> _Verdict:
        repository = self._skill.repository
        interpreters = {step.launch.interpreter for step in run.steps if not step.launch.is_direct}
        if not _FETCH_THEIR_OWN.isdisjoint(interpreters or run.script.text[:60].split()):
            return None
        places = (join(folder, f"node_modules/{name}") for folder in upward(parent_of(found.file.path), repository.top))
        if any(repository.disk.entry(path) and not repository.is_ignored(path) for path in places):
            return None
        is_declared = self._declarations.names_any([name, *bringers_of(name, ScriptLanguage.JAVASCRIPT)])
        if is_declared or not is_shipped(self._skill, found.file):
            return None
        is_for_node = bool(run.steps) or found.file.suffix in (".js", ".mjs", ".cjs")
        return Absence.UNDECLARED, name, is_for_node and not self._may_be_supplied(found)

    def _may_be_supplied(self, found: ResolvedImport) -> bool:
        """Return whether a script runs among packages that others choose: in a host's sandbox, or as a sample."""
        is_a_sample = has_resource_folder(found.file.name.split("/")[:-2])
        return is_a_sample or _SANDBOX_MOUNT in self._skill.file.text

    def _python(self, run: ScriptRun, found: ResolvedImport, name: str) -> _Verdict:
        if self._was_a_file(run, name):
            return Absence.LOST, "", True
        if known := distributions_of(found.written.name, _PYTHON):
            bringers = (bringer for package in known for bringer in bringers_of(package, _PYTHON))
            if self._declarations.names_any([name, *known, *bringers]) or not is_shipped(self._skill, found.file):
                return None
            return Absence.UNDECLARED, known[0], not (self._unknown_packages or self._may_be_supplied(found))
        if run.has_unknown_folders or self._is_own_package(found, name):
            return None
        if (bundled := self._skill.memo(scripts_by_stem).get(name.lower())) and bundled.suffix == ".py":
            return (Absence.OFF_PATH, bundled.name, True) if run.steps and not run.outside_folders else None
        if self._declarations.names_any([name], by_any_mention=False) and not is_usually_local(name):
            return None
        return self._unknown_name(run, found, name)

    def _unknown_name(self, run: ScriptRun, found: ResolvedImport, name: str) -> _Verdict:
        if any(normalized(name) in other or other in normalized(name) for other in self._unknown_packages):
            return None
        if run.outside_folders:
            folder = run.outside_folders[0]
            is_named = is_asked_for(self._skill, name_of(folder.removesuffix("/scripts").removesuffix("/src")))
            return Absence.ON_ONE_MACHINE, folder, folder.startswith(("~", "/Users/", "/home/")) and not is_named
        if self._is_in_project(name):
            return (Absence.UNDECLARED, name, False) if self._skill.is_published else None
        folders = (locate(path, run.script) for path in run_facts_of(run.script).search_paths)
        is_local = is_usually_local(name) or any(folder.kind is ImportKind.MISSING for folder in folders)
        return Absence.LOST, "", is_local or not (self._unknown_packages or self._declarations.names_any([name]))

    def _was_a_file(self, run: ScriptRun, name: str) -> bool:
        """Return whether git or the change under check shows that the module was there."""
        deleted, git = self._skill.workspace.deleted, self._skill.repository.git
        paths = [join(folder, name + ending) for folder in run.folders for ending in (".py", "/__init__.py")]
        tracked = git.modes if git and not distributions_of(name, _PYTHON) else ()  # Asking git takes time.
        disk = self._skill.repository.disk
        return any((path in deleted or path in tracked) and not disk.entry(path) for path in paths)

    def _is_own_package(self, found: ResolvedImport, name: str) -> bool:
        """Return whether a script imports the package that it is in, where the fault lies in how it is started."""
        is_dotted = "." in found.written.name
        start = self._skill.repository.top if is_dotted else self._skill.folder
        return is_within(found.file.path, start) and f"/{name}/" in "/" + below(found.file.path, start)

    def _is_in_project(self, name: str) -> bool:
        """Return whether a module is one of the project around the skill, which is often installed from there."""
        repository = self._skill.repository
        above = [*upward(self._skill.folder, repository.top)][:MOST_FOLDERS_ABOVE]
        folders = (folder for top in above for folder in (top, join(top, "src")))
        modules = filter(None, (module_in(folder, name, repository) for folder in folders))
        return any(path != self._skill.folder for path in modules)

    @cached
    def _unknown_packages(self) -> list[str]:
        """Return the declared Python packages that may supply or bring along anything."""
        return sorted(name for name in self._declarations.unknown_distributions if len(name) > 3)[:_MOST_COMPARED]
